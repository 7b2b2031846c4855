/** Undo and redo for a store that is only added to: a step is taken back by further entries. */
import { append, groupBy } from "../../engine/collections";
import { type Entry, gistOf, isCorrection, type NewEntry, removalOf } from "./entries";
import { inOrderMade, type Ledger } from "./ledger";

/** Each of a store's folders has entries of its own. */
export interface Stores<Folder> {
  ledgerOf(folder: Folder): Ledger;
  /** The entries stand at once. */
  add(folder: Folder, entries: readonly NewEntry[]): Entry[];
}

export interface Change<Folder> {
  readonly folder: Folder;
  readonly entry: NewEntry;
}

/** What one action did to one folder's entries. */
export interface Effect<Folder> {
  readonly folder: Folder;
  readonly added: readonly Entry[];
  /** Those that stood until then, in the order made. */
  readonly replaced: readonly Entry[];
}

/** One action of the user's. */
export interface Step<Folder> {
  readonly description: string;
  /** Those of doing it, or of the last undo or redo. */
  effects: readonly Effect<Folder>[];
}

export type Direction = "undo" | "redo";

/** By id, with both sides of each disagreement, so that settling one can be taken back. */
function standingIn({ corrections, moves, disagreements }: Ledger): Map<string, Entry> {
  const sides = disagreements.flatMap(({ applied, overruled }) => [applied, overruled]);
  return new Map([...sides, ...corrections, ...moves].map((entry) => [entry.id, entry]));
}

export class Steps<Folder extends { toString(): string }> {
  private readonly stacks: Record<Direction, Step<Folder>[]> = { undo: [], redo: [] };
  /** An entry that is brought back has a new id, which earlier steps must find. */
  private readonly restoredAs = new Map<string, string>();

  constructor(
    private readonly stores: Stores<Folder>,
    private readonly describe: (effect: Effect<Folder>) => string,
  ) {}

  /** Makes some changes as one step. */
  apply(changes: readonly Change<Folder>[]): Step<Folder> | undefined {
    const effects = [...groupBy(changes, ({ folder }) => folder.toString()).values()].map((own) =>
      this.add(
        own[0].folder,
        own.map(({ entry }) => entry),
      ),
    );
    return effects.length ? this.record(effects) : undefined;
  }

  /** Makes a step of what has been done to the stores by other means. */
  record(effects: readonly Effect<Folder>[]): Step<Folder> {
    const step = { description: this.describe(effects[0]), effects };
    this.stacks.undo.push(step);
    this.stacks.redo = [];
    return step;
  }

  /** Whether a step is done, and not undone. */
  stands(step: Step<Folder>): boolean {
    return this.stacks.undo.includes(step);
  }

  /**
   * Takes back the last step in a direction, or else a given one; undefined where there is no such
   * step to take back. It throws where someone has changed what the step decided.
   */
  reverse(direction: Direction, step = this.stacks[direction].at(-1)): Step<Folder> | undefined {
    if (!step || !this.stacks[direction].includes(step)) return undefined;
    this.stacks[direction] = this.stacks[direction].filter((other) => other !== step);
    const entries = step.effects.map((effect) => this.reversalOf(effect));
    if (!entries.every((own) => own !== undefined))
      throw new Error(
        `Cannot ${direction} ${step.description}: ` +
          "that correction has since been changed or removed.",
      );
    step.effects = step.effects.map(({ folder, replaced }, i) => {
      const reversal = this.add(folder, entries[i]);
      replaced.forEach(({ id }, j) => this.restoredAs.set(id, reversal.added[j].id));
      return reversal;
    });
    this.stacks[direction === "undo" ? "redo" : "undo"].push(step);
    return step;
  }

  private add(folder: Folder, entries: readonly NewEntry[]): Effect<Folder> {
    const superseded = new Set(entries.flatMap(({ supersedes = [] }) => supersedes));
    const replaced = [...standingIn(this.stores.ledgerOf(folder)).values()]
      .filter(({ id }) => superseded.has(id))
      .sort(inOrderMade);
    return { folder, added: this.stores.add(folder, entries), replaced };
  }

  private reversalOf({ folder, added, replaced }: Effect<Folder>): NewEntry[] | undefined {
    const byId = standingIn(this.stores.ledgerOf(folder));
    const current = added.map((entry) => this.standingAs(entry, byId));
    if (!current.every((entry) => entry !== undefined)) return undefined;
    if (!replaced.length) return [removalOf(current)];
    // Each that comes back supersedes what replaced it, and the first also the rest of the step.
    const successors = new Map(replaced.map(({ id }): [string, string[]] => [id, []]));
    added.forEach(({ supersedes = [] }, i) => {
      const own = supersedes.filter((id) => successors.has(id));
      for (const id of own.length ? own : [replaced[0].id]) append(successors, id, current[i].id);
    });
    return replaced.map((entry) => ({
      ...entry,
      firstMade: entry.made,
      supersedes: added.length ? successors.get(entry.id) : entry.supersedes,
    }));
  }

  private standingAs(entry: Entry, byId: ReadonlyMap<string, Entry>): Entry | undefined {
    let { id } = entry;
    for (let next = this.restoredAs.get(id); next; next = this.restoredAs.get(id)) id = next;
    if (!isCorrection(entry)) return { ...entry, id };
    const current = byId.get(id);
    return current && gistOf(current) === gistOf(entry) ? current : undefined;
  }
}
