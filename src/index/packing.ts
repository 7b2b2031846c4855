/** The bulky columns, which no query looks into, are deflated JSON. */
import { deflateRawSync, inflateRawSync } from "node:zlib";
import { guarded, parsed } from "./database";

export const pack = (data: unknown): Uint8Array =>
  deflateRawSync(JSON.stringify(data), { level: 1 });

export const unpack = <T>(bytes: Uint8Array): T =>
  parsed<T>(guarded(() => inflateRawSync(bytes)).toString());
