/** An analysis as JSON, without what its text gives again: the words of phrases, and the lines. */
import type { Analysis, Phrase } from "./analysis";
import { layoutOf } from "./text/offsets";

/** A phrase, by its start and its length. */
interface Cut {
  readonly start: number;
  readonly cut: number;
}

const isPhrase = (value: unknown): value is Phrase =>
  typeof (value as Phrase | null)?.end === "number" && "text" in (value as object);
const isCut = (value: unknown): value is Cut => typeof (value as Cut | null)?.cut === "number";

export function pack(analysis: Analysis, text: string): string {
  const findings = { ...analysis, lineStarts: undefined, surrogates: undefined };
  return JSON.stringify(findings, (_, value: unknown) => {
    if (!isPhrase(value)) return value;
    const { start, end, text: words, ...rest } = value;
    return words === text.slice(start, end) ? { start, cut: end - start, ...rest } : value;
  });
}

export function unpack(json: string, text: string): Analysis {
  const findings = JSON.parse(json, (_, value: unknown) => {
    if (!isCut(value)) return value;
    const { start, cut, ...rest } = value;
    return { start, end: start + cut, text: text.slice(start, start + cut), ...rest };
  }) as Analysis;
  return { ...findings, ...layoutOf(text) };
}
