/** The one linker. Each change puts the tasks that it bears on on the agenda, and they are redone. */
import { isDeepStrictEqual } from "node:util";
import { unique } from "../../engine/collections";
import type { Metadata } from "../../engine/text/frontMatter";
import { slugOf } from "../../library/aliases";
import { speakersSought } from "../../library/categories";
import { orderShownBy } from "../../library/dates";
import { AliasWeb, keysOf } from "../../library/linkage/aliasWeb";
import { type NameLists, nameListsOf } from "../../library/linkage/company";
import type { Listing } from "../../library/linkage/filing";
import { type Decisions, NO_DECISIONS } from "../../library/links";
import { differing } from "../../library/matching";
import { type Outline, standingOf } from "../../library/outline";
import { detailsByPath } from "../../library/provenance";
import { marksOf } from "../../library/reprints";
import { type Database, parsed } from "../database";
import { Agenda, idOf, type Stage, stageOf, type Task } from "./agenda";
import { redoCategories } from "./categories";
import { redoAcronym, redoFullName, redoLoneName, redoPlace } from "./clusters";
import { articleKey, type Context, type Decided } from "./context";
import { Echoes, wakeEchoesIn } from "./echoes";
import { Evidence, listingsOfNames } from "./evidence";
import { recount, redoCluster } from "./identities";
import { type Counted, refile, writeMembers } from "./members";
import { datesHeading, Provenances } from "./provenance";

/** A block is judged by so many of the members that write a name in one way. */
export const SAMPLE_SIZE = 200;

type OutlineRow = Record<"names" | "metadata" | "marks" | "sketch", string>;

function decidedBy(decisions: Decisions): Decided {
  const { ids, namings } = speakersSought(decisions.categories, decisions.aliases);
  return {
    ...decisions,
    web: new AliasWeb(decisions.aliases),
    detailsByPath: detailsByPath(decisions.details),
    categorized: new Set([...ids, ...namings.map(slugOf)]),
  };
}

function listingsOf(path: string, row?: OutlineRow): Listing[] {
  if (!row) return [];
  const order = orderShownBy(parsed<Metadata>(row.metadata).date ?? "");
  const dates = order ? [{ heading: datesHeading(path), value: order, count: 1 }] : [];
  return [...listingsOfNames(parsed<NameLists>(row.names)), ...dates];
}

/** Call its methods within a transaction. */
export class Linker implements Context {
  readonly agenda: Agenda;
  readonly evidence: Evidence;
  readonly echoes: Echoes;
  decided: Decided;
  private readonly provenances: Provenances;
  private decisions: string;

  constructor(
    readonly database: Database,
    sampleSize: number,
  ) {
    this.agenda = new Agenda(database);
    this.evidence = new Evidence(database, this.agenda, sampleSize);
    this.echoes = new Echoes(this);
    this.provenances = new Provenances(this);
    const stored = database.column<string>("SELECT decisions FROM linked").at(0);
    this.decisions = stored ?? JSON.stringify(NO_DECISIONS);
    this.decided = decidedBy(parsed(this.decisions));
  }

  hasDecided(decisions: Decisions): boolean {
    return JSON.stringify(decisions) === this.decisions;
  }

  decide(decisions: Decisions): void {
    const { database, agenda, decided: before } = this;
    this.decisions = JSON.stringify(decisions);
    this.decided = decidedBy(parsed(this.decisions));
    database.run("INSERT OR REPLACE INTO linked (rowid, decisions) VALUES (1, ?)", this.decisions);
    const after = this.decided;

    const aliases = differing(before.aliases, after.aliases);
    agenda.touch(aliases.flatMap(keysOf));
    for (const path of unique(aliases.flatMap(({ article }) => article ?? []))) refile(this, path);
    if (aliases.some(({ from, article }) => from.type === "unnamed" && article === undefined))
      agenda.addAll("cluster", "SELECT id FROM blocks WHERE label LIKE 'cluster unnamed %'");
    if (aliases.length || !isDeepStrictEqual(before.categories, after.categories))
      agenda.add("categories");

    const paths = differing(before.details, after.details).map(({ path }) => path);
    const under = "SELECT id FROM articles WHERE path >= ?1 AND path < ?1 || char(1114111)";
    for (const path of before.dateOrder === after.dateOrder ? unique(paths) : [""])
      agenda.addAll("details", under, [path]);
    if (!isDeepStrictEqual(before.outletMerges, after.outletMerges)) agenda.add("outlets");
  }

