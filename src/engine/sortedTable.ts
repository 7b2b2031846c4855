const NEWLINE = 10;

/**
 * Lines of `key<TAB>value` in UTF-8, sorted by byte. It is searched in place, so a large table is
 * ready at once.
 */
export class SortedTable {
  constructor(private readonly bytes: Buffer) {}

  /** The values of all lines with this key. */
  get(key: string): string[] {
    const prefix = Buffer.from(`${key}\t`);
    const values: string[] = [];
    for (
      let line = this.firstFrom(prefix);
      !this.compare(line, prefix);
      line = this.endOfLine(line) + 1
    )
      values.push(this.bytes.toString("utf8", line + prefix.length, this.endOfLine(line)));
    return values;
  }

  hasKeyStartingWith(start: string): boolean {
    const prefix = Buffer.from(start);
    return !this.compare(this.firstFrom(prefix), prefix);
  }

  /** 0 where the line starts with the prefix, and below 0 where it sorts before it. */
  private compare(line: number, prefix: Buffer): number {
    let i = 0;
    while (i < prefix.length && this.bytes[line + i] === prefix[i]) i++;
    return i === prefix.length ? 0 : (this.bytes[line + i] ?? NEWLINE) - prefix[i];
  }

  private endOfLine(within: number): number {
    let end = within;
    while (end < this.bytes.length && this.bytes[end] !== NEWLINE) end++;
    return end;
  }

  /** The start of the first line that does not sort before the prefix. */
  private firstFrom(prefix: Buffer): number {
    let [low, high] = [0, this.bytes.length];
    while (low < high) {
      let line = (low + high) >>> 1;
      while (line > low && this.bytes[line - 1] !== NEWLINE) line--;
      if (this.compare(line, prefix) < 0) low = this.endOfLine(line) + 1;
      else high = line;
    }
    return low;
  }
}
