/** Writes exports to the local disk, so that a failure leaves nothing and no article is lost. */
import fs from "node:fs/promises";
import path from "node:path";
import { createFolder, replaceFile, sweepTemporaries } from "../disk/replace";
import { checkExportName, companionName, FORMATS } from "../formats/export/exports";
import type { ExportOptions, Format } from "../formats/export/format";
import { Index } from "../index/index";
import type { Library } from "../index/library";
import type { Decisions } from "../library/links";

export interface ExportOrder extends ExportOptions {
  readonly format: string;
  /** On the local disk. */
  readonly target: string;
  /** Some articles, each with the path that it is to have. The default is all. */
  readonly articles?: readonly (readonly [path: string, as: string])[];
}

export async function writeFile(target: string, chunks: Iterable<string>): Promise<void> {
  // A link is written through, so its target must not be an article either.
  checkExportName(await fs.realpath(target).catch(() => target));
  await sweepTemporaries(path.dirname(target));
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

async function writeExport(library: Library, order: ExportOrder): Promise<void> {
  const { target } = order;
  const format = FORMATS.get(order.format) as Format;
  if ("files" in format) {
    await sweepTemporaries(path.dirname(target));
    return createFolder(target, format.files(library));
  }
  await writeFile(target, format.write(library, order));
  if (format.companion)
    await writeFile(companionName(target, format.companion[0]), [format.companion[1]]);
}

/** Some articles alone are linked afresh, as if there were no others. */
export async function exportFrom(
  library: Library,
  order: ExportOrder,
  decisions: Decisions,
): Promise<void> {
  if (!order.articles) return writeExport(library, order);
  const articles = order.articles.flatMap(([own, as]) => {
    const article = library.article(own);
    return article ? { path: as, text: library.text(own) ?? "", analysis: article.analysis } : [];
  });
  const some = Index.of(articles, decisions);
  const { codebook, byPath } = library.study();
  const entries = order.articles.map(([own, as]) => [as, byPath.get(own) ?? []] as const);
  some.setStudy({ codebook, byPath: new Map(entries) });
  await writeExport(some.library, order).finally(() => some.storage.close());
}
