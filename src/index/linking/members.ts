/** Files an article's entities in their blocks. One that has not changed disturbs nothing. */
import type { Entity } from "../../engine/analysis";
import { digest as digestOf } from "../../engine/text/offsets";
import { filingOf, formOf, listingsOf } from "../../library/linkage/filing";
import { matchInOrder } from "../../library/matching";
import { CAN_WAIT } from "./agenda";
import type { Context } from "./context";
import { keyOf, SINGLED_OUT } from "./evidence";

/** An entity, with its mentions, those outside page furniture, and its quotes. */
export interface Counted {
  readonly entity: Entity;
  readonly counts: readonly [mentions: number, inBody: number, quotes: number];
}

export interface Article {
  readonly id: number;
  readonly path: string;
  readonly lot: number;
}

/** A member's columns, other than its place in its article. */
interface Row {
  readonly digest: number;
  readonly mentions: number;
  readonly body_mentions: number;
  readonly quotes: number;
  readonly form: number;
  readonly lot: number;
  readonly block: number | null;
  readonly cluster: number | null;
  readonly identity: number | null;
  readonly is_joined_by_user: number;
  readonly reason: string | null;
}

/** As many hexadecimal digits as a number holds exactly. */
const DIGITS = 13;

const rowsOf = ({ database }: Context, article: number): Row[] =>
  database.all("SELECT * FROM members WHERE article = ? ORDER BY entity", article);

/** Puts a member's blocks on the agenda, and gives the key by which others consult its own. */
function disturb(
  { agenda }: Context,
  entity: Entity,
  { lot, block, cluster, identity }: Omit<Row, keyof Counts>,
): string {
  const filing = filingOf(entity, lot);
  agenda.add(filing.question, block);
  agenda.add("cluster", cluster);
  agenda.add("counts", identity);
  if (filing.question === "fullName") agenda.touch([`spelling ${filing.label}`]);
  return keyOf(filing);
}

type Counts = Pick<Row, "mentions" | "body_mentions" | "quotes">;

function keep({ database }: Context, digest: number, data: string): void {
  const add = "INSERT INTO entities VALUES (?, 1, ?) ON CONFLICT DO UPDATE SET uses = uses + 1";
  database.run(add, digest, data);
}

function release({ database }: Context, digest: number): void {
  database.run("UPDATE entities SET uses = uses - 1 WHERE id = ?", digest);
  database.run("DELETE FROM entities WHERE id = ? AND uses = 0", digest);
}

/** `isReordered` says that the article may have passed another in the order of texts. */
export function writeMembers(
  context: Context,
  { id, path, lot }: Article,
  members: readonly Counted[],
  isReordered = false,
): void {
  const { database, agenda, evidence, decided } = context;
  const former = rowsOf(context, id);
  const wanted = members.map(({ entity, counts }) => {
    const data = JSON.stringify(entity);
    const form = decided.web.singlingOut(entity, path) ? SINGLED_OUT : formOf(entity);
    return {
      entity,
      counts,
      data,
      form,
      lot,
      digest: parseInt(digestOf(data).slice(0, DIGITS), 16),
    };
  });
  const keyFor = (row: Pick<Row, "digest" | "form" | "lot">): string =>
    `${row.digest} ${row.form} ${row.lot}`;
  const matches = matchInOrder(isReordered ? [] : former.map(keyFor), wanted.map(keyFor));
  const kept = new Set(matches);
  const gone = former
    .filter((_, i) => !kept.has(i))
    .map((row) => ({ row, entity: evidence.entity(row.digest) }));
  const touched = gone.map(({ row, entity }) => disturb(context, entity, row));

  database.run("DELETE FROM members WHERE article = ?", id);
  wanted.forEach(({ entity, counts, data, digest, form }, index) => {
    const before = former[matches[index]] as Row | undefined;
    const row = before ?? newRow(context, entity, { digest, form, lot });
    if (!before) {
      keep(context, digest, data);
      touched.push(disturb(context, entity, row));
    } else if (before.quotes !== counts[2]) agenda.add("counts", before.identity);
    database.run(
      "INSERT INTO members VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
      ...[id, index, digest, ...counts, form, lot],
      ...[row.block, row.cluster, row.identity, row.is_joined_by_user, row.reason],
    );
  });
  for (const { row } of gone) release(context, row.digest);
  agenda.touch(touched, CAN_WAIT);
  evidence.relist(
    gone.flatMap(({ entity }) => listingsOf(entity)),
    wanted.flatMap(({ entity }, i) => (matches[i] < 0 ? listingsOf(entity) : [])),
  );
}

function newRow(
  { evidence }: Context,
  entity: Entity,
  facts: Pick<Row, "digest" | "form" | "lot">,
): Omit<Row, keyof Counts> {
  const filing = filingOf(entity, facts.lot);
  const id = evidence.blockFor(filing);
  const [block, cluster] = filing.question === "cluster" ? [null, id] : [id, null];
  return { ...facts, block, cluster, identity: null, is_joined_by_user: 0, reason: null };
}

/** For an article whose own aliases have changed. */
export function refile(context: Context, path: string): void {
  const sql = "SELECT id, path, lot FROM articles WHERE path = ?";
  for (const article of context.database.all<Article>(sql, path)) {
    const members = rowsOf(context, article.id).map((row): Counted => ({
      entity: context.evidence.entity(row.digest),
      counts: [row.mentions, row.body_mentions, row.quotes],
    }));
    writeMembers(context, article, members);
  }
}
