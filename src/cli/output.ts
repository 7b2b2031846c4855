/** Writes results so that a failure leaves nothing behind, and no article is replaced. */
import fs from "node:fs";
import path from "node:path";
import { Readable } from "node:stream";
import { buffer } from "node:stream/consumers";
import { pipeline } from "node:stream/promises";
import { draftName, replaceFile, sweepDrafts } from "../disk/replace";
import { checkExportName, companionName } from "../formats/exports";
import type { FolderFormat, Format, Subject } from "../formats/format";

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
  if (
    existing &&
    inputs.some(
      (input) => fs.existsSync(input) && fs.realpathSync(input) === fs.realpathSync(target),
    )
  )
    throw new Error("it is one of the articles");
}

/** To standard output where there is no target. */
export async function writeChunks(chunks: Chunks, target: string | undefined): Promise<void> {
  if (target) {
    // A link is written through, so its target must not be an article either.
    if (fs.existsSync(target)) checkExportName(fs.realpathSync(target));
    await sweepDrafts(path.dirname(target));
    return replaceFile(target, await buffer(Readable.from(chunks)));
  }
  // Node's own standard output does not notice when a write to a file is cut short.
  if (fs.fstatSync(process.stdout.fd).isFile())
    return pipeline(chunks, fs.createWriteStream("", { fd: process.stdout.fd, autoClose: false }));
  return pipeline(chunks, process.stdout, { end: false });
}

async function writeFolder(format: FolderFormat, subject: Subject, target: string): Promise<void> {
  await sweepDrafts(path.dirname(target));
  const draft = path.join(path.dirname(target), draftName());
  try {
    fs.mkdirSync(draft);
    for await (const [name, content] of format.files(subject))
      fs.writeFileSync(path.join(draft, name), content);
    if (fs.existsSync(target)) fs.rmdirSync(target);
    fs.renameSync(draft, target);
  } finally {
    fs.rmSync(draft, { recursive: true, force: true });
  }
}

export async function writeExport(
  format: Format,
  subject: Subject,
  target: string | undefined,
): Promise<void> {
  if ("write" in format) {
    await writeChunks(format.write(subject), target);
    if (format.companion && target)
      await writeChunks([format.companion[1]], companionName(target, format.companion[0]));
  } else if (target) {
    await writeFolder(format, subject, path.resolve(target));
  }
}
