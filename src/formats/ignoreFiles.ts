import ignore, { type Ignore } from "ignore";

/** The second is for files that belong in git, yet are not articles. */
export const IGNORE_FILES = [".gitignore", ".newsmarkignore"];

/** Ignore files, each ruling its own folder. */
export class IgnoreFiles {
  private readonly rules = new Map<string, Ignore>();

  /** `folder` is "" for the root, and otherwise ends in a slash. */
  add(folder: string, texts: readonly string[]): void {
    if (texts.some(Boolean)) this.rules.set(folder, ignore().add(texts.join("\n")));
    else this.rules.delete(folder);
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
