import { createHash } from "node:crypto";
import type { Analysis } from "../analysis";
import { countLeading } from "./span";

export interface LineAndColumn {
  readonly line: number;
  readonly character: number;
}

export type Layout = Pick<Analysis, "lineStarts" | "surrogates">;

export const digest = (text: string): string =>
  createHash("sha1").update(text, "utf16le").digest("hex").slice(0, 16);

/** What it takes to convert offsets once the text itself is gone. */
export const layoutOf = (text: string): Layout => ({
  lineStarts: [0].concat(
    Array.from(text.matchAll(/\r\n?|\n/g), (match) => match.index + match[0].length),
  ),
  surrogates: Array.from(text.matchAll(/[\u{10000}-\u{10ffff}]/gu), (match) => match.index),
});

export const codePointAt = ({ surrogates }: Pick<Analysis, "surrogates">, offset: number): number =>
  offset - countLeading(surrogates, (start) => start < offset);

/** Lines and columns hold in the editor even where it has changed the file's line ends. */
export function positionAt({ lineStarts }: Layout, offset: number): LineAndColumn {
  const line = countLeading(lineStarts, (start) => start <= offset) - 1;
  return { line, character: offset - lineStarts[line] };
}

export const offsetAt = ({ lineStarts }: Analysis, { line, character }: LineAndColumn): number =>
  lineStarts[line] + character;
