import fs from "node:fs";
import path from "node:path";
import { pipeline } from "node:stream/promises";
import { digest } from "../engine/text/offsets";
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

/** Digests of the blocks that have gone to standard output, and how many this attempt has made. */
const printed = { digests: [] as string[], made: 0 };

/** Starts another attempt at the same output, which passes over what is already out. */
export function rewindOutput(): void {
  printed.made = 0;
}

function* unprinted(chunks: Iterable<string>): Generator<string> {
  for (const block of inBlocks(chunks)) {
    const earlier = printed.digests.at(printed.made);
    printed.made++;
    if (!earlier) {
      printed.digests.push(digest(block));
      yield block;
    } else if (earlier !== digest(block))
      throw new Error("the cache was damaged, and has been rebuilt; run the command again");
  }
}

function print(blocks: Iterable<string>): Promise<void> {
  // Node's own standard output does not notice when a write to a file is cut short.
  if (fs.fstatSync(process.stdout.fd).isFile())
    return pipeline(blocks, fs.createWriteStream("", { fd: process.stdout.fd, autoClose: false }));
  return pipeline(blocks, process.stdout, { end: false }).catch(ignoreClosedPipe);
}

/** To standard output where there is no target. Only a terminal is spared control characters. */
export async function writeChunks(chunks: Iterable<string>, target?: string): Promise<void> {
  if (target) return writeFile(target, chunks);
  const failures: unknown[] = [];
  // An error inside the pipeline would drop the blocks that are on their way.
  function* untilFailure(): Generator<string> {
    try {
      yield* unprinted(process.stdout.isTTY ? forTerminal(chunks) : chunks);
    } catch (error) {
      failures.push(error);
    }
  }
  await print(untilFailure());
  if (failures.length) throw failures[0];
}
