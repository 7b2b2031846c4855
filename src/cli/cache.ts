/** The command line's indexes, in the user's own cache folder. */
import fs from "node:fs";
import path from "node:path";
import envPaths from "env-paths";
import { unique } from "../engine/collections";
import { digest } from "../engine/text/offsets";
import { isClaimed, onDisk, type Storage } from "../index/storage";
import type { Targets } from "./targets";

/** A digest of the code and the model, set by the build. */
declare const BUILD: string;

const KEPT_MS = 30 * 24 * 3600 * 1000;
/** Each index has a file of this name, which holds its root and is touched at each use. */
const ROOT_FILE = "root";

/** Linux's variable is honoured everywhere, so that a script can set it without asking. */
export const cacheFolder = (): string =>
  process.env.XDG_CACHE_HOME
    ? path.resolve(process.env.XDG_CACHE_HOME, "newsmark")
    : envPaths("newsmark", { suffix: "" }).cache;

const indexFolders = (): string[] =>
  (fs.existsSync(cacheFolder()) ? fs.readdirSync(cacheFolder()) : [])
    .filter((name) => /^[0-9a-f]{16}$/.test(name))
    .map((name) => path.join(cacheFolder(), name));

function isAbandoned(folder: string): boolean {
  const file = path.join(folder, ROOT_FILE);
  if (!fs.existsSync(file)) return false;
  return (
    Date.now() - fs.statSync(file).mtimeMs > KEPT_MS ||
    !fs.existsSync(fs.readFileSync(file, "utf8"))
  );
}

/** Deletes the indexes that no other run is using, and says how many went and how many stayed. */
export function clearCache(isWanted: (folder: string) => boolean = () => true): {
  cleared: number;
  inUse: number;
} {
  const wanted = indexFolders().filter(isWanted);
  const free = wanted.filter((folder) => !isClaimed(folder));
  for (const folder of free) fs.rmSync(folder, { recursive: true, force: true });
  return { cleared: free.length, inUse: wanted.length - free.length };
}

/** Runs on the same folders share an index. */
export function cachedStorage({ root, paths }: Targets): Storage {
  const folders = unique(paths.map((one) => one.slice(0, one.lastIndexOf("/") + 1))).sort();
  const folder = path.join(cacheFolder(), digest(JSON.stringify([root, folders])));
  const storage = onDisk(folder, BUILD);
  try {
    fs.writeFileSync(path.join(folder, ROOT_FILE), root, { mode: 0o600 });
    clearCache(isAbandoned);
  } catch {
    // A cache that cannot be kept only costs time.
  }
  return storage;
}
