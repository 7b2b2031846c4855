/** Undo and redo for a store that is only added to: a step is taken back by further entries. */
import {
  type Correction,
  type Draft,
  type Entry,
  gistOf,
  isCorrection,
  removalOf,
} from "./entries";

/** What one action did to one store. */
export interface Effect {
  readonly added: readonly Entry[];
  /** The corrections that stood until then. */
  readonly replaced: readonly Correction[];
}

export function effectOf(added: readonly Entry[], standing: readonly Correction[]): Effect {
  const superseded = new Set(added.flatMap(({ supersedes = [] }) => supersedes));
  return { added, replaced: standing.filter(({ id }) => superseded.has(id)) };
}

/**
 * A correction that is brought back has a new id. This keeps track of them, so that earlier steps
 * can still be taken back.
 */
export class Reversals {
  private readonly restoredAs = new Map<string, string>();

  /**
   * The entries that take an effect back; undefined where what it decided has since been changed or
   * removed.
   */
  draft({ added, replaced }: Effect, standing: readonly Correction[]): Draft[] | undefined {
    const byId = new Map(standing.map((correction) => [correction.id, correction]));
    const current = added.map((entry) =>
      isCorrection(entry) ? this.standingAs(entry, byId) : entry,
    );
    if (!current.every((entry) => entry !== undefined)) return undefined;
    const removal = removalOf(current);
    return replaced.length
      ? replaced.map((correction) => ({ ...correction, supersedes: removal.supersedes }))
      : [removal];
  }

  /** `restored` are the entries that `draft` gave for this effect, as they were stamped. */
  record({ replaced }: Effect, restored: readonly Entry[]): void {
    replaced.forEach(({ id }, i) => this.restoredAs.set(id, restored[i].id));
  }

  private standingAs(
    correction: Correction,
    byId: ReadonlyMap<string, Correction>,
  ): Correction | undefined {
    let { id } = correction;
    for (let next = this.restoredAs.get(id); next; next = this.restoredAs.get(id)) id = next;
    const current = byId.get(id);
    return current && gistOf(current) === gistOf(correction) ? current : undefined;
  }
}
