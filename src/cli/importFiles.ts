import fs from "node:fs/promises";
import path from "node:path";
import { isImportable } from "../formats/import/extensions";
import type { Destination, ImportOptions } from "../formats/import/importer";
import type { Outcome } from "../formats/import/outcome";
import { pathFrom } from "./targets";
import { ENCODING_REMEDY } from "./reading";

async function filesUnder(folder: string): Promise<string[]> {
  const entries = await fs.readdir(folder, { recursive: true, withFileTypes: true });
  return entries
    .filter((entry) => entry.isFile())
    .map((entry) => path.join(entry.parentPath, entry.name));
}

function folderDestination(folder: string): Destination {
  return {
    async *existing() {
      for (const file of await filesUnder(folder))
        if (file.endsWith(".news")) yield await fs.readFile(file, "utf8");
    },
    async create(name, content) {
      try {
        await fs.writeFile(path.join(folder, name), content, { flag: "wx" });
        return true;
      } catch (error) {
        if ((error as NodeJS.ErrnoException).code === "EEXIST") return false;
        await fs.rm(path.join(folder, name), { force: true });
        throw error;
      }
    },
  };
}

/**
 * A folder stands for the files under it that can be imported. A path that cannot be read fails in
 * its turn.
 */
async function expand(given: string): Promise<string[]> {
  const status = await fs.stat(given).catch(() => undefined);
  if (!status?.isDirectory()) return [given];
  const files = (await filesUnder(given)).filter((file) => isImportable(pathFrom(given, file)));
  if (!files.length) throw new Error(`${given} holds no file that can be imported`);
  return files.sort();
}

export async function importFiles(
  paths: readonly string[],
  folder: string,
  options: Omit<ImportOptions, "remedy">,
): Promise<Outcome> {
  const { importArticles } = await import("../formats/import/importer");
  const files = (await Promise.all(paths.map(expand))).flat();
  const sources = files.map((name) => ({
    name,
    size: async () => (await fs.stat(name)).size,
    read: () => fs.readFile(name),
  }));
  await fs.mkdir(folder, { recursive: true });
  return importArticles(sources, folderDestination(folder), {
    ...options,
    remedy: ENCODING_REMEDY,
  });
}
