/** A second opinion on a speaker, from a model that reads the passage. */
import { sum } from "../collections";
import type { Actor } from "../names/cast";
import type { Inquiry } from "./candidates";
import { excerptOf, type ExcerptWord } from "./excerpt";
import type { Ranked } from "./ranker";
import type { Statement } from "./reading";

export interface Consultation {
  readonly excerpt: readonly ExcerptWord[];
  /** The ranker's chances: each candidate's, and last that of nobody. */
  readonly chances: readonly number[];
  /** What it is about, which only training needs. */
  readonly subject: { readonly statement: Statement; readonly candidates: readonly Actor[] };
}

/** Gives the chances again, having read the excerpt. */
export type Reader = (consultation: Consultation) => readonly number[];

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
