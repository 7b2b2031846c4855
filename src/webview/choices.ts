/**
 * The answers to "who said this?", and how typing narrows them. It runs in the extension host and
 * in the review page alike.
 */
import { oneLine, wordKeys } from "../engine/text/words";
import type { Decision } from "../library/corrections/speakerChoice";

export interface Choice {
  readonly label: string;
  readonly description: string;
  readonly group: "likeliest" | "verdict" | "here" | "elsewhere" | "new";
  readonly decision: Decision;
}

const NEW_TYPES = [
  ["person", "new person"],
  ["organization", "new organization"],
  ["unnamed", "new unnamed source"],
] as const;

/**
 * Two or more words, of which the first and last have capitals, and the last is too long to be a
 * mere beginning or is ended by a space. Anything else that is typed is a search.
 */
const FULL_NAME = /^\p{Lu}.* \p{Lu}(\S{4,}|\S+\s)\s*$/u;

/**
 * The choices that fit what was typed, and that as a new name. A name typed in full goes before a
 * longer one that begins with it.
 */
export function narrow(choices: readonly Choice[], typed: string): readonly Choice[] {
  const name = oneLine(typed);
  const wanted = wordKeys(name);
  if (!wanted.length) return choices;
  const keyOf = ({ label }: Choice): string => wordKeys(label).join(" ");
  const fitting = choices.filter(({ label }) =>
    wanted.every((start) => wordKeys(label).some((word) => word.startsWith(start))),
  );
  const exact = fitting.filter((choice) => keyOf(choice) === wanted.join(" "));
  const inexact = fitting.filter((choice) => !exact.includes(choice));
  const endsAlike = ({ label }: Choice): boolean => wordKeys(label).at(-1) === wanted.at(-1);
  const isLonger = ({ group }: Choice): boolean =>
    FULL_NAME.test(typed.trimStart()) && group !== "verdict";
  const unfinished = inexact.filter((choice) => !endsAlike(choice));
  // One word may as well be the start of a given name, and the article's own speakers stay first.
  const likeliest = wanted.length > 1 ? [...inexact.filter(endsAlike), ...unfinished] : inexact;
  const longer = unfinished.filter(isLonger);
  const [person, ...others] = NEW_TYPES.map(([type, description]): Choice => ({
    label: name,
    description,
    group: "new",
    decision: { verdict: "corrected", speaker: { type, name, written: name } },
  }));
  return [
    ...exact,
    ...likeliest.filter((choice) => !longer.includes(choice)),
    person,
    ...longer,
    ...others,
  ];
}
