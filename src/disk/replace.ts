/** Writes to the local disk so that a failure leaves the target as it was. */
import { createWriteStream } from "node:fs";
import fs from "node:fs/promises";
import path from "node:path";
import { pipeline } from "node:stream/promises";
import stubborn from "stubborn-fs";
import { isOrphan, ownName } from "./processes";

const TEMPORARY = ".newsmark";
/** Windows programs, such as virus scanners, lock a new file for a moment. */
const LOCK_WAIT_MS = 7500;

/** A name for a file or folder that is still being written. */
export const temporaryName = (): string => ownName(TEMPORARY);

/** Removes what a killed process left half written in a folder. */
export async function sweepTemporaries(folder: string): Promise<void> {
  for (const name of await fs.readdir(folder).catch(() => []))
    if (name.startsWith(TEMPORARY) && isOrphan(name))
      await fs.rm(path.join(folder, name), { recursive: true, force: true });
}

/** It keeps the file's mode and owner, and follows a symbolic link. */
export async function replaceFile(
  file: string,
  chunks: Iterable<string | Uint8Array>,
): Promise<void> {
  const target = await fs.realpath(file).catch(() => file);
  const existing = await fs.stat(target).catch(() => undefined);
  const temporary = path.join(path.dirname(target), temporaryName());
  await fs.mkdir(path.dirname(target), { recursive: true });
  try {
    await pipeline(chunks, createWriteStream(temporary, { mode: existing?.mode, flush: true }));
    if (existing) {
      await stubborn.attempt.chown(temporary, existing.uid, existing.gid);
      await stubborn.attempt.chmod(temporary, existing.mode);
    }
    await stubborn.retry.rename({ timeout: LOCK_WAIT_MS })(temporary, target);
  } finally {
    await fs.rm(temporary, { force: true });
  }
}

/** The target must be absent or empty. */
export async function createFolder(
  target: string,
  files: Iterable<readonly [name: string, content: string]>,
): Promise<void> {
  const temporary = path.join(path.dirname(target), temporaryName());
  try {
    await fs.mkdir(temporary);
    for (const [name, content] of files) await fs.writeFile(path.join(temporary, name), content);
    await fs.rmdir(target).catch(() => undefined);
    await fs.rename(temporary, target);
  } finally {
    await fs.rm(temporary, { recursive: true, force: true });
  }
}
