/**
 * An index's folder on disk: private to its user, open in one process at a time, and sealed at
 * rest.
 */
import { randomUUID } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { isRunning } from "../disk/processes";
import { Database, IndexFailure } from "./database";
import { SCHEMA } from "./schema";

const FILE = "index.db";
const CLAIM = /^claim-(\d+)-/;
/** What the seal holds between a write and the next rest. */
const IN_USE = "in use";

export interface Storage {
  readonly database: Database;
  /** Call it before writing. */
  unseal(): void;
  /** Brings the file up to date, and records its state so that later damage shows. */
  seal(): void;
  close(): void;
  /** Closes the index and deletes it. */
  discard(): void;
}

function create(database: Database): Database {
  database.transaction(() => database.exec(SCHEMA));
  return database;
}

export function inMemory(): Storage {
  const database = create(new Database());
  const close = (): void => database.close();
  return { database, unseal() {}, seal() {}, close, discard: close };
}

/** Whether a living process, other than the holder of `own`, has claimed a folder. */
export function isClaimed(folder: string, own?: string): boolean {
  const claims = fs.readdirSync(folder).filter((name) => CLAIM.test(name) && name !== own);
  const living = claims.filter((name) => isRunning(Number(CLAIM.exec(name)?.[1])));
  for (const name of claims.filter((claim) => !living.includes(claim))) {
    fs.rmSync(path.join(folder, name), { force: true });
  }
  return living.length > 0;
}

class OnDisk implements Storage {
  database!: Database;
  private readonly file: string;
  private readonly sealFile: string;
  private isSealed = true;

  constructor(
    folder: string,
    private readonly claim: string,
    private readonly build: string,
  ) {
    this.file = path.join(folder, FILE);
    this.sealFile = path.join(folder, "seal");
  }

  /** Goes on with the index that is there if it is sound, and otherwise starts a new one. */
  open(): void {
    const seal = fs.existsSync(this.sealFile) ? fs.readFileSync(this.sealFile, "utf8") : "";
    const wasInterrupted = seal === `${this.build} ${IN_USE}`;
    if (wasInterrupted || seal === this.state()) {
      try {
        this.connect();
        const [verdict] = wasInterrupted ? this.database.column("PRAGMA quick_check") : ["ok"];
        this.isSealed = !wasInterrupted;
        if (verdict === "ok" && this.database.first("SELECT * FROM linked")) return;
      } catch (error) {
        if (!(error instanceof IndexFailure)) throw error;
      }
    }
    this.erase();
    this.connect();
    create(this.database);
    this.isSealed = true;
    this.unseal();
  }

  unseal(): void {
    if (this.isSealed) this.writeSeal(`${this.build} ${IN_USE}`);
    this.isSealed = false;
  }

  seal(): void {
    if (this.isSealed) return;
    this.database.exec("PRAGMA wal_checkpoint(TRUNCATE)");
    this.writeSeal(this.state());
    this.isSealed = true;
  }

  close(): void {
    try {
      this.seal();
      this.database.close();
      fs.rmSync(this.claim, { force: true });
    } catch {
      this.discard();
    }
  }

  discard(): void {
    try {
      this.erase();
      fs.rmSync(this.claim, { force: true });
    } catch {
      // What is left has no seal that fits, so nobody will trust it.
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
      for (const file of [this.sealFile, this.file, `${this.file}-wal`, `${this.file}-journal`]) {
        fs.rmSync(file, { recursive: true, force: true });
      }
    }
  }

  private state(): string {
    const file = fs.statSync(this.file, { throwIfNoEntry: false });
    return `${this.build} ${file?.size} ${file?.mtimeMs}`;
  }

  private writeSeal(content: string): void {
    try {
      fs.writeFileSync(this.sealFile, content, { mode: 0o600 });
    } catch (error) {
      throw new IndexFailure("the index cannot be sealed", { cause: error });
    }
  }
}

/**
 * The index in a folder, as this `build` of the program wrote it. Where another process has it, or
 * it cannot be written, the index is in memory instead.
 */
export function onDisk(folder: string, build: string): Storage {
  const name = `claim-${process.pid}-${randomUUID()}`;
  const claim = path.join(folder, name);
  try {
    fs.mkdirSync(folder, { recursive: true, mode: 0o700 });
    fs.writeFileSync(claim, "", { mode: 0o600 });
    if (isClaimed(folder, name)) {
      fs.rmSync(claim);
      return inMemory();
    }
  } catch {
    return inMemory();
  }
  const storage = new OnDisk(folder, claim, build);
  try {
    storage.open();
    return storage;
  } catch {
    storage.discard();
    return inMemory();
  }
}
