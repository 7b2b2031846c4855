/** Gives each folder's corrections to its articles, wherever those now are. */
import { append, groupBy, unique } from "../engine/collections";
import type { TextCorrection } from "../engine/corrections/placement";
import { sketchOf } from "../engine/text/sketch";
import { type Assignment, assign, correctionsDigest } from "../library/corrections/assignment";
import type { ArticleRef, Correction, NewEntry } from "../library/corrections/entries";
import type { Ledger } from "../library/corrections/ledger";
import { movesBy, movesInPlace, movesSeen, movesTo, renamesBy } from "../library/corrections/moves";
import { isInPlace, referTo } from "../library/corrections/similarity";
import { type Decisions, decisionsOf } from "../library/links";
import type { Study } from "../library/study/study";
import type { Folder } from "./folder";
import type { Service } from "./service";

type Sketches = Map<string, readonly number[] | undefined>;

export interface Assigned extends Assignment {
  /** The folder's. */
  readonly id: string;
  readonly prefix: string;
  readonly ledger: Ledger;
}

/** A file that appears this soon before another goes may be that one, moved. */
const MOVING_MS = 5000;

/** Adds the files that are there and not yet among the sketches. One that cannot be read has none. */
async function addSketches(folder: Folder, paths: string[], sketches: Sketches): Promise<void> {
  for (const path of unique(paths).filter((one) => !sketches.has(one))) {
    try {
      const facts = await folder.files.stat(path);
      if (facts) sketches.set(path, sketchOf(await folder.readText(path, facts)));
    } catch {
      sketches.set(path, undefined);
    }
  }
}

/** A source that was outside the library when its speaker was named has no sketch to be found by. */
const namedSources = ({ corrections }: Ledger): string[] =>
  corrections.flatMap(({ kind, article }) =>
    kind === "identity" && article?.sketch.length === 0 ? article.path : [],
  );

export class Assigner {
  /** For each folder that has corrections. */
  assignments: readonly Assigned[] = [];
  /** When each file was first there with everything read. */
  private firstSeen = new Map<string, number>();
  /** By folder, the corrections whose article the editor has renamed, until it is described afresh. */
  private readonly renamed = new Map<string, string[]>();

  constructor(private readonly service: Service) {}

  correctionsFor(path: string): readonly (Correction & TextCorrection)[] {
    const own = this.assignments.find(({ prefix }) => path.startsWith(prefix));
    return own?.byPath.get(path.slice(own.prefix.length)) ?? [];
  }

  decisions(): Decisions {
    return decisionsOf(this.assignments);
  }

  /** Where two folders' codebooks have a variable, the first folder's counts. */
  study(): Study {
    const variables = this.service.folders.flatMap(({ store }) => store.codebook);
    const entries = this.assignments.flatMap(({ prefix, studyByPath }) =>
      [...studyByPath].map(([path, own]) => [prefix + path, own] as const),
    );
    return {
      codebook: [...groupBy(variables, ({ name }) => name).values()].map(([first]) => first),
      byPath: new Map(entries),
    };
  }

  /** Assigns afresh, and gives the paths whose corrections have changed. */
  async update(isListed: boolean): Promise<string[]> {
    const assignments: Assigned[] = [];
    for (const folder of this.service.folders) {
      const { id, prefix, ledger } = folder;
      if (!ledger.corrections.length && !ledger.disagreements.length) continue;
      const sketches = await this.candidatesIn(folder, isListed);
      assignments.push({ id, prefix, ledger, ...assign(ledger, sketches) });
    }
    const paths = [...this.assignments, ...assignments].flatMap(({ prefix, byPath }) =>
      [...byPath.keys()].map((path) => prefix + path),
    );
    const before = new Map(
      paths.map((path) => [path, correctionsDigest(this.correctionsFor(path))]),
    );
    this.assignments = assignments;
    return [...before.keys()].filter(
      (path) => before.get(path) !== correctionsDigest(this.correctionsFor(path)),
    );
  }

  referTo(paths: readonly string[]): Map<string, ArticleRef> {
    const refs = this.service.folders.flatMap((folder) => {
      const own = paths.filter((path) => path.startsWith(folder.prefix));
      if (!own.length) return [];
      const sketches = this.sketchesIn(folder);
      const articles = own
        .map((path) => path.slice(folder.prefix.length))
        .map((path) => ({ path, sketch: sketches.get(path) ?? [] }));
      return referTo(articles, sketches).map((ref, i) => [own[i], ref] as const);
    });
    return new Map(refs);
  }

