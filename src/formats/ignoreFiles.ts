import ignore, { type Ignore } from "ignore";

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
