/** Where and when each article was published, by its own account and the user's. */
import type { Metadata } from "../engine/text/frontMatter";
import type { DateOrder } from "./dates";
import type { OutletMerge } from "./outlets";

export interface Provenance extends Metadata {
  /** The outlet under the one name that all its spellings share. */
  readonly publisher?: string;
  /** ISO 8601, as exact as the article allows. */
  readonly published?: string;
}

/** What the user has said of an article, or of all in a folder. An empty value unsays it. */
export interface Details {
  /** A folder's ends in a slash, and the root's is empty. */
  readonly path: string;
  readonly outlet?: string;
  readonly date?: string;
}

/** In the order made. */
export interface ProvenanceDecisions {
  readonly details: readonly Details[];
  readonly outletMerges: readonly OutletMerge[];
  readonly dateOrder?: DateOrder;
}

/** So many of a folder's dates must show an order of day and month for it to hold for the rest. */
export const DATE_WITNESSES = 2;

export const folderOf = (path: string): string => path.slice(0, path.lastIndexOf("/") + 1);

/** A path, then each folder above it. */
const withFolders = (path: string): string[] => [
  path,
  ...Array.from(path.matchAll(/\//g), ({ index }) => path.slice(0, index + 1)).reverse(),
  "",
];

/** What holds for each path. */
export function detailsByPath(details: readonly Details[]): Map<string, Details> {
  const stated = new Map<string, Details>();
  for (const one of details) {
    const earlier = stated.get(one.path);
    stated.set(one.path, {
      path: one.path,
      outlet: one.outlet ?? earlier?.outlet,
      date: one.date ?? earlier?.date,
    });
  }
  return stated;
}

/** The user's word goes before the article's, and a file's before its folder's. */
export function withDetails(
  path: string,
  metadata: Metadata,
  stated: ReadonlyMap<string, Details>,
): Metadata {
  const nearestFirst = withFolders(path).map((one) => stated.get(one));
  const valueOf = (field: "outlet" | "date"): string | undefined =>
    nearestFirst.map((one) => one?.[field]).find(Boolean) ?? metadata[field];
  return { ...metadata, outlet: valueOf("outlet"), date: valueOf("date") };
}

/**
 * What to store so that details given to a folder hold for all in it: they unsay the same fields of
 * the `earlier` details beneath, which would otherwise go first.
 */
export function overruling(given: readonly Details[], earlier: readonly Details[]): Details[] {
  const givenAt = new Map(given.map((details) => [details.path, details]));
  const unsaid = earlier.flatMap((details) => {
    const above = withFolders(details.path).filter((path) => path !== details.path);
    const unsay = (field: "outlet" | "date"): "" | undefined =>
      details[field] && above.some((path) => givenAt.get(path)?.[field] !== undefined)
        ? ""
        : undefined;
    const [outlet, date] = [unsay("outlet"), unsay("date")];
    return (outlet ?? date) === undefined ? [] : { path: details.path, outlet, date };
  });
  return [...unsaid, ...given];
}
