import fs from "node:fs";
import path from "node:path";
import { pipeline } from "node:stream/promises";
import { checkExportName } from "../formats/export/exports";
import { inBlocks, writeFile } from "../service/exporting";
import { printable } from "./terminal";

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
  const isTarget = (input: string): boolean =>
    fs.existsSync(input) && fs.realpathSync(input) === fs.realpathSync(target);
  if (existing && inputs.some(isTarget)) throw new Error("it is one of the articles");
}

/** A reader such as `head` may stop listening; that is no failure. */
function ignoreClosedPipe(error: NodeJS.ErrnoException): void {
  if (error.code !== "EPIPE") throw error;
}

function* forTerminal(chunks: Iterable<string>): Generator<string> {
  for (const chunk of chunks) yield printable(chunk);
}

/** To standard output where there is no target. Only a terminal is spared control characters. */
export async function writeChunks(chunks: Iterable<string>, target?: string): Promise<void> {
  if (target) return writeFile(target, chunks);
  // Node's own standard output does not notice when a write to a file is cut short.
  if (fs.fstatSync(process.stdout.fd).isFile())
    return pipeline(
      inBlocks(chunks),
      fs.createWriteStream("", { fd: process.stdout.fd, autoClose: false }),
    );
  const shown = process.stdout.isTTY ? forTerminal(chunks) : chunks;
  return pipeline(inBlocks(shown), process.stdout, { end: false }).catch(ignoreClosedPipe);
}
