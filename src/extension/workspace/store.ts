import * as vscode from "vscode";
import { groupBy } from "../../engine/collections";
import {
  CORRECTIONS_FOLDER,
  correctionFileName,
  isCorrectionFile,
  readCorrection,
  writeCorrection,
} from "../../formats/correctionFile";
import { causeOf } from "../../formats/plainText";
import { type Correction, type Draft, type Entry, stamp } from "../../library/corrections/entries";
import { entryIdOf, type Ledger, readLedger } from "../../library/corrections/ledger";
import { isMissing } from "../../service/files";
import { inBackground } from "../messages";
import { fileName, readString, writeAtomically } from "./files";
import { loadUnsaved, saveUnsaved, type Unsaved } from "./unsaved";

/** A standing correction, with its workspace folder. */
export interface Stored {
  readonly folder: vscode.Uri;
  readonly correction: Correction;
}

export const entryUri = (folder: vscode.Uri, id: string): vscode.Uri =>
  vscode.Uri.joinPath(folder, CORRECTIONS_FOLDER, correctionFileName(entryIdOf(id)));

const NO_ENTRIES = readLedger([]);

/** The corrections of all workspace folders, in step with the disk. It only ever adds files. */
export class Store implements vscode.Disposable {
  /** Files that cannot be used, with the cause, by URI. */
  readonly damaged = new Map<string, string>();
  /** Entries that are not on disk yet, by URI. They apply all the same, and outlast the window. */
  readonly unsaved: Map<string, Unsaved>;
  private readonly saved = new Map<string, Pick<Unsaved, "folder" | "entry">>();
  /** By the folder's URI; worked out on first need after a change. */
  private ledgers?: ReadonlyMap<string, Ledger>;
  private readonly subscriptions: vscode.Disposable[];
  private queue: Promise<unknown> = Promise.resolve();
  private tasks = 0;

  constructor(
    private readonly state: vscode.Memento,
    private readonly onChange: () => void,
  ) {
    this.unsaved = new Map(
      loadUnsaved(state).map((one) => [entryUri(one.folder, one.entry.id).toString(), one]),
    );
    const watcher = vscode.workspace.createFileSystemWatcher("**/{.newsmark,.newsmark/**}");
    const touched = (uri: vscode.Uri): void => {
      const folder = vscode.workspace.getWorkspaceFolder(uri)?.uri;
      const isEntry =
        folder &&
        entryUri(folder, fileName(uri).replace(/\.json$/, "")).toString() === uri.toString();
      if (isEntry && isCorrectionFile(fileName(uri)))
        inBackground(this.inTurn(() => this.read(folder, uri)));
      else if (/\/\.newsmark(\/corrections)?$/.test(uri.path)) inBackground(this.load());
    };
    this.subscriptions = [
      watcher,
      watcher.onDidCreate(touched),
      watcher.onDidChange(touched),
      watcher.onDidDelete(touched),
    ];
  }

  get busy(): boolean {
    return this.tasks > 0;
  }

  /** Resolves once what is now being read or written has been. */
  async ready(): Promise<void> {
    await this.queue;
  }

  /** The same object until the folder's entries change. */
  ledgerOf(folder: vscode.Uri): Ledger {
    if (!this.ledgers) {
      const byFolder = groupBy(this.entries(), (one) => one.folder.toString());
      this.ledgers = new Map(
        [...byFolder].map(([key, own]) => [key, readLedger(own.map(({ entry }) => entry))]),
      );
    }
    return this.ledgers.get(folder.toString()) ?? NO_ENTRIES;
  }

  all(): Stored[] {
    const folders = vscode.workspace.workspaceFolders ?? [];
    return folders.flatMap(({ uri: folder }) =>
      this.ledgerOf(folder).corrections.map((correction) => ({ folder, correction })),
    );
  }

  load(): Promise<void> {
    return this.inTurn(async () => {
      const stale = new Set([...this.saved.keys(), ...this.damaged.keys()]);
      for (const { uri: folder } of vscode.workspace.workspaceFolders ?? []) {
        const directory = vscode.Uri.joinPath(folder, CORRECTIONS_FOLDER);
        try {
          const names = (await vscode.workspace.fs.readDirectory(directory)).map(([name]) => name);
          for (const uri of names
            .filter(isCorrectionFile)
            .map((name) => vscode.Uri.joinPath(directory, name))) {
            stale.delete(uri.toString());
            await this.read(folder, uri);
          }
        } catch (error) {
          if (isMissing(error)) continue;
          stale.delete(directory.toString());
          this.damaged.set(directory.toString(), causeOf(error));
        }
      }
      for (const key of stale) this.forget(key);
    });
  }

  /** The entries stand at once. `save` writes them. */
  add(folder: vscode.Uri, drafts: readonly Draft[]): Entry[] {
    const known = this.entries().map(({ entry }) => entry);
    const entries = stamp(drafts, known, Date.now());
    for (const entry of entries)
      this.unsaved.set(entryUri(folder, entry.id).toString(), { folder, entry });
    this.ledgers = undefined;
    return entries;
  }

  /**
   * Writes every unsaved entry. It rejects if one cannot be written, and that one is kept for
   * another try.
   */
  save(): Promise<void> {
    return this.inTurn(async () => {
      for (const [key, { folder, entry }] of this.unsaved) {
        try {
          await writeAtomically(vscode.Uri.parse(key), Buffer.from(writeCorrection(entry)));
          this.saved.set(key, { folder, entry });
          this.unsaved.delete(key);
        } catch (error) {
          this.unsaved.set(key, { folder, entry, cause: causeOf(error) });
        }
      }
      await saveUnsaved(this.state, [...this.unsaved.values()]);
      const cause = [...this.unsaved.values()].find((one) => one.cause)?.cause;
      if (cause)
        throw new Error(
          `${CORRECTIONS_FOLDER} cannot be written to: ${cause}. ` +
            "The correction is kept under Needs Attention.",
        );
    });
  }

  /** Gives up on an unsaved entry. */
  discard(key: string): Promise<void> {
    return this.inTurn(async () => {
      this.unsaved.delete(key);
      this.ledgers = undefined;
      await saveUnsaved(this.state, [...this.unsaved.values()]);
    });
  }

  dispose(): void {
    for (const subscription of this.subscriptions) subscription.dispose();
  }

  private entries(): Pick<Unsaved, "folder" | "entry">[] {
    return [...new Map([...this.saved, ...this.unsaved]).values()];
  }

  private inTurn(task: () => Promise<void>): Promise<void> {
    this.tasks++;
    const result = this.queue.then(task).finally(() => {
      this.tasks--;
      if (!this.tasks) this.onChange();
    });
    this.queue = result.catch(() => undefined);
    return result;
  }

  private forget(key: string): void {
    this.saved.delete(key);
    this.damaged.delete(key);
    this.ledgers = undefined;
  }

  private async read(folder: vscode.Uri, uri: vscode.Uri): Promise<void> {
    const key = uri.toString();
    try {
      const entry = readCorrection(fileName(uri), await readString(uri));
      this.forget(key);
      this.saved.set(key, { folder, entry });
    } catch (error) {
      this.forget(key);
      if (!isMissing(error)) this.damaged.set(key, causeOf(error));
    }
  }
}