  /** Call it whenever everything has been read. */
  noteFiles(): void {
    const now = Date.now();
    const { files } = this.service.indexer;
    for (const path of this.firstSeen.keys()) if (!files.has(path)) this.firstSeen.delete(path);
    for (const path of files) if (!this.firstSeen.has(path)) this.firstSeen.set(path, now);
  }

  /**
   * Fresh descriptions of renamed articles, or else the moves that the last update worked out. A copy
   * that stood beside its original stands in for it unrecorded, so that the corrections go back if
   * the original returns.
   */
  movesSeen(folder: Folder): NewEntry[] {
    const descriptions = this.describeRenamed(folder);
    if (descriptions.length) return descriptions;
    const assigned = this.assignedIn(folder);
    const hasMoved = ({ id, article }: Correction): boolean =>
      (assigned?.pathOf.get(id) ?? article?.path) !== article?.path;
    if (assigned?.ledger !== folder.ledger || !folder.ledger.corrections.some(hasMoved)) return [];
    const isNew = (path: string): boolean =>
      Date.now() - (this.firstSeen.get(folder.prefix + path) ?? 0) < MOVING_MS;
    return movesSeen(folder.ledger.corrections, assigned, this.sketchesIn(folder)).filter(
      ({ article }) => isNew(article.path),
    );
  }

  /** For a file or folder that the editor itself has renamed, by its paths in the library. */
  movesBy(folder: Folder, before: string, after: string): NewEntry[] {
    const assigned = this.assignedIn(folder);
    if (!assigned || ![before, after].every((path) => path.startsWith(folder.prefix))) return [];
    const [from, to] = [before, after].map((path) => path.slice(folder.prefix.length));
    const rename = (path: string): string =>
      `${path}/`.startsWith(`${from}/`) ? to + path.slice(from.length) : path;
    const { corrections } = folder.ledger;
    const moves = movesBy(rename, corrections, assigned);
    for (const move of moves.filter(({ article, from }) => article.path !== from))
      for (const id of move.corrections) append(this.renamed, folder.id, id);
    return [...moves, ...renamesBy(rename, corrections)];
  }

  /** For an article that the user has pointed out. */
  movesTo(folder: Folder, path: string, corrections: readonly Correction[]): NewEntry[] {
    return movesTo(path, corrections, this.sketchesIn(folder));
  }

  /** A rename shows which file an article is, however it has been rewritten or reprinted. */
  private describeRenamed(folder: Folder): NewEntry[] {
    const ids = new Set(this.renamed.get(folder.id));
    if (!ids.size) return [];
    const { files } = this.service.indexer;
    const onDisk = [...this.sketchesIn(folder)].filter(([path]) => files.has(folder.prefix + path));
    const corrections = folder.ledger.corrections.filter(({ id }) => ids.has(id));
    const moves = movesInPlace(corrections, new Map(onDisk));
    if (!moves.length) this.renamed.delete(folder.id);
    return moves;
  }

  /**
   * The files that a folder's corrections could belong to. Until the folders are listed, an article
   * that has not turned up is taken to be where it was.
   */
  private async candidatesIn(folder: Folder, isListed: boolean): Promise<Sketches> {
    const corrected = folder.ledger.corrections.flatMap(({ article }) => article ?? []);
    if (!corrected.length) return new Map();
    const paths = corrected.map(({ path }) => path);
    const own = this.sketchesIn(folder, paths);
    if (corrected.every((article) => isInPlace(article, own))) return own;

    const sketches = this.sketchesIn(folder);
    for (const path of isListed ? namedSources(folder.ledger) : paths)
      sketches.set(path, sketches.get(path));
    if (!isListed || folder.targets.includes("")) return sketches;

    // Only a part of the root is being read, and the corrections may be for the rest.
    await addSketches(folder, paths, sketches);
    if (corrected.some((article) => !isInPlace(article, sketches)))
      await addSketches(folder, await folder.scan([""]), sketches);
    return sketches;
  }

  private assignedIn(folder: Folder): Assigned | undefined {
    return this.assignments.find(({ prefix }) => prefix === folder.prefix);
  }

  /** Of all a folder's articles, or of those among some of its paths. */
  private sketchesIn({ prefix }: Folder, among?: readonly string[]): Sketches {
    const { index, indexer } = this.service;
    const { files, documents } = indexer;
    const stored = index.use(({ sketches }) => sketches);
    const sketches: Sketches = new Map();
    for (const path of among?.map((one) => prefix + one) ?? [...files, ...documents.keys()]) {
      if (path.startsWith(prefix) && (files.has(path) || documents.has(path)))
        sketches.set(path.slice(prefix.length), stored.get(path));
    }
    return sketches;
  }
}
