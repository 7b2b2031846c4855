/** The figures of the source report. Each keeps the quotes or the identity behind it. */
import { append, compareText, groupBy } from "../engine/collections";
import { type Article, outletOf } from "./article";
import type { Echo, Echoes } from "./echoes";
import type { Identity } from "./identities";
import { type Citation, type Library, rankSpeakers } from "./library";
import { breathe } from "./pace";

export const SOURCE_KINDS = [
  "named",
  "institutional",
  "withheld",
  "group",
  "document",
  "unresolved",
  "unknown",
] as const;
export type SourceKind = (typeof SOURCE_KINDS)[number];

export interface Mentioned {
  readonly identity: Identity;
  readonly mentions: number;
}

/** Every list has its largest first. */
export interface Statistics {
  readonly articles: number;
  readonly reprints: number;
  readonly quotes: number;
  readonly speakers: readonly (readonly [Identity, readonly Citation[]])[];
  readonly outlets: readonly (readonly [string, readonly Citation[]])[];
  readonly neverQuoted: readonly Mentioned[];
  readonly places: readonly Mentioned[];
  readonly differing: readonly Echo[];
}

const OFTEN = 3;
/** With more articles than this, those that name no outlet are pooled. */
const FEW_ARTICLES = 12;

export function sourceKindOf({ speaker }: Citation): SourceKind {
  if (!speaker) return "unknown";
  return speaker.unnamedKind ?? (speaker.type === "person" ? "named" : "institutional");
}

export async function statisticsOf(library: Library, echoes: Echoes): Promise<Statistics> {
  const outletName = (article: Article): string =>
    library.articles.length > FEW_ARTICLES
      ? (article.analysis.metadata.outlet ?? "Outlet not stated")
      : outletOf(article);
  const mentions = new Map<Identity, number>();
  const outlets = new Map<string, Citation[]>();
  for (const article of library.articles) {
    for (const [entity, own] of groupBy(
      article.analysis.mentions.filter(({ furniture }) => !furniture),
      (mention) => mention.entity,
    )) {
      const identity = library.identitiesIn(article.path)[entity];
      mentions.set(identity, (mentions.get(identity) ?? 0) + own.length);
    }
    for (const citation of library.citationsIn(article.path))
      if (!citation.quote.furniture) append(outlets, outletName(article), citation);
    await breathe();
  }
  const mentioned = (wanted: (identity: Identity, count: number) => boolean): Mentioned[] =>
    [...mentions]
      .filter(([identity, count]) => wanted(identity, count))
      .map(([identity, count]) => ({ identity, mentions: count }))
      .sort((a, b) => b.mentions - a.mentions);
  const named = [...library.bySpeaker].filter(
    (entry): entry is [Identity, Citation[]] => !!entry[0] && entry[0].type !== "unnamed",
  );
  return {
    articles: library.articles.length,
    reprints: echoes.originalOf.size,
    quotes: [...outlets.values()].reduce((total, { length }) => total + length, 0),
    speakers: await rankSpeakers(named),
    outlets: [...outlets].sort(([a, as], [b, bs]) => bs.length - as.length || compareText(a, b)),
    neverQuoted: mentioned(
      (identity, count) =>
        identity.type === "person" &&
        identity.name.includes(" ") &&
        count >= OFTEN &&
        !library.bySpeaker.has(identity),
    ),
    places: mentioned(({ place }) => !!place),
    differing: echoes.all
      .filter(({ wordingDiffers }) => wordingDiffers)
      .sort((a, b) => Number(b.disputed) - Number(a.disputed) || b.sources - a.sources),
  };
}
