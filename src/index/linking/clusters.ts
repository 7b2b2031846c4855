/** The tasks that give each member of a block its cluster. */
import { groupBy, memoize, unique } from "../../engine/collections";
import { acronymOf } from "../../engine/names/bodyName";
import { bodyLabel } from "../../library/linkage/bodies";
import { Circle } from "../../library/linkage/company";
import { type Filing, personName } from "../../library/linkage/filing";
import { linkFullNames, type NearMiss } from "../../library/linkage/fullNames";
import { linkLoneNames } from "../../library/linkage/loneNames";
import { type Cluster, countsAmong, inTextOrder, type Member } from "../../library/linkage/member";
import { bearersOf, spellingsNear, writingsOf } from "../../library/linkage/neighbours";
import { locate } from "../../library/linkage/places";
import { CAN_WAIT, type Task, taskFor } from "./agenda";
import { articleKey, type Context } from "./context";
import { divided, type Filed, keyOf, sampleOf } from "./evidence";

interface Verdict {
  /** The label of each member's cluster. */
  readonly labels: ReadonlyMap<Member, string>;
  readonly nearMisses?: readonly NearMiss[];
}

const LIKE_THE_SAMPLE = "like the other articles that write it so";

const labelled = (clusters: readonly Cluster[], labels: readonly string[]): Map<Member, string> =>
  new Map(clusters.flatMap(({ members }, i) => members.map((member) => [member, labels[i]])));

/** Moves some members, and says whether any was elsewhere. `where` has two values. */
function move(
  { database, agenda }: Context,
  [where, ...values]: readonly [string, number, number],
  cluster: number,
  reason: string | null,
): boolean {
  const differing = `${where} AND (cluster IS NOT ?3 OR reason IS NOT ?4)`;
  const former = database.json<
    [article: number, cluster: number | null, identity: number | null][]
  >(
    `SELECT json_group_array(json_array(article, cluster, identity)) FROM members WHERE ${differing}`,
    ...[...values, cluster, reason],
  );
  if (!former.length) return false;
  const left = former.filter(([, own]) => own !== cluster);
  for (const own of unique(left.flatMap(([, own]) => [own, cluster]))) agenda.add("cluster", own);
  for (const own of unique(left.map(([, , identity]) => identity))) agenda.add("counts", own);
  agenda.touch(
    left.map(([article]) => articleKey(article)),
    CAN_WAIT,
  );
  database.run(
    `UPDATE members SET identity = iif(cluster IS ?3, identity, NULL), cluster = ?3, reason = ?4
     WHERE ${differing}`,
    ...[...values, cluster, reason],
  );
  return left.length > 0;
}

/** Gives the blocks in which some member has moved. */
function writeClusters(context: Context, members: readonly Filed[], { labels }: Verdict): number[] {
  const blockFor = memoize((label) => [context.evidence.blockFor({ question: "cluster", label })]);
  const clusterOf = (member: Member): number => blockFor(labels.get(member) ?? "")[0];
  const moved: number[] = [];
  for (const own of groupBy(members, sampleOf).values()) {
    const [{ owner, form, weight }] = own;
    if (weight > 1) {
      const reasons = unique(own.map(({ reason }) => reason ?? null));
      const reason = reasons.length > 1 ? LIKE_THE_SAMPLE : reasons[0];
      if (move(context, ["block = ?1 AND form = ?2", owner, form], clusterOf(own[0]), reason))
        moved.push(owner);
      continue;
    }
    for (const member of own) {
      const { article, index, stored, reason = null } = member;
      if (stored.cluster === clusterOf(member) && stored.reason === reason) continue;
      if (
        move(
          context,
          ["article = ?1 AND entity = ?2", article.id, index],
          clusterOf(member),
          reason,
        )
      )
        moved.push(owner);
    }
  }
  return unique(moved);
}

function writeNearMisses({ database }: Context, task: Task, found: readonly NearMiss[] = []): void {
  database.run("DELETE FROM near_misses WHERE task = ?", task);
  found.forEach(({ member, other, reason }, turn) => {
    const ends = ([member, other] as Filed[]).flatMap(({ article, digest }) => [
      article.id,
      digest,
    ]);
    database.run(
      "INSERT INTO near_misses VALUES (?, ?, ?, ?, ?, ?, ?)",
      task,
      turn,
      ...ends,
      reason,
    );
  });
}

/**
 * Judges some blocks together. Where a sample is of one mind the rest of its form goes with it, and
 * otherwise each is judged. It gives the blocks in which some member has moved.
 */
