import fs from "node:fs";
import path from "node:path";
import { gunzipSync } from "node:zlib";
import type { Speaker } from "../../src/engine/corrections/placement";
import { codePointAt, layoutOf } from "../../src/engine/text/offsets";
import { countLeading, overlap, type Span } from "../../src/engine/text/span";
import { wordKeys } from "../../src/engine/text/words";

export interface Said extends Span {
  readonly type: "person" | "organization" | "unnamed" | "none";
  readonly names: readonly string[];
}

export interface LabelledName extends Span {
  readonly type: "person" | "place" | "organization" | "facility";
}

export interface Attribution {
  readonly spans: readonly Span[];
  readonly cue: readonly Span[];
  readonly source: readonly Span[];
  readonly speech: boolean;
}

/** Labels count code points; `unit` and `codePoint` convert between those and UTF-16. */
export interface CorpusArticle {
  readonly id: string;
  readonly text: string;
  readonly mentions?: readonly LabelledName[];
  readonly said?: readonly Said[];
  readonly quotes?: readonly Attribution[];
  codePoint(unit: number): number;
  unit(codePoint: number): number;
}

export function withOffsets(article: Omit<CorpusArticle, "unit" | "codePoint">): CorpusArticle {
  const layout = layoutOf(article.text);
  const points = layout.surrogates.map((unit, i) => unit - i);
  return {
    ...article,
    codePoint: (unit) => codePointAt(layout, unit),
    unit: (point) => point + countLeading(points, (at) => at < point),
  };
}

export function readSet(corpus: string, name: string): CorpusArticle[] {
  const lines = gunzipSync(fs.readFileSync(path.join(corpus, `${name}.jsonl.gz`)))
    .toString()
    .split("\n");
  return lines.filter(Boolean).map((line) => withOffsets(JSON.parse(line) as CorpusArticle));
}

/** The lines of a file of labels that is kept in this folder. */
export function readLabels<T>(name: string): T[] {
  const lines = fs
    .readFileSync(path.join(__dirname, `${name}.model-labelled.jsonl`), "utf8")
    .trim();
  return lines.split("\n").map((line) => JSON.parse(line) as T);
}

/** The US articles whose names are model-labelled, each cut where its labels end. */
export function namedArticles(corpus: string): CorpusArticle[] {
  type Labels = { id: string; end: number } & Partial<
    Record<LabelledName["type"], [number, number][]>
  >;
  const texts = new Map(readSet(corpus, "unlabelled.us").map(({ id, text }) => [id, text]));
  return readLabels<Labels>("names").map(({ id, end: length, ...spans }) => {
    const mentions = Object.entries(spans).flatMap(([type, all]) =>
      all.map(([start, end]) => ({ start, end, type }) as LabelledName),
    );
    return withOffsets({
      id,
      text: Array.from(texts.get(id) ?? "")
        .slice(0, length)
        .join(""),
      mentions,
    });
  });
}

/** Whether a label accepts a speaker. */
export function isSaid(actor: Speaker, label: Said): boolean {
  if (actor.type === "unnamed") return label.type === "unnamed" || label.names.includes("unnamed");
  const own = wordKeys(actor.name.replaceAll(".", ""));
  return label.names.some((name) => {
    const gold = wordKeys(name.replaceAll(".", "")).filter((word) => word !== "the");
    return (
      own.includes("jr") === gold.includes("jr") &&
      (gold.every((word) => own.includes(word)) || own.every((word) => gold.includes(word)))
    );
  });
}

export const overlapAll = (as: readonly Span[], bs: readonly Span[]): number =>
  as.reduce((sum, a) => bs.reduce((inner, b) => inner + overlap(a, b), sum), 0);

/** Every training article that has speaker labels. */
export function speakerArticles(corpus: string): CorpusArticle[] {
  const labels = new Map(readLabels<CorpusArticle>("speakers").map(({ id, said }) => [id, said]));
  const unlabelled = ["unlabelled.us", "unlabelled.wikinews", "names.train"].flatMap((name) =>
    readSet(corpus, name),
  );
  return [
    ...readSet(corpus, "speakers.train"),
    ...unlabelled
      .filter(({ id }) => labels.has(id))
      .map((article) => ({ ...article, said: labels.get(article.id) })),
  ];
}
