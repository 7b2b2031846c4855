/** What linking takes from the user's corrections. It is plain data. */
import type { Alias } from "./aliases";
import type { Categorized } from "./categories";
import type { Assignment } from "./corrections/assignment";
import type { Ledger } from "./corrections/ledger";
import type { ProvenanceDecisions } from "./provenance";

/** What the user has decided, other than about the words of one article. */
export interface Decisions extends ProvenanceDecisions {
  readonly aliases: readonly Alias[];
  readonly categories: readonly Categorized[];
}

export const NO_DECISIONS: Decisions = {
  aliases: [],
  categories: [],
  details: [],
  outletMerges: [],
};

/** The decisions of several folders. Each folder's paths get its prefix. */
export function decisionsOf(
  folders: readonly (Pick<Assignment, "aliases"> & {
    readonly prefix: string;
    readonly ledger: Ledger;
  })[],
): Decisions {
  const all = folders.flatMap(({ prefix, ledger }) =>
    ledger.corrections.map((correction) => ({ prefix, correction })),
  );
  return {
    aliases: folders.flatMap(({ prefix, aliases }) =>
      aliases.map((alias) => ({ ...alias, article: alias.article && prefix + alias.article })),
    ),
    categories: all.flatMap(({ correction }) =>
      correction.kind === "categories" ? correction.rows : [],
    ),
    details: all.flatMap(({ prefix, correction }) =>
      correction.kind === "details"
        ? correction.rows.map((row) => ({ ...row, path: prefix + row.path }))
        : [],
    ),
    outletMerges: all.flatMap(({ correction }) =>
      correction.kind === "outlet" ? { from: correction.from, to: correction.to } : [],
    ),
  };
}
