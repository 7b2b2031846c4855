/** A stretch of text in UTF-16 units, end excluded. */
export interface Span {
  readonly start: number;
  readonly end: number;
}

/** A stretch of an article's tokens by index, `to` excluded. */
export interface Run {
  readonly from: number;
  readonly to: number;
}

export const overlap = (a: Span, b: Span): number =>
  Math.max(0, Math.min(a.end, b.end) - Math.max(a.start, b.start));

export const totalLength = (spans: readonly Span[]): number =>
  spans.reduce((sum, span) => sum + span.end - span.start, 0);

/** True for a cursor at either edge, too. */
export const touches = (span: Span, offset: number): boolean =>
  span.start <= offset && offset <= span.end;

/** How many leading items pass a test that holds for a prefix of the list. */
export function countLeading<T>(items: ArrayLike<T>, test: (item: T) => boolean): number {
  let [low, high] = [0, items.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (test(items[middle])) low = middle + 1;
    else high = middle;
  }
  return low;
}
