/** The kinds of file that can be imported. */
import { legacyHookDecode } from "@exodus/bytes/encoding.js";
import sniffEncoding from "html-encoding-sniffer";
import { readFrontMatter } from "../../engine/text/frontMatter";
import { checkDecoded } from "../articleFile";
import { readCaptions } from "./captions";
import { csvRecords } from "./csv";
import type { ImportExtension } from "./extensions";
import type { Columns } from "./fields";
import { jsonLinesRecords, jsonRecords } from "./json";
import { nexisClassicRecords } from "./nexis";
import { proquestRecords } from "./proquest";
import type { StoryRecord } from "./record";

export interface Reading {
  readonly encoding?: string;
  /** How the user chooses another encoding. */
  readonly remedy: string;
  readonly columns?: Columns;
}

interface Kind {
  /** In bytes. */
  readonly limit: number;
  read(bytes: Uint8Array, reading: Reading): StoryRecord[] | Promise<StoryRecord[]>;
}

const [LARGEST_IMPORT, LARGEST_PAGE] = [100_000_000, 20_000_000];

const decode = (bytes: Uint8Array, { encoding, remedy }: Reading): string =>
  checkDecoded(legacyHookDecode(bytes, encoding), bytes, remedy);

const ofText = (
  read: (text: string, columns: Columns) => StoryRecord[],
  limit = LARGEST_IMPORT,
): Kind => ({
  limit,
  read: (bytes, reading) => read(decode(bytes, reading), reading.columns ?? {}),
});

function textRecords(text: string): StoryRecord[] {
  const { metadata, end } = readFrontMatter(text);
  return (
    proquestRecords(text) ??
    nexisClassicRecords(text) ?? [{ read: () => ({ ...metadata, text: text.slice(end) }) }]
  );
}

const page: Kind = {
  limit: LARGEST_PAGE,
  async read(bytes, reading) {
    const encoding = reading.encoding ?? sniffEncoding(bytes, { defaultEncoding: "UTF-8" });
    return (await import("./webPage")).pageRecords(decode(bytes, { ...reading, encoding }));
  },
};

const pdf: Kind = {
  limit: LARGEST_IMPORT,
  async read(bytes) {
    const story = await (await import("./pdf")).readPdf(bytes);
    return [{ read: () => story }];
  },
};

const captions = ofText((text) => [{ read: () => readCaptions(text) }], LARGEST_PAGE);

export const KINDS: Record<ImportExtension, Kind> = {
  html: page,
  htm: page,
  xhtml: page,
  json: ofText(jsonRecords),
  jsonl: ofText(jsonLinesRecords),
  ndjson: ofText(jsonLinesRecords),
  csv: ofText(csvRecords),
  tsv: ofText(csvRecords),
  docx: {
    limit: LARGEST_IMPORT,
    read: async (bytes) => (await import("./word")).wordRecords(bytes),
  },
  pdf,
  vtt: captions,
  srt: captions,
  txt: ofText(textRecords),
};
