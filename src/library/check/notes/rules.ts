/** The notes on a draft. To add one, give it a file and a line in this list. */
import { figure } from "./figure";
import { introduction } from "./introduction";
import { noSpeaker } from "./noSpeaker";
import type { Draft, Remark } from "./rule";
import { spelling } from "./spelling";
import { titles } from "./titles";
import { unclosedMark } from "./unclosedMark";

export type { Draft };

const RULES = {
  spelling,
  introduction,
  titles,
  "no-speaker": noSpeaker,
  "unclosed-mark": unclosedMark,
  figure,
};

export type RuleName = keyof typeof RULES;
export const RULE_NAMES = Object.keys(RULES) as RuleName[];

export interface Note extends Remark {
  readonly rule: RuleName;
}

/** In text order. */
export const notesOn = (draft: Draft, off: readonly RuleName[]): Note[] =>
  RULE_NAMES.filter((rule) => !off.includes(rule))
    .flatMap((rule) =>
      RULES[rule](draft).map(({ start, end, message }) => ({ start, end, rule, message })),
    )
    .sort((a, b) => a.start - b.start);
