import { oneLine } from "../../engine/text/words";
import { causeOf } from "../plainText";
import { type Columns, isRecord, isTextColumn, storyFrom } from "./fields";
import type { StoryRecord } from "./record";

const DEEPEST_WRAPPER = 3;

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

/** The list of articles that an API's answer wraps, if this is one and is no article itself. */
function listWithin(value: unknown, columns: Columns, depth = 0): unknown[] | undefined {
  const hasText = (one: unknown): boolean =>
    isRecord(one) &&
    Object.keys({ ...one, ...(isRecord(one.fields) && one.fields) }).some((name) =>
      isTextColumn(name, columns),
    );
  if (Array.isArray(value)) return depth === 0 || value.some(hasText) ? value : undefined;
  if (!isRecord(value) || depth === DEEPEST_WRAPPER) return undefined;
  if (hasText(value)) {
    const inner = Object.entries(value).find(([name]) => isTextColumn(name, columns))?.[1];
    return depth > 0 || hasText(inner) ? [hasText(inner) ? inner : value] : undefined;
  }
  return Object.values(value)
    .map((inner) => listWithin(inner, columns, depth + 1))
    .find(Boolean);
}

export function jsonLinesRecords(text: string, columns: Columns): StoryRecord[] {
  if (/^\s*\[/.test(text)) return jsonRecords(text, columns);
  return text
    .split(/\r\n?|\n/)
    .flatMap((line, i) =>
      line.trim()
        ? [{ where: `line ${i + 1}`, read: () => storyFrom(parseJson(line), columns) }]
        : [],
    );
}

export function jsonRecords(text: string, columns: Columns): StoryRecord[] {
  // Scrapers often give JSON Lines the ending .json.
  if (/^\s*\{.*\}\s*[\r\n]\s*\{/.test(text)) return jsonLinesRecords(text, columns);
  const parsed = parseJson(text);
  const list = listWithin(parsed, columns);
  if (!list) return [{ read: () => storyFrom(parsed, columns) }];
  return list.map((record, i) => ({
    where: `record ${i + 1}`,
    read: () => storyFrom(record, columns),
  }));
}
