import type { Analysis, Entity, Mention } from "../../../engine/analysis";
import type { Span } from "../../../engine/text/span";
import type { Paraphrase } from "../paraphrases";

export interface Draft {
  readonly text: string;
  readonly analysis: Analysis;
  /** The people of the sources that its quotes were found in. */
  readonly sourcePeople: readonly Entity[];
  readonly paraphrases: readonly Paraphrase[];
}

export interface Remark extends Span {
  readonly message: string;
}

export type Rule = (draft: Draft) => Remark[];

/** The names of people, outside captions, credits and teasers. */
export const peopleNamed = ({ mentions, entities }: Analysis): Mention[] =>
  mentions.filter(({ entity, furniture }) => entities[entity].type === "person" && !furniture);
