/** An index's files: private to their user, and sealed at rest so that any later change shows. */
import fs from "node:fs";
import path from "node:path";
import { type Claim, claimIndex, type Label, pruneCache } from "../disk/cache";
import { Database, IndexFailure } from "./database";
import { SCHEMA } from "./schema";

const [FILE, SEAL] = ["index.db", "seal"];

export interface Storage {
  readonly database: Database;
  /** Call it before writing. */
  unseal(): void;
  /** Brings the file up to date, and records its state. */
  seal(): void;
  close(): void;
  /** Closes the index and deletes it. */
  discard(): void;
}

function create(database: Database): Database {
  database.exec(`BEGIN; ${SCHEMA} COMMIT;`);
  return database;
}

export function inMemory(): Storage {
  const database = create(new Database());
  const close = (): void => database.close();
  return { database, unseal() {}, seal() {}, close, discard: close };
}

function sealIn(folder: string): string {
  const file = path.join(folder, SEAL);
  return fs.existsSync(file) ? fs.readFileSync(file, "utf8") : "";
}

class OnDisk implements Storage {
  database!: Database;
  private readonly file: string;
  /** What the seal holds between a write and the next rest. */
  private readonly inUse: string;
  private isSealed = true;

  constructor(
    private readonly claim: Claim,
    private readonly build: string,
  ) {
    this.file = path.join(claim.folder, FILE);
    this.inUse = `${build} in use`;
  }

  /** Goes on with the index that is there if it is sound, or else with a twin's or an empty one. */
  open(mayCopy: boolean): void {
    if (this.resume()) return;
    this.erase();
    const isCopy = mayCopy && this.claim.twins.some((twin) => this.copy(twin));
    if (!isCopy) this.erase();
    this.connect();
    if (!isCopy) create(this.database);
    this.isSealed = true;
    this.unseal();
  }

  unseal(): void {
    if (this.isSealed) this.writeSeal(this.inUse);
    this.isSealed = false;
  }

  seal(): void {
    if (this.isSealed) return;
    this.database.commit();
    this.database.exec("PRAGMA wal_checkpoint(TRUNCATE)");
    this.writeSeal(this.stateOf(this.claim.folder));
    this.isSealed = true;
  }

  close(): void {
    try {
      this.seal();
      this.database.close();
      this.claim.release();
      pruneCache();
    } catch {
      this.discard();
    }
  }

  discard(): void {
    try {
      this.erase();
    } catch {
      // What is left has no seal that fits, so nobody will trust it.
    }
    this.claim.release();
  }

  private resume(): boolean {
    const seal = sealIn(this.claim.folder);
    this.isSealed = seal === this.stateOf(this.claim.folder);
    if (!this.isSealed && seal !== this.inUse) return false;
    try {
      this.connect();
      const isSound = this.isSealed || this.database.column("PRAGMA quick_check")[0] === "ok";
      return isSound && !!this.database.first("SELECT 1 FROM sqlite_schema");
    } catch {
      return false;
    }
  }

  /** Its holder may write at any moment, but breaks the seal first. */
  private copy(twin: string): boolean {
    try {
      const state = this.stateOf(twin);
      if (sealIn(twin) !== state) return false;
      fs.copyFileSync(path.join(twin, FILE), this.file, fs.constants.COPYFILE_FICLONE);
      return sealIn(twin) === state;
    } catch {
      return false;
    }
  }

  private connect(): void {
    // SQLite's own lock outlives a killed process. The claim stands in for it.
    fs.rmSync(`${this.file}.lock`, { recursive: true, force: true });
    fs.closeSync(fs.openSync(this.file, "a", 0o600));
    this.database = new Database(this.file);
    this.database.configure();
  }

  private erase(): void {
    try {
      (this.database as Database | undefined)?.close();
    } finally {
      for (const name of [SEAL, FILE, `${FILE}-wal`, `${FILE}-journal`])
        fs.rmSync(path.join(this.claim.folder, name), { recursive: true, force: true });
    }
  }

  private stateOf(folder: string): string {
    const file = fs.statSync(path.join(folder, FILE), { throwIfNoEntry: false });
    return `${this.build} ${file?.size} ${file?.mtimeMs} ${file?.ctimeMs}`;
  }

  private writeSeal(content: string): void {
    try {
      fs.writeFileSync(path.join(this.claim.folder, SEAL), content, { mode: 0o600 });
    } catch (error) {
      throw new IndexFailure("the index cannot be sealed", { cause: error });
    }
  }
}

/**
 * The cache's index with a label, as this `build` of the program wrote it. Where the cache cannot
 * be written, the index is in memory instead.
 */
export function onDisk(label: Label, build: string, mayCopy = true): Storage {
  let storage: OnDisk | undefined;
  try {
    storage = new OnDisk(claimIndex(label), build);
    storage.open(mayCopy);
    pruneCache();
    return storage;
  } catch {
    storage?.discard();
    return inMemory();
  }
}
