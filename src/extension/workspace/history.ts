import type * as vscode from "vscode";
import { describeEntry } from "../../formats/correctionText";
import * as history from "../../library/corrections/history";
import type { Store } from "./store";

export type Change = history.Change<vscode.Uri>;
export type Step = history.Step<vscode.Uri>;

function describe({ added, replaced }: history.Effect<vscode.Uri>): string {
  const isRemoval = !added.length || (added[0].kind === "removal" && replaced.length > 0);
  if (!isRemoval) return describeEntry(added[0]);
  return `removing ${describeEntry(replaced.find(({ kind }) => kind !== "removal") ?? replaced[0])}`;
}

/** The user's changes to the store, with undo and redo for as long as the window lasts. */
export class History {
  private readonly steps: history.Steps<vscode.Uri>;
  private readonly underWay = new Set<Promise<unknown>>();

  constructor(private readonly store: Store) {
    this.steps = new history.Steps(store, describe);
  }

  /** One step for undo. It rejects if a write fails, though the step then stands. */
  async apply(changes: readonly Change[]): Promise<Step | undefined> {
    const step = this.steps.apply(changes);
    if (step) await this.store.save();
    return step;
  }

  /**
   * Runs an action that asks the user nothing more, yet takes a moment to make its step. An undo
   * that is asked for meanwhile waits for it, and so does not take back the step before.
   */
  making<T>(action: () => Promise<T>): Promise<T> {
    const work = action().finally(() => this.underWay.delete(work));
    this.underWay.add(work);
    return work;
  }

  stands(step: Step): boolean {
    return this.steps.stands(step);
  }

  /** Gives up on an unsaved entry, as a step. */
  async discard(key: string): Promise<void> {
    const unsaved = this.store.unsaved.get(key);
    if (!unsaved) return;
    this.steps.record([{ folder: unsaved.folder, added: [], replaced: [unsaved.entry] }]);
    await this.store.discard(key);
  }

  /**
   * Takes back the last step in a direction, or else a given one, and says what that was. It throws
   * where it cannot.
   */
  async reverse(direction: history.Direction, step?: Step): Promise<string | undefined> {
    await Promise.allSettled(this.underWay);
    await this.store.ready();
    const reversed = this.steps.reverse(direction, step);
    if (reversed) await this.store.save();
    return reversed?.description;
  }
}
