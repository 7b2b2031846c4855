import type * as vscode from "vscode";
import { groupBy } from "../../engine/collections";
import { describeEntry } from "../../formats/correctionText";
import type { Draft } from "../../library/corrections/entries";
import { type Effect, effectOf, Reversals } from "../../library/corrections/history";
import type { Store } from "./store";

export interface Change {
  readonly folder: vscode.Uri;
  readonly draft: Draft;
}

/** One action of the user's. */
export interface Step {
  readonly description: string;
  readonly effects: readonly (Effect & { readonly folder: vscode.Uri })[];
}

function describe([{ added, replaced }]: Step["effects"]): string {
  return added[0].kind === "removal" && replaced.length
    ? `removing ${describeEntry(replaced[0])}`
    : describeEntry(added[0]);
}

/** The user's changes to the store, with undo and redo for as long as the window lasts. */
export class History {
  private readonly stacks = { undo: [] as Step[], redo: [] as Step[] };
  private readonly reversals = new Reversals();

  constructor(private readonly store: Store) {}

  /** One step for undo. It rejects if a write fails, though the step then stands. */
  async apply(changes: readonly Change[]): Promise<Step | undefined> {
    if (!changes.length) return undefined;
    const effects = [...groupBy(changes, ({ folder }) => folder.toString()).values()].map((own) =>
      this.add(
        own[0].folder,
        own.map(({ draft }) => draft),
      ),
    );
    const step = { description: describe(effects), effects };
    this.stacks.undo.push(step);
    this.stacks.redo = [];
    await this.store.save();
    return step;
  }

  /**
   * Takes back the last step in a direction, or else a given one, and says what that was. It throws
   * where it cannot.
   */
  async reverse(
    direction: "undo" | "redo",
    step = this.stacks[direction].at(-1),
  ): Promise<string | undefined> {
    if (!step) return undefined;
    await this.store.ready();
    this.stacks[direction] = this.stacks[direction].filter((other) => other !== step);
    const drafts = step.effects.map((effect) =>
      this.reversals.draft(effect, this.store.ledgerOf(effect.folder).corrections),
    );
    if (!drafts.every((own) => own !== undefined))
      throw new Error(
        `Cannot ${direction} ${step.description}: ` +
          "that correction has since been changed or removed.",
      );
    const effects = step.effects.map((effect, i) => {
      const reversal = this.add(effect.folder, drafts[i]);
      this.reversals.record(effect, reversal.added);
      return reversal;
    });
    this.stacks[direction === "undo" ? "redo" : "undo"].push({
      description: step.description,
      effects,
    });
    await this.store.save();
    return step.description;
  }

  private add(folder: vscode.Uri, drafts: readonly Draft[]): Step["effects"][number] {
    const { corrections } = this.store.ledgerOf(folder);
    return { folder, ...effectOf(this.store.add(folder, drafts), corrections) };
  }
}
