import { posix } from "node:path";
import { legacyHookDecode } from "@exodus/bytes/encoding.js";
import { type Files, isMissing } from "../disk/files";
import { checkDecoded } from "../formats/articleFile";
import { CODEBOOK_PATH, readCodebook } from "../formats/codebookFile";
import {
  CORRECTIONS_FOLDER,
  correctionPath,
  isCorrectionFile,
  readCorrection,
  STUDY_FOLDER,
  writeCorrection,
} from "../formats/correctionFile";
import { decisionsIn } from "../formats/firstCorrections";
import { causeOf } from "../formats/plainText";
import { type Entry, type NewEntry, stamp } from "../library/corrections/entries";
import { type Ledger, readLedger } from "../library/corrections/ledger";
import type { Codebook } from "../library/study/codes";

export interface Unsaved {
  readonly entry: Entry;
  /** Why the last try failed; absent before the first. */
  readonly cause?: string;
}

const ENTRY_FOLDERS = [CORRECTIONS_FOLDER, STUDY_FOLDER];

/** Whether a change at a path, from a folder's root, may be one to its store. */
export const isInStore = (path: string): boolean =>
  path === ".newsmark" || [CODEBOOK_PATH, ...ENTRY_FOLDERS].some((own) => path.startsWith(own));

/** One folder's corrections and codebook, in step with its files. It only ever adds files. */
export class Store {
  /** The files that cannot be used, with the cause, by path. */
  readonly damaged = new Map<string, string>();
  /** Entries that are not on disk yet, by id. They apply all the same. */
  readonly unsaved: Map<string, Unsaved>;
  /** Empty where there is none, or it is damaged. */
  codebook: Codebook = [];
  /** By path. */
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
    if (path.startsWith(CODEBOOK_PATH)) return this.readCodebook();
    if (ENTRY_FOLDERS.some((folder) => path.startsWith(`${folder}/`))) {
      const isEntry =
        ENTRY_FOLDERS.includes(posix.dirname(path)) && isCorrectionFile(posix.basename(path));
      return isEntry ? this.read(path) : undefined;
    }
    this.damaged.clear();
    const listed = await Promise.all(ENTRY_FOLDERS.map((folder) => this.list(folder)));
    for (const one of new Set([...listed.flat(), ...this.saved.keys()])) await this.read(one);
    await this.readCodebook();
  }

  /** The entries stand at once. `save` writes them. */
  add(added: readonly NewEntry[]): Entry[] {
    const entries = stamp(added, this.entries(), Date.now());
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
        this.take(correctionPath(id), content);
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

  private async list(folder: string): Promise<string[]> {
    const listed = await this.files.list(folder).catch(async (error: unknown) => {
      const isThere = await this.files.stat(folder).then(Boolean, () => true);
      if (isThere) this.damaged.set(folder, causeOf(error));
      return [];
    });
    return listed.flatMap(({ name }) => (isCorrectionFile(name) ? `${folder}/${name}` : []));
  }

  private take(path: string, content: string): void {
    if (this.saved.get(path)?.content === content) return;
    this.saved.set(path, { content, entry: readCorrection(posix.basename(path), content) });
    this.known = undefined;
  }

  private async read(path: string): Promise<void> {
    this.damaged.delete(path);
    try {
      this.take(path, legacyHookDecode(await this.files.read(path)));
    } catch (error) {
      if (!isMissing(error)) this.damaged.set(path, causeOf(error));
      if (this.saved.delete(path)) this.known = undefined;
    }
  }

  private async readCodebook(): Promise<void> {
    this.damaged.delete(CODEBOOK_PATH);
    try {
      const bytes = await this.files.read(CODEBOOK_PATH);
      this.codebook = readCodebook(
        checkDecoded(legacyHookDecode(bytes), bytes, "save it as UTF-8"),
      );
    } catch (error) {
      this.codebook = [];
      if (!isMissing(error)) this.damaged.set(CODEBOOK_PATH, causeOf(error));
    }
  }
}
