/** The kinds of file that can be imported. */
import { legacyHookDecode } from "@exodus/bytes/encoding.js";
import sniffEncoding from "html-encoding-sniffer";
import { readFrontMatter } from "../../engine/text/frontMatter";
import { checkDecoded, faultIn } from "../articleFile";
import { readCaptions } from "./captions";
import { csvRecords } from "./csv";
import type { ImportExtension } from "./extensions";
import type { Naming } from "./fields";
import { jsonLinesRecords, jsonRecords } from "./json";
import { nexisClassicRecords } from "./nexis";
import { proquestRecords } from "./proquest";
import type { StoryRecord } from "./record";

export interface FileOptions extends Naming {
  /** For a file that does not state its own encoding. The default is UTF-8. */
  decode?(bytes: Uint8Array): string | Promise<string>;
  /** How the user chooses another encoding. */
  readonly remedy: string;
}

interface Kind {
  /** In bytes. */
  readonly limit: number;
  read(bytes: Uint8Array, options: FileOptions): StoryRecord[] | Promise<StoryRecord[]>;
}

const [LARGEST_IMPORT, LARGEST_PAGE] = [100_000_000, 20_000_000];

async function decode(bytes: Uint8Array, options: FileOptions): Promise<string> {
  const text = (await options.decode?.(bytes)) ?? legacyHookDecode(bytes);
  return checkDecoded(text, bytes, options.remedy);
}

/** A page's own charset goes first. The user's choice is for one that has none, or a false one. */
async function decodePage(bytes: Uint8Array, options: FileOptions): Promise<string> {
  const charset = sniffEncoding(bytes, { defaultEncoding: "" });
  const text = charset && legacyHookDecode(bytes, charset);
  return text && !faultIn(text, bytes) ? text : decode(bytes, options);
}

const ofText = (
  read: (text: string, naming: Naming) => ReturnType<Kind["read"]>,
  limit = LARGEST_IMPORT,
): Kind => ({
  limit,
  read: async (bytes, options) => read(await decode(bytes, options), options),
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
  async read(bytes, options) {
    return (await import("./webPage")).pageRecords(await decodePage(bytes, options));
  },
};

const pdf: Kind = {
  limit: LARGEST_IMPORT,
  async read(bytes) {
    const story = await (await import("./pdf")).readPdf(bytes);
    return [{ read: () => story }];
  },
};

const mail: Kind = {
  limit: LARGEST_IMPORT,
  async read(bytes) {
    const story = await (await import("./mail")).readMail(bytes);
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
  rtf: {
    limit: LARGEST_IMPORT,
    read: async (bytes) => (await import("./rtf")).rtfRecords(bytes),
  },
  pdf,
  eml: mail,
  vtt: captions,
  srt: captions,
  sbv: captions,
  txt: ofText(textRecords),
};
