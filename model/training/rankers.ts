/**
 * Trains the four log-linear rankers on the tagger's own output: rankers.ts CORPUS.
 * Each answer shapes the later questions, so they are trained in order, and the speaker's twice.
 */
import fs from "node:fs";
import path from "node:path";
import { groupBy, maxBy, sum } from "../../src/engine/collections";
import { Engine } from "../../src/engine/engine";
import type { Actor } from "../../src/engine/names/actor";
import { Gazetteer } from "../../src/engine/places/gazetteer";
import {
  linearRanker,
  type Option,
  type Question,
  type Ranker,
  softmax,
  type Weights,
} from "../../src/engine/quotes/ranker";
import type { Statement } from "../../src/engine/quotes/reading";
import { Featurizer } from "../../src/engine/tagger/features";
import type { Network } from "../../src/engine/tagger/tagger";
import { type Page, readPage, spanOf } from "../../src/engine/text/page";
import type { Run, Span } from "../../src/engine/text/span";
import { digest } from "../../src/engine/text/offsets";
import { loadResources } from "../../src/worker/resources";
import { type CorpusArticle, isSaid, overlapAll, readSet, speakerArticles } from "./corpus";

interface Example {
  readonly options: readonly (readonly string[])[];
  readonly right: readonly boolean[];
}

const ROOT = path.join(__dirname, "../..");
const PENALTY: Record<Question, number> = { speech: 4, cue: 3, source: 3, speaker: 8 };
const [STEPS, RATE, LEAST_COUNT] = [250, 0.08, 4];

/** Which answers the labels accept, or undefined where they say nothing. */
function judge(
  article: CorpusArticle,
  page: Page,
  question: Question,
  subject: unknown,
  values: readonly unknown[],
): boolean[] | undefined {
  const shared = (runs: readonly Run[], spans: readonly Span[]): number =>
    overlapAll(
      runs.map((run) => spanOf(page, run)),
      spans.map(({ start, end }) => ({ start: article.unit(start), end: article.unit(end) })),
    );
  const closest = <T>(items: readonly T[] = [], score: (item: T) => number): T | undefined =>
    maxBy(
      items.filter((item) => score(item) > 0),
      score,
    );
  const orNone = (right: boolean[]): boolean[] =>
    values.map((value, i) => (value === undefined ? !right.includes(true) : right[i]));
  if (question === "speech" || question === "speaker") {
    const runs = question === "speech" ? [subject as Run] : (subject as Statement).marked;
    const label = closest(article.said, (said) => shared(runs, [said]));
    if (!label || (question === "speaker" && label.type === "none")) return undefined;
    return question === "speech"
      ? values.map((value) => value === (label.type !== "none"))
      : orNone(values.map((actor) => !!actor && isSaid(actor as Actor, label)));
  }
  const quote = closest(article.quotes, (one) =>
    shared([subject as Run], question === "cue" ? one.spans : one.cue),
  );
  return (
    quote &&
    orNone(
      values.map(
        (run) => !!run && shared([run as Run], question === "cue" ? quote.cue : quote.source) > 0,
      ),
    )
  );
}

/**
 * Maximises the chance of the accepted answers under an L2 penalty, by full-batch Adam, so there is
 * nothing to seed.
 */
function fit(examples: readonly Example[], penalty: number): Record<string, number> {
  const counts = groupBy(
    examples.flatMap(({ options }) => [...new Set(options.flat())]),
    (feature) => feature,
  );
  const names = [...counts]
    .filter(([, all]) => all.length >= LEAST_COUNT)
    .map(([name]) => name)
    .sort();
  const index = new Map(names.map((name, i) => [name, i]));
  const encoded = examples.map(({ options }) =>
    options.map((features) => features.flatMap((feature) => index.get(feature) ?? [])),
  );
  const [weights, mean, variance] = [0, 1, 2].map(() => new Float64Array(names.length));
  for (let step = 1; step <= STEPS; step++) {
    const gradient = weights.map((weight) => penalty * weight);
    encoded.forEach((options, e) => {
      const chances = softmax(
        options.map((features) => features.reduce((score, i) => score + weights[i], 0)),
      );
      const accepted = sum(chances.filter((_, o) => examples[e].right[o]));
      options.forEach((features, o) => {
        const error = chances[o] - (examples[e].right[o] ? chances[o] / accepted : 0);
        for (const i of features) gradient[i] += error;
      });
    });
    gradient.forEach((slope, i) => {
      mean[i] = 0.9 * mean[i] + 0.1 * slope;
      variance[i] = 0.99 * variance[i] + 0.01 * slope ** 2;
      weights[i] -= (RATE * (1 - step / STEPS) * mean[i]) / (Math.sqrt(variance[i]) + 1e-6);
    });
  }
  return Object.fromEntries(
    names
      .map((name, i) => [name, Math.round(weights[i] * 100) / 100] as const)
      .filter(([, weight]) => Math.abs(weight) > 0.02),
  );
}

/** Later passes read the same articles again. */
function remembering(network: Network): Network {
  const outputs = new Map<string, Float32Array>();
  return (features) => {
    const key = digest(Buffer.from(features.buffer).toString("latin1"));
    const output = outputs.get(key) ?? network(features);
    outputs.set(key, output);
    return output;
  };
}

function main(corpus: string): void {
  const resources = loadResources(ROOT);
  const network = remembering(resources.network);
  const featurizer = new Featurizer(resources.vocabulary, new Gazetteer(resources.places));
  const [speakers, quotes] = [
    speakerArticles(corpus),
    readSet(corpus, "quotes.train").filter((_, i) => i % 2),
  ];
  const weights: Weights = { speech: {}, cue: {}, source: {}, speaker: {} };
  const passes: [Question[], CorpusArticle[]][] = [
    [["speech"], speakers],
    [["cue", "source"], quotes],
    [["speaker"], speakers],
    [["speaker"], speakers],
  ];
  for (const [questions, articles] of passes) {
    const examples: (Example & { question: Question })[] = [];
    const learned = linearRanker(weights);
    let current: { article: CorpusArticle; page: Page };
    const rank: Ranker = <T>(
      question: Question,
      subject: unknown,
      options: readonly Option<T>[],
    ) => {
      const right = questions.includes(question)
        ? judge(
            current.article,
            current.page,
            question,
            subject,
            options.map(({ value }) => value),
          )
        : undefined;
      if (right && options.length > 1)
        examples.push({ question, right, options: options.map(({ features }) => features) });
      // Until a ranker is trained, the labels answer for it.
      const untrained = right && !Object.keys(weights[question]).length;
      return untrained
        ? options.filter((_, i) => right[i]).map(({ value }) => ({ value, chance: 1 }))
        : learned(question, subject, options);
    };
    const engine = new Engine({ ...resources, network, rank, reader: undefined });
    for (const article of articles) {
      current = { article, page: readPage(article.text, featurizer) };
      engine.analyse(article);
    }
    for (const [question, own] of groupBy(examples, (example) => example.question)) {
      weights[question] = fit(own, PENALTY[question]);
      console.log(
        `${question}: ${own.length} examples, ${Object.keys(weights[question]).length} weights`,
      );
    }
  }
  fs.writeFileSync(path.join(ROOT, "model/rankers.json"), `${JSON.stringify(weights, null, 1)}\n`);
}

main(process.argv[2]);
