/**
 * The user's cache folder, which every window and command shares. It has a folder for each model's
 * readings, and one for each index. An index is open in one process at a time, which claims it.
 */
import { randomBytes } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import envPaths from "env-paths";
import { isOrphan, ownName } from "./processes";

/** What an index is of. */
export interface Label {
  /** The two keep indexes of their own, since their versions and settings may differ. */
  readonly user: "editor" | "command";
  /** The folder on the local disk, where there is just one. */
  readonly root?: string;
  /** It tells apart the indexes of one root, and those with none. */
  readonly selection: string;
}

/** An index's folder, for this process alone until it is released. */
export interface Claim {
  readonly folder: string;
  /** The folders of other indexes of the same articles, last used first. */
  readonly twins: readonly string[];
  release(): void;
}

/** An index's folder, or a model's readings. */
interface Part {
  readonly folder: string;
  readonly used: number;
  readonly label?: Label & { readonly inode?: string };
}

const PART = /^(readings-)?[0-9a-f]{16}$/;
const CLAIM = "claim";
const LABEL = "label.json";
const KEPT_MS = 30 * 24 * 3600_000;
/** A claim is renewed, since its process id may pass to another program. */
const [RENEWED_EVERY_MS, LAPSES_AFTER_MS] = [30_000, 600_000];

/** Linux's variable is honoured everywhere, so that a script can set it without asking. */
export const cacheFolder = (): string =>
  process.env.XDG_CACHE_HOME
    ? path.resolve(process.env.XDG_CACHE_HOME, "newsmark")
    : envPaths("newsmark", { suffix: "" }).cache;

/** Another process may delete anything here at any moment. */
function attempt<T>(action: () => T): T | undefined {
  try {
    return action();
  } catch {
    return undefined;
  }
}

const ageOf = (file: string): number =>
  Date.now() - (attempt(() => fs.statSync(file).mtimeMs) ?? 0);
/** Marks it as used, unless the cache is read-only. */
export const touch = (file: string): void =>
  attempt(() => fs.utimesSync(file, new Date(), new Date()));
/** It tries again where another process is adding readings meanwhile. */
const remove = (file: string): void =>
  fs.rmSync(file, { recursive: true, force: true, maxRetries: 3 });

/** Asking for it counts as using it. */
export function readingsFolder(model: string): string {
  const folder = path.join(cacheFolder(), `readings-${model}`);
  touch(folder);
  return folder;
}

/** Last used first. */
function parts(): Part[] {
  const read = (folder: string): Part["label"] =>
    attempt(() => JSON.parse(fs.readFileSync(path.join(folder, LABEL), "utf8")) as Label);
  return (attempt(() => fs.readdirSync(cacheFolder())) ?? [])
    .filter((name) => PART.test(name))
    .map((name) => path.join(cacheFolder(), name))
    .map((folder) => ({ folder, used: Date.now() - ageOf(folder), label: read(folder) }))
    .sort((a, b) => b.used - a.used);
}

/** The claims whose processes may be running. */
const claimsOn = (folder: string): string[] =>
  (attempt(() => fs.readdirSync(folder)) ?? [])
    .filter((name) => name.startsWith(CLAIM) && !isOrphan(name))
    .map((name) => path.join(folder, name));

/** An index with a lapsed claim is deleted but never opened, in case its holder was only asleep. */
const isInUse = ({ folder }: Part): boolean =>
  claimsOn(folder).some((claim) => ageOf(claim) < LAPSES_AFTER_MS);

/** Gives the way to release the folder, unless another process has it. */
function claim(folder: string): (() => void) | undefined {
  if (claimsOn(folder).length) return undefined;
  const own = path.join(folder, ownName(CLAIM));
  fs.writeFileSync(own, "", { mode: 0o600 });
  if (claimsOn(folder).length > 1) {
    remove(own);
    return undefined;
  }
  for (const name of fs.readdirSync(folder).filter(isOrphan)) remove(path.join(folder, name));
  const renewing = setInterval(() => touch(own), RENEWED_EVERY_MS).unref();
  return () => {
    clearInterval(renewing);
    attempt(() => remove(own));
  };
}

const isGone = ({ root }: Label): boolean => root !== undefined && !fs.existsSync(root);

/** With its time of birth, since a deleted folder's number is soon given to another. */
function inodeOf(root: string): string {
  const { ino, birthtimeNs } = fs.statSync(root, { bigint: true });
  return `${ino} ${birthtimeNs}`;
}

/** A folder that has been moved is known by its inode. */
const isTwin = ({ label }: Part, other: Part["label"]): boolean =>
  !!label &&
  label.selection === other?.selection &&
  (label.root === other.root || (label.inode === other.inode && isGone(label)));

/** Claims the index with this label; or where that is missing or taken, a new one. It may throw. */
export function claimIndex(given: Label): Claim {
  const root = given.root && fs.realpathSync.native(given.root);
  const label = { ...given, root, inode: root && inodeOf(root) };
  const twins = parts().filter((part) => isTwin(part, label));
  const own = twins.filter((twin) => twin.label?.user === label.user).map(({ folder }) => folder);
  for (const folder of [...own, path.join(cacheFolder(), randomBytes(8).toString("hex"))]) {
    fs.mkdirSync(folder, { recursive: true, mode: 0o700 });
    const release = claim(folder);
    if (!release) continue;
    fs.writeFileSync(path.join(folder, LABEL), JSON.stringify(label), { mode: 0o600 });
    const others = twins.map((twin) => twin.folder).filter((other) => other !== folder);
    return { folder, twins: others, release };
  }
  throw new Error("no index could be claimed");
}

/** Deletes what has long gone unused, the indexes of deleted folders, and spare copies. */
export function pruneCache(): void {
  const free = parts().filter((part) => !isInUse(part));
  const isAbandoned = ({ folder, used, label }: Part, i: number): boolean => {
    const isUnlabelled = !label && !path.basename(folder).startsWith("readings-");
    if (Date.now() - used > (isUnlabelled ? LAPSES_AFTER_MS : KEPT_MS)) return true;
    if (!label) return false;
    const newer = free.slice(0, i).filter((other) => other.label?.user === label.user);
    return isGone(label) || newer.some((other) => isTwin(other, label));
  };
  for (const { folder } of free.filter(isAbandoned)) attempt(() => remove(folder));
}

/** Deletes all but the indexes that are open, and says who has each of those. */
export function clearCache(): Label["user"][] {
  const all = parts();
  const open = all.filter(isInUse);
  for (const part of all) if (!open.includes(part)) remove(part.folder);
  return open.map(({ label }) => label?.user ?? "command");
}
