import { createHash } from "node:crypto";
import fs from "node:fs/promises";
import path from "node:path";
import { hash } from "../../engine/text/words";
import { breathe } from "../../library/pace";
import type { Packed } from "../../worker/packing";

/** A digest of the model and the engine's code, set by the build. */
declare const ENGINE_VERSION: string;

export interface Cached {
  /** The file's size and time, and how it was decoded. */
  readonly stamp: string;
  /** A digest of the corrections that were applied. */
  readonly corrections: string;
  readonly analysis: Packed;
}

/** Small enough that reading or writing one never holds up the editor. */
const SHARDS = 256;
const SAVE_DELAY_MS = 30_000;
const SEAL_BYTES = 20;

/** It matches only for whole contents that this very engine wrote. */
const seal = (body: Uint8Array): Buffer =>
  createHash("sha1").update(ENGINE_VERSION).update(body).digest();

/** It is read back much faster than UTF-8. */
const asciiJson = (data: unknown): string =>
  JSON.stringify(data).replace(
    /[^ -~]/g,
    (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );

const shardFile = (folder: string, index: number): string => path.join(folder, `${index}.cache`);

/** Analyses of saved files, kept in the extension's own storage. Whatever is damaged or outdated is simply absent. */
export class Cache {
  private readonly shards = Array.from({ length: SHARDS }, () => new Map<string, Cached>());
  private readonly changed = new Set<number>();
  private timer?: NodeJS.Timeout;

  constructor(private readonly folder: string | undefined) {}

  async load(): Promise<void> {
    const { folder } = this;
    if (!folder) return;
    const queue = this.shards.keys();
    const work = async (): Promise<void> => {
      for (const index of queue) {
        await this.loadShard(shardFile(folder, index)).catch(() => undefined);
        await breathe();
      }
    };
    await Promise.all([work(), work(), work()]);
  }

  get(key: string): Cached | undefined {
    return this.shards[hash(key) % SHARDS].get(key);
  }

  set(key: string, cached: Cached | undefined): void {
    const index = hash(key) % SHARDS;
    if (cached) this.shards[index].set(key, cached);
    else if (!this.shards[index].delete(key)) return;
    this.changed.add(index);
    this.timer ??= setTimeout(() => void this.save(), SAVE_DELAY_MS);
  }

  keys(): string[] {
    return this.shards.flatMap((shard) => [...shard.keys()]);
  }

  /** A cache that cannot be written only costs time at the next start. */
  async save(): Promise<void> {
    clearTimeout(this.timer);
    this.timer = undefined;
    if (!this.folder || !this.changed.size) return;
    await fs.mkdir(this.folder, { recursive: true }).catch(() => undefined);
    for (const index of [...this.changed]) {
      this.changed.delete(index);
      const body = Buffer.from(asciiJson([...this.shards[index]]));
      await fs.writeFile(shardFile(this.folder, index), [seal(body), body]).catch(() => undefined);
    }
  }

  dispose(): void {
    clearTimeout(this.timer);
  }

  private async loadShard(file: string): Promise<void> {
    const bytes = await fs.readFile(file);
    const body = bytes.subarray(SEAL_BYTES);
    if (!seal(body).equals(bytes.subarray(0, SEAL_BYTES))) return;
    for (const [key, cached] of JSON.parse(body.toString("latin1")) as [string, Cached][]) {
      if (!this.get(key)) this.shards[hash(key) % SHARDS].set(key, cached);
    }
  }
}
