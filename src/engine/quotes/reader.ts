/** A second opinion on a speaker, from a model that reads the passage. */
import { sum } from "../collections";
import type { Actor } from "../names/actor";
import type { Inquiry } from "./candidates";
import { excerptOf } from "./excerpt";
import type { Ranked } from "./ranker";

/** Reading is slow, so an answer that the ranker is this sure of stands. */
const SETTLED_AT = 0.97;
const CANDIDATES = 5;

type Answers = Ranked<Actor | undefined>[];

/** The ranker's answers as the reader revises them, likeliest first, or undefined where it was not asked. */
export function reconsider(inquiry: Inquiry, answers: Answers): Answers | undefined {
  const { reading, statement, source } = inquiry;
  const isParaphraseOfName = source.form === "name" && !statement.marked.length;
  if (!reading.reader || answers[0].chance >= SETTLED_AT || isParaphraseOfName) return undefined;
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
