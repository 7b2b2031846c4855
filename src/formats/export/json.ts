import type { Phrase } from "../../engine/analysis";
import { groupBy, unique } from "../../engine/collections";
import { codePointAt } from "../../engine/text/offsets";
import { articlesIn, type Library } from "../../index/library";
import type { Article } from "../../library/article";
import type { Echo } from "../../library/echoes";
import type { Identity } from "../../library/identities";
import { codesOf } from "../../library/study/codes";
import type {
  AnnotatedArticle,
  AnnotatedEcho,
  AnnotatedEntity,
  Annotations,
  ArticleLine,
  TextSpan,
} from "../annotations";
import type { ExportOptions, FileFormat } from "./format";

const HEADER = { version: 1, offsets: "codePoints" } as const;

function wireEntity(identity: Identity): AnnotatedEntity {
  const { id, type, name, aliases, titles, corrected, place, unnamedKind, categories } = identity;
  const where = place && {
    placeKind: place.kind,
    region: place.region || undefined,
    country: place.country || undefined,
    latitude: place.latitude,
    longitude: place.longitude,
  };
  return {
    id,
    type,
    name,
    aliases: [...aliases],
    titles: [...titles],
    status: corrected ? "corrected" : "automatic",
    unnamedKind,
    anonymous: identity.anonymous,
    categories,
    ...where,
  };
}

export function wireArticle(article: Article): AnnotatedArticle {
  const { path, title, outlet, publisher, date, published, author, url, reprintOf } = article;
  const { analysis, identities, citations } = article;
  const span = ({ start, end, text }: Phrase): TextSpan => ({
    start: codePointAt(analysis, start),
    end: codePointAt(analysis, end),
    text,
  });
  const mentions = analysis.mentions.map((mention) => {
    const { id, type } = identities[mention.entity];
    const status = mention.correction ? ("corrected" as const) : ("automatic" as const);
    return {
      ...span(mention),
      type: type === "unnamed" ? ("person" as const) : type,
      entity: id,
      status,
      furniture: mention.furniture,
    };
  });
  const quotes = citations.map(({ id, speaker, coSpeakers, quote, answers }) => ({
    id,
    kind: quote.kind,
    statement: quote.statement,
    sentence: quote.sentence.text,
    spans: quote.spans.map(span),
    cue: quote.cue && span(quote.cue),
    source: quote.source && span(quote.source),
    speaker: speaker?.id ?? null,
    coSpeakers: coSpeakers.length ? coSpeakers.map((other) => other.id) : undefined,
    time: quote.time,
    confidence: quote.confidence,
    evidence: quote.evidence,
    status: quote.status,
    role: quote.role,
    affiliation: quote.affiliation,
    hedge: quote.hedge && span(quote.hedge),
    relay: quote.relay && span(quote.relay),
    furniture: quote.furniture,
    note: quote.note,
    codes: answers.length ? Object.fromEntries(codesOf(answers)) : undefined,
  }));
  const furniture = analysis.furniture.map((piece) => ({ ...span(piece), kind: piece.kind }));
  const facts = { title, outlet, publisher, date, published, author, url, reprintOf };
  return { path, ...facts, mentions, quotes, furniture };
}

const wireEcho = ({ id, size, sources, disputed }: Echo, quotes: string[]): AnnotatedEcho => ({
  id,
  size,
  quotes,
  sources,
  disputed,
});

/** In order of first appearance. */
function* entitiesOf(library: Library): Generator<AnnotatedEntity> {
  const seen = new Set<string>();
  for (const path of library.paths()) {
    for (const id of library.identityIdsIn(path)) {
      const identity = seen.has(id) ? undefined : library.identity(id);
      seen.add(id);
      if (identity) yield wireEntity(identity);
    }
  }
}

function* articlesOf(library: Library): Generator<AnnotatedArticle> {
  for (const article of articlesIn(library)) yield wireArticle(article);
}

function* echoesOf(library: Library): Generator<AnnotatedEcho> {
  for (const echo of library.echoes().items) yield wireEcho(echo, library.versionIds(echo.id));
}

export const toAnnotations = (library: Library): Annotations => ({
  ...HEADER,
  entities: [...entitiesOf(library)],
  articles: [...articlesOf(library)],
  echoes: [...echoesOf(library)],
});

/** A JSON array, an item at a time. */
export function* jsonArray(items: Iterable<unknown>, indent = ""): Generator<string> {
  let separator = "[";
  for (const item of items) {
    yield `${separator}\n${JSON.stringify(item, null, 2)}`.replaceAll("\n", `\n${indent}  `);
    separator = ",";
  }
  yield separator === "[" ? "[]" : `\n${indent}]`;
}

export const json: FileFormat = {
  label: "JSON",
  extension: "json",
  *write(library) {
    yield `${JSON.stringify(HEADER, null, 2).slice(0, -2)},\n  "entities": `;
    yield* jsonArray(entitiesOf(library), "  ");
    yield ',\n  "articles": ';
    yield* jsonArray(articlesOf(library), "  ");
    yield ',\n  "echoes": ';
    yield* jsonArray(echoesOf(library), "  ");
    yield "\n}\n";
  },
};

export function* articleLines(
  library: Library,
  { briefEchoes }: ExportOptions,
): Generator<ArticleLine> {
  for (const article of articlesIn(library)) {
    const echoes = [...groupBy(article.citations, ({ echo }) => echo)].flatMap(([echo, own]) => {
      if (!echo) return [];
      return wireEcho(echo, briefEchoes ? own.map(({ id }) => id) : library.versionIds(echo.id));
    });
    yield {
      ...HEADER,
      ...wireArticle(article),
      entities: unique(article.identities).map(wireEntity),
      echoes,
    };
  }
}

export const jsonLines: FileFormat = {
  label: "JSON Lines",
  extension: "jsonl",
  *write(library, options) {
    for (const line of articleLines(library, options)) yield `${JSON.stringify(line)}\n`;
  },
};
