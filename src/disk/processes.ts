/** Names for files that say which process has them. Several machines may share a folder. */
import { createHash, randomBytes } from "node:crypto";
import os from "node:os";

const MACHINE = createHash("sha256").update(os.hostname()).digest("hex").slice(0, 8);
const OWNER = /-(\d+)-([0-9a-f]{8})-[0-9a-f]{16}$/;

/** A new name, of this process's own. */
export const ownName = (prefix: string): string =>
  [prefix, process.pid, MACHINE, randomBytes(8).toString("hex")].join("-");

/** Whether its process is known to have ended. That is never so of another machine's. */
export function isOrphan(name: string): boolean {
  const [, pid, machine] = OWNER.exec(name) ?? [];
  if (machine !== MACHINE) return false;
  try {
    process.kill(Number(pid), 0);
    return false;
  } catch (error) {
    return (error as NodeJS.ErrnoException).code !== "EPERM";
  }
}
