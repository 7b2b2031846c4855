/** Writes results so that a failure leaves nothing behind, and no article is replaced. */
import { randomUUID } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { pipeline } from "node:stream/promises";
import { checkExportName, companionName } from "../formats/exports";
import type { Format, Subject } from "../formats/format";

type Chunks = AsyncIterable<string> | Iterable<string>;

/** Refuses, before any work is done, a destination that could not or should not be written. */
export function checkOutput(target: string, isFolder: boolean, inputs: readonly string[]): void {
  const existing = fs.statSync(target, { throwIfNoEntry: false });
  fs.accessSync(path.dirname(path.resolve(target)), fs.constants.W_OK);
  if (isFolder) {
    if (existing && (!existing.isDirectory() || fs.readdirSync(target).length))
      throw new Error("it is there already; name a new or empty folder");
    return;
  }
  checkExportName(target);
  if (existing && !existing.isFile()) throw new Error("it is not a regular file");
  if (existing && inputs.some((input) => fs.existsSync(input) && fs.realpathSync(input) === fs.realpathSync(target)))
    throw new Error("it is one of the articles");
}

async function replace(target: string, write: (draft: string) => Promise<void>): Promise<void> {
  const draft = path.join(path.dirname(target), `.newsmark-${randomUUID()}`);
  try {
    await write(draft);
    fs.renameSync(draft, target);
  } finally {
    fs.rmSync(draft, { recursive: true, force: true });
  }
}

/** To standard output where there is no target. */
export function writeChunks(chunks: Chunks, target: string | undefined): Promise<void> {
  return target
    ? replace(target, (draft) => pipeline(chunks, fs.createWriteStream(draft)))
    : pipeline(chunks, process.stdout, { end: false });
}

export async function writeExport(format: Format, subject: Subject, target: string | undefined): Promise<void> {
  if ("write" in format) {
    await writeChunks(format.write(subject), target);
    if (format.companion && target) await writeChunks([format.companion[1]], companionName(target, format.companion[0]));
  } else if (target) {
    await replace(path.resolve(target), async (draft) => {
      fs.mkdirSync(draft);
      for await (const [name, content] of format.files(subject)) fs.writeFileSync(path.join(draft, name), content);
      if (fs.existsSync(target)) fs.rmdirSync(target);
    });
  }
}
