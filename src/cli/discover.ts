/** Finds the articles under the paths that were given, and their root. */
import fs from "node:fs";
import path from "node:path";
import { unique } from "../engine/collections";
import { isArticleFolder, isArticlePath } from "../formats/articlePath";
import { IGNORE_FILES, IgnoreFiles } from "../formats/ignoreFiles";
import { causeOf } from "../formats/plainText";

export type Report = (file: string, cause: string) => void;

export const pathFrom = (root: string, file: string): string =>
  path.relative(root, file).split(path.sep).join("/");

/** The nearest folder, from the common one upward, that holds `.newsmark/`; or else the common one. */
function rootOf(folders: readonly string[]): string {
  let common = folders.at(0) ?? process.cwd();
  const holds = (folder: string): boolean => pathFrom(common, folder).split("/")[0] !== "..";
  while (!folders.every(holds) && path.dirname(common) !== common) common = path.dirname(common);
  for (let folder = common; ; folder = path.dirname(folder)) {
    if (fs.existsSync(path.join(folder, ".newsmark"))) return folder;
    if (path.dirname(folder) === folder) return common;
  }
}

/** The articles under `top`, by the ignore files from the root down. Linked files are followed, and linked folders are not. */
export function articlesUnder(
  root: string,
  top: string,
  markdown: boolean,
  report: Report,
): string[] {
  let ignored = new IgnoreFiles();
  const readIgnoreFile = (folder: string): void => {
    const files = IGNORE_FILES.map((name) => path.join(root, folder, name)).filter((file) =>
      fs.existsSync(file),
    );
    if (files.length)
      ignored.add(
        folder,
        files.map((file) => fs.readFileSync(file, "utf8")),
      );
  };
  const start = pathFrom(root, top).replace(/.$/, "$&/");
  for (let end = 0; end < start.length; end = start.indexOf("/", end) + 1)
    readIgnoreFile(start.slice(0, end));
  // A folder that is named outright is wanted.
  if (ignored.ignores(start)) ignored = new IgnoreFiles();
  const files: string[] = [];
  const visit = (folder: string): void => {
    try {
      readIgnoreFile(folder);
      for (const entry of fs.readdirSync(path.join(root, folder), { withFileTypes: true })) {
        const inner = folder + entry.name + (entry.isDirectory() ? "/" : "");
        const below = inner.slice(start.length);
        if (
          !(entry.isDirectory() ? isArticleFolder(below) : isArticlePath(below, markdown)) ||
          ignored.ignores(inner)
        )
          continue;
        if (entry.isDirectory()) visit(inner);
        else files.push(path.join(root, inner));
      }
    } catch (error) {
      report(path.join(root, folder), causeOf(error));
    }
  };
  visit(start);
  return files;
}

/** A file that is named outright is an article whatever it is called. */
export function discover(
  given: readonly string[],
  markdown: boolean,
  report: Report,
): { root: string; files: string[] } {
  const targets = given.flatMap((one) => {
    try {
      return [{ at: path.resolve(one), isFolder: fs.statSync(one).isDirectory() }];
    } catch (error) {
      report(path.resolve(one), causeOf(error));
      return [];
    }
  });
  const root = rootOf(targets.map(({ at, isFolder }) => (isFolder ? at : path.dirname(at))));
  const files = targets.flatMap(({ at, isFolder }) => {
    const found = isFolder ? articlesUnder(root, at, markdown, report) : [at];
    if (!found.length)
      report(
        at,
        `it holds no .txt or .news articles${markdown ? "" : " (for Markdown, add --markdown)"}`,
      );
    return found;
  });
  return { root, files: unique(files).sort() };
}

/** Folders between the root and some files that have corrections of their own, which a run from this root does not apply. */
export function nestedRoots(root: string, files: readonly string[]): string[] {
  const folders = new Set(files.map((file) => path.dirname(file)));
  for (const folder of folders) if (folder.length > root.length) folders.add(path.dirname(folder));
  return [...folders].filter(
    (folder) => folder !== root && fs.existsSync(path.join(folder, ".newsmark")),
  );
}
