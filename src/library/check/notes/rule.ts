import type { Analysis, Entity, Mention } from "../../../engine/analysis";
import type { Span } from "../../../engine/text/span";

export interface Draft {
  readonly text: string;
  readonly analysis: Analysis;
  /** The people of the sources that its quotes were found in. */
  readonly sourcePeople: readonly Entity[];
}

export interface Remark extends Span {
  readonly message: string;
}

export type Rule = (draft: Draft) => Remark[];

/** The names of people, outside captions, credits and teasers. */
export const peopleNamed = ({ mentions, entities }: Analysis): Mention[] =>
  mentions.filter(({ entity, furniture }) => entities[entity].type === "person" && !furniture);
