import { countLeading } from "./text/span";

/** Lines of `key<TAB>value`, sorted by UTF-16 unit. It is searched in place, so a large table loads in milliseconds. */
export class SortedTable {
  private readonly lines: readonly string[];

  constructor(text: string) {
    this.lines = text.split("\n");
  }

  /** The values of all lines with this key. */
  get(key: string): string[] {
    const prefix = `${key}\t`;
    const values: string[] = [];
    for (let i = this.firstFrom(prefix); this.lines[i]?.startsWith(prefix); i++) values.push(this.lines[i].slice(prefix.length));
    return values;
  }

  hasKeyStartingWith(prefix: string): boolean {
    return this.lines[this.firstFrom(prefix)]?.startsWith(prefix) ?? false;
  }

  private firstFrom(prefix: string): number {
    return countLeading(this.lines, (line) => line < prefix);
  }
}
