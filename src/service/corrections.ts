import PQueue from "p-queue";
import { CORRECTIONS_FOLDER } from "../formats/correctionFile";
import { describeEffect } from "../formats/correctionText";
import type { NewEntry } from "../library/corrections/entries";
import { type Change, type Direction, type Step, Steps } from "../library/corrections/history";
import type { Ledger } from "../library/corrections/ledger";
import type { Assigned } from "./assigner";
import type { Folder } from "./folder";
import type { Service } from "./service";
import type { Unsaved } from "./store";

type Changes = readonly Change<string>[];

/** All that a front end may know of the corrections. */
export interface CorrectionsState {
  /** For each folder that has corrections. */
  readonly assignments: readonly Assigned[];
  readonly stores: readonly {
    readonly folder: string;
    readonly damaged: readonly (readonly [path: string, cause: string])[];
    readonly unsaved: readonly Unsaved[];
  }[];
  /** The steps that are done, and not undone. */
  readonly standing: readonly number[];
}

/** Changes the folders' stores, one thing at a time, with undo and redo. Folders go by their ids. */
export class Corrections {
  private readonly turns = new PQueue({ concurrency: 1 });
  private readonly steps = new Steps<string>(
    {
      ledgerOf: (id) => this.service.folder(id).ledger,
      add: (id, entries) => this.service.folder(id).store.add(entries),
    },
    describeEffect,
  );
  /** A step's number is its place here, from 1. */
  private readonly made: Step<string>[] = [];

  private reported?: { readonly ledgers: Ledger[]; readonly rest: string };

  /** Only an editor keeps what it cannot write. */
  constructor(
    private readonly service: Service,
    private readonly keepsUnsaved: boolean,
  ) {}

  get state(): CorrectionsState {
    return {
      assignments: this.service.assigner.assignments,
      stores: this.service.folders.map(({ id, store }) => ({
        folder: id,
        damaged: [...store.damaged],
        unsaved: [...store.unsaved.values()],
      })),
      standing: this.made.flatMap((step, i) => (this.steps.stands(step) ? i + 1 : [])),
    };
  }

  /** The state, unless it is as it was at the last call. */
  changedState(): CorrectionsState | undefined {
    const { state, reported } = this;
    const ledgers = state.assignments.map(({ ledger }) => ledger);
    const places = state.assignments.map(({ prefix, pathOf, lost }) => [prefix, [...pathOf], lost]);
    const rest = JSON.stringify([places, state.stores, state.standing]);
    this.reported = { ledgers, rest };
    const isSame =
      reported?.rest === rest && ledgers.every((one, i) => one === reported.ledgers[i]);
    return isSame ? undefined : state;
  }

  /** It resolves once the outcome has been assigned to the articles, and reported. */
  inTurn<T>(task: () => T | Promise<T>): Promise<T> {
    return this.turns.add(async () => {
      try {
        return await task();
      } finally {
        await this.service.assign();
      }
    });
  }

  async idle(): Promise<void> {
    await this.turns.onIdle();
  }

  /**
   * Makes one step, of changes that are worked out in its turn, and gives its number. It rejects if a
   * write fails, though the step stands.
   */
  apply(changes: () => Changes | Promise<Changes>): Promise<number | undefined> {
    return this.inTurn(async () => {
      const step = this.steps.apply(await changes());
      if (!step) return undefined;
      const number = this.made.push(step);
      await this.save();
      return number;
    });
  }

  /** Takes back the last step in a direction, or else a given one, and says what that was. */
  reverse(direction: Direction, number?: number): Promise<string | undefined> {
    return this.inTurn(async () => {
      const step = this.steps.reverse(direction, number ? this.made[number - 1] : undefined);
      if (step) await this.save();
      return step?.description;
    });
  }

  /** Gives up on an unsaved entry, as a step. */
  discard(entry: string): Promise<void> {
    return this.inTurn(() => {
      for (const { id, store } of this.service.folders) {
        const unsaved = store.unsaved.get(entry);
        if (unsaved) this.steps.record([{ folder: id, added: [], replaced: [unsaved.entry] }]);
        store.discard(entry);
      }
    });
  }

  /** The files are looked at without waiting for a watcher, so that no move is inferred from old ones. */
  followRename(from: string, to: string): Promise<void> {
    return this.inTurn(async () => {
      await this.recordMoves((folder) => this.service.assigner.movesBy(folder, from, to));
      this.service.revisit([from, to]);
    });
  }

  /** Once everything is read: moves made outside the editor, and what its renamed articles are like. */
  recordMovesSeen(): void {
    const { assigner, folders } = this.service;
    const movesIn = (folder: Folder): NewEntry[] => {
      const { isSettled, pending } = this.service.status;
      return isSettled && !pending ? assigner.movesSeen(folder) : [];
    };
    if (folders.some((folder) => movesIn(folder).length))
      this.inTurn(() => this.recordMoves(movesIn)).catch(() => undefined);
  }

  async save(): Promise<void> {
    for (const { store } of this.service.folders) await store.save();
    const cause = this.state.stores.flatMap(({ unsaved }) => unsaved).at(0)?.cause;
    if (!cause) return;
    const kept = this.keepsUnsaved ? ". The correction is kept under Needs Attention." : "";
    throw new Error(`${CORRECTIONS_FOLDER} cannot be written to: ${cause}${kept}`);
  }

  /** Records where articles have gone. That is no step, and a failure to save it is not thrown. */
  private async recordMoves(movesIn: (folder: Folder) => readonly NewEntry[]): Promise<void> {
    for (const folder of this.service.folders) {
      const moves = movesIn(folder);
      if (!moves.length) continue;
      folder.store.add(moves);
      await folder.store.save();
    }
  }
}
