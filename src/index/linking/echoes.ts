/** The tasks that join quotes into echoes, and describe those. */
import { unique } from "../../engine/collections";
import {
  type Cast,
  describeEcho,
  isEcho,
  type Printed,
  runsOf,
  type Version,
} from "../../library/echoes";
import type { Identity } from "../../library/identities";
import { decodeWording, LONGEST } from "../../library/wording";
import { type Agenda, CAN_WAIT } from "./agenda";
import { articleKey, type Context, identityKey, memberKey } from "./context";
import { Following } from "./following";

type Stored = Version & { readonly article: number; readonly keys: () => number[] };
type Speaker = Pick<Identity, "id" | "name" | "type"> & Record<"row" | "entity", number>;

interface VersionRow extends Omit<Printed, "exact"> {
  readonly id: number;
  readonly article: number;
  readonly words: number;
  readonly wording: Uint8Array;
}

const SPEAKER = `SELECT row, id, name, type, entity FROM attributions
  JOIN members USING (article, entity) JOIN identities ON row = identity
  WHERE quote = ? AND is_first`;
const NAMED = `SELECT json_group_array(cluster) FROM members JOIN blocks ON id = cluster
  WHERE article = ? AND label NOT LIKE 'cluster unnamed %'`;
const VERSIONS = `SELECT quotes.id, article, path, number, words, wording,
  coalesce(articles.leader, article) AS story FROM quotes JOIN articles ON articles.id = article
  WHERE quotes.id = ?1 OR quotes.leader = ?1 ORDER BY words DESC, path, number`;

/** Echoes are listed by their second versions, fullest first. */
const rankOf = ({ words, path, number }: VersionRow): string =>
  `${String(LONGEST - words).padStart(3)} ${path}\t${String(number).padStart(6)}`;

/** For an article that has changed, or has become another story. */
export function wakeEchoesIn(agenda: Agenda, article: number): void {
  const sql = "SELECT row AS id FROM quotes CROSS JOIN echoes ON row = echo WHERE article = ?";
  agenda.addAll("echo", sql, [article]);
}

/** For members that have another identity. Each is an article and an entity, in a JSON list. */
export function wakeEchoesOf(agenda: Agenda, members: string): void {
  const sql = `SELECT row AS id FROM json_each(?)
    CROSS JOIN attributions said ON said.article = value ->> 0 AND entity = value ->> 1
    CROSS JOIN quotes ON quotes.id = quote CROSS JOIN echoes ON row = echo`;
  agenda.addAll("echo", sql, [members], CAN_WAIT);
}

export class Echoes {
  readonly following: Following;

  constructor(private readonly context: Context) {
    const { database, agenda } = context;
    this.following = new Following(database, agenda, {
      stage: "quote",
      table: "quotes",
      holders: "runs",
      fewestShared: 1,
      keysOf: (quote) => this.version(quote)?.keys() ?? [],
      onMoved: (_, ...leaders) => leaders.forEach((leader) => agenda.add("echo", leader)),
    });
  }

  /** A quote joins a fuller one that it matches itself, so no chain of near matches can drift. */
  redoQuote(quote: number): void {
    const { following } = this;
    const version = this.version(quote);
    if (!version) return;
    const heads = following.peersOf(quote, version.keys()).map((peer) => following.headOf(peer));
    const leader = unique(heads).find((head) => {
      const other = this.version(head);
      return other && other.article !== version.article && isEcho(version, other);
    });
    following.follow(quote, leader ?? null);
  }

  redoEcho(leader: number): void {
    const { database, agenda } = this.context;
    const rows = database.all<VersionRow>(VERSIONS, leader);
    database.run("DELETE FROM echoes WHERE row = ?", leader);
    if (rows.length < 2) return;
    const all = rows.flatMap(({ id }) => database.all<Speaker>(SPEAKER, id));
    const speakers = [...new Map(all.map((speaker) => [speaker.row, speaker])).values()];
    // One speaker's name is no part of an echo.
    if (speakers.length > 1) for (const { row } of speakers) agenda.read(identityKey(row));
    const versions = rows.map((row) => ({
      ...row,
      exact: decodeWording(row.wording).wording.exact,
    }));
    const echo = describeEcho(versions, speakers);
    const { id, sources, disputed, wordingDiffers, suggestion } = echo;
    const pair = suggestion ? `${suggestion.unnamed.id} ${suggestion.named.id}` : null;
    database.run(
      "INSERT INTO echoes VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
      ...[
        leader,
        id,
        rankOf(rows[1]),
        sources,
        disputed,
        wordingDiffers,
        pair,
        JSON.stringify(echo),
      ],
    );
  }

  private version(quote: number): Stored | undefined {
    const { database, agenda } = this.context;
    const sql = "SELECT article, wording FROM quotes WHERE id = ? AND wording IS NOT NULL";
    const row = database.first<Pick<VersionRow, "article" | "wording">>(sql, quote);
    if (!row) return undefined;
    const { wording, voices } = decodeWording(row.wording);
    const cast = (): Cast => {
      const speaker = database.first<Speaker>(SPEAKER, quote);
      agenda.read(articleKey(row.article));
      if (speaker) agenda.read(memberKey(row.article, speaker.entity));
      return { speaker, named: () => database.json(NAMED, row.article) };
    };
    return { article: row.article, wording, cast, keys: () => runsOf(wording, voices) };
  }
}
