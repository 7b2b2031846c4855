import { randomBytes } from "node:crypto";
import * as vscode from "vscode";
import { CORRECTIONS_FOLDER, correctionFileName, isCorrectionFile, readCorrection, writeCorrection } from "../../formats/correctionFile";
import { causeOf } from "../../formats/plainText";
import type { Correction } from "../../library/corrections";
import { fileName, isMissing, readString, writeAtomically } from "./files";

/** Sets, or with no `correction` removes, the correction with an id in a workspace folder. */
export interface Change {
  readonly folder: vscode.Uri;
  readonly id: string;
  readonly correction?: Correction;
  /** What the file held when this was decided, "" for nothing. If someone has changed it since, their version is left alone. */
  readonly replaces?: string;
}

export interface Stored extends Change {
  readonly correction: Correction;
}

/** Random, so that two people's corrections never share a file. */
export const newId = (kind: string): string => `${kind}-${randomBytes(6).toString("hex")}`;

export const correctionUri = ({ folder, id }: Change): vscode.Uri =>
  vscode.Uri.joinPath(folder, CORRECTIONS_FOLDER, correctionFileName(id));

const keyOf = (change: Change): string => correctionUri(change).toString();
const contentOf = (change: Change | undefined): string => (change?.correction ? writeCorrection(change.correction) : "");
const UNSAVED = "unsavedCorrections";

/** The corrections of all workspace folders, on disk and in step with it, with undo and redo. */
export class Store implements vscode.Disposable {
  /** Files that cannot be used, with the cause, by URI. They are never written to. */
  readonly damaged = new Map<string, string>();
  /** Changes that could not be written. They apply all the same, and outlast the window. */
  readonly unsaved = new Map<string, Change & { readonly cause: string }>();
  private readonly saved = new Map<string, Stored>();
  private readonly history = { undo: [] as Change[][], redo: [] as Change[][] };
  private readonly subscriptions: vscode.Disposable[];
  private queue: Promise<unknown> = Promise.resolve();
  private tasks = 0;

  constructor(
    private readonly state: vscode.Memento,
    private readonly onChange: () => void,
  ) {
    for (const { folder, ...rest } of state.get<(Omit<Change, "folder"> & { folder: string; cause: string })[]>(UNSAVED, [])) {
      const change = { ...rest, folder: vscode.Uri.parse(folder) };
      this.unsaved.set(keyOf(change), change);
    }
    const watcher = vscode.workspace.createFileSystemWatcher("**/{.newsmark,.newsmark/**}");
    const touched = (uri: vscode.Uri): void => {
      const folder = vscode.workspace.getWorkspaceFolder(uri)?.uri;
      const own = folder && { folder, id: fileName(uri).replace(/\.json$/, "") };
      if (own && keyOf(own) === uri.toString()) void this.inTurn(() => this.refresh(own));
      else if (/\/\.newsmark(\/corrections)?$/.test(uri.path)) void this.load();
    };
    this.subscriptions = [
      watcher,
      watcher.onDidCreate(touched),
      watcher.onDidChange(touched),
      watcher.onDidDelete(touched),
      vscode.workspace.onDidChangeWorkspaceFolders(() => this.load()),
    ];
  }

  get busy(): boolean {
    return this.tasks > 0;
  }

  all(): Stored[] {
    const current = new Map<string, Change>([...this.saved, ...this.unsaved]);
    return [...current.values()].filter((change): change is Stored => !!change.correction);
  }

  load(): Promise<void> {
    return this.inTurn(async () => {
      const found: Change[] = [];
      const unreadable: [string, string][] = [];
      for (const { uri: folder } of vscode.workspace.workspaceFolders ?? []) {
        const entries = await vscode.workspace.fs
          .readDirectory(vscode.Uri.joinPath(folder, CORRECTIONS_FOLDER))
          .then(undefined, (error: unknown) => {
            if (!isMissing(error)) unreadable.push([vscode.Uri.joinPath(folder, CORRECTIONS_FOLDER).toString(), causeOf(error)]);
            return [];
          });
        for (const [name] of entries) if (isCorrectionFile(name)) found.push({ folder, id: name.replace(/\.json$/, "") });
      }
      const keys = new Set(found.map(keyOf));
      for (const known of [this.saved, this.damaged]) for (const key of known.keys()) if (!keys.has(key)) known.delete(key);
      for (const [key, cause] of unreadable) this.damaged.set(key, cause);
      for (const change of found) await this.refresh(change);
    });
  }

