import { openingOf, type Page } from "./page";
import type { Metadata } from "./frontMatter";
import { FULL_DATE } from "./furniture";

const NAME = String.raw`\p{Lu}[\p{L}&]*(?:\.\p{L}+)*(?: \p{Lu}[\p{L}&]*){0,3}`;
/** "LAGOS, Nigeria (AFP) —", "(Reuters) -" or "OSLO —". */
const DATELINE = new RegExp(
  String.raw`^(?:[\p{L}.,/'’ \d-]{0,45}\((${NAME})\) ?(?:[—–-]+|:| (?=\p{Lu}))|\p{Lu}[\p{Lu}.'’ -]{2,30}(?:, [\p{L}. ]{2,25})? ?(?:[—–]|--| - ))`,
  "u",
);
const CREDITS = [
  new RegExp(
    String.raw`^(?:Copyright ?)?(?:©|ⓒ|\([cC]\)|Copyright) ?(?:\d{4},? )?(?:by )?(${NAME}?)(?:\.(?: |$)|,| All\b| \d{4}|$)`,
    "u",
  ),
  new RegExp(String.raw`^(${NAME})['’]s? .* contributed `, "u"),
  new RegExp(String.raw`^By [^,|]+(?:,| \|) (${NAME})$`, "u"),
];
const JOB = /\b(writer|reporter|editor|correspondent|contributor|columnist)$/i;
const DATE_LINE = new RegExp(
  String.raw`^(?:(?:published|updated|posted|date)(?: on)?:? )?(?:\w+day,? )?(${FULL_DATE}|\d{4}-\d\d-\d\d)(?![^]*\p{Ll}{4}\.$)`,
  "iu",
);
const TOP = 5;

export const hasDateline = (line: string): boolean => DATELINE.test(line);

/** From a date that `FULL_DATE` matches. */
export function isoDate(written: string): string {
  if (/^\d{4}-/.test(written)) return written;
  const [day, year] = written.match(/\d+/g) ?? [];
  const month =
    "janfebmaraprmayjunjulaugsepoctnovdec".indexOf(
      /[a-z]{3}/.exec(written.toLowerCase())?.[0] ?? "",
    ) /
      3 +
    1;
  return `${year}-${String(month).padStart(2, "0")}-${(day ?? "").padStart(2, "0")}`;
}

/** What the text says about itself. Front matter, where there is any, goes first. */
export function describePage(page: Page): Metadata {
  const lines = page.paragraphs.map((paragraph) => ({
    role: paragraph.role,
    text: openingOf(page, paragraph, 400),
  }));
  const top = lines.slice(0, TOP);
  const first = (forms: readonly RegExp[], among: typeof lines): string | undefined =>
    forms
      .flatMap((form) => among.flatMap(({ text }) => form.exec(text)?.[1] ?? []))
      .find((found) => !JOB.test(found));
  const date = first([DATE_LINE], top);
  const found: Metadata = {
    title: top.find(({ role }) => role === "headline")?.text,
    outlet:
      first([DATELINE], top) ??
      first(
        CREDITS,
        lines.filter(({ role }) => role === "credit" || role === "byline"),
      ),
    date: date && isoDate(date),
    author: first(
      [/^(?:written |words )?by(?:line)?:? ([^,|(]+?) ?(?:[,|(]|$)/i],
      top.filter(({ role }) => role === "byline"),
    ),
  };
  return {
    ...Object.fromEntries(Object.entries(found).filter(([, value]) => value)),
    ...page.frontMatter,
  };
}

export const isDateLine = (line: string): boolean => DATE_LINE.test(line);
