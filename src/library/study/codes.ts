/** The user's own variables for quotes, and what the coders have answered. */
import { compareText, groupBy, unique } from "../../engine/collections";
import type { Anchor } from "../../engine/corrections/anchors";
import { caseless } from "../categories";

export interface Variable {
  readonly name: string;
  readonly question?: string;
  readonly values: readonly { readonly value: string; readonly definition: string }[];
}

export type Codebook = readonly Variable[];

/** One coder's value of one variable, for one quote. */
export interface Answer {
  readonly coder: string;
  readonly variable: string;
  readonly value: string;
  /** It ends a disagreement, and is nobody's own answer. */
  readonly settles?: true;
}

export interface Code extends Answer {
  readonly kind: "code";
  readonly anchors: readonly Anchor[];
}

export const isBy = (answer: Answer, coder: string): boolean =>
  !answer.settles && caseless(answer.coder) === caseless(coder);

/** Whether two answers for a quote cannot both stand. */
export const areRivals = (a: Answer, b: Answer): boolean =>
  a.variable === b.variable && (b.settles ? !!a.settles : isBy(a, b.coder));

/** Of a quote's answers in the order made, each coder's last, and the last settlement. */
export const standingAnswers = <T extends Answer>(answers: readonly T[]): T[] =>
  answers.filter((answer) => answers.findLast((other) => areRivals(answer, other)) === answer);

/** A settlement lapses once the coders have come to agree. */
function decidingAmong(answers: readonly Answer[]): readonly Answer[] {
  const settled = answers.filter(({ settles }) => settles);
  const own = answers.filter(({ settles }) => !settles);
  const areAgreed = own.length > 1 && own.every(({ value }) => value === own[0].value);
  return areAgreed || !settled.length ? own : settled;
}

/**
 * A quote's codes, by variable: as settled, or else as all its coders have it. A variable in dispute
 * has none. With a `coder`, they are that one's own answers alone.
 */
export function codesOf(answers: readonly Answer[], coder?: string): Map<string, string> {
  const seen = answers.filter((answer) => coder === undefined || isBy(answer, coder));
  const codes = [...groupBy(seen, ({ variable }) => variable)].flatMap(([variable, own]) => {
    const values = unique(decidingAmong(own).map(({ value }) => value));
    return values.length === 1 ? [[variable, values[0]] as const] : [];
  });
  return new Map(codes.sort(([a], [b]) => compareText(a, b)));
}

export const isDisputed = (answers: readonly Answer[], variable: string): boolean =>
  answers.some((answer) => answer.variable === variable) && !codesOf(answers).has(variable);

/** Each variable's values: those of the codebook, then any that only stored answers still have. */
export function valuesInUse(codebook: Codebook, answers: readonly Answer[]): Map<string, string[]> {
  const listed = codebook.flatMap(({ name, values }) =>
    values.map(({ value }) => ({ variable: name, value })),
  );
  const stored = answers.toSorted(
    (a, b) => compareText(a.variable, b.variable) || compareText(a.value, b.value),
  );
  const groups = groupBy([...listed, ...stored], ({ variable }) => variable);
  return new Map([...groups].map(([name, own]) => [name, unique(own.map(({ value }) => value))]));
}