  /** Takes in an article as it now is, but for its quotes' wordings. */
  file(
    id: number,
    path: string,
    outline: Outline,
    sketch: readonly number[],
    members: readonly Counted[],
  ): void {
    const { database } = this;
    const { lot, rank } = standingOf(outline);
    const [isReordered] = database.column<number>(
      `SELECT text_rank != ?3 AND EXISTS (SELECT 1 FROM articles WHERE lot = ?2 AND id != ?1)
       FROM articles WHERE id = ?1`,
      ...[id, lot, rank],
    );
    database.run("UPDATE articles SET lot = ?, text_rank = ? WHERE id = ?", lot, rank, id);
    writeMembers(this, { id, path, lot }, members, !!isReordered);
    this.writeOutline(id, path, {
      names: JSON.stringify(nameListsOf(outline.entities)),
      metadata: JSON.stringify(outline.metadata),
      marks: JSON.stringify(marksOf(outline)),
      sketch: JSON.stringify(sketch),
    });
  }

  /** Call it while the article still has its row. */
  unfile(id: number, path: string): void {
    writeMembers(this, { id, path, lot: 0 }, []);
    this.writeOutline(id, path);
    this.agenda.add("outlets");
  }

  hasWork(all: boolean): boolean {
    const next = this.agenda.next();
    return !!next && (all || !next.canWait);
  }

  /** Does the next task, if there is one. One that can wait is done only if `all` are wanted. */
  step(all: boolean): boolean {
    const next = this.agenda.next();
    if (!next || (next.canWait && !all)) return false;
    this.evidence.begin();
    this.agenda.do(next.task, () => this.redo(next.task));
    return true;
  }

  private redo(task: Task): void {
    const [stage, id] = [stageOf(task), idOf(task)];
    const block = (redo: typeof redoLoneName) => (): void => {
      const filing = this.evidence.filingOf(id);
      if (filing?.question === stage) redo(this, task, filing.label, id);
    };
    const work: Record<Stage, () => void> = {
      fullName: block(redoFullName),
      loneName: block(redoLoneName),
      place: block(redoPlace),
      acronym: block(redoAcronym),
      cluster: () => redoCluster(this, id),
      counts: () => recount(this, id),
      categories: () => redoCategories(this),
      details: () => this.provenances.redoDetails(id),
      outlets: () => this.provenances.redoOutlets(),
      reprint: () => this.provenances.redoReprint(id),
      quote: () => this.echoes.redoQuote(id),
      echo: () => this.echoes.redoEcho(id),
    };
    work[stage]();
  }

  private writeOutline(id: number, path: string, row?: OutlineRow): void {
    const { database, agenda, evidence } = this;
    const { following } = this.provenances;
    const before = database.first<OutlineRow>("SELECT * FROM outlines WHERE id = ?", id);
    const differs = (column: keyof OutlineRow): boolean => before?.[column] !== row?.[column];
    if (!row) following.remove(id);
    database.run("DELETE FROM outlines WHERE id = ?", id);
    const insert = "INSERT INTO outlines VALUES (?, ?, ?, ?, ?)";
    if (row) database.run(insert, id, row.names, row.metadata, row.marks, row.sketch);
    if (row && differs("marks")) following.rekey(id, parsed(before?.marks ?? "[]"));
    if (differs("names")) evidence.forgetNames(id);
    if (differs("metadata")) agenda.add("details", id);
    evidence.relist(listingsOf(path, before), listingsOf(path, row));
    agenda.touch([articleKey(id)]);
    wakeEchoesIn(agenda, id);
  }
}
