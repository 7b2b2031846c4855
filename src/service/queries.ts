/** The questions that take more than one query of the library. Each gives plain data. */
import fs from "node:fs";
import path from "node:path";
import type { Analysis } from "../engine/analysis";
import { compareText } from "../engine/collections";
import { type LineAndColumn, positionAt } from "../engine/text/offsets";
import type { Span } from "../engine/text/span";
import type { CategoryRow } from "../formats/decisionTables";
import { type Condition, conditionsOf } from "../formats/filterText";
import { citationText } from "../formats/plainText";
import type { Tally } from "../index/counts";
import type { Library } from "../index/library";
import { type Page, pageOf, type Range } from "../index/paging";
import type { EchoChoice } from "../index/quoteQueries";
import { find } from "../index/sources";
import { namingKey } from "../library/aliases";
import type { ArticleHead, Citation } from "../library/article";
import { type Categorized, namesFor } from "../library/categories";
import type { Echo } from "../library/echoes";
import type { Filter, QuoteOrder } from "../library/filter";
import { findPage } from "../pages/check";
import { Links } from "../pages/html";
import { reportPage } from "../pages/report";
import { speakerPage } from "../pages/speaker";
import { comparisonPage } from "../pages/versions";
import { speakerOfRow } from "./speakerNames";

export interface Mentions {
  readonly article: ArticleHead;
  readonly spans: readonly (Span & { readonly from: LineAndColumn; readonly to: LineAndColumn })[];
}

export interface Summary extends Tally {
  readonly conditions: readonly Condition[];
  /** The articles that a date filter leaves out for want of a date. */
  readonly undated: number;
}

export type PageOrder =
  | { readonly page: "report"; readonly filter: Filter }
  | { readonly page: "speaker"; readonly id: string }
  | { readonly page: "versions"; readonly path: string; readonly words: string }
  | { readonly page: "find"; readonly words: string; readonly drafts: readonly string[] };

const SAMPLE = 20;

export { worklist, codingWorklist, sampleWorklist, settlingWorklist } from "./worklists";
export { find };

export const summary = (library: Library, filter: Filter): Summary => ({
  ...library.tally(filter),
  conditions: conditionsOf(filter, (id) => library.identity(id)?.name),
  undated: library.undated(filter),
});

/** An identity's mentions, article by article. */
export function mentions(library: Library, id: string, range: Range): Mentions[] {
  return library.pathsNaming(id, range).flatMap((own) => {
    const [article, analysis] = [library.head(own), library.withoutQuotes(own)];
    if (!article || !analysis) return [];
    const ids = library.identityIdsIn(own);
    const spans = analysis.mentions
      .filter(({ entity }) => ids[entity] === id)
      .map(({ start, end }) => ({
        start,
        end,
        from: positionAt(analysis, start),
        to: positionAt(analysis, end),
      }));
    return spans.length ? { article, spans } : [];
  });
}

/** An echo with the first of its versions. */
export interface EchoSample {
  readonly echo: Echo;
  readonly versions: readonly Citation[];
}

export function echoSamples(library: Library, which: EchoChoice, range: Range): Page<EchoSample> {
  const { items, total } = library.echoes(which, range);
  const samples = items.map((echo) => ({
    echo,
    versions: library.versions(echo.id, { limit: SAMPLE }).items,
  }));
  return { items: samples.filter(({ versions }) => versions.length), total };
}

export type OriginGroup = Tally & { readonly key: string; readonly article?: ArticleHead };

/** Articles in path order, or outlets with those that quote most first and the unstated last. */
export function originGroups(
  library: Library,
  filter: Filter,
  by: "article" | "outlet",
  range: Range,
): Page<OriginGroup> {
  const groups = library
    .breakdown(filter, [by])
    .map(({ keys: [key], quotes, articles }) => ({ key, quotes, articles }));
  groups.sort((a, b) =>
    by === "article" ? compareText(a.key, b.key) : Number(!a.key) - Number(!b.key),
  );
  const { items, total } = pageOf(groups, range);
  return {
    items: items.map((group) => ({
      ...group,
      article: by === "article" ? library.head(group.key) : undefined,
    })),
    total,
  };
}

/** What it takes to tell whether an article's corrections apply. */
interface Placed {
  readonly placements: Analysis["placements"];
  readonly names: readonly string[];
}

export function placementsIn(library: Library, paths: readonly string[]): Map<string, Placed> {
  const placed = new Map<string, Placed>();
  for (const own of paths) {
    const analysis = library.withoutQuotes(own);
    if (!analysis) continue;
    const placements = [...analysis.placements, ...library.studyPlacements(own)];
    placed.set(own, { placements, names: analysis.entities.map(namingKey) });
  }
  return placed;
}

/** Quotes with their citations, a paragraph each. */
export const citations = (library: Library, filter: Filter, order: QuoteOrder): string =>
  library
    .quoteKeys(filter, order)
    .map((key) => citationText(library.citation(key)))
    .join("\n\n");

const mapOutlines = (): string => fs.readFileSync(path.join(__dirname, "outlines.path"), "utf8");

export function page(library: Library, order: PageOrder, isLive: boolean): string {
  const links = new Links(isLive);
  switch (order.page) {
    case "report":
      return reportPage(library, order.filter, mapOutlines(), links);
    case "speaker":
      return speakerPage(library, order.id, links);
    case "versions":
      return comparisonPage(library, order, links);
    case "find":
      return findPage(order.words, find(library, order.words, order.drafts), links);
  }
}

export function categorized(
  library: Library,
  rows: readonly CategoryRow[],
): { decisions: Categorized[]; speakers: number; unmatched: string[] } {
  const decisions: Categorized[] = [];
  const speakers = new Set<string>();
  const unmatched: string[] = [];
  for (const row of rows.filter(({ values }) => values.length)) {
    const identity = speakerOfRow(library, row);
    if (!identity) {
      unmatched.push(row.name);
      continue;
    }
    speakers.add(identity.id);
    for (const speaker of namesFor(identity))
      for (const [category, value] of row.values) decisions.push({ speaker, category, value });
  }
  return { decisions, speakers: speakers.size, unmatched };
}
