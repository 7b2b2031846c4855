/** All that can be known only by setting the articles against each other. It is plain data. */
import { compareText, groupBy } from "../engine/collections";
import type { Alias } from "./aliases";
import { earliestFirst } from "./article";
import { categoriesOf, type Categorized } from "./categories";
import type { Assignment } from "./corrections/assignment";
import type { Ledger } from "./corrections/ledger";
import { findEchoes, type FoundEcho } from "./echoes";
import { findIdentities, type Identity } from "./identities";
import type { NearMiss } from "./linkage/fullNames";
import type { Member } from "./linkage/member";
import type { Outline } from "./outline";
import { findProvenance, type Provenance, type ProvenanceDecisions } from "./provenance";
import { findReprints } from "./reprints";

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

export interface Membership {
  readonly identity: string;
  /** Why it was joined to the others, where more than an equal name did that. */
  readonly reason?: string;
}

export interface ArticleLinks {
  readonly path: string;
  readonly provenance: Provenance & { readonly reprintOf?: string };
  /** By the index of the article's entity. */
  readonly memberships: readonly Membership[];
}

/** A quoted person who may be someone else in the library, by their ids. */
export interface LikelyMerge {
  readonly from: string;
  readonly into: string;
  readonly reason: string;
}

export interface Links {
  readonly articles: readonly ArticleLinks[];
  readonly identities: readonly Identity[];
  readonly echoes: readonly FoundEcho[];
  readonly likelyMerges: readonly LikelyMerge[];
}

/** The likeliest for each quoted person whom the user has not already dealt with. */
function likelyMerges(
  nearMisses: readonly NearMiss[],
  identitiesIn: ReadonlyMap<Outline, readonly Identity[]>,
): LikelyMerge[] {
  const identityOf = ({ article, entity }: Member): Identity =>
    (identitiesIn.get(article) ?? [])[entity];
  const quoted = new Set<Identity>();
  for (const [article, identities] of identitiesIn) {
    for (const { speaker, wording } of article.quotes) {
      if (speaker !== null && wording) quoted.add(identities[speaker]);
    }
  }
  const open = nearMisses
    .map(({ member, other, reason }) => ({
      from: identityOf(member),
      into: identityOf(other),
      reason,
    }))
    .filter(({ from, into }) => from !== into && !from.corrected && quoted.has(from));
  return [...groupBy(open, ({ from }) => from).values()].map(([{ from, into, reason }]) => ({
    from: from.id,
    into: into.id,
    reason,
  }));
}

/** The same articles give the same links, whatever their order. */
export function link(unsorted: readonly Outline[], decisions: Decisions): Links {
  const outlines = unsorted.toSorted((a, b) => compareText(a.path, b.path));
  const { linked, nearMisses } = findIdentities(outlines, decisions.aliases);
  const identitiesIn = new Map(outlines.map((outline) => [outline, [] as Identity[]]));
  const membershipsIn = new Map(outlines.map((outline) => [outline, [] as Membership[]]));
  for (const { identity, members } of linked) {
    for (const { article, entity, reason } of members) {
      (identitiesIn.get(article) ?? [])[entity] = identity;
      (membershipsIn.get(article) ?? [])[entity] = { identity: identity.id, reason };
    }
  }
  const identities = linked.map(({ identity }) => identity);
  const categories = categoriesOf(identities, decisions.categories, decisions.aliases);
  const provenance = findProvenance(outlines, decisions);
  const byDate = [...outlines.keys()].sort((a, b) => earliestFirst(provenance[a], provenance[b]));
  const originalOf = findReprints(byDate.map((i) => outlines[i]));
  return {
    articles: outlines.map((outline, i) => ({
      path: outline.path,
      provenance: { ...provenance[i], reprintOf: originalOf.get(outline)?.path },
      memberships: membershipsIn.get(outline) ?? [],
    })),
    identities: identities.map((identity) => ({
      ...identity,
      categories: categories.get(identity),
    })),
    echoes: findEchoes(identitiesIn, originalOf),
    likelyMerges: likelyMerges(nearMisses, identitiesIn),
  };
}
