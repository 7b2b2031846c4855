/** The tasks that turn clusters into identities, with the user's aliases, and keep their counts. */
import { groupBy, maxBy, unique } from "../../engine/collections";
import { slugOf } from "../../library/aliases";
import { keysFinding } from "../../library/categories";
import { namesOf, searchWords, sourceKindOf } from "../../library/filter";
import { identify, type Identity, idFamilyOf, withName } from "../../library/identities";
import { inTextOrder, type Member } from "../../library/linkage/member";
import { placeWith } from "../../library/linkage/places";
import {
  applyAliases,
  JOINED_BY_USER,
  type NamedCluster,
  namingsOf,
} from "../../library/linkage/renaming";
import { parsed } from "../database";
import { rewriteWords } from "../search";
import { CAN_WAIT, hashOf, idOf, stageOf, taskFor } from "./agenda";
import { fieldIn } from "./clusters";
import { type Context, identityKey, memberKey } from "./context";
import { wakeEchoesOf } from "./echoes";
import { divided, type Filed, sampleOf, SINGLED_OUT } from "./evidence";

/** A cluster's block. That of an article's unnamed sources has a cluster for each. */
interface Loaded {
  readonly members: readonly Filed[];
  readonly clusters: readonly NamedCluster[];
  /** Blocks that share a key are named together: by an alias, or as rivals for an id. */
  readonly keys: Set<string>;
}

function load(context: Context, block: number, whole: ReadonlySet<string>): Loaded {
  const { evidence, decided } = context;
  const label = evidence.filingOf(block)?.label ?? "";
  const members = evidence.membersOf("cluster", block, whole);
  const groups = groupBy(members, ({ entity, article }) =>
    entity.type === "unnamed" ? `${entity.name}@${article.path}` : "",
  );
  const clusters = [...groups.values()].map((own) =>
    withName({ members: own, place: placeWith(label, own[0].entity), field: fieldIn(label) }),
  );
  const namings = clusters
    .flatMap((cluster) => namingsOf(cluster))
    .filter((naming) => naming.type !== "unnamed" || decided.web.moves(naming));
  const singledOut = members
    .filter(({ form }) => form === SINGLED_OUT)
    .flatMap(({ entity, article }) => decided.web.singlingOut(entity, article.path) ?? []);
  return { members, clusters, keys: decided.web.reach([...namings.map(slugOf), ...singledOut]) };
}

/**
 * The clusters of one lone name all want ids of one family. Taken one by one, each would load all
 * those before it.
 */
function withRivals({ database, evidence }: Context, block: number): number[] {
  const prefix = /^lone \S* /.exec(evidence.filingOf(block)?.label ?? "")?.[0];
  const sql = "SELECT id FROM blocks WHERE label > ?1 AND label < ?1 || '~'";
  return prefix ? database.column(sql, `cluster ${prefix}`) : [block];
}

/** Loads a block and all that are tied to it, by their keys of now or of the last time. */
function gather(
  context: Context,
  start: number,
  whole: ReadonlySet<string>,
): { blocks: Map<number, Loaded>; named: readonly NamedCluster[] } {
  const { agenda, decided } = context;
  const [blocks, followed] = [new Map<number, Loaded>(), new Set()];
  const wanted = new Set(withRivals(context, start));
  const follow = (key: number): void => {
    const readers = followed.has(key) ? [] : agenda.readersOf(key);
    followed.add(key);
    for (const task of readers) if (stageOf(task) === "cluster") wanted.add(idOf(task));
  };
  for (;;) {
    for (const block of wanted) {
      if (blocks.has(block)) continue;
      const loaded = load(context, block, whole);
      blocks.set(block, loaded);
      [...[...loaded.keys].map(hashOf), ...agenda.readBy(taskFor("cluster", block))].forEach(
        follow,
      );
    }
    const found = [...blocks.values()].flatMap(({ clusters }) => clusters);
    found.sort((a, b) => inTextOrder(a.members[0], b.members[0]));
    const aliases = decided.web.aliasesWith([...blocks.values()].flatMap(({ keys }) => [...keys]));
    const named = applyAliases(found, aliases);
    for (const cluster of named) follow(hashOf(idFamilyOf(cluster)));
    if (wanted.size === blocks.size) return { blocks, named };
  }
}

function identityAt({ database }: Context, row: number): Identity | undefined {
  const sql = "SELECT data FROM identities WHERE row = ?";
  return database
    .column<string>(sql, row)
    .map(parsed<Identity>)
    .at(0);
}

const wordsOf = (identity?: Identity): string[] | undefined =>
  identity && searchWords(namesOf(identity).join(" "));

/** Tells whatever goes by an identity's names and ids that they have changed. */
function announce(context: Context, row: number, before?: Identity, after?: Identity): void {
  const { database, agenda, decided } = context;
  rewriteWords(database, "names", row, wordsOf(before), wordsOf(after));
  if (before && (before.id !== after?.id || before.name !== after.name))
    agenda.touch([identityKey(row)], CAN_WAIT);
  if (!decided.categorized.size) return;
  const [old, keys] = [before, after].map((one) => (one ? keysFinding(one) : []));
  const isCategorized = [...old, ...keys].some((key) => decided.categorized.has(key));
  if (isCategorized && old.join() !== keys.join()) agenda.add("categories");
}

