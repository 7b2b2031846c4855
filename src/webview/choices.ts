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
 * Two or more words, of which the first and last have capitals. Anything else that is typed is a
 * search.
 */
const FULL_NAME = /^\p{Lu}.* \p{Lu}\S+$/u;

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
  const isLonger = (choice: Choice): boolean =>
    FULL_NAME.test(name) &&
    choice.group !== "verdict" &&
    wordKeys(choice.label).at(-1) !== wanted.at(-1);
  const [person, ...others] = NEW_TYPES.map(([type, description]): Choice => ({
    label: name,
    description,
    group: "new",
    decision: { verdict: "corrected", speaker: { type, name, written: name } },
  }));
  return [
    ...exact,
    ...inexact.filter((choice) => !isLonger(choice)),
    person,
    ...inexact.filter(isLonger),
    ...others,
  ];
}
