import fs from "node:fs/promises";
import path from "node:path";
import type { Destination, Outcome } from "../formats/import/importer";
import { ENCODING_REMEDY } from "./load";

function folderDestination(folder: string): Destination {
  return {
    async *existing() {
      for (const entry of await fs.readdir(folder, { recursive: true, withFileTypes: true })) {
        if (entry.isFile() && entry.name.endsWith(".news")) yield await fs.readFile(path.join(entry.parentPath, entry.name), "utf8");
      }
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

export async function importFiles(files: readonly string[], folder: string, encoding: string | undefined): Promise<Outcome> {
  const { importArticles } = await import("../formats/import/importer");
  const sources = files.map((name) => ({
    name,
    size: async () => (await fs.stat(name)).size,
    read: () => fs.readFile(name),
  }));
  await fs.mkdir(folder, { recursive: true });
  return importArticles(sources, folderDestination(folder), { encoding, remedy: ENCODING_REMEDY });
}
