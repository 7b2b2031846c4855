/** An article's text and what was found in it. No query looks into them, so they are deflated. */
import { deflateRawSync, inflateRawSync } from "node:zlib";
import { LRUCache } from "lru-cache";
import type { Analysis } from "../engine/analysis";
import { pack, unpack } from "../engine/packing";
import { type Database, guarded, parsed } from "./database";

export interface Contents {
  readonly text: string;
  /** It lists no entities. Those are kept with the members. */
  readonly analysis: Analysis;
}

/** In bytes of JSON. */
const KEPT_UNPACKED = 8_000_000;

const unpacked = new WeakMap<Database, LRUCache<number, Contents>>();

function cacheOf(database: Database): LRUCache<number, Contents> {
  const cache = unpacked.get(database) ?? new LRUCache({ maxSize: KEPT_UNPACKED });
  unpacked.set(database, cache);
  return cache;
}

export const forgetContents = (database: Database): void => cacheOf(database).clear();

const inflate = (bytes: Uint8Array, dictionary?: Buffer): Buffer =>
  guarded(() => inflateRawSync(bytes, { dictionary }));

export const unpackText = (bytes: Uint8Array): string => parsed<string>(inflate(bytes).toString());

export function contentsOf(database: Database, article: number): Contents | undefined {
  const known = cacheOf(database).get(article);
  if (known) return known;
  const sql = "SELECT text, findings FROM contents WHERE article = ?";
  const row = database.first<Record<"text" | "findings", Uint8Array>>(sql, article);
  if (!row) return undefined;
  const dictionary = inflate(row.text);
  const findings = inflate(row.findings, dictionary).toString();
  const text = parsed<string>(dictionary.toString());
  const contents = { text, analysis: guarded(() => unpack(findings, text)) };
  // However large an article is, its quotes can be read one by one.
  const size = Math.min(text.length + findings.length, KEPT_UNPACKED / 2);
  cacheOf(database).set(article, contents, { size });
  return contents;
}

/** Without `contents`, it deletes them. */
export function writeContents(database: Database, article: number, contents?: Contents): void {
  cacheOf(database).delete(article);
  database.run("DELETE FROM contents WHERE article = ?", article);
  if (!contents) return;
  const { text, analysis } = contents;
  // The findings repeat the text's words, which cost little when it is their dictionary.
  const dictionary = Buffer.from(JSON.stringify(text));
  const packed = [deflateRawSync(dictionary), deflateRawSync(pack(analysis, text), { dictionary })];
  database.run("INSERT INTO contents VALUES (?, ?, ?)", article, ...packed);
}
