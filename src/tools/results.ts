/** What the tools give back: schemas, and values that are small enough for a model's context. */
import * as z from "zod";
import { maxBy } from "../engine/collections";
import { countLeading } from "../engine/text/span";
import { caveats, describePost, shorten } from "../formats/plainText";
import { type ArticleHead, type Citation, speakerNames } from "../library/article";
import type { Match } from "../library/check/match";
import { QUOTE_KINDS, searchWords } from "../library/filter";
import type { Lookup } from "../service/facade";

/** In characters. */
const LONGEST_PASSAGE = 600;
const LONGEST_NAME = 120;
const LONGEST_PAGE = 16_000;
/** How much of a long passage comes before the words that were looked for. */
const LEAD = 200;

export const brief = (name: string | undefined): string | null =>
  name ? shorten(name, LONGEST_NAME) : null;

/** Whole words of a passage, with an ellipsis for each cut. `focus` is an offset to keep. */
export function excerpt(passage: string, focus = 0): string {
  if (passage.length <= LONGEST_PASSAGE) return passage;
  const start = Math.max(0, Math.min(focus - LEAD, passage.length - LONGEST_PASSAGE));
  const end = start + LONGEST_PASSAGE;
  const kept = passage.slice(start, end).toWellFormed();
  const opened = start > 0 ? kept.replace(/^\S{0,40}/, "…") : kept;
  return end < passage.length ? opened.replace(/\S{0,40}$/, "…") : opened;
}

/** The offset of the run of words that has most of those sought. */
function focusOf(passage: string, sought: string): number {
  if (passage.length <= LONGEST_PASSAGE) return 0;
  const exact = sought.includes(" ") ? passage.indexOf(sought) : -1;
  if (exact >= 0) return exact;
  const starts = searchWords(sought);
  const hits = Array.from(passage.matchAll(/\S+/g)).flatMap(({ 0: word, index }) => {
    const start = searchWords(word)
      .flatMap((key) => starts.find((one) => key.startsWith(one)) ?? [])
      .at(0);
    return start ? { start, index } : [];
  });
  const varietyFrom = (hit: (typeof hits)[number]): number => {
    const at = countLeading(hits, ({ index }) => index < hit.index);
    const end = countLeading(hits, ({ index }) => index < hit.index + LEAD);
    return new Set(hits.slice(at, end).map(({ start }) => start)).size;
  };
  return maxBy(hits, varietyFrom)?.index ?? 0;
}

const orNull = z.string().nullable();

export const placeSchema = z.object({
  outlet: orNull,
  date: orNull.describe("the article's, as a year, month or day in ISO form"),
  path: z.string(),
  line: z.int().describe("from 1"),
});

export const quoteSchema = z.object({
  text: z.string(),
  sentence: z.string().describe("as the article has it, with the reporter's words"),
  shortened: z.boolean().describe("text or sentence is cut at an ellipsis; the file has it all"),
  kind: z.enum(QUOTE_KINDS).nullable().describe("indirect is a paraphrase; null is not speech"),
  speaker: orNull.describe("null where unknown"),
  role: orNull,
  confidence: z.number().nullable().describe("that the speaker is right, from 0 to 1"),
  caveats: z.array(z.string()).describe("what a reader must know before repeating it"),
  ...placeSchema.shape,
});
type ToolQuote = z.infer<typeof quoteSchema>;

/** `line` counts from 0. */
export const placeOf = (article: ArticleHead, line: number): z.infer<typeof placeSchema> => ({
  outlet: brief(article.publisher),
  date: article.published ?? null,
  path: article.path,
  line: line + 1,
});

export const hundredths = (share: number): number => Math.round(100 * share) / 100;

function wordsOf(
  text: string,
  sentence: string,
  sought: string,
): Pick<ToolQuote, "text" | "sentence" | "shortened"> {
  return {
    text: excerpt(text, focusOf(text, sought)),
    sentence: excerpt(sentence, focusOf(sentence, sought)),
    shortened: Math.max(text.length, sentence.length) > LONGEST_PASSAGE,
  };
}

function attributionOf(
  citation: Citation | undefined,
): Pick<ToolQuote, "kind" | "speaker" | "role" | "confidence" | "caveats"> {
  const nobody = { speaker: null, role: null, confidence: null };
  if (!citation) return { kind: null, ...nobody, caveats: ["not in anyone's speech"] };
  const { quote, speaker, coSpeakers } = citation;
  const somebody = speaker && {
    speaker: brief(speakerNames(citation)),
    role: coSpeakers.length ? null : brief(describePost(quote)),
    confidence: hundredths(quote.confidence),
  };
  const notes = caveats(quote).map((one) => shorten(one, LONGEST_NAME));
  return { kind: quote.kind, ...(somebody ?? nobody), caveats: notes };
}

/** Of a long quote, it keeps the part with the words sought. */
export const quoteOf = (citation: Citation, line: number, sought = ""): ToolQuote => ({
  ...wordsOf(citation.quote.statement, citation.quote.sentence.text, sought),
  ...attributionOf(citation),
  ...placeOf(citation.article, line),
});

export function passageOf(match: Match): ToolQuote {
  const { wording, before, after, citation, time, article, from } = match;
  const atItsTime = citation && { ...citation, quote: { ...citation.quote, time } };
  return {
    ...wordsOf(wording, citation?.quote.sentence.text ?? before + wording + after, wording),
    ...attributionOf(atItsTime),
    ...placeOf(article, from.line),
  };
}

export const pagingSchema = {
  total: z.int().describe("on all the pages"),
  next_offset: z.int().nullable().describe("for the next page; null after the last"),
  revision: z.int().describe("if it differs from the page before, files changed: start again"),
  partial: z.boolean().describe("files are still being read, so more may be found later"),
  notices: z.array(z.string()).describe("what was left out, and why"),
};

/** The first few items, as many as fit in a page, and what every result says of itself. */
export function paged<T>(
  { isPartial, revision, notices }: Omit<Lookup<unknown>, "found">,
  { items, total }: { readonly items: readonly T[]; readonly total: number },
  offset: number,
): { results: T[] } & z.infer<z.ZodObject<typeof pagingSchema>> {
  const results: T[] = [];
  let size = 0;
  for (const item of items) {
    size += JSON.stringify(item).length;
    if (size > LONGEST_PAGE && results.length) break;
    results.push(item);
  }
  const next = offset + results.length;
  return {
    partial: isPartial,
    revision,
    notices: [...notices],
    total,
    next_offset: next < total ? next : null,
    results,
  };
}
