/** Works out, from all the entries ever made, which corrections stand. */
import { append, compareText } from "../../engine/collections";
import {
  type Correction,
  type Entry,
  isCorrection,
  isFolderDecision,
  type Move,
  type Removal,
} from "./entries";

/** Two decisions on one thing, each made without sight of the other. */
export interface Disagreement {
  readonly applied: Correction | Removal;
  readonly overruled: Correction | Removal;
}

export interface Ledger {
  /** In the order made, each with its article as last recorded. */
  readonly corrections: readonly Correction[];
  readonly moves: readonly Move[];
  /** Where one person removed what another changed. */
  readonly disagreements: readonly Disagreement[];
}

export const inOrderMade = (a: Entry, b: Entry): number =>
  Date.parse(a.made) - Date.parse(b.made) || compareText(a.id, b.id);

function removalDisputes(standing: readonly Entry[]): Disagreement[] {
  const removals = new Map<string, Removal[]>();
  for (const entry of standing)
    if (entry.kind === "removal")
      for (const id of entry.supersedes ?? []) append(removals, id, entry);
  return standing.filter(isCorrection).flatMap((change) => {
    const removal = change.supersedes?.flatMap((id) => removals.get(id) ?? []).at(-1);
    if (!removal) return [];
    const [overruled, applied] = [change, removal].sort(inOrderMade);
    return [{ applied, overruled }];
  });
}

/** The same entries give the same ledger, whatever their order. */
export function readLedger(entries: readonly Entry[]): Ledger {
  const all = entries.toSorted(inOrderMade);
  const superseded = new Set(all.flatMap(({ supersedes = [] }) => supersedes));
  const standing = all.filter(({ id }) => !superseded.has(id));
  const moves = standing.filter((entry) => entry.kind === "move");
  const movedTo = new Map(
    moves.flatMap(({ corrections, article }) => corrections.map((id) => [id, article] as const)),
  );
  const disagreements = removalDisputes(standing);
  const overruled = new Set(disagreements.map((disagreement) => disagreement.overruled));
  const corrections = standing
    .filter(isCorrection)
    .filter((correction) => !overruled.has(correction))
    .map((correction) => {
      const article = movedTo.get(correction.id);
      return article && !isFolderDecision(correction) ? { ...correction, article } : correction;
    });
  return { corrections, moves, disagreements };
}
