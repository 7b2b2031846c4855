/** Finds the articles under the paths that were given, and their root. */
import fs from "node:fs";
import path from "node:path";
import { getSystemErrorMap } from "node:util";
import { isArticlePath } from "../formats/articlePath";
import { IgnoreFiles } from "../formats/ignoreFiles";
import { causeOf } from "../formats/plainText";

export type Report = (file: string, cause: string) => void;

/** A system error in words, without the call and path that Node adds. */
export const fileCause = (error: unknown): string => getSystemErrorMap().get((error as NodeJS.ErrnoException).errno ?? 0)?.[1] ?? causeOf(error);

export const pathFrom = (root: string, file: string): string => path.relative(root, file).split(path.sep).join("/");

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

/** Linked files are followed, and linked folders are not. */
export function articlesUnder(top: string, markdown: boolean, report: Report): string[] {
  const ignored = new IgnoreFiles();
  const files: string[] = [];
  const visit = (folder: string): void => {
    try {
      const entries = fs.readdirSync(path.join(top, folder), { withFileTypes: true });
      if (entries.some(({ name }) => name === ".gitignore")) ignored.add(folder, fs.readFileSync(path.join(top, folder, ".gitignore"), "utf8"));
      for (const entry of entries) {
        const inner = folder + entry.name + (entry.isDirectory() ? "/" : "");
        if (!isArticlePath(entry.isDirectory() ? `${inner}any.txt` : inner, markdown) || ignored.ignores(inner)) continue;
        if (entry.isDirectory()) visit(inner);
        else files.push(path.join(top, inner));
      }
    } catch (error) {
      report(path.join(top, folder), fileCause(error));
    }
  };
  visit("");
  return files;
}

/** A file that is named outright is an article whatever it is called. */
export function discover(given: readonly string[], markdown: boolean, report: Report): { root: string; files: string[] } {
  const folders: string[] = [];
  const files = new Set<string>();
  for (const one of given.map((each) => path.resolve(each))) {
    try {
      const isFolder = fs.statSync(one).isDirectory();
      folders.push(isFolder ? one : path.dirname(one));
      const found = isFolder ? articlesUnder(one, markdown, report) : [one];
      if (!found.length) report(one, `it holds no .txt or .news articles${markdown ? "" : " (for Markdown, add --markdown)"}`);
      for (const file of found) files.add(file);
    } catch (error) {
      report(one, fileCause(error));
    }
  }
  return { root: rootOf(folders), files: [...files].sort() };
}
