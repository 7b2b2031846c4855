import { digest } from "../engine/text/offsets";
import type { Alias } from "../library/aliases";
import { identityAlone } from "../library/identities";
import { type Decisions, link, type Links, NO_DECISIONS } from "../library/links";
import { type Outline, outlineOf } from "../library/outline";
import { findProvenance } from "../library/provenance";
import { type Basis, deleteContents, type Reading, writeContents, writeText } from "./articleRows";
import { type Database, parsed } from "./database";
import { Library } from "./library";
import {
  dropIfEmpty,
  writeIdentity,
  writeLinks,
  writeMembership,
  writeProvenance,
} from "./linkRows";
import { Renamings } from "./renamings";
import { inMemory, type Storage } from "./storage";

export type StoredBasis = Basis & { readonly version: string };

interface FormerMember {
  readonly type: string;
  readonly name: string;
  readonly identity: string | null;
  readonly reason: string | null;
}

const STEP_MS = 30;

const digestOf = (decisions: Decisions): string => digest(JSON.stringify(decisions));

/** Links outlines that are in JSON, as they are stored and as they cross to another thread. */
export const linkStored = (outlines: readonly string[], decisions: Decisions): Links =>
  link(outlines.map(parsed<Outline>), decisions);

/**
 * The library's tables, changed an article at a time. A changed article's names are placed at once,
 * by what they were and how they are spelt. Linking then settles them against all the others.
 */
export class Index {
  readonly library: Library;
  /** It goes up with every change that a query could show. */
  revision = 0;
  private readonly database: Database;
  private readonly renamings: Renamings;
  /** The articles whose outlines have changed since `outlines` was last called. */
  private readonly changed = new Set<string>();
  /** While links are being written, an identity with no members may yet get some. */
  private isLinking = false;
  private knownBases?: Map<string, StoredBasis>;
  private knownSketches?: Map<string, readonly number[]>;

  /** Without `placesAtOnce`, a new article's names have no identities until it is linked. */
  constructor(
    readonly storage: Storage = inMemory(),
    private readonly placesAtOnce = false,
  ) {
    this.database = storage.database;
    this.library = new Library(this.database);
    this.renamings = new Renamings(this.database);
  }

  /** A linked index of some articles, in memory. Close its storage when done. */
  static of(readings: Iterable<Omit<Reading, keyof Basis>>, decisions = NO_DECISIONS): Index {
    const index = new Index();
    for (const reading of readings) index.put({ ...reading, stamp: "", recipe: "" });
    index.applyLinks(linkStored(index.outlines(), decisions), decisions);
    return index;
  }

  /** What each article was made from, by its path. */
  get bases(): ReadonlyMap<string, StoredBasis> {
    const sql = "SELECT json_group_array(json_array(path, stamp, recipe, version)) FROM articles";
    this.knownBases ??= new Map(
      parsed<string[][]>(this.database.column<string>(sql)[0]).map(
        ([path, stamp, recipe, version]) => [path, { stamp, recipe, version }],
      ),
    );
    return this.knownBases;
  }

  get sketches(): ReadonlyMap<string, readonly number[]> {
    const sql = "SELECT json_group_array(json_array(path, json(sketch))) FROM articles";
    this.knownSketches ??= new Map(
      parsed<[string, number[]][]>(this.database.column<string>(sql)[0]),
    );
    return this.knownSketches;
  }

  /** For a file that was touched, yet is as it was. */
  restamp(path: string, stamp: string): void {
    this.storage.unseal();
    this.database.run("UPDATE articles SET stamp = ? WHERE path = ?", stamp, path);
    const basis = this.knownBases?.get(path);
    if (basis) this.knownBases?.set(path, { ...basis, stamp });
  }

  put(reading: Reading, decisions = NO_DECISIONS): void {
    const { database } = this;
    const { path, stamp, recipe, analysis } = reading;
    const outline = outlineOf(path, reading.text, analysis);
    const json = JSON.stringify(outline);
    const isEdited = this.bases.get(path)?.version !== analysis.version;
    this.change(() => {
      const [article] = database.column<number>(
        `INSERT INTO articles (path, version, stamp, recipe, sketch) VALUES (?1, ?2, ?3, ?4, ?5)
         ON CONFLICT (path) DO UPDATE SET version = ?2, stamp = ?3, recipe = ?4, sketch = ?5
         RETURNING id`,
        path,
        analysis.version,
        stamp,
        recipe,
        JSON.stringify(analysis.sketch),
      );
      const [before] = database.column<string | undefined>(
        "SELECT outline FROM contents WHERE article = ?",
        article,
      );
      const former = this.membersOf(article);
      writeContents(database, article, reading, json);
      if (!before) writeText(database, article, reading.text);
      else if (isEdited) database.run("INSERT OR IGNORE INTO edited VALUES (?)", article);
      if (before || this.placesAtOnce) this.place(article, outline, former);
      if (json === before) return;
      this.unlink(path, article, former);
      if (!before) writeProvenance(database, article, findProvenance([outline], decisions)[0]);
    });
    this.knownBases?.set(path, { stamp, recipe, version: analysis.version });
    this.knownSketches?.set(path, analysis.sketch);
  }

