/** How the service reaches a folder. Paths are from its root, with forward slashes. */
import fs from "node:fs";
import path from "node:path";
import { replaceFile } from "./replace";

export interface FolderEntry {
  readonly name: string;
  /** False for a link to a folder, which is not followed. */
  readonly isFolder: boolean;
  readonly isLink?: boolean;
  /** Its bytes are not UTF-8, so `name` does not lead to it. */
  readonly isMisnamed?: boolean;
}

export const MISNAMED = "its name is not UTF-8; rename it";

export interface FileFacts {
  readonly isFolder: boolean;
  readonly size: number;
  /** When it last changed, in milliseconds since 1970. */
  readonly changed: number;
  /** It differs once the file does. */
  readonly stamp: string;
}

export interface Files {
  list(folder: string): Promise<FolderEntry[]>;
  /** Undefined where nothing is there. */
  stat(file: string): Promise<FileFacts | undefined>;
  read(file: string): Promise<Uint8Array>;
  /** Whole or not at all. It is for corrections alone. */
  write(file: string, content: Uint8Array): Promise<void>;
}

export const isMissing = (error: unknown): boolean =>
  /^(FileNotFound|FileNotADirectory|ENOENT|ENOTDIR)$/.test(
    (error as { code?: string } | undefined)?.code ?? "",
  );

function factsOf(file: string): FileFacts | undefined {
  try {
    const status = fs.statSync(file);
    if (!status.isFile() && !status.isDirectory()) throw new Error("it is not a regular file");
    const { size, mtimeMs, ctimeMs, ino } = status;
    return {
      isFolder: status.isDirectory(),
      size,
      changed: ctimeMs,
      stamp: `${size} ${mtimeMs} ${ctimeMs} ${ino}`,
    };
  } catch (error) {
    const isLink =
      (error as NodeJS.ErrnoException).code === "ENOENT" &&
      fs.lstatSync(file, { throwIfNoEntry: false });
    if (isMissing(error) && !isLink) return undefined;
    throw error;
  }
}

/** The service has a thread to itself, and a synchronous `stat` takes a fifth of the time. */
export const diskFiles = (root: string): Files => ({
  async list(folder) {
    const entries = await fs.promises.readdir(path.join(root, folder), { withFileTypes: true });
    return entries.map((entry) => ({
      name: entry.name,
      isFolder: entry.isDirectory(),
      isLink: entry.isSymbolicLink(),
      isMisnamed:
        entry.name.includes("\uFFFD") && !fs.existsSync(path.join(root, folder, entry.name)),
    }));
  },
  stat: (file) => new Promise((resolve) => resolve(factsOf(`${root}/${file}`))),
  read: (file) => fs.promises.readFile(path.join(root, file)),
  write: (file, content) => replaceFile(path.join(root, file), [content]),
});
