/** A row for each speaker, those with most quotes first. */
import { groupBy } from "../../engine/collections";
import type { Group } from "../../index/counts";
import type { Library } from "../../index/library";
import { speakerName } from "../../library/article";
import { type Filter, QUOTE_KINDS, sourceKindOf } from "../../library/filter";
import type { Identity } from "../../library/identities";
import { describeCategories } from "../plainText";
import type { FileFormat } from "./format";
import { type Cell, table } from "./table";

/** It marks the columns that can be filled in and read back. */
export const CATEGORY_COLUMN = "category:";

/** So many speakers' quotes are broken down at a time, which bounds the memory. */
const BATCH = 2000;

const DETAILS = ["role", "affiliation", "outlet", "published", "kind"] as const;
type Detail = (typeof DETAILS)[number];

interface Row extends Group {
  readonly speaker?: Identity;
  /** The speaker's quotes by their values in a dimension, apart from those that have none. */
  readonly by: (dimension: Detail) => readonly Group[];
}

/** It lets `apply` tell a typed category from one that the table came with. */
export const exportedCategories = (
  library: Library,
): Record<string, (row: Pick<Row, "speaker">) => Cell> =>
  library.categories().size
    ? { exported_categories: ({ speaker }) => describeCategories(speaker) }
    : {};

function columnsOf(library: Library): Record<string, (row: Row) => Cell> {
  const valuesOf = ({ by }: Row, dimension: Detail): string[] =>
    by(dimension).map(({ keys }) => keys[1]);
  const quotesOfKind = (kind: string) => (row: Row) =>
    row.by("kind").find(({ keys }) => keys[1] === kind)?.quotes ?? 0;
  const valueIn =
    (category: string) =>
    ({ speaker }: Row) =>
      new Map(Object.entries(speaker?.categories ?? {})).get(category);
  return {
    name: ({ speaker }) => speakerName(speaker),
    id: ({ speaker }) => speaker?.id,
    type: ({ speaker }) => speaker?.type ?? "unknown",
    source_kind: ({ speaker }) => (speaker ? sourceKindOf(speaker) : "unknown"),
    roles: (row) => valuesOf(row, "role").join("; "),
    affiliations: (row) => valuesOf(row, "affiliation").join("; "),
    categories: ({ speaker }) => describeCategories(speaker),
    quotes: ({ quotes }) => quotes,
    ...Object.fromEntries(QUOTE_KINDS.map((kind) => [kind, quotesOfKind(kind)])),
    words: ({ words }) => words,
    articles: ({ articles }) => articles,
    outlets: (row) => valuesOf(row, "outlet").join("; "),
    first_date: (row) => valuesOf(row, "published").sort().at(0),
    last_date: (row) => valuesOf(row, "published").sort().at(-1),
    ...Object.fromEntries(
      [...library.categories().keys()].map((name) => [CATEGORY_COLUMN + name, valueIn(name)]),
    ),
    anonymous: ({ speaker }) => speaker?.anonymous && "true",
    ...exportedCategories(library),
  };
}

function bySpeaker(library: Library, filter: Filter, dimension: Detail): Map<string, Group[]> {
  const groups = library.breakdown(filter, ["speaker", dimension]).filter(({ keys }) => keys[1]);
  return groupBy(groups, ({ keys }) => keys[0]);
}

function* rows(library: Library, filter: Filter): Generator<Row> {
  const all = library.breakdown(filter, ["speaker"]);
  for (let first = 0; first < all.length; first += BATCH) {
    const batch = all.slice(first, first + BATCH);
    const theirs = { ...filter, speakers: batch.map(({ keys }) => keys[0]) };
    const details = new Map(DETAILS.map((one) => [one, bySpeaker(library, theirs, one)]));
    for (const group of batch) {
      const [id] = group.keys;
      const by: Row["by"] = (dimension) => details.get(dimension)?.get(id) ?? [];
      yield { ...group, speaker: library.identity(id), by };
    }
  }
}

export const speakers: FileFormat = {
  label: "CSV of speakers",
  extension: "csv",
  takesFilter: true,
  isTally: true,
  write: (library, { filter = {} }) => table(columnsOf(library), rows(library, filter)),
};
