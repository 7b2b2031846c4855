/** What blocks are judged on: their members, and the directory. Each read is noted for the task. */
import { LRUCache } from "lru-cache";
import type { Entity } from "../../engine/analysis";
import { groupBy } from "../../engine/collections";
import {
  type Company,
  type NameLists,
  type Names,
  namesFrom,
  scaleOf,
  usualShare,
} from "../../library/linkage/company";
import type { Filing, Listing, Question } from "../../library/linkage/filing";
import { inTextOrder, type Member, type Setting } from "../../library/linkage/member";
import { DATE_WITNESSES } from "../../library/provenance";
import type { Database } from "../database";
import { type Agenda, CAN_WAIT } from "./agenda";

/** A member, with its row as it stands. */
export interface Filed extends Member {
  readonly article: Setting & { readonly id: number };
  readonly digest: number;
  /** The members of a block that have one form are sampled together. */
  readonly form: number;
  /** The block or cluster that it was loaded as part of. */
  readonly owner: number;
  readonly stored: {
    readonly block: number | null;
    readonly cluster: number | null;
    readonly identity: number | null;
    readonly reason: string | null;
    readonly isJoinedByUser: number;
  };
}

/** The form of a member that an alias singles out. None of those is left out of a sample. */
export const SINGLED_OUT = 0;

export const sampleOf = ({ owner, form }: Filed): string => `${owner} ${form}`;

/** The samples whose members came to different ends, and so cannot speak for the rest. */
export function divided(members: readonly Filed[], endOf: (member: Filed) => unknown): string[] {
  const samples = groupBy(
    members.filter(({ weight }) => weight > 1),
    sampleOf,
  );
  return [...samples].filter(([, own]) => new Set(own.map(endOf)).size > 1).map(([key]) => key);
}

type Row = [
  ...[article: number, path: string, lot: number, rank: string],
  ...[index: number, digest: number, form: number],
  ...[block: number | null, cluster: number | null, identity: number | null],
  ...[reason: string | null, isJoinedByUser: number],
];

const rowsWhere = (where: string): string => `
  SELECT json_group_array(json_array(article, path, lot, text_rank, entity, digest, form,
    block, cluster, identity, reason, is_joined_by_user))
  FROM (SELECT members.*, path, text_rank FROM members CROSS JOIN articles ON id = article
    WHERE ${where})`;

const BY_LOT = "ORDER BY members.lot, text_rank, path, entity";
const SIZE: Listing = { heading: "size", value: "", count: 1 };
const [KEPT_NAMES, KEPT_ENTITIES, KEPT_HEADINGS] = [20_000, 20_000, 5000];

/** What an article adds to the counts of names. */
export const listingsOfNames = (lists: NameLists): Listing[] => [
  SIZE,
  ...namesFrom(lists).all.map(({ key }) => ({ heading: `name ${key}`, value: "", count: 1 })),
];

export class Evidence {
  private settings = new Map<number, Filed["article"]>();
  private readonly names = new LRUCache<number, Names>({
    max: KEPT_NAMES,
    memoMethod: (id) =>
      namesFrom(this.database.json("SELECT names FROM outlines WHERE id = ?", id)),
  });
  private readonly entities = new LRUCache<number, Entity>({
    max: KEPT_ENTITIES,
    memoMethod: (id) => this.database.json("SELECT data FROM entities WHERE id = ?", id),
  });
  private readonly headings = new LRUCache<string, [value: string, count: number][]>({
    max: KEPT_HEADINGS,
    memoMethod: (heading) =>
      this.database.json(
        `SELECT json_group_array(json_array(value, count) ORDER BY count DESC, value)
         FROM directory WHERE heading = ?`,
        heading,
      ),
  });
  private shares = new Map<string, number>();
  readonly company: Company = (key) => this.shares.get(key) ?? this.shareOf(key);

  /** A form with more members than `sampleSize` is judged by that many, drawn by their lots. */
  constructor(
    private readonly database: Database,
    private readonly agenda: Agenda,
    private readonly sampleSize: number,
  ) {}

  /** Call it before each task, which must note its own reads. */
  begin(): void {
    this.settings = new Map();
    this.shares = new Map();
  }

  blockFor(filing: Filing): number {
    const insert = "INSERT INTO blocks (label) VALUES (?)";
    return this.find(filing) ?? this.database.run(insert, keyOf(filing));
  }

  find(filing: Filing): number | undefined {
    return this.database.column<number>("SELECT id FROM blocks WHERE label = ?", keyOf(filing))[0];
  }

  filingOf(block: number): Filing | undefined {
    const key = this.database.column<string>("SELECT label FROM blocks WHERE id = ?", block).at(0);
    const space = key?.indexOf(" ") ?? 0;
    return key
      ? { question: key.slice(0, space) as Question, label: key.slice(space + 1) }
      : undefined;
  }

  entity(digest: number): Entity {
    return this.entities.memo(digest);
  }

