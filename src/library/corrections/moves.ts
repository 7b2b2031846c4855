/** Makes the entries that bring corrections' paths up to date. */
import { isDeepStrictEqual } from "node:util";
import { groupBy, unique } from "../../engine/collections";
import type { Assignment } from "./assignment";
import {
  type ArticleRef,
  type Correction,
  type NewEntry,
  isFolderDecision,
  type Move,
} from "./entries";
import { withPathsRenamed } from "./folderDecisions";
import { referTo, type Sketches } from "./similarity";

interface Relocation {
  readonly id: string;
  readonly from: string;
  readonly article: ArticleRef;
}

const moveOf = (group: readonly Relocation[], article: ArticleRef): NewEntry<Move> => ({
  kind: "move",
  corrections: group.map(({ id }) => id),
  from: group[0].from,
  article,
});

/** One move for each article. It is described afresh, by the files that are there now. */
function moveEntries(relocations: readonly Relocation[], sketches: Sketches): NewEntry<Move>[] {
  const groups = [
    ...groupBy(relocations, ({ from, article }) => `${from}\n${article.path}`).values(),
  ];
  const articles = groups.map(([{ article }]) => ({
    path: article.path,
    sketch: sketches.get(article.path) ?? article.sketch,
  }));
  return referTo(articles, sketches).map((article, i) => {
    const unread = groups[i]
      .flatMap((one) => one.article.lookalikes)
      .filter((path) => sketches.has(path) && !sketches.get(path));
    const lookalikes = unique([...article.lookalikes, ...unread]);
    return moveOf(groups[i], { ...article, lookalikes });
  });
}

/** Records that these corrections belong to the article at a path. */
export function movesTo(
  path: string,
  corrections: readonly Correction[],
  sketches: Sketches,
): NewEntry<Move>[] {
  const relocations = corrections.flatMap(({ id, article }) =>
    article ? [{ id, from: article.path, article: { ...article, path } }] : [],
  );
  return moveEntries(relocations, sketches);
}

/** Records the moves that an assignment worked out. */
export function movesSeen(
  corrections: readonly Correction[],
  { pathOf }: Assignment,
  sketches: Sketches,
): NewEntry<Move>[] {
  const relocations = corrections.flatMap(({ id, article }) => {
    const path = pathOf.get(id);
    return article && path !== undefined && path !== article.path
      ? [{ id, from: article.path, article: { ...article, path } }]
      : [];
  });
  return moveEntries(relocations, sketches);
}

/**
 * Records a known rename, for the articles that it moves and those whose lookalikes it moves. It goes
 * by what is recorded, since the files may be known as they were several renames before, or after.
 */
export function movesBy(
  rename: (path: string) => string,
  corrections: readonly Correction[],
  { pathOf }: Assignment,
): NewEntry<Move>[] {
  const isMoved = (path: string): boolean => rename(path) !== path;
  const relocations = corrections.flatMap(({ id, article }) => {
    if (!article) return [];
    const from = [article.path, pathOf.get(id) ?? article.path].find(isMoved) ?? article.path;
    if (![from, ...article.lookalikes].some(isMoved)) return [];
    const path = rename(from);
    const lookalikes = article.lookalikes.map(rename).filter((other) => other !== path);
    return [{ id, from, article: { ...article, path, lookalikes } }];
  });
  const groups = groupBy(relocations, ({ from, article }) => JSON.stringify([from, article]));
  return [...groups.values()].map((group) => moveOf(group, group[0].article));
}

/** Describes articles afresh where they are recorded, if their wording or lookalikes have changed. */
export function movesInPlace(
  corrections: readonly Correction[],
  sketches: Sketches,
): NewEntry<Move>[] {
  const relocations = corrections.flatMap(({ id, article }) =>
    article && sketches.get(article.path) ? [{ id, from: article.path, article }] : [],
  );
  const recorded = new Map(relocations.map(({ id, article }) => [id, article]));
  return moveEntries(relocations, sketches).filter(({ corrections: ids, article }) =>
    ids.some((id) => !isDeepStrictEqual(recorded.get(id), article)),
  );
}

/** Restates the decisions that know files by their paths alone. */
export function renamesBy(
  rename: (path: string) => string,
  corrections: readonly Correction[],
): NewEntry[] {
  const decisions = corrections.filter(isFolderDecision);
  const renamed = decisions.map((decision) => withPathsRenamed(decision, rename));
  return decisions.flatMap((decision, i) => {
    // Later details go before earlier ones, so those that follow a restated one are restated too.
    const follows =
      decision.kind === "details" && renamed.slice(0, i).some((one) => one?.kind === "details");
    const restated = renamed[i] ?? (follows ? decision : undefined);
    return restated ? { ...restated, supersedes: [decision.id] } : [];
  });
}