/** An identity keeps the row that most of its members have, so that a rename moves none of them. */
function writeIdentity(
  context: Context,
  found: Identity,
  members: readonly Filed[],
  taken: Set<number>,
): number {
  const byRow = groupBy(members, ({ stored }) => stored.identity ?? 0);
  const free = [...byRow.keys()].filter((row) => row && !taken.has(row));
  const usual = maxBy(free, (row) => byRow.get(row)?.length ?? 0);
  const former = usual ? identityAt(context, usual) : undefined;
  const before = former?.type === found.type ? former : undefined;
  const identity = { ...found, categories: before?.categories };
  const data = JSON.stringify(identity);
  if (usual && before && JSON.stringify(before) === data) return usual;
  const [row] = context.database.column<number>(
    `INSERT INTO identities (row, id, type, name, source_kind, path, data)
     VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7)
     ON CONFLICT DO UPDATE SET id = ?2, name = ?4, source_kind = ?5, path = ?6, data = ?7
     RETURNING row`,
    ...[(before && usual) ?? null, identity.id, identity.type, identity.name],
    ...[sourceKindOf(identity), identity.path ?? null, data],
  );
  announce(context, row, before, identity);
  return row;
}

type Move = [article: number, entity: number, former: number | null];

/** Of one form's members, and all for whom they stand, those that have another identity. */
function movesAmong({ database }: Context, members: readonly Filed[], row: number): Move[] {
  const [{ owner, form, weight }] = members;
  const sql = `SELECT json_group_array(json_array(article, entity, identity)) FROM members
    WHERE cluster = ? AND form = ? AND identity IS NOT ?`;
  if (weight > 1) return database.json(sql, owner, form, row);
  return members
    .filter(({ stored }) => stored.identity !== row)
    .map(({ article, index, stored }) => [article.id, index, stored.identity]);
}

function assign(context: Context, members: readonly Filed[], row: number): void {
  const { database, agenda } = context;
  const forms = [...groupBy(members, sampleOf).values()];
  const moves = forms.flatMap((own) => movesAmong(context, own, row));
  if (!moves.length) return;
  const list = JSON.stringify(moves);
  const update = `UPDATE members SET identity = ?
    WHERE (article, entity) IN (SELECT value ->> 0, value ->> 1 FROM json_each(?))`;
  database.run(update, row, list);
  for (const identity of unique([row, ...moves.map(([, , former]) => former)]))
    agenda.add("counts", identity);
  agenda.touch(
    moves.map(([article, entity]) => memberKey(article, entity)),
    CAN_WAIT,
  );
  wakeEchoesOf(agenda, list);
}

function markJoinedByUser({ database }: Context, members: readonly Filed[]): void {
  const update = "UPDATE members SET is_joined_by_user = ? WHERE article = ? AND entity = ?";
  for (const { article, index, stored, reason, weight } of members) {
    const isJoined = reason === JOINED_BY_USER;
    if (weight === 1 && isJoined !== !!stored.isJoinedByUser)
      database.run(update, isJoined, article.id, index);
  }
}

export function redoCluster(context: Context, start: number, whole = new Set<string>()): void {
  const { database, agenda } = context;
  const { blocks, named } = gather(context, start, whole);
  const clusterOf = new Map<Member, NamedCluster>();
  for (const cluster of named) for (const member of cluster.members) clusterOf.set(member, cluster);
  const all = [...blocks.values()].flatMap(({ members }) => members);
  // An unnamed source is one article's, so no sample can speak for it.
  const unnamed = all.filter((one) => one.weight > 1 && clusterOf.get(one)?.type === "unnamed");
  const split = [...divided(all, (member) => clusterOf.get(member)), ...unnamed.map(sampleOf)];
  if (split.length) return redoCluster(context, start, new Set([...whole, ...split]));

  const taken = new Set<number>();
  for (const { identity, members } of identify(named)) {
    const row = writeIdentity(context, identity, members as Filed[], taken);
    taken.add(row);
    assign(context, members as Filed[], row);
    markJoinedByUser(context, members as Filed[]);
  }
  for (const [block, { members, keys }] of blocks) {
    const own = unique(members.flatMap((member) => clusterOf.get(member) ?? []));
    agenda.strike(taskFor("cluster", block));
    agenda.record(taskFor("cluster", block), [...keys, ...own.map(idFamilyOf)]);
    const remove = "DELETE FROM blocks WHERE id = ? AND label LIKE 'cluster %'";
    if (!members.length) database.run(remove, block);
  }
}

/** Counts an identity's articles and quotes, and deletes one that has no members left. */
export function recount(context: Context, row: number): void {
  const { database } = context;
  const articles = database.column<number>(
    `UPDATE identities SET (articles, quotes, quoted_in) = (
       SELECT count(*), coalesce(sum(said), 0), count(nullif(said, 0))
       FROM (SELECT sum(quotes) AS said FROM members WHERE identity = ?1 GROUP BY article))
     WHERE row = ?1 RETURNING articles`,
    row,
  );
  if (articles.at(0) !== 0) return;
  announce(context, row, identityAt(context, row));
  database.run("DELETE FROM identities WHERE row = ?", row);
  database.run("DELETE FROM categories WHERE identity = ?", row);
}
