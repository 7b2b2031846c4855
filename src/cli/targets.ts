/** The paths that were given, as parts of one root. */
import fs from "node:fs";
import path from "node:path";
import { causeOf } from "../formats/plainText";

export type Report = (file: string, cause: string) => void;

export interface Targets {
  readonly root: string;
  /** From the root. A folder's ends in a slash, and the root's own is empty. */
  readonly paths: readonly string[];
}

export const pathFrom = (root: string, file: string): string =>
  path.relative(root, file).split(path.sep).join("/");

/** The nearest folder, from the common one upward, that holds `.newsmark/`; or else that one. */
export function rootOf(folders: readonly string[]): string {
  let common = folders.at(0) ?? process.cwd();
  const holds = (folder: string): boolean => pathFrom(common, folder).split("/")[0] !== "..";
  while (!folders.every(holds) && path.dirname(common) !== common) common = path.dirname(common);
  for (let folder = common; ; folder = path.dirname(folder)) {
    if (fs.existsSync(path.join(folder, ".newsmark"))) return folder;
    if (path.dirname(folder) === folder) return common;
  }
}

export function findTargets(given: readonly string[], report: Report): Targets {
  const found = given.flatMap((one) => {
    try {
      return [{ at: path.resolve(one), isFolder: fs.statSync(one).isDirectory() }];
    } catch (error) {
      report(path.resolve(one), causeOf(error));
      return [];
    }
  });
  const root = rootOf(found.map(({ at, isFolder }) => (isFolder ? at : path.dirname(at))));
  return {
    root,
    paths: found.map(({ at, isFolder }) =>
      pathFrom(root, at).replace(/.$/, isFolder ? "$&/" : "$&"),
    ),
  };
}

/** The folders above some files that have corrections of their own, which this root's lack. */
export function nestedRoots(root: string, files: Iterable<string>): string[] {
  const folders = new Set(Array.from(files, (file) => path.posix.dirname(file)));
  for (const folder of folders) folders.add(path.posix.dirname(folder));
  return [...folders].filter(
    (folder) => folder !== "." && fs.existsSync(path.join(root, folder, ".newsmark")),
  );
}
