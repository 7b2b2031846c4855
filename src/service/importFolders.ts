/** The folders that an import reads and writes, for the command line and the editor alike. */
import fs from "node:fs/promises";
import { diskFiles, type Files, type FolderEntry, MISNAMED } from "../disk/files";
import { replaceFile, sweepTemporaries } from "../disk/replace";
import { compareText } from "../engine/collections";
import { isArticleFolder } from "../formats/articlePath";
import { importExtensionOf } from "../formats/import/extensions";
import type { Destination, ExistingFile, Input } from "../formats/import/importer";
import { causeOf } from "../formats/plainText";
import { Discovery } from "./discovery";

/** It fails in its turn, so that it stops nothing else. */
function failing(name: string, error: unknown): Input {
  const fail = (): Promise<never> => Promise.reject(new Error(causeOf(error)));
  return { name, size: fail, read: fail };
}

function fileInput(files: Files, path: string, name: string): Input {
  const size = async (): Promise<number> => {
    const facts = await files.stat(path);
    if (!facts) throw new Error("no such file or directory");
    return facts.size;
  };
  return { name, size, read: () => files.read(path) };
}

/** Not hidden, nor Word's lock, nor an article, nor the pictures and frames of a saved page. */
function isCandidate({ name, isFolder }: FolderEntry, beside: ReadonlySet<string>): boolean {
  const isPagePart = [".html", ".htm"].some(
    (ending) => name.endsWith("_files") && beside.has(name.replace(/_files$/, ending)),
  );
  return isFolder ? isArticleFolder(`${name}/`) && !isPagePart : !/^\.|^~\$|\.news$/.test(name);
}

/** Links are followed, but not to a folder whose stamp is among those `visited`. */
async function* inputsUnder(
  files: Files,
  folder: string,
  name: string,
  visited: Set<string | undefined>,
): AsyncGenerator<Input> {
  let entries: FolderEntry[];
  try {
    visited.add((await files.stat(folder))?.stamp);
    entries = await files.list(folder);
  } catch (error) {
    yield failing(name, error);
    return;
  }
  const beside = new Set(entries.map((entry) => entry.name));
  const candidates = entries.filter((entry) => isCandidate(entry, beside));
  for (const entry of candidates.sort((a, b) => compareText(a.name, b.name))) {
    const [path, shown] = [`${folder}/${entry.name}`, `${name}/${entry.name}`];
    const target = entry.isLink ? await files.stat(path).catch(() => undefined) : undefined;
    if (entry.isMisnamed) yield failing(shown, MISNAMED);
    else if (!entry.isFolder && !target?.isFolder)
      yield { ...fileInput(files, path, shown), origin: "folder" };
    else if (!target || !visited.has(target.stamp)) yield* inputsUnder(files, path, shown, visited);
  }
}

/** A file, or all under a folder. `name` is what the user calls it. */
export async function inputsAt(files: Files, path: string, name: string): Promise<Input[]> {
  const facts = await files.stat(path).catch(() => undefined);
  if (!facts?.isFolder) return [fileInput(files, path, name)];
  const inputs: Input[] = [];
  for await (const input of inputsUnder(files, path, name.replace(/[/\\]$/, ""), new Set()))
    inputs.push(input);
  const isEmpty = inputs.every((one) => one.origin && !importExtensionOf(one.name));
  return isEmpty ? [failing(name, "it holds no file that can be imported")] : inputs;
}

/** The `.news` files of a root that can be read. Those in `folder` count even if it is ignored. */
export async function* newsFilesIn(files: Files, folder: string): AsyncGenerator<ExistingFile> {
  const paths = new Set<string>();
  for (const top of new Set(["", folder]))
    for (const path of await new Discovery(files).articlesUnder(top))
      if (path.endsWith(".news")) paths.add(path);
  for (const name of paths) {
    const bytes = await files.read(name).catch(() => undefined);
    if (bytes?.length) yield { name, content: new TextDecoder().decode(bytes) };
  }
}

/** An empty file is what a killed writer leaves, and holds nothing to lose. */
export const isTaken = async (files: Files, name: string): Promise<boolean> =>
  !!(await files.stat(name))?.size;

/** `inner` is the folder's path from the root of its library. */
export async function diskDestination(root: string, inner: string): Promise<Destination> {
  const folder = `${root}/${inner}`;
  await fs.mkdir(folder, { recursive: true });
  await sweepTemporaries(folder);
  return {
    existing: () => newsFilesIn(diskFiles(root), inner),
    async create(name, content) {
      if (await isTaken(diskFiles(folder), name)) return false;
      await replaceFile(folder + name, [content]);
      return true;
    },
  };
}
