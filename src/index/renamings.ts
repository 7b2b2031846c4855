/**
 * Shows renames, merges and splits at once, since a large library takes a while to link. It does
 * the plain cases only, and linking has the last word.
 */
import { memoize, unique } from "../engine/collections";
import { type Alias, aliasKey, type Naming, namingKey } from "../library/aliases";
import { type Identity, slugOf } from "../library/identities";
import { type Database, parsed } from "./database";
import { dropIfEmpty, writeIdentity } from "./linkRows";

interface MemberRow {
  readonly article: number;
  readonly entity: number;
  readonly name: string;
  readonly identity: string;
}

/** Some members, and who they were before an alias moved them. */
interface Before {
  readonly members: readonly MemberRow[];
  readonly identities: readonly Identity[];
}

const MEMBERS = "SELECT article, entity, name, identity FROM members";

const keyOf = ({ from, to, article }: Alias): string =>
  `${aliasKey(from, article)} > ${namingKey(to)}`;

export class Renamings {
  /** The aliases that the index shows. Those that it had from the start have nothing before. */
  private shown?: Map<string, Before | undefined>;

  constructor(private readonly database: Database) {}

  /** The first aliases that it is given are taken to be in the index. */
  differFrom(aliases: readonly Alias[]): boolean {
    this.shown ??= new Map(aliases.map((alias) => [keyOf(alias), undefined]));
    const wanted = new Set(aliases.map(keyOf));
    return wanted.size !== this.shown.size || [...wanted].some((key) => !this.shown?.has(key));
  }

  show(aliases: readonly Alias[]): void {
    const shown = this.shown ?? new Map<string, undefined>();
    const wanted = new Map(aliases.map((alias) => [keyOf(alias), alias]));
    for (const [key, before] of [...shown].reverse()) {
      if (wanted.has(key)) continue;
      shown.delete(key);
      if (before) this.restore(before);
    }
    const bearers = memoize((json) => this.named(parsed<Naming>(json)));
    for (const [key, alias] of wanted) {
      if (!shown.has(key)) shown.set(key, this.move(alias, bearers(JSON.stringify(alias.to))));
    }
  }

  private move({ from, to, article }: Alias, bearers: readonly string[]): Before | undefined {
    if (to.type === "unnamed" || bearers.length > 1 || namingKey(from) === namingKey(to))
      return undefined;
    const members = this.membersOf(from, article);
    const identities = unique(members.map(({ identity }) => identity)).flatMap(
      (id) => this.identity(id) ?? [],
    );
    const id = bearers.at(0) ?? slugOf(to) + (to.serial ? `~${to.serial}` : "");
    if (members.length && !this.identity(id)) {
      writeIdentity(this.database, { id, ...to, aliases: [], titles: [], corrected: true });
    }
    this.assign(members.map((member) => ({ ...member, identity: id })));
    return { members, identities };
  }

  private restore({ members, identities }: Before): void {
    for (const identity of identities) {
      if (!this.identity(identity.id)) writeIdentity(this.database, identity);
    }
    this.assign(members);
  }

  /** A member whose article has changed since is left alone. */
  private assign(members: readonly MemberRow[]): void {
    const where = "WHERE article = ? AND entity = ? AND name = ?";
    const left = new Set<string>();
    for (const { article, entity, name, identity } of members) {
      const place = [article, entity, name];
      const former = this.database.first<MemberRow>(`${MEMBERS} ${where}`, ...place);
      if (former) left.add(former.identity);
      this.database.run(`UPDATE members SET identity = ? ${where}`, identity, ...place);
    }
    for (const id of left) dropIfEmpty(this.database, id);
  }

  private membersOf(naming: Naming, path: string | undefined): MemberRow[] {
    if (path === undefined) {
      const sql = `${MEMBERS} WHERE identity = ?`;
      return this.named(naming).flatMap((id) => this.database.all<MemberRow>(sql, id));
    }
    const article = "(SELECT id FROM articles WHERE path = ?)";
    const sql = `${MEMBERS} WHERE article = ${article} AND type = ? AND name = ?`;
    return this.database.all(sql, path, naming.type, naming.name);
  }

  private named({ type, name, serial }: Naming): string[] {
    return this.database.column(
      "SELECT id FROM identities WHERE type = ? AND name = ? AND data ->> 'serial' IS ?",
      type,
      name,
      serial ?? null,
    );
  }

  private identity(id: string): Identity | undefined {
    const sql = "SELECT data FROM identities WHERE id = ?";
    return this.database
      .column<string>(sql, id)
      .map(parsed<Identity>)
      .at(0);
  }
}
