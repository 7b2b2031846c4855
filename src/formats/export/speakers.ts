/** A row for each speaker, those with most quotes first. */
import { groupBy } from "../../engine/collections";
import type { Dimension, Group } from "../../index/counts";
import type { Library } from "../../index/library";
import { speakerName } from "../../library/article";
import { type Filter, QUOTE_KINDS, sourceKindOf } from "../../library/filter";
import type { Identity } from "../../library/identities";
import { describeCategories } from "../plainText";
import type { FileFormat } from "./format";
import { type Cell, table } from "./table";

/** It marks the columns that can be filled in and read back. */
export const CATEGORY_COLUMN = "category:";

type Row = Group & { readonly speaker?: Identity };

/** It lets `apply` tell a typed category from one that the table came with. */
export const exportedCategories = (
  library: Library,
): Record<string, (row: Pick<Row, "speaker">) => Cell> =>
  library.categories().size
    ? { exported_categories: ({ speaker }) => describeCategories(speaker) }
    : {};

function columnsOf(library: Library, filter: Filter): Record<string, (row: Row) => Cell> {
  const groupsBy = (dimension: Dimension): ((row: Row) => Group[]) => {
    const groups = library.breakdown(filter, ["speaker", dimension]).filter(({ keys }) => keys[1]);
    const bySpeaker = groupBy(groups, ({ keys }) => keys[0]);
    return ({ keys }) => bySpeaker.get(keys[0]) ?? [];
  };
  const valuesOf = (dimension: Dimension): ((row: Row) => string[]) => {
    const groupsOf = groupsBy(dimension);
    return (row) => groupsOf(row).map(({ keys }) => keys[1]);
  };
  const [roles, affiliations, outlets, dates] = (
    ["role", "affiliation", "outlet", "published"] as const
  ).map(valuesOf);
  const kinds = groupsBy("kind");
  const quotesOfKind = (kind: string) => (row: Row) =>
    kinds(row).find(({ keys }) => keys[1] === kind)?.quotes ?? 0;
  const valueIn =
    (category: string) =>
    ({ speaker }: Row) =>
      new Map(Object.entries(speaker?.categories ?? {})).get(category);
  return {
    name: ({ speaker }) => speakerName(speaker),
    id: ({ speaker }) => speaker?.id,
    type: ({ speaker }) => speaker?.type ?? "unknown",
    source_kind: ({ speaker }) => (speaker ? sourceKindOf(speaker) : "unknown"),
    roles: (row) => roles(row).join("; "),
    affiliations: (row) => affiliations(row).join("; "),
    categories: ({ speaker }) => describeCategories(speaker),
    quotes: ({ quotes }) => quotes,
    ...Object.fromEntries(QUOTE_KINDS.map((kind) => [kind, quotesOfKind(kind)])),
    words: ({ words }) => words,
    articles: ({ articles }) => articles,
    outlets: (row) => outlets(row).join("; "),
    first_date: (row) => dates(row).sort().at(0),
    last_date: (row) => dates(row).sort().at(-1),
    ...Object.fromEntries(
      [...library.categories().keys()].map((name) => [CATEGORY_COLUMN + name, valueIn(name)]),
    ),
    anonymous: ({ speaker }) => speaker?.anonymous && "true",
    ...exportedCategories(library),
  };
}

function* rows(library: Library, filter: Filter): Generator<Row> {
  for (const group of library.breakdown(filter, ["speaker"]))
    yield { ...group, speaker: library.identity(group.keys[0]) };
}

export const speakers: FileFormat = {
  label: "CSV of speakers",
  extension: "csv",
  takesFilter: true,
  isTally: true,
  write: (library, { filter = {} }) => table(columnsOf(library, filter), rows(library, filter)),
};
