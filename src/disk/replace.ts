/** Writes to the local disk so that a failure leaves the target as it was. */
import { randomUUID } from "node:crypto";
import { createWriteStream } from "node:fs";
import fs from "node:fs/promises";
import path from "node:path";
import { pipeline } from "node:stream/promises";
import stubborn from "stubborn-fs";
import { isRunning } from "./processes";

const DRAFT = /^\.newsmark-(\d+)-[0-9a-f-]{36}$/;
/** Windows programs, such as virus scanners, lock a new file for a moment. */
const LOCK_WAIT_MS = 7500;

/** A name for a file or folder that is still being written. It says which process is writing it. */
export const draftName = (): string => `.newsmark-${process.pid}-${randomUUID()}`;

/** Removes the drafts that a killed process left in a folder. */
export async function sweepDrafts(folder: string): Promise<void> {
  for (const name of await fs.readdir(folder).catch(() => [])) {
    const pid = DRAFT.exec(name)?.[1];
    if (pid && !isRunning(Number(pid)))
      await fs.rm(path.join(folder, name), { recursive: true, force: true });
  }
}

/** It keeps the file's mode and owner, and follows a symbolic link. */
export async function replaceFile(
  file: string,
  chunks: Iterable<string | Uint8Array>,
): Promise<void> {
  const target = await fs.realpath(file).catch(() => file);
  const existing = await fs.stat(target).catch(() => undefined);
  const draft = path.join(path.dirname(target), draftName());
  await fs.mkdir(path.dirname(target), { recursive: true });
  try {
    await pipeline(chunks, createWriteStream(draft, { mode: existing?.mode, flush: true }));
    if (existing) {
      await stubborn.attempt.chown(draft, existing.uid, existing.gid);
      await stubborn.attempt.chmod(draft, existing.mode);
    }
    await stubborn.retry.rename({ timeout: LOCK_WAIT_MS })(draft, target);
  } finally {
    await fs.rm(draft, { force: true });
  }
}

/** The target must be absent or empty. */
export async function createFolder(
  target: string,
  files: Iterable<readonly [name: string, content: string]>,
): Promise<void> {
  const draft = path.join(path.dirname(target), draftName());
  try {
    await fs.mkdir(draft);
    for (const [name, content] of files) await fs.writeFile(path.join(draft, name), content);
    await fs.rmdir(target).catch(() => undefined);
    await fs.rename(draft, target);
  } finally {
    await fs.rm(draft, { recursive: true, force: true });
  }
}
