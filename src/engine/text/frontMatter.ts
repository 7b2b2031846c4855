import { parseDocument } from "yaml";
import { oneLine } from "./words";

export interface Metadata {
  readonly title?: string;
  readonly outlet?: string;
  readonly date?: string;
  readonly author?: string;
  readonly url?: string;
}

/** Our key first, then those of trafilatura and common site generators. */
const KEYS: Record<keyof Metadata, readonly string[]> = {
  title: ["title", "headline"],
  outlet: ["outlet", "sitename", "publication", "publisher", "source", "hostname"],
  date: ["date", "published"],
  author: ["author", "authors", "byline"],
  url: ["url", "link"],
};

const BLOCK =
  /^\s{0,20}---[ \t]*(?:\r\n?|\n)([\w-]+:[^]{0,10000}?)(?:\r\n?|\n)(?:---|\.\.\.)[ \t]*(?=[\r\n]|$)/;
const UNQUOTED_VALUE = /^([\w-]+):[ \t]+([^\s"'[{|>].*|["'].*[^"'\s])[ \t]*$/gm;

/** The YAML block on top of a text, and the offset where it ends (0 for none). */
export function readFrontMatter(text: string): { metadata: Metadata; end: number } {
  const block = BLOCK.exec(text);
  if (!block) return { metadata: {}, end: 0 };
  // Headlines are typed without YAML's quoting, though they hold colons and "#".
  const source = block[1]
    .replace(/\r\n?/g, "\n")
    .replace(
      UNQUOTED_VALUE,
      (_, key: string, value: string) => `${key}: ${JSON.stringify(value.trim())}`,
    );
  const document = parseDocument(source, { schema: "failsafe" });
  const parsed = (document.errors.length ? {} : document.toJS({ maxAliasCount: -1 })) as object;
  const fields = new Map(
    Object.entries(parsed).map(([key, value]: [string, unknown]) => [key.toLowerCase(), value]),
  );
  const valueOf = (key: string): string =>
    oneLine(
      [fields.get(key)]
        .flat()
        .filter((part) => typeof part === "string")
        .join(", "),
    );
  const entries = Object.entries(KEYS).map(([field, keys]) => [
    field,
    keys.map(valueOf).find(Boolean),
  ]);
  return {
    metadata: Object.fromEntries(entries.filter(([, value]) => value)) as Metadata,
    end: block[0].length,
  };
}
