import type { Analysis } from "../engine/analysis";

export interface Article {
  /** From the root, with forward slashes. */
  readonly path: string;
  readonly analysis: Analysis;
}

const fileName = (path: string): string => path.slice(path.lastIndexOf("/") + 1);

/** Headline, outlet and date where the article gives them. The file name stands in for a headline. */
export function labelOf({ path, analysis: { metadata } }: Article): string {
  const parts = metadata.title
    ? [metadata.title, metadata.outlet, metadata.date]
    : [metadata.outlet, metadata.date, fileName(path)];
  return parts.filter(Boolean).join(" · ");
}

/** The fewest words that tell a reader where something was printed. */
export const outletOf = ({ path, analysis: { metadata } }: Article): string =>
  metadata.outlet ?? metadata.title ?? fileName(path);
