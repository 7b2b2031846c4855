import { unique } from "../../engine/collections";
import { oneLine } from "../../engine/text/words";
import { causeOf } from "../plainText";
import {
  type Columns,
  columnsAmong,
  isRecord,
  isTextColumn,
  type Naming,
  storyFrom,
} from "./fields";
import { FIELDS, type StoryRecord } from "./record";
import { transcriptOfJson } from "./transcript";

const DEEPEST_WRAPPER = 3;
const RECORDS_SHOWN = 20;

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new Error(
      text.trim() ? `it is not valid JSON (${oneLine(causeOf(error))})` : "it is empty",
      { cause: error },
    );
  }
}

/** The Guardian's API keeps most of an article under "fields". */
const keysOf = (value: unknown): string[] =>
  isRecord(value) ? Object.keys({ ...value, ...(isRecord(value.fields) && value.fields) }) : [];

/** The articles that an API's answer wraps, if this is one and is no article itself. */
function listWithin(value: unknown, columns: Columns, depth = 0): unknown[] | undefined {
  const hasText = (one: unknown): boolean =>
    keysOf(one).some((name) => isTextColumn(name, columns));
  if (Array.isArray(value)) return depth === 0 || value.some(hasText) ? value : undefined;
  if (!isRecord(value) || depth === DEEPEST_WRAPPER) return undefined;
  if (hasText(value)) {
    const inner = Object.entries(value).find(([name]) => isTextColumn(name, columns))?.[1];
    return depth > 0 || hasText(inner) ? [hasText(inner) ? inner : value] : undefined;
  }
  const lists = Object.values(value).flatMap(
    (inner) => listWithin(inner, columns, depth + 1) ?? [],
  );
  return lists.length ? lists : undefined;
}

/** An API's keys are known, so the user is asked only where no record has a text. */
async function columnsFor(records: readonly unknown[], naming: Naming): Promise<Columns> {
  const { columns = {} } = naming;
  const names = unique(records.slice(0, RECORDS_SHOWN).flatMap(keysOf));
  return names.some((name) => isTextColumn(name, columns))
    ? columns
    : columnsAmong(names, FIELDS, naming);
}

function parsedOrNot(line: string): unknown {
  try {
    return JSON.parse(line);
  } catch {
    return undefined;
  }
}

/** A check's own JSON takes the title of its page, by which it is known to be no source. */
function savedCheck(value: unknown): StoryRecord | undefined {
  const all: unknown[] = isRecord(value) && Array.isArray(value.quotes) ? value.quotes : [];
  const quotes = all.filter(isRecord).filter((quote) => "speakerChecked" in quote);
  const text = quotes.map((quote) => String(quote.text)).join("\n\n");
  return quotes.length ? { read: () => ({ title: "Quote Check", text }) } : undefined;
}

export async function jsonLinesRecords(text: string, naming: Naming): Promise<StoryRecord[]> {
  if (/^\s*\[/.test(text)) return jsonRecords(text, naming);
  const lines = text.split(/\r\n?|\n/);
  const first = lines.slice(0, RECORDS_SHOWN).map(parsedOrNot);
  if (!naming.columns?.text && transcriptOfJson(first))
    return jsonRecords(`[${lines.filter((line) => line.trim()).join()}]`, naming);
  const columns = await columnsFor(first, naming);
  return lines.flatMap((line, i) =>
    line.trim() ? { where: `line ${i + 1}`, read: () => storyFrom(parseJson(line), columns) } : [],
  );
}

export async function jsonRecords(text: string, naming: Naming): Promise<StoryRecord[]> {
  // Scrapers often give JSON Lines the ending .json.
  if (/^\s*\{.*\}\s*[\r\n]\s*\{/.test(text)) return jsonLinesRecords(text, naming);
  const parsed = parseJson(text);
  const check = savedCheck(parsed);
  if (check) return [check];
  const transcript = naming.columns?.text ? undefined : transcriptOfJson(parsed);
  if (transcript) return [{ read: () => ({ text: transcript }) }];
  const list = listWithin(parsed, naming.columns ?? {});
  const columns = await columnsFor(list ?? [parsed], naming);
  if (!list) return [{ read: () => storyFrom(parsed, columns) }];
  return list.map((record, i) => ({
    where: `record ${i + 1}`,
    read: () => storyFrom(record, columns),
  }));
}
