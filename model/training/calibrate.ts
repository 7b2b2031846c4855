/**
 * Fits the confidence to how often lines are true, on articles that nothing was trained on, and
 * prints how well it holds on those held aside: calibrate.ts CORPUS.
 */
import fs from "node:fs";
import path from "node:path";
import type { Entity, Quote } from "../../src/engine/analysis";
import { groupBy, sum } from "../../src/engine/collections";
import { Engine } from "../../src/engine/engine";
import { type Calibration, calibrated, logOdds } from "../../src/engine/quotes/confidence";
import { overlap, type Span, totalLength } from "../../src/engine/text/span";
import { loadResources } from "../../src/worker/resources";
import { type Article, type LabelledSpeaker, type Pair, readCorpus } from "./corpus";

interface Line {
  readonly confidence: number;
  readonly isTrue: boolean;
}

const ROOT = path.join(__dirname, "../..");
/** The share of a line that must be its speaker's statement, and the reverse. */
const WHOLE = 0.75;
const BANDS = [0.9, 0.8, 0.65, 0];

const shared = (as: readonly Span[], bs: readonly Span[]): number =>
  sum(as.flatMap((a) => bs.map((b) => overlap(a, b))));

/** The lines that have a speaker, each judged by the article's labels. */
function linesOf(engine: Engine, { text, speakers = {}, statements = [] }: Article): Line[] {
  const { entities, mentions, quotes } = engine.analyse({ text });
  const points = Array.from(text);
  const spanOf = (pair: Pair): Span => {
    const [start, end] = pair.map((point) => points.slice(0, point).join("").length);
    return { start, end };
  };
  const isMeant = (entity: Entity, label: LabelledSpeaker | undefined): boolean => {
    if (!label?.names)
      return entity.type === "unnamed" || (!!label?.for && isMeant(entity, speakers[label.for]));
    const own = mentions.filter((mention) => entities[mention.entity] === entity);
    const isWritten = label.names
      .map(spanOf)
      .some(({ start, end }) => text.slice(start, end) === entity.name);
    return isWritten || shared(own, label.names.map(spanOf)) > 0;
  };
  const listed = quotes.filter(({ speaker, furniture }) => speaker !== null && !furniture);
  function isTrue({ speaker, spans }: Quote): boolean {
    const theirs = listed
      .filter((other) => other.speaker === speaker)
      .flatMap((other) => other.spans);
    const own = statements
      .filter((one) =>
        one.speakers.some((letter) => isMeant(entities[speaker ?? 0], speakers[letter])),
      )
      .map((one) => one.spans.map(spanOf))
      .filter((labelled) => shared(labelled, spans));
    const isFound = (labelled: Span[]): boolean =>
      shared(labelled, theirs) >= WHOLE * totalLength(labelled);
    return shared(own.flat(), spans) >= WHOLE * totalLength(spans) && own.some(isFound);
  }
  return listed.map((quote) => ({ confidence: quote.confidence, isTrue: isTrue(quote) }));
}

function judged(articles: readonly Article[], calibration: Calibration): Line[] {
  const engine = new Engine({ ...loadResources(ROOT), calibration });
  return articles.flatMap((article) => linesOf(engine, article));
}

const mean = (numbers: readonly number[]): number => sum(numbers) / numbers.length;

/** Logistic regression, by gradient descent. */
function fit(lines: readonly Line[]): Calibration {
  let [slope, intercept] = [1, 0];
  for (let step = 0; step < 2000; step++) {
    const errors = lines.map(
      (line) => calibrated(line.confidence, { slope, intercept }) - Number(line.isTrue),
    );
    slope -= mean(lines.map((line, i) => errors[i] * logOdds(line.confidence)));
    intercept -= mean(errors);
  }
  return { slope: Number(slope.toFixed(3)), intercept: Number(intercept.toFixed(3)) };
}

const corpus = readCorpus(process.argv[2]);
const calibration = fit(judged(corpus.calibration, { slope: 1, intercept: 0 }));
fs.writeFileSync(path.join(ROOT, "model/calibration.json"), `${JSON.stringify(calibration)}\n`);

const lines = judged(corpus.aside, calibration).sort((a, b) => b.confidence - a.confidence);
const bands = groupBy(lines, ({ confidence }) => BANDS.find((least) => confidence >= least));
console.table(
  [...bands].map(([from, own]) => ({
    from,
    lines: own.length,
    confidence: (100 * mean(own.map(({ confidence }) => confidence))).toFixed(1),
    true: (100 * mean(own.map(({ isTrue }) => Number(isTrue)))).toFixed(1),
  })),
);
