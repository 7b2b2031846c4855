import { legacyHookDecode } from "@exodus/bytes/encoding.js";
import {
  CORRECTIONS_FOLDER,
  correctionPath,
  decisionsIn,
  isCorrectionFile,
  readCorrection,
  writeCorrection,
} from "../formats/correctionFile";
import { causeOf } from "../formats/plainText";
import { type Draft, type Entry, stamp } from "../library/corrections/entries";
import { type Ledger, readLedger } from "../library/corrections/ledger";
import { type Files, isMissing } from "./files";

export interface Unsaved {
  readonly entry: Entry;
  /** Why the last try failed; absent before the first. */
  readonly cause?: string;
}

/** One folder's corrections, in step with its files. It only ever adds files. */
export class Store {
  /** The files that cannot be used, with the cause, by path. */
  readonly damaged = new Map<string, string>();
  /** Entries that are not on disk yet, by id. They apply all the same. */
  readonly unsaved: Map<string, Unsaved>;
  private readonly saved = new Map<string, { content: string; entry: Entry }>();
  private known?: Ledger;

  constructor(
    private readonly files: Files,
    unsaved: readonly Unsaved[] = [],
  ) {
    this.unsaved = new Map(unsaved.map((one) => [one.entry.id, one]));
  }

  /** The same object until the entries change. */
  get ledger(): Ledger {
    this.known ??= readLedger(this.entries());
    return this.known;
  }

  /** Reads one file again; or for any other path, all of them. */
  async load(path = ""): Promise<void> {
    const name = path.slice(CORRECTIONS_FOLDER.length + 1);
    if (path.startsWith(`${CORRECTIONS_FOLDER}/`))
      return isCorrectionFile(name) && !name.includes("/") ? this.read(name) : undefined;
    this.damaged.clear();
    const listed = await this.files.list(CORRECTIONS_FOLDER).catch(async (error: unknown) => {
      const isThere = await this.files.stat(CORRECTIONS_FOLDER).then(Boolean, () => true);
      if (isThere) this.damaged.set(CORRECTIONS_FOLDER, causeOf(error));
      return [];
    });
    const names = listed.map((entry) => entry.name).filter(isCorrectionFile);
    for (const one of new Set([...names, ...this.saved.keys()])) await this.read(one);
  }

  /** The entries stand at once. `save` writes them. */
  add(drafts: readonly Draft[]): Entry[] {
    const entries = stamp(drafts, this.entries(), Date.now());
    for (const entry of entries) this.unsaved.set(entry.id, { entry });
    this.known = undefined;
    return entries;
  }

  /** An entry that cannot be written stays unsaved, with the cause. */
  async save(): Promise<void> {
    for (const [id, { entry }] of this.unsaved) {
      try {
        const content = writeCorrection(entry);
        await this.files.write(correctionPath(id), Buffer.from(content));
        this.take(`${id}.json`, content);
        this.unsaved.delete(id);
      } catch (error) {
        this.unsaved.set(id, { entry, cause: causeOf(error) });
      }
    }
  }

  discard(id: string): void {
    this.unsaved.delete(id);
    this.known = undefined;
  }

  private entries(): Entry[] {
    const all = [...this.saved.values(), ...this.unsaved.values()];
    return [...new Map(all.map(({ entry }) => [entry.id, entry])).values()].flatMap(decisionsIn);
  }

  private take(name: string, content: string): void {
    if (this.saved.get(name)?.content === content) return;
    this.saved.set(name, { content, entry: readCorrection(name, content) });
    this.known = undefined;
  }

  private async read(name: string): Promise<void> {
    const path = `${CORRECTIONS_FOLDER}/${name}`;
    this.damaged.delete(path);
    try {
      this.take(name, legacyHookDecode(await this.files.read(path)));
    } catch (error) {
      if (!isMissing(error)) this.damaged.set(path, causeOf(error));
      if (this.saved.delete(name)) this.known = undefined;
    }
  }
}