  /** One step for undo. It rejects if a write fails, and the change is then kept in `unsaved`. */
  apply(changes: readonly Change[]): Promise<void> {
    this.history.redo = [];
    return this.inTurn(() => this.commit(changes, this.history.undo));
  }

  /** False where there is nothing to undo or redo. */
  step(direction: "undo" | "redo"): Promise<boolean> {
    return this.inTurn(async () => {
      const changes = this.history[direction].pop();
      if (changes) await this.commit(changes, this.history[direction === "undo" ? "redo" : "undo"]);
      return !!changes;
    });
  }

  retry(): Promise<void> {
    return this.inTurn(() => this.write([...this.unsaved.values()]));
  }

  /** Gives up on an unsaved change. */
  discard(key: string): Promise<void> {
    return this.inTurn(() => (this.unsaved.delete(key), this.write([])));
  }

  dispose(): void {
    for (const subscription of this.subscriptions) subscription.dispose();
  }

  private inTurn<T>(task: () => Promise<T>): Promise<T> {
    this.tasks++;
    const result = this.queue.then(task).finally(() => {
      if (!--this.tasks) this.onChange();
    });
    this.queue = result.catch(() => undefined);
    return result;
  }

  private async refresh({ folder, id }: Change): Promise<void> {
    const uri = correctionUri({ folder, id });
    try {
      this.saved.set(uri.toString(), { folder, id, correction: readCorrection(fileName(uri), await readString(uri)) });
      this.damaged.delete(uri.toString());
    } catch (error) {
      this.saved.delete(uri.toString());
      if (isMissing(error)) this.damaged.delete(uri.toString());
      else this.damaged.set(uri.toString(), causeOf(error));
    }
  }

  private async commit(changes: readonly Change[], record: Change[][]): Promise<void> {
    const current = (change: Change): Change | undefined => this.unsaved.get(keyOf(change)) ?? this.saved.get(keyOf(change));
    record.push(changes.map((change) => ({ ...change, correction: current(change)?.correction, replaces: contentOf(change) })));
    await this.write(
      changes.map((change) => ({
        ...change,
        replaces: this.unsaved.get(keyOf(change))?.replaces ?? change.replaces ?? contentOf(current(change)),
      })),
    );
  }

  /** Writes these changes, and tries the earlier unsaved ones again. */
  private async write(changes: readonly Change[]): Promise<void> {
    for (const change of changes) this.unsaved.set(keyOf(change), { ...change, cause: "" });
    for (const [key, change] of this.unsaved) {
      try {
        await this.refresh(change);
        if (this.damaged.has(key)) throw new Error(this.damaged.get(key));
        const isTheirs = this.saved.has(key) && ![change.replaces, contentOf(change)].includes(contentOf(this.saved.get(key)));
        const target = isTheirs && change.correction ? { ...change, id: newId(change.correction.kind) } : change;
        if (change.correction) await writeAtomically(correctionUri(target), Buffer.from(contentOf(change)));
        else if (this.saved.has(key) && !isTheirs) await vscode.workspace.fs.delete(correctionUri(change));
        await this.refresh(target);
        this.unsaved.delete(key);
      } catch (error) {
        this.unsaved.set(key, { ...change, cause: causeOf(error) });
      }
    }
    const left = [...this.unsaved.values()];
    await this.state.update(
      UNSAVED,
      left.map((change) => ({ ...change, folder: change.folder.toString() })),
    );
    const failed = left.find((one) => changes.some((change) => keyOf(change) === keyOf(one)));
    if (failed)
      throw new Error(
        `${CORRECTIONS_FOLDER}/${correctionFileName(failed.id)} could not be saved: ${failed.cause}. The correction is kept under Needs Attention, for another try.`,
      );
  }
}
