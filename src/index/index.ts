import { type Decisions, NO_DECISIONS } from "../library/links";
import type { Study } from "../library/study/study";
import {
  type Basis,
  deleteArticle,
  type Analysed,
  updateSearch,
  writeArticle,
} from "./articleRows";
import { forgetContents } from "./contents";
import { COMMIT_MS, type Database } from "./database";
import { type Library, libraryIn } from "./library";
import { Linker, SAMPLE_SIZE } from "./linking/linker";
import { inMemory, type Storage } from "./storage";
import { studyOf } from "./studyView";

export type StoredBasis = Basis & { readonly version: string };

/** The library's tables, changed an article at a time. */
export class Index {
  /** It goes up whenever changes have been linked, and so can be shown. */
  revision = 0;
  private readonly database: Database;
  private readonly queries: Library;
  /** Whether there may be work on the agenda that cannot wait. */
  private isBehind = true;
  private hasNews = false;
  private knownLinker?: Linker;
  private knownBases?: Map<string, StoredBasis>;
  private knownSketches?: Map<string, readonly number[]>;

  constructor(
    readonly storage: Storage = inMemory(),
    private readonly sampleSize = SAMPLE_SIZE,
  ) {
    this.database = storage.database;
    this.queries = libraryIn(this.database);
  }

  /** A linked index of some articles, in memory. Close its storage when done. */
  static of(articles: Iterable<Omit<Analysed, keyof Basis>>, decisions = NO_DECISIONS): Index {
    const index = new Index();
    index.decide(decisions);
    for (const analysed of articles) index.put({ ...analysed, stamp: "", recipe: "" });
    index.link();
    return index;
  }

  /** The blocks of what has changed are linked first. Ask for it anew after each change. */
  get library(): Library {
    if (this.isBehind) this.link(0);
    return this.queries;
  }

  /** What each article was made from, by its path. */
  get bases(): ReadonlyMap<string, StoredBasis> {
    const sql = "SELECT json_group_array(json_array(path, stamp, recipe, version)) FROM articles";
    this.knownBases ??= new Map(
      this.database
        .json<string[][]>(sql)
        .map(([path, stamp, recipe, version]) => [path, { stamp, recipe, version }]),
    );
    return this.knownBases;
  }

  get sketches(): ReadonlyMap<string, readonly number[]> {
    const sql = `SELECT json_group_array(json_array(path, json(sketch)))
      FROM articles JOIN outlines USING (id)`;
    this.knownSketches ??= new Map(this.database.json<[string, number[]][]>(sql));
    return this.knownSketches;
  }

  /** For a file that was touched, yet is as it was. */
  restamp(path: string, stamp: string): void {
    const sql = "UPDATE articles SET stamp = ? WHERE path = ?";
    this.write(() => this.database.run(sql, stamp, path));
    const basis = this.knownBases?.get(path);
    if (basis) this.knownBases?.set(path, { ...basis, stamp });
  }

  put(analysed: Analysed): void {
    const { path, stamp, recipe, analysis } = analysed;
    this.change(() => {
      const [article] = this.database.column<number>(
        `INSERT INTO articles (path, version, stamp, recipe) VALUES (?1, ?2, ?3, ?4)
         ON CONFLICT (path) DO UPDATE SET version = ?2, stamp = ?3, recipe = ?4
         RETURNING id`,
        ...[path, analysis.version, stamp, recipe],
      );
      writeArticle(this.linker, article, analysed);
    });
    studyOf(this.database).forget(path);
    this.knownBases?.set(path, { stamp, recipe, version: analysis.version });
    this.knownSketches?.set(path, analysis.sketch);
  }

  remove(path: string): void {
    const article = this.idOf(path);
    if (article) this.change(() => deleteArticle(this.linker, article, path));
    studyOf(this.database).forget(path);
    this.knownBases?.delete(path);
    this.knownSketches?.delete(path);
  }

  setStudy(study: Study): void {
    if (studyOf(this.database).update(study)) this.revision++;
  }

  decide(decisions: Decisions): void {
    if (!this.linker.hasDecided(decisions)) this.change(() => this.linker.decide(decisions));
  }

  /**
   * Links the blocks of all that has changed. Then, for so many milliseconds, it links those whose
   * evidence from further off has changed, and says whether the index now equals a fresh one.
   */
  link(milliseconds = Infinity): boolean {
    const { linker } = this;
    const end = performance.now() + milliseconds;
    const hasWork = (): boolean => linker.hasWork(performance.now() < end);
    while (hasWork()) {
      const commitAt = performance.now() + COMMIT_MS;
      this.change(() => {
        while (performance.now() < commitAt && linker.step(performance.now() < end));
      });
    }
    this.database.commit();
    if (this.hasNews) this.revision++;
    [this.isBehind, this.hasNews] = [false, false];
    return !linker.hasWork(true);
  }

  /** The articles that are still searched by what they said before an edit. */
  editedPaths(): string[] {
    return this.database.column("SELECT path FROM edited JOIN articles ON id = article");
  }

  updateSearch(path: string): void {
    const article = this.idOf(path);
    if (article) this.change(() => updateSearch(this.database, article));
  }

  private get linker(): Linker {
    this.knownLinker ??= new Linker(this.database, this.sampleSize);
    return this.knownLinker;
  }

  private idOf(path: string): number | undefined {
    return this.database.column<number>("SELECT id FROM articles WHERE path = ?", path).at(0);
  }

  private change(write: () => void): void {
    this.write(write);
    [this.isBehind, this.hasNews] = [true, true];
  }

  private write(write: () => void): void {
    this.storage.unseal();
    this.database.change(write, () => {
      this.knownLinker = undefined;
      forgetContents(this.database);
    });
  }
}
