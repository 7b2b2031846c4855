/** The training articles, each with whatever labels it has. Labels count code points. */
import fs from "node:fs";
import path from "node:path";
import { gunzipSync } from "node:zlib";
import { groupBy, unique } from "../../src/engine/collections";
import type { TagClass } from "../../src/engine/tagger/tags";
import type { Span } from "../../src/engine/text/span";
import { hash, wordKeys } from "../../src/engine/text/words";

export type Pair = readonly [start: number, end: number];

export interface LabelledName extends Span {
  readonly type: TagClass<"names">;
}

/** As `labelling.md` describes. */
export interface LabelledSpeaker {
  readonly kind: "person" | "org" | "unnamed" | "anonymous" | "group" | "document";
  readonly names?: readonly Pair[];
  readonly descriptions?: readonly Pair[];
  readonly roles?: readonly (readonly [role: Pair | null, employer?: Pair])[];
  readonly for?: string;
}

export interface LabelledStatement {
  readonly spans: readonly Pair[];
  readonly speakers: readonly string[];
  readonly source?: Pair;
  readonly cue?: Pair;
  readonly via?: Pair;
  readonly optional?: boolean;
}

export interface FullLabels {
  readonly speakers: Readonly<Record<string, LabelledSpeaker>>;
  readonly statements: readonly LabelledStatement[];
  readonly furniture: readonly (readonly [...Pair, TagClass<"furniture">])[];
}

export interface Article extends Partial<FullLabels> {
  readonly id: string;
  readonly text: string;
  readonly mentions?: readonly LabelledName[];
  /** Where `mentions` stop, if before the text does. */
  readonly namesEnd?: number;
  /** Who said each marked span; "none" for a title, a nickname or a scare quote. */
  readonly said?: readonly (Span & { readonly type: string })[];
}

const DEV_SETS = ["statements", "names", "quotes", "speakers", "events", "places"];
const TRAINING_SETS = [
  ...["unlabelled.us", "unlabelled.bbc", "unlabelled.wikinews"],
  ...["names.train", "speakers.train", "quotes.train"],
];
const SHORTEST_TELLING_PARAGRAPH = 120;
const FOOTER_AT = 6;

const parseLines = <T>(lines: Buffer): T[] =>
  String(lines)
    .split("\n")
    .filter(Boolean)
    .map((line) => JSON.parse(line) as T);

const readSet = (corpus: string, name: string): Article[] =>
  parseLines(gunzipSync(fs.readFileSync(path.join(corpus, `${name}.jsonl.gz`))));

const readLabels = <T>(name: string): (T & { id: string })[] =>
  parseLines(fs.readFileSync(path.join(__dirname, `${name}.model-labelled.jsonl`)));

export const slice = (text: string, [start, end]: Pair): string =>
  Array.from(text).slice(start, end).join("");

const longParagraphs = ({ text }: Article): string[] =>
  unique(text.split("\n"))
    .filter(({ length }) => length > SHORTEST_TELLING_PARAGRAPH)
    .map((paragraph) => wordKeys(paragraph).join(" "));

/** A paragraph that many articles have is a site's footer, and shows no kinship between them. */
function sharingNothing(articles: readonly Article[], others: readonly Article[]): Article[] {
  const own = new Map(articles.map((article) => [article, longParagraphs(article)]));
  const bearers = groupBy([...own.values()].flat(), (paragraph) => paragraph);
  const isTelling = (paragraph: string): boolean =>
    (bearers.get(paragraph)?.length ?? 0) < FOOTER_AT;
  const known = new Set(
    others.flatMap((other) => [other.id, ...longParagraphs(other).filter(isTelling)]),
  );
  return articles.filter(
    (article) => ![article.id, ...(own.get(article) ?? [])].some((key) => known.has(key)),
  );
}

/** Some BBC paragraphs have lost their first letters. Blanking them keeps the offsets. */
const withoutBrokenParagraphs = ({ id, text }: Article): string =>
  id.startsWith("bbc22")
    ? text.replace(/^ *\p{Ll}.*/gmu, (line) => line.replace(/./gu, " "))
    : text;

function labelledArticles(corpus: string): Article[] {
  const articles = new Map<string, Article>();
  const add = (labels: Partial<Article> & { id: string }): void => {
    articles.set(labels.id, { text: "", ...articles.get(labels.id), ...labels });
  };
  for (const article of TRAINING_SETS.flatMap((name) => readSet(corpus, name)))
    add({ ...article, text: withoutBrokenParagraphs(article) });
  readLabels<Article>("speakers").forEach(add);
  type Names = { end: number } & Partial<Record<LabelledName["type"], Pair[]>>;
  for (const { id, end: namesEnd, ...byType } of readLabels<Names>("names")) {
    const mentions = Object.entries(byType).flatMap(([type, pairs]) =>
      pairs.map(([start, end]) => ({ start, end, type }) as LabelledName),
    );
    add({ id, namesEnd, mentions });
  }
  for (const { end, ...labels } of readLabels<FullLabels & { end: number }>("statements"))
    add({ ...labels, text: slice(articles.get(labels.id)?.text ?? "", [0, end]) });
  return [...articles.values()];
}

export interface Corpus {
  readonly training: Article[];
  /** A second dev set. */
  readonly aside: Article[];
  /** For fitting the confidence. */
  readonly calibration: Article[];
}

/** No training article shares a paragraph of its story with a dev set, or with the articles held back. */
export function readCorpus(corpus: string): Corpus {
  const dev = DEV_SETS.flatMap((name) => readSet(corpus, `${name}.dev`));
  const all = sharingNothing(labelledArticles(corpus), dev);
  const heldIds = fs.readFileSync(path.join(__dirname, "held-back.txt"), "utf8").split("\n");
  const held = all.filter(({ id }) => heldIds.includes(id)).sort((a, b) => hash(a.id) - hash(b.id));
  return {
    training: [...sharingNothing(all, held), ...readLabels<Article>("invented")],
    aside: held.slice(0, 150),
    calibration: held.slice(150),
  };
}
