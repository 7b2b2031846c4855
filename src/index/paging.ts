export interface Range {
  readonly offset?: number;
  /** The default is all. */
  readonly limit?: number;
}

export interface Page<T> {
  readonly items: readonly T[];
  /** Of all the pages. */
  readonly total: number;
}

/** For `LIMIT ? OFFSET ?`. */
export const boundsOf = ({ limit = -1, offset = 0 }: Range): [number, number] => [limit, offset];

export const pageOf = <T>(
  items: readonly T[],
  { offset = 0, limit = Infinity }: Range,
): Page<T> => ({
  items: items.slice(offset, offset + limit),
  total: items.length,
});
