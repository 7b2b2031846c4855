/** Writes exports to the local disk, so that a failure leaves nothing and no article is lost. */
import fs from "node:fs/promises";
import path from "node:path";
import { createFolder, replaceFile, sweepDrafts } from "../disk/replace";
import { checkExportName, companionName } from "../formats/export/exports";
import type { ExportOptions, Format } from "../formats/export/format";
import type { Library } from "../index/library";

export async function writeFile(target: string, chunks: Iterable<string>): Promise<void> {
  // A link is written through, so its target must not be an article either.
  checkExportName(await fs.realpath(target).catch(() => target));
  await sweepDrafts(path.dirname(target));
  await replaceFile(target, inBlocks(chunks));
}

const BLOCK = 1 << 16;

/** Joins small chunks, since each write has its cost. */
export function* inBlocks(chunks: Iterable<string>): Generator<string> {
  let block = "";
  for (const chunk of chunks) {
    block += chunk;
    if (block.length < BLOCK) continue;
    yield block;
    block = "";
  }
  if (block) yield block;
}

export async function writeExport(
  format: Format,
  library: Library,
  options: ExportOptions,
  target: string,
): Promise<void> {
  if ("files" in format) {
    await sweepDrafts(path.dirname(target));
    return createFolder(target, format.files(library));
  }
  await writeFile(target, format.write(library, options));
  if (format.companion)
    await writeFile(companionName(target, format.companion[0]), [format.companion[1]]);
}
