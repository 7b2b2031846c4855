/**
 * Finds the articles that have moved since they were corrected, by wording, file names, recorded
 * moves and their neighbours' moves.
 */
import { posix } from "node:path";
import { groupBy } from "../../engine/collections";
import type { ArticleRef, Move } from "./entries";
import { findSimilar, isInPlace, type Likeness, type Sketches } from "./similarity";

export interface Whereabouts {
  /** Absent where the article is gone, or could be any of the candidates. */
  readonly path?: string;
  readonly candidates: readonly string[];
}

/** What each kind of evidence adds to a candidate's share of the wording. */
const WEIGHT = { recorded: 1, fileName: 0.4, folderName: 0.2, neighbours: 0.25, namedAsCopy: -0.3 };
/** A smaller lead is no answer. */
const MARGIN = 0.15;
/** What file managers and browsers add to a copy's name. */
const COPY_MARK = /( - copy| copy| \((another )?copy\))?( \(\d+\)| \d+)?$|(?<=^|\/)copy of /g;

const stemOf = (path: string): string => path.replace(/\.[^./]*$/, "").toLowerCase();

const folderMove = (from: string, to: string): string =>
  `${posix.dirname(from)}\n${posix.dirname(to)}`;

function nameEvidence(from: string, to: string): number {
  const [before, after] = [from, to].map((path) => stemOf(path).split("/").reverse());
  let shared = 0;
  while (shared < before.length && before[shared] === after[shared]) shared++;
  return shared && WEIGHT.fileName + (shared - 1) * WEIGHT.folderName;
}

class Search {
  private readonly movesFrom: ReadonlyMap<string, readonly Move[]>;
  private readonly folderMoves = new Set<string>();

  constructor(
    private readonly sketches: Sketches,
    moves: readonly Move[],
  ) {
    this.movesFrom = groupBy(moves, ({ from }) => from);
    for (const { from, article } of moves) this.noteMove(from, article.path);
  }

  /** Where one file went, others of its folder may have gone too. */
  noteMove(from: string, to: string): void {
    if (posix.dirname(from) !== posix.dirname(to)) this.folderMoves.add(folderMove(from, to));
  }

  choose({ path, lookalikes }: ArticleRef, similar: readonly Likeness[]): Whereabouts {
    const moved = lookalikes.filter((other) => !this.sketches.has(other));
    const isTakenBy = (other: string, candidate: string): boolean =>
      this.evidence(other, candidate) > this.evidence(path, candidate);
    const fresh = similar.filter((candidate) => !lookalikes.includes(candidate.path));
    const free = fresh.filter(
      (candidate) => !moved.some((other) => isTakenBy(other, candidate.path)),
    );
    // A file that has been rewritten is still the article, if nothing else is.
    if (!free.length) return { path: this.sketches.has(path) ? path : undefined, candidates: [] };

    const stems = new Set(free.map((candidate) => stemOf(candidate.path)));
    const isNamedAsCopy = (stem: string): boolean =>
      stem !== stem.replace(COPY_MARK, "") && stems.has(stem.replace(COPY_MARK, ""));
    const score = (candidate: Likeness): number => {
      const isCopy = !nameEvidence(path, candidate.path) && isNamedAsCopy(stemOf(candidate.path));
      return (
        candidate.wording + this.evidence(path, candidate.path) + (isCopy ? WEIGHT.namedAsCopy : 0)
      );
    };
    const [best, ...rest] = free.toSorted((a, b) => score(b) - score(a));
    // The best candidate may also be a lookalike that has moved, and has not turned up elsewhere.
    const untraced = moved.filter(
      (other) => !fresh.some((candidate) => isTakenBy(other, candidate.path)),
    );
    const rivals = [
      ...rest.map(score),
      ...untraced.map((other) => best.wording + this.evidence(other, best.path)),
    ];
    const isClear = rivals.every((rival) => score(best) - rival >= MARGIN);
    return {
      path: isClear ? best.path : undefined,
      candidates: free.map((candidate) => candidate.path),
    };
  }

  /** What speaks for a move, apart from the wording. */
  private evidence(from: string, to: string): number {
    const recorded = this.destinations(from).has(to) ? WEIGHT.recorded : 0;
    const neighbours = this.folderMoves.has(folderMove(from, to)) ? WEIGHT.neighbours : 0;
    return recorded + neighbours + nameEvidence(from, to);
  }

  private destinations(from: string): Set<string> {
    const reached = new Set([from]);
    for (const path of reached)
      for (const { article } of this.movesFrom.get(path) ?? []) reached.add(article.path);
    return reached;
  }
}

export function findWhereabouts(
  refs: readonly ArticleRef[],
  sketches: Sketches,
  moves: readonly Move[],
): Map<ArticleRef, Whereabouts> {
  const found = new Map(
    refs.map((ref): [ArticleRef, Whereabouts] => [ref, { path: ref.path, candidates: [] }]),
  );
  const missing = refs.filter((ref) => !isInPlace(ref, sketches));
  // An article's corrections mostly describe it alike, and share one search.
  const articles = [...groupBy(missing, (ref) => JSON.stringify(ref)).values()];
  const similar = findSimilar(
    articles.map(([ref]) => ref.sketch),
    sketches,
  );
  const search = new Search(sketches, moves);
  const plain = articles.map(([ref], i) => search.choose(ref, similar[i]));
  plain.forEach(({ path }, i) => {
    if (path !== undefined) search.noteMove(articles[i][0].path, path);
  });
  articles.forEach((same, i) => {
    const whereabouts = plain[i].path === undefined ? search.choose(same[0], similar[i]) : plain[i];
    for (const ref of same) found.set(ref, whereabouts);
  });
  return found;
}