function settle(
  context: Context,
  task: Task,
  blocks: readonly number[],
  judge: (members: readonly Filed[]) => Verdict,
): number[] {
  const whole = new Set<string>();
  for (;;) {
    const members = blocks.flatMap((block) => context.evidence.membersOf("block", block, whole));
    const verdict: Verdict = members.length
      ? judge(members.sort(inTextOrder))
      : { labels: new Map() };
    const split = divided(members, (member) => verdict.labels.get(member));
    for (const sample of split) whole.add(sample);
    if (split.length) continue;
    const occupied = new Set(members.map(({ owner }) => owner));
    for (const block of blocks.filter((one) => !occupied.has(one)))
      context.database.run("DELETE FROM blocks WHERE id = ?", block);
    writeNearMisses(context, task, verdict.nearMisses);
    return writeClusters(context, members, verdict);
  }
}

const fullName = (label: string): Filing => ({ question: "fullName", label });

/** After the commonest spelling, so that a new one seldom moves the others. */
function personLabel({ members, field }: Cluster): string {
  const [[key]] = countsAmong(members, ({ entity }) => [personName(entity.name).key]);
  return `person ${key}${field ? `~${field}` : ""}`;
}

export const fieldIn = (label: string): string | undefined => /^person .*~(\w+)$/.exec(label)?.[1];

/** A spelling is judged together with all that may be the same name, and so on from those. */
export function redoFullName(context: Context, task: Task, key: string): void {
  const { agenda, evidence } = context;
  const neighbours = new Map<string, string[]>();
  const keys = new Set([key]);
  for (const own of keys) {
    const near = spellingsNear(own, (heading) => evidence.values(heading));
    neighbours.set(own, near);
    for (const other of near) keys.add(other);
  }
  const blocks = new Map([...keys].map((own) => [evidence.blockFor(fullName(own)), own]));
  for (const [block, own] of blocks) {
    // Each waits on its neighbours, so that it is judged anew if they leave it.
    const [other, reads] = [taskFor("fullName", block), neighbours.get(own) ?? []];
    const waitsOn = reads.map((one) => `spelling ${one}`);
    if (other === task) waitsOn.forEach((one) => agenda.read(one));
    else {
      agenda.strike(other);
      agenda.record(other, waitsOn);
      writeNearMisses(context, other);
    }
  }
  const isKnown = (other: string): boolean => writingsOf(other, evidence.directory).length > 0;
  const moved = settle(context, task, [...blocks.keys()], (members) => {
    const { clusters, nearMisses } = linkFullNames(members, isKnown, evidence.company);
    return { labels: labelled(clusters, clusters.map(personLabel)), nearMisses };
  });
  agenda.touch(
    moved.map((block) => keyOf(fullName(blocks.get(block) ?? ""))),
    CAN_WAIT,
  );
}

export function redoLoneName(context: Context, task: Task, word: string, block: number): void {
  const { evidence } = context;
  settle(context, task, [block], (members) => {
    const named = bearersOf(word, evidence.directory).flatMap((key) =>
      evidence.consult(fullName(key)),
    );
    const people = groupBy(named.sort(inTextOrder), ({ stored }) => stored.cluster ?? 0);
    const found = linkLoneNames(word, members, [...people.values()], evidence.company);
    const known = [...people.keys()].map((cluster) => evidence.filingOf(cluster)?.label);
    const labels = found.clusters.map(({ members: own }, i) => {
      const first = own[0] as Filed;
      return known[i] ?? `lone ${word} ${first.article.id} ${first.index}`;
    });
    return { labels: labelled(found.clusters, labels), nearMisses: found.nearMisses };
  });
}

export function redoPlace(context: Context, task: Task, _: string, block: number): void {
  const { evidence } = context;
  const circleAt = memoize((label) => {
    const members = evidence.consult({ question: "cluster", label });
    return new Circle(
      members.filter(({ stored }) => stored.block === null),
      evidence.company,
    );
  });
  settle(context, task, [block], (members) => ({
    labels: new Map(members.map((member) => [member, locate(member, circleAt)])),
  }));
}

export function redoAcronym(context: Context, task: Task, _: string, block: number): void {
  const labelOf = ({ entity }: Member): string =>
    bodyLabel(entity, context.evidence.directory(`acronym ${acronymOf(entity.name)}`));
  settle(context, task, [block], (members) => ({
    labels: new Map(members.map((member) => [member, labelOf(member)])),
  }));
}