  /** A block's members in text order: a sample of each large form, but for those wanted `whole`. */
  membersOf(column: "block" | "cluster", owner: number, whole?: ReadonlySet<string>): Filed[] {
    const { database, sampleSize } = this;
    const sql = `SELECT form, count(*) AS count FROM members WHERE ${column} = ? GROUP BY form`;
    const members = database.all<Record<string, number>>(sql, owner).flatMap(({ form, count }) => {
      const isWhole = count <= sampleSize || form === SINGLED_OUT || whole?.has(`${owner} ${form}`);
      // SQLite would prepare a statement anew each time that its limit was bound.
      const sample = isWhole ? "" : `${BY_LOT} LIMIT ${sampleSize}`;
      const rows = database.json<Row[]>(
        rowsWhere(`${column} = ? AND form = ? ${sample}`),
        owner,
        form,
      );
      return rows.map((row) => this.filed(row, owner, count / rows.length));
    });
    return members.sort(inTextOrder);
  }

  /** The members of another block than the task's own. */
  consult(filing: Filing): Filed[] {
    this.agenda.read(keyOf(filing));
    const block = this.find(filing);
    return block ? this.membersOf(filing.question === "cluster" ? "cluster" : "block", block) : [];
  }

  /** The values under a heading, those with the highest count first. */
  values(heading: string): string[] {
    return this.headings.memo(heading).map(([value]) => value);
  }

  /** The same, for a task that depends on them. */
  readonly directory = (heading: string): string[] => {
    this.agenda.read(heading);
    return this.values(heading);
  };

  counts(heading: string): [value: string, count: number][] {
    this.agenda.read(heading);
    return this.headings.memo(heading);
  }

  /** Takes some listings out of the directory and puts others in. */
  relist(before: readonly Listing[], after: readonly Listing[]): void {
    const removed = before.map((listing) => ({ ...listing, count: -listing.count }));
    const lines = groupBy([...removed, ...after], ({ heading, value }) => `${heading}\n${value}`);
    const [urgent, waiting]: string[][] = [[], []];
    for (const own of lines.values()) {
      const { heading, value } = own[0];
      const change = own.reduce((total, { count }) => total + count, 0);
      if (!change) continue;
      const count = this.addTo(heading, value, change);
      if (this.effectOf(heading, count) === this.effectOf(heading, count - change)) continue;
      (/^(name|size|bearer|given)/.test(heading) ? waiting : urgent).push(heading);
    }
    this.agenda.touch(urgent);
    this.agenda.touch(waiting, CAN_WAIT);
  }

  forgetNames(article: number): void {
    this.names.delete(article);
    this.agenda.touch([`names ${article}`], CAN_WAIT);
  }

  private addTo(heading: string, value: string, change: number): number {
    this.headings.delete(heading);
    const [count] = this.database.column<number>(
      `INSERT INTO directory VALUES (?1, ?2, ?3)
       ON CONFLICT DO UPDATE SET count = count + ?3 RETURNING count`,
      heading,
      value,
      change,
    );
    const remove = "DELETE FROM directory WHERE heading = ? AND value = ?";
    if (!count) this.database.run(remove, heading, value);
    return count;
  }

  /** All that a task can tell of a count, by its kind of heading. */
  private effectOf(heading: string, count: number): number | string {
    const [kind] = heading.split(" ", 1);
    if (kind === "size") return JSON.stringify(scaleOf(count));
    if (kind === "name") return usualShare(count, scaleOf(this.countUnder(SIZE.heading)));
    if (kind === "dates") return Math.min(count, DATE_WITNESSES);
    return kind === "bearer" ? count : Math.sign(count);
  }

  private countUnder(heading: string): number {
    return this.headings.memo(heading).at(0)?.[1] ?? 0;
  }

  private shareOf(key: string): number {
    for (const heading of [SIZE.heading, `name ${key}`]) this.agenda.read(heading);
    const share = usualShare(
      this.countUnder(`name ${key}`),
      scaleOf(this.countUnder(SIZE.heading)),
    );
    this.shares.set(key, share);
    return share;
  }

  private filed(row: Row, owner: number, weight: number): Filed {
    const [id, path, lot, rank, index, digest, form, ...rest] = row;
    const [block, cluster, identity, reason, isJoinedByUser] = rest;
    const article = this.settings.get(id) ?? this.settingFor({ id, path, lot, rank });
    const stored = { block, cluster, identity, reason, isJoinedByUser };
    return { article, index, entity: this.entity(digest), weight, digest, form, owner, stored };
  }

  private settingFor(facts: Omit<Filed["article"], "names">): Filed["article"] {
    let known: Names | undefined;
    const names = (): Names => {
      if (!known) this.agenda.read(`names ${facts.id}`);
      known ??= this.names.memo(facts.id);
      return known;
    };
    const setting = { ...facts, names };
    this.settings.set(facts.id, setting);
    return setting;
  }
}

/** What a task reads when it consults a block, and what a change to its members touches. */
export const keyOf = ({ question, label }: Filing): string => `${question} ${label}`;
