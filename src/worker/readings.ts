/**
 * The store of readings: what one model has made of each request, in a file each. A reading is
 * encrypted with a digest of its request, so whoever lacks the article can learn nothing from it.
 * A file that is damaged or half written fails its check, so processes need no lock.
 */
import { createCipheriv, createDecipheriv, createHash, randomBytes } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { deflateRawSync, inflateRawSync } from "node:zlib";
import { touch } from "../disk/cache";
import type { Analysis } from "../engine/analysis";
import { pack, unpack } from "../engine/packing";

/** With the model, this settles a reading. */
export interface Subject {
  readonly text: string;
  /** All else in the request that bears on the answer. */
  readonly recipe: string;
}

const CIPHER = "aes-256-gcm";
const [NONCE_BYTES, TAG_BYTES] = [12, 16];
const MOST_READINGS = 100_000;

/** A reading repeats much of its text, which therefore serves as the dictionary. */
const packing = (text: string): { dictionary: Buffer } => ({ dictionary: Buffer.from(text) });

/** A store that cannot be read or written only costs time. */
export class Readings {
  /** A process counts the readings after its first write, and then after every thousandth. */
  private writesUntilPruning = 1;

  constructor(
    private readonly folder: string,
    private readonly most = MOST_READINGS,
  ) {}

  find(subject: Subject): Analysis | undefined {
    const { file, key } = this.locate(subject);
    try {
      const bytes = fs.readFileSync(file);
      const decipher = createDecipheriv(CIPHER, key, bytes.subarray(0, NONCE_BYTES));
      decipher.setAuthTag(bytes.subarray(-TAG_BYTES));
      const packed = decipher.update(bytes.subarray(NONCE_BYTES, -TAG_BYTES));
      decipher.final();
      touch(file);
      return unpack(inflateRawSync(packed, packing(subject.text)).toString(), subject.text);
    } catch {
      return undefined;
    }
  }

  keep(subject: Subject, analysis: Analysis): void {
    const { file, key } = this.locate(subject);
    const nonce = randomBytes(NONCE_BYTES);
    const cipher = createCipheriv(CIPHER, key, nonce);
    const packed = deflateRawSync(pack(analysis, subject.text), packing(subject.text));
    const bytes = [nonce, cipher.update(packed), cipher.final(), cipher.getAuthTag()];
    try {
      fs.mkdirSync(this.folder, { recursive: true, mode: 0o700 });
      fs.writeFileSync(file, Buffer.concat(bytes), { mode: 0o600 });
      this.writesUntilPruning--;
    } catch {
      // The article will be read again.
    }
  }

  /** Where there are too many, drops those longest unused, down to nine tenths of the limit. */
  async prune(): Promise<void> {
    if (this.writesUntilPruning > 0) return;
    this.writesUntilPruning = 1000;
    const names = await fs.promises.readdir(this.folder).catch(() => []);
    if (names.length <= this.most) return;
    const oldest = names
      .map((name) => path.join(this.folder, name))
      .map((file) => ({ file, used: fs.statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? 0 }))
      .sort((a, b) => a.used - b.used)
      .slice(0, names.length - Math.floor(0.9 * this.most));
    await Promise.allSettled(oldest.map(({ file }) => fs.promises.rm(file)));
  }

  private locate({ text, recipe }: Subject): { file: string; key: Buffer } {
    const digest = createHash("sha512").update(`${recipe}\n${text}`, "utf16le").digest();
    return {
      file: path.join(this.folder, digest.toString("hex", 0, 16)),
      key: digest.subarray(32),
    };
  }
}
