import fs from "node:fs";
import path from "node:path";
import { legacyHookDecode } from "@exodus/bytes/encoding.js";
import { diskFiles } from "../disk/files";
import type { ImportOptions, Input } from "../formats/import/importer";
import type { Outcome } from "../formats/import/outcome";
import { diskDestination, inputsAt } from "../service/importFolders";
import { ENCODING_REMEDY } from "./reading";
import { pathFrom, rootOf } from "./targets";

function holdsNews(folder: string): boolean {
  try {
    return fs.readdirSync(folder).some((name) => name.endsWith(".news"));
  } catch {
    return false;
  }
}

/** The root that has a folder's corrections, or the folders of articles that it stands in. */
function libraryAround(folder: string): string {
  let root = rootOf([folder]);
  while (path.dirname(root) !== root && holdsNews(path.dirname(root))) root = path.dirname(root);
  return root;
}

function inputsOf(given: string): Promise<Input[]> {
  const { dir, base } = path.parse(path.resolve(given));
  return inputsAt(diskFiles(dir), base, given);
}

/** It throws only where the folder cannot be made. */
export async function importFiles(
  paths: readonly string[],
  folder: string,
  { encoding, ...options }: Omit<ImportOptions, "remedy" | "decode"> & { encoding?: string },
): Promise<Outcome> {
  const { importArticles } = await import("../formats/import/importer");
  const inputs = (await Promise.all(paths.map(inputsOf))).flat();
  const root = libraryAround(path.resolve(folder));
  const destination = await diskDestination(root, pathFrom(root, folder).replace(/.$/, "$&/"));
  return importArticles(inputs, destination, {
    ...options,
    decode: (bytes) => legacyHookDecode(bytes, encoding),
    remedy: ENCODING_REMEDY,
  });
}
