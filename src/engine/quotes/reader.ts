/** A second opinion on a speaker, from a model that reads the passage. */
import { sum } from "../collections";
import type { Actor } from "../names/actor";
import type { Inquiry } from "./inquiry";
import { excerptOf } from "./excerpt";
import type { Ranked } from "./ranker";

/** Reading is slow, so an answer that the ranker is this sure of stands. */
const SETTLED_AT = 0.97;
const CANDIDATES = 5;

const LIKELY = 0.8;

export type Answers = Ranked<Actor | undefined>[];

/** Whether the words are a quotation alone, and their paragraph offers one speaker and no other. */
function hasNoRival(
  { reading: { page, cast }, statement, source }: Inquiry,
  answers: Answers,
): boolean {
  const { runs, marked } = statement;
  if (!runs.every((run) => marked.some(({ from, to }) => from <= run.from && run.to <= to)))
    return false;
  if (source.form === "name") return answers.filter(({ value }) => value).length === 1;
  const { from } = page.paragraphs[page.tokens[runs[0].from].paragraph];
  const named = new Set(
    cast.nameAt
      .slice(from, runs[0].from)
      .flatMap((name) => (name?.type === "person" ? [cast.actorOf.get(name)] : [])),
  );
  const offered = answers.filter(({ value }) => value && named.has(value));
  return (
    source.form === "he" &&
    answers[0].chance >= LIKELY &&
    offered.length === 1 &&
    offered[0] === answers[0]
  );
}

/**
 * The ranker's answers as the reader revises them, likeliest first, or undefined where it was not
 * asked.
 */
export function reconsider(inquiry: Inquiry, answers: Answers): Answers | undefined {
  const { reading, statement } = inquiry;
  // The reader has learned from marked words alone, since paraphrases have no speaker labels.
  if (!reading.reader || answers[0].chance >= SETTLED_AT || !statement.marked.length)
    return undefined;
  if (hasNoRival(inquiry, answers)) return undefined;
  const shortlist = answers.filter(({ value }) => value).slice(0, CANDIDATES);
  const asked = [...shortlist, ...answers.filter(({ value }) => !value)];
  const candidates = shortlist.flatMap(({ value }) => value ?? []);
  const share = sum(asked.map(({ chance }) => chance));
  const revised = reading.reader({
    excerpt: excerptOf(inquiry, candidates),
    chances: asked.map(({ chance }) => chance / share),
    subject: { statement, candidates },
  });
  return [
    ...asked.map(({ value }, i) => ({ value, chance: revised[i] * share })),
    ...answers.filter((one) => !asked.includes(one)),
  ].sort((a, b) => b.chance - a.chance);
}
