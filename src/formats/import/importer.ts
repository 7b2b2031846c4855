/** Turns what people have into `.news` files. It is a bundle of its own, loaded on first use. */
import { legacyHookDecode } from "@exodus/bytes/encoding.js";
import sniffEncoding from "html-encoding-sniffer";
import { readFrontMatter } from "../../engine/text/frontMatter";
import { breathe } from "../../library/pace";
import { checkDecoded, checkSize } from "../articleFile";
import { causeOf } from "../plainText";
import { csvRecords, jsonLinesRecords, jsonRecords } from "./fields";
import { importIdOf, type StoryRecord, toNewsFile } from "./record";

const LARGEST_IMPORT = 100_000_000;
const LARGEST_PAGE = 20_000_000;

export interface Source {
  /** Its extension says what it is. */
  readonly name: string;
  size(): Promise<number>;
  read(): Promise<Uint8Array>;
}

export interface Destination {
  /** The contents of the `.news` files that are there. */
  existing(): AsyncIterable<string>;
  /** False, with nothing written, where the name is taken. */
  create(name: string, content: string): Promise<boolean>;
}

export interface Decoding {
  readonly encoding?: string;
  /** How the user chooses another encoding. */
  readonly remedy: string;
}

export interface Outcome {
  readonly created: string[];
  duplicates: number;
  readonly problems: string[];
}

function textRecord(text: string): StoryRecord {
  const { metadata, end } = readFrontMatter(text);
  return { read: () => ({ ...metadata, text: text.slice(end) }) };
}

async function recordsOf(source: Source, { encoding, remedy }: Decoding): Promise<StoryRecord[]> {
  const extension = /\.(\w+)$/.exec(source.name)?.[1].toLowerCase() ?? "";
  const isPage = /^x?html?$/.test(extension);
  checkSize(await source.size(), isPage ? LARGEST_PAGE : LARGEST_IMPORT);
  const bytes = await source.read();
  const text = (label = encoding): string => checkDecoded(legacyHookDecode(bytes, label), bytes, remedy);
  if (isPage) {
    const { readWebPage } = await import("./webPage");
    return [{ read: () => readWebPage(text(encoding ?? sniffEncoding(bytes, { defaultEncoding: "UTF-8" }))) }];
  }
  if (extension === "docx") return (await import("./word")).wordRecords(bytes);
  if (extension === "json") return jsonRecords(text());
  if (extension === "jsonl" || extension === "ndjson") return jsonLinesRecords(text());
  if (extension === "csv" || extension === "tsv") return csvRecords(text());
  if (extension === "txt") return [textRecord(text())];
  throw new Error("only .html, .json, .jsonl, .csv, .tsv, .docx and .txt files can be imported");
}

/** Imports every record that can be read, and names the others with their causes. */
export async function importArticles(sources: readonly Source[], destination: Destination, decoding: Decoding): Promise<Outcome> {
  const outcome: Outcome = { created: [], duplicates: 0, problems: [] };
  const known = new Set<string | undefined>();
  for await (const content of destination.existing()) known.add(importIdOf(content));
  for (const source of sources) {
    const fail = (error: unknown, where?: string): never[] => (
      outcome.problems.push(`${source.name}${where ? `, ${where}` : ""}: ${causeOf(error)}`),
      []
    );
    const records = await recordsOf(source, decoding).then((found) => (found.length ? found : fail("it holds no articles")), fail);
    for (const record of records) {
      try {
        const { id, name, content } = toNewsFile(record.read());
        if (!known.has(id) && (await destination.create(name, content))) outcome.created.push(name);
        else outcome.duplicates++;
        known.add(id);
      } catch (error) {
        fail(error, record.where);
      }
      await breathe();
    }
  }
  return outcome;
}
