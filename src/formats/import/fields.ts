/** An article given as named fields, as scrapers, news APIs and spreadsheets name them. */
import { wordSet } from "../../engine/text/words";
import { dateFrom } from "./dates";
import { plainText } from "./html";
import { type Field, FIELDS, type Story } from "./record";

/** The user's own names for fields, where ours do not fit. */
export type Columns = Partial<Record<Field, string>>;

/** How fields are found whose names we do not know. */
export interface Naming {
  readonly columns?: Columns;
  askColumn?(field: Field, names: readonly string[]): Promise<string | undefined>;
}

/** Best first, in lower case and letters alone. */
const NAMES: Record<Field, ReadonlySet<string>> = {
  text: wordSet(`text maintext bodytext body content article fulltext articletext articlebody
    storytext rawtext bodyhtml bodyxhtml bodies`),
  title: wordSet("title headline webtitle headlines heading"),
  outlet: wordSet(`outlet sourcehostname sitename publication publisher newspaper medianame
    sourcename source sourcedomain hostname`),
  date: wordSet(`date datepublish published publishedat publishdate publicationdate
    webpublicationdate datepublished pubdate firstcreated versioncreated`),
  author: wordSet("author authors byline by"),
  url: wordSet("url link weburl"),
};
/** Scrapers, spreadsheets, R and pandas write these for a missing value. */
const MISSING = /^(None|null|NULL|#?N\/A|n\/a|NA|NaN|nan)$/;
/** NewsAPI's mark on a body that it has cut. */
const CUT_MARK = /\[\+\d+ chars\]\s*$/;

const fieldKey = (name: string): string => name.toLowerCase().replace(/[^a-z]/g, "");

const holds = (name: string, field: Field, columns: Columns): boolean =>
  columns[field]
    ? name.trim().toLowerCase() === columns[field].toLowerCase()
    : NAMES[field].has(fieldKey(name));

export const isTextColumn = (name: string, columns: Columns): boolean =>
  holds(name, "text", columns);

/** Asks for each of some fields that no name stands for, while names are left. Text comes first. */
export async function columnsAmong(
  names: readonly string[],
  wanted: readonly Field[],
  naming: Naming,
): Promise<Columns> {
  const columns = { ...naming.columns };
  for (const field of wanted) {
    if (names.some((name) => holds(name, field, columns))) continue;
    const free = names.filter(
      (name) => name.trim() && !FIELDS.some((other) => holds(name, other, columns)),
    );
    const chosen = free.length ? await naming.askColumn?.(field, free) : undefined;
    if (chosen) columns[field] = chosen.trim();
    else if (field === "text") break;
  }
  return columns;
}

export const isRecord = (value: unknown): value is Record<string, unknown> =>
  !!value && typeof value === "object" && !Array.isArray(value);

/** A value's texts: its own, a list's, or the `name` or `value` of an object. */
function textsOf(value: unknown): string[] {
  const items = [value]
    .flat()
    .map((item: unknown) => (isRecord(item) ? (item.name ?? item.value ?? item.rendered) : item));
  const texts = items
    .filter((item) => typeof item === "string" || typeof item === "number")
    .map(String);
  return texts.filter((text) => text.trim() && !MISSING.test(text));
}

/** ninjs gives several headlines and several renderings of one body. */
const ALTERNATIVES = /^(headlines|bodies)$/;

export function storyFrom(record: unknown, columns: Columns): Story {
  if (!isRecord(record)) throw new Error("it is not an object");
  // The Guardian's API keeps most of an article under "fields".
  const entries = Object.entries({ ...(isRecord(record.fields) && record.fields), ...record });
  const byKey = new Map(
    entries.map(([name, value]) => [
      fieldKey(name),
      textsOf(value).slice(0, ALTERNATIVES.test(name) ? 1 : undefined),
    ]),
  );
  const source = byKey.get("source")?.[0] ?? "";
  const sourceIsUrl = /^https?:/.test(source);
  if (sourceIsUrl) byKey.delete("source");
  const valuesOf = (field: Field): string[] | undefined => {
    const own = columns[field]?.toLowerCase();
    if (own) return textsOf(entries.find(([name]) => name.trim().toLowerCase() === own)?.[1]);
    return [...NAMES[field]].map((name) => byKey.get(name)).find((values) => values?.length);
  };
  const valueOf = (field: Field): string | undefined => valuesOf(field)?.join(", ");
  const text = valuesOf("text")?.map(plainText).join("\n\n");
  if (!text) throw new Error("it has no text");
  return {
    text: text.replace(CUT_MARK, ""),
    isCutShort: CUT_MARK.test(text),
    title: valueOf("title"),
    outlet: valueOf("outlet"),
    date: dateFrom(valueOf("date")?.trim() ?? ""),
    author: valueOf("author"),
    url: valueOf("url") ?? (sourceIsUrl ? source : undefined),
  };
}
