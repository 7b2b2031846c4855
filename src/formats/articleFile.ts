/** Which files are articles, and what an article's bytes must be. */
import { isUtf8 } from "node:buffer";
import ignore, { type Ignore } from "ignore";

export const LARGEST_ARTICLE = 2_000_000;

const NOT_NEWS =
  /^(licen[cs]e|copying|copyright|notice|third-?party-?notices|readme|changelog|changes|authors|contributors|contributing|robots|cmakelists|cmakecache|llms)([-_. ]?(\d[\d.]*|mit|apache|bsd|l?gpl|full|lesser))*\.(txt|md)$|^([\w.]+[-_.](?=requirements\.))?(requirements|constraints)([-_.](dev|test|tests|docs|ci|lock|prod|base|build|lint))*\.txt$|\.licen[cs]e\.txt$/i;
const TOOL_FOLDER = /(^|\/)(node_modules|site-packages|\.[^/.][^/]*|[^/]*\.(egg|dist)-info)\//;

export const isMarkdown = (path: string): boolean => /\.(md|markdown)$/i.test(path);

/** Judges a path from the root, by its name alone. */
export function isArticlePath(path: string, withMarkdown: boolean): boolean {
  const name = path.slice(path.lastIndexOf("/") + 1);
  return (/\.(txt|news)$/i.test(name) || (withMarkdown && isMarkdown(name))) && !name.startsWith(".") && !NOT_NEWS.test(name) && !TOOL_FOLDER.test(path);
}

/** `.gitignore` files, each ruling its own folder. */
export class IgnoreFiles {
  private readonly rules = new Map<string, Ignore>();

  /** `folder` is "" for the root, and otherwise ends in a slash. */
  add(folder: string, text: string): void {
    this.rules.set(folder, ignore().add(text));
  }

  /** A folder's path ends in a slash. */
  ignores(path: string): boolean {
    let ignored = false;
    for (let end = 0; end < path.length; end = path.indexOf("/", end) + 1 || path.length) {
      const verdict = this.rules.get(path.slice(0, end))?.test(path.slice(end));
      if (verdict && (verdict.ignored || verdict.unignored)) ignored = verdict.ignored;
    }
    return ignored;
  }
}

/** For a file's bytes, or the characters of a text that has no file. */
export function checkSize(size: number, limit = LARGEST_ARTICLE): void {
  if (size > limit) throw new Error(`it is ${(size / 1e6).toFixed(1)} MB, and the limit is ${limit / 1e6} MB`);
}

/** Refuses text that was decoded wrongly. A U+FFFD that the file really holds is the author's. `remedy` says how to choose the encoding. */
export function checkDecoded(text: string, bytes: Uint8Array, remedy: string): string {
  if (text.includes("\0")) throw new Error(`it is not text, or is UTF-16 without a byte-order mark; ${remedy}`);
  if (text.includes("\uFFFD") && !isUtf8(bytes)) throw new Error(`some of its bytes do not decode; ${remedy}`);
  return text;
}
