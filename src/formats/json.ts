import type { Phrase } from "../engine/analysis";
import { unique } from "../engine/collections";
import { codePointAt } from "../engine/text/offsets";
import type { Article } from "../library/article";
import type { Echo, Echoes } from "../library/echoes";
import type { Identity } from "../library/identities";
import type { Library } from "../library/library";
import type {
  AnnotatedArticle,
  AnnotatedEcho,
  AnnotatedEntity,
  Annotations,
  TextSpan,
} from "./annotations";
import type { FileFormat } from "./format";

const HEADER = { version: 1, offsets: "codePoints" } as const;

export function wireEntity({
  id,
  type,
  name,
  aliases,
  titles,
  corrected,
  place,
  unnamedKind,
}: Identity): AnnotatedEntity {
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
    ...where,
  };
}

export function wireArticle(
  library: Library,
  article: Article,
  original?: Article,
): AnnotatedArticle {
  const { path, analysis } = article;
  const { title, outlet, date, author, url } = analysis.metadata;
  const identities = library.identitiesIn(path);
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
  const quotes = library.citationsIn(path).map(({ id, speaker, coSpeakers, quote }) => ({
    id,
    kind: quote.kind,
    statement: quote.statement,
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
  }));
  const furniture = analysis.furniture.map((piece) => ({ ...span(piece), kind: piece.kind }));
  return {
    path,
    title,
    outlet,
    date,
    author,
    url,
    reprintOf: original?.path,
    mentions,
    quotes,
    furniture,
  };
}

const wireEcho = ({ versions, sources, disputed }: Echo): AnnotatedEcho => ({
  quotes: versions.map(({ id }) => id),
  sources,
  disputed,
});

export function toAnnotations(library: Library, echoes: Echoes): Annotations {
  const articles = library.articles.map((article) =>
    wireArticle(library, article, echoes.originalOf.get(article)),
  );
  return {
    ...HEADER,
    entities: library.identities.map(wireEntity),
    articles,
    echoes: echoes.all.map(wireEcho),
  };
}

/** A JSON array, an item at a time. */
export async function* jsonArray<T>(
  items: Iterable<T> | AsyncIterable<T>,
  convert: (item: T) => unknown,
  indent = "",
): AsyncGenerator<string> {
  let separator = "[";
  for await (const item of items) {
    yield `${separator}\n${JSON.stringify(await convert(item), null, 2)}`.replaceAll(
      "\n",
      `\n${indent}  `,
    );
    separator = ",";
  }
  yield separator === "[" ? "[]" : `\n${indent}]`;
}

export const json: FileFormat = {
  label: "JSON",
  extension: "json",
  async *write({ library }) {
    const echoes = await library.echoes();
    yield `${JSON.stringify(HEADER, null, 2).slice(0, -2)},\n  "entities": `;
    yield* jsonArray(library.identities, wireEntity, "  ");
    yield ',\n  "articles": ';
    yield* jsonArray(
      library.articles,
      (article) => wireArticle(library, article, echoes.originalOf.get(article)),
      "  ",
    );
    yield ',\n  "echoes": ';
    yield* jsonArray(echoes.all, wireEcho, "  ");
    yield "\n}\n";
  },
};

/** Each line stands alone: an article with the entities and echoes that it refers to. */
export const jsonLines: FileFormat = {
  label: "JSON Lines",
  extension: "jsonl",
  async *write({ library }) {
    const echoes = await library.echoes();
    for (const article of library.articles) {
      const entities = unique(library.identitiesIn(article.path)).map(wireEntity);
      const own = unique(
        library.citationsIn(article.path).flatMap((citation) => echoes.of.get(citation) ?? []),
      ).map(wireEcho);
      yield `${JSON.stringify({ ...HEADER, ...wireArticle(library, article, echoes.originalOf.get(article)), entities, echoes: own })}\n`;
    }
  },
};
