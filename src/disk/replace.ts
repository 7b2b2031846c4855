/** Writes to the local disk so that a failure leaves the target as it was. */
import { randomUUID } from "node:crypto";
import fs from "node:fs/promises";
import path from "node:path";
import { writeFile } from "atomically";

const DRAFT = /^\.newsmark-(\d+)-[0-9a-f-]{36}$/;

/** A name for a file or folder that is still being written. It says which process is writing it. */
export const draftName = (): string => `.newsmark-${process.pid}-${randomUUID()}`;

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === "EPERM";
  }
}

/** Removes the drafts that a killed process left in a folder. */
export async function sweepDrafts(folder: string): Promise<void> {
  for (const name of await fs.readdir(folder).catch(() => [])) {
    const pid = DRAFT.exec(name)?.[1];
    if (pid && !isRunning(Number(pid)))
      await fs.rm(path.join(folder, name), { recursive: true, force: true });
  }
}

/** It keeps the file's mode and owner, follows a symbolic link, and waits out the locks that Windows programs take. */
export const replaceFile = (file: string, content: Uint8Array): Promise<void> =>
  writeFile(file, content, { tmpCreate: (target) => path.join(path.dirname(target), draftName()) });
