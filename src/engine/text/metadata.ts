import { openingOf, type Page } from "./page";
import { DATE_LINE, DATELINE, FULL_DATE, NAME } from "./datelines";
import type { Metadata } from "./frontMatter";

const CREDITS = [
  new RegExp(
    String.raw`^(?:Copyright ?)?(?:©|ⓒ|\([cC]\)|Copyright) ?(?:\d{4},? )?(?:by )?(${NAME}?)(?:\.(?: |$)|,| All\b| \d{4}|$)`,
    "u",
  ),
  new RegExp(String.raw`^(${NAME})['’]s? .* contributed `, "u"),
  new RegExp(String.raw`^By [^,|]+(?:,| \|) (${NAME})$`, "u"),
];
const JOB = /\b(writer|reporter|editor|correspondent|contributor|columnist)$/i;
/** "CAIRO - 27 June 2022:" or "Durban, May 17 2022 (IPS) -". */
const DATED_DATELINE = new RegExp(
  String.raw`^\p{Lu}[\p{L}.,/'’ ]{1,45}?(?:,| ?[—–-]+| \()? ?(?:\w+day,? )?(${FULL_DATE})\)? ?(?:\(${NAME}\)|/${NAME}/)? ?(?:[—–:]|-+ )`,
  "u",
);
/** The order of day and month is left for the library to settle. */
const DATE_IN_FIGURES =
  /^(?:(?:published|updated|posted|date)(?: on)?:? )?(\d\d?[-/.]\d\d?[-/.]\d{4}|\d\d?\/\d\d?\/\d\d\b|\d\d?-[a-z]{3}-(?:\d\d){1,2}\b)(?![^]*\p{Ll}{4})/iu;
/** A copyright's year is left alone: a web page gives that of the day when it was saved. */
const DATED_CREDIT = new RegExp(
  String.raw`^(?:By |This (?:story|article) was (?:first |originally )?published )[^"“]{0,80}?\b(${FULL_DATE})(?![^]*\p{Ll}{4} \p{Ll})`,
  "u",
);
/** "Superintendent of Police (SP) Ana Dov" abbreviates what it follows, as no dateline does. */
const ABBREVIATION = /^((?:\p{L}+ )+)\((\p{Lu}{2,6})\) \p{Lu}/u;
const TOP = 5;

function isAbbreviation(line: string): boolean {
  const [, words = "", letters = ""] = ABBREVIATION.exec(line) ?? [];
  return /\p{Ll}/u.test(words) && (words.match(/\b\p{Lu}/gu) ?? []).join("").endsWith(letters);
}

/** From a date that `FULL_DATE` matches. */
export function isoDate(written: string): string {
  if (/^\d{4}-/.test(written)) return written;
  const [day, year] = written.match(/\d+/g) ?? [];
  const name = /[a-z]{3}/.exec(written.toLowerCase())?.[0] ?? "";
  const month = "jan feb mar apr may jun jul aug sep oct nov dec".split(" ").indexOf(name) + 1;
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
  const credits = lines.filter(({ role }) => ["byline", "credit", "footer"].includes(role));
  const date = first([DATE_LINE, DATED_DATELINE], top) ?? first([DATED_CREDIT], credits);
  const found: Metadata = {
    title: top.find(({ role }) => role === "headline")?.text,
    outlet:
      first(
        [DATELINE],
        top.filter(({ text }) => !isAbbreviation(text)),
      ) ?? first(CREDITS, credits),
    date: date ? isoDate(date) : first([DATE_IN_FIGURES], top),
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
