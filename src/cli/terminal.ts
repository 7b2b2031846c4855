/** Messages, progress and exit codes. */
import path from "node:path";
import { figure, timeLeft } from "../formats/plainText";
import type { Status } from "../service/facade";

export const EXIT = { failed: 1, misused: 2, faults: 3, interrupted: 130 };

const CLEAR_LINE = process.stderr.isTTY ? "\r\x1b[K" : "";

/** Keeps an article's control characters from steering the terminal. */
export const printable = (text: string): string =>
  text.replace(/(?![\n\t]|\r\n)\p{Cc}/gu, "\uFFFD");

/** Also keeps a line end, such as a file's name may have, from forging another line. */
export const printableLine = (text: string): string =>
  text.replace(/[\p{Cc}\u2028\u2029]/gu, "\uFFFD");

export function say(message: string): void {
  process.stderr.write(`${CLEAR_LINE}newsmark: ${printableLine(message)}\n`);
}

export function fail(message: string): void {
  say(message);
  process.exitCode = EXIT.failed;
}

/** A file's path, to print: from the working folder, if it is inside that. */
export const shortPath = (file: string): string =>
  printableLine(file.startsWith(process.cwd() + path.sep) ? path.relative(".", file) : file);

export const reportProblem = (file: string, cause: string): void =>
  fail(`${shortPath(file)}: ${cause}`);

/** Replaces the line of progress. Only a terminal has one. */
export function showProgress(text: string): void {
  if (CLEAR_LINE) process.stderr.write(CLEAR_LINE + text);
}

export function showStatus({ pending, secondsLeft, isSettled }: Status): void {
  const left = secondsLeft === undefined ? "" : `, ${timeLeft(secondsLeft)}`;
  showProgress(isSettled ? "" : `Reading articles: ${figure(pending)} to go${left}`);
}
