/** A double quotation mark that is never closed. */
import { paragraphSpans } from "../../../engine/text/paragraphs";
import type { Rule } from "./rule";

const MARK = /["“”]|''|``|’’/g;
const STARTS_QUOTED = /^\W{0,3}["“”]/;

export const unclosedMark: Rule = ({ text }) =>
  paragraphSpans(text).flatMap(({ start, end }, i, all) => {
    const paragraph = text.slice(start, end);
    const marks = [...paragraph.matchAll(MARK)];
    const last = marks.at(-1);
    if (!last || marks.length % 2 === 0) return [];
    const opens =
      /^[\s(:,—–-]?$/.test(paragraph.slice(Math.max(0, last.index - 1), last.index)) &&
      /[\p{L}\d]/u.test(paragraph.charAt(last.index + 1));
    // A quotation of several paragraphs is closed in its last, which may not open with a mark.
    const later = all.slice(i + 1, i + 12).map((next) => text.slice(next.start, next.end));
    const nextMarked = later.find((next) => next.match(MARK));
    const isClosedLater = !!nextMarked && /^[^"“”]*\S["”](\s|$|[.,])/.test(nextMarked);
    if (
      !opens ||
      isClosedLater ||
      STARTS_QUOTED.test(later.at(0) ?? "") ||
      /(…|\.\.\.)\W*$/.test(paragraph)
    )
      return [];
    return {
      start: start + last.index,
      end: start + last.index + 1,
      message: "This quotation mark is never closed.",
    };
  });