  remove(path: string): void {
    const article = this.idOf(path);
    if (!article) return;
    this.change(() => {
      const former = this.membersOf(article);
      deleteContents(this.database, article);
      this.database.run("DELETE FROM articles WHERE id = ?", article);
      this.unlink(path, article, former);
    });
    this.knownBases?.delete(path);
    this.knownSketches?.delete(path);
  }

  /** The articles that are still searched by what they said before an edit. */
  editedPaths(): string[] {
    return this.database.column("SELECT path FROM edited JOIN articles ON id = article");
  }

  updateSearch(path: string): void {
    const article = this.idOf(path);
    if (article) this.change(() => writeText(this.database, article, this.library.text(path)));
  }

  /** Shows what has changed among the aliases, ahead of the next linking. */
  showAliases(aliases: readonly Alias[]): void {
    if (!this.renamings.differFrom(aliases)) return;
    this.change(() => {
      this.renamings.show(aliases);
      this.database.run("UPDATE linked SET decisions = ''");
    });
  }

  isLinkedWith(decisions: Decisions): boolean {
    return this.database.column("SELECT decisions FROM linked")[0] === digestOf(decisions);
  }

  /** In bytes. */
  sizeOfOutlines(): number {
    return this.database.column<number>("SELECT total(octet_length(outline)) FROM contents")[0];
  }

  outlines(): string[] {
    return this.outlinesAfter(0, -1).map(({ outline }) => outline);
  }

  /**
   * The first page begins a linking, which applying its links ends. Articles may change between.
   */
  outlinesAfter(article: number, limit: number): { article: number; outline: string }[] {
    if (!article) this.changed.clear();
    const sql = "SELECT article, outline FROM contents WHERE article > ? ORDER BY article LIMIT ?";
    return this.database.all(sql, article, limit);
  }

  applyLinks(links: Links, decisions: Decisions): void {
    Array.from(this.linkingSteps(links, decisions));
  }

  /** Applies links a moment's work at a time. The index can be read or changed between steps. */
  *linkingSteps(links: Links, decisions: Decisions): Generator<void> {
    const writes = writeLinks(this.database, links, (path) =>
      this.changed.has(path) ? undefined : this.idOf(path),
    );
    this.change(() => this.database.run("UPDATE linked SET decisions = ''"));
    this.isLinking = true;
    while (this.isLinking) {
      const end = performance.now() + STEP_MS;
      this.storage.unseal();
      this.database.transaction(() => {
        while (this.isLinking && performance.now() < end) this.isLinking = !writes.next().done;
      });
      if (this.isLinking) yield;
    }
    this.change(() =>
      this.database.run(
        "UPDATE linked SET decisions = ?",
        this.changed.size ? "" : digestOf(decisions),
      ),
    );
  }

  private idOf(path: string): number | undefined {
    return this.database.column<number>("SELECT id FROM articles WHERE path = ?", path).at(0);
  }

  private change(write: () => void): void {
    this.storage.unseal();
    this.database.transaction(write);
    this.revision++;
  }

  private membersOf(article: number): FormerMember[] {
    const sql =
      "SELECT type, name, identity, reason FROM members WHERE article = ? ORDER BY entity";
    return this.database.all(sql, article);
  }

  /** Each entity stays who it was, or else joins the identity that has its name. */
  private place(article: number, outline: Outline, former: readonly FormerMember[]): void {
    const byName = new Map(former.map((member) => [`${member.type} ${member.name}`, member]));
    outline.entities.forEach(({ type, name }, entity) => {
      const isInPlace = former[entity]?.type === type && former[entity].name === name;
      const { identity, reason } =
        (isInPlace ? former[entity] : byName.get(`${type} ${name}`)) ?? {};
      const alone = identity ? undefined : identityAlone({ article: outline, entity });
      if (alone && !this.library.identity(alone.id)) writeIdentity(this.database, alone);
      writeMembership(this.database, article, entity, {
        identity: identity ?? alone?.id ?? "",
        reason: reason ?? undefined,
      });
    });
  }

  private unlink(path: string, article: number, former: readonly FormerMember[]): void {
    this.changed.add(path);
    this.database.run("DELETE FROM versions WHERE article = ?", article);
    this.database.run("UPDATE linked SET decisions = ''");
    for (const { identity } of former)
      if (identity && !this.isLinking) dropIfEmpty(this.database, identity);
  }
}
