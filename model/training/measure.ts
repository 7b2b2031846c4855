/**
 * The figures of docs/accuracy.md that the corpus's scorer does not give: measure.ts CORPUS WORK.
 * They are the calibration of confidence, and agreement with the teacher's names on articles that
 * neither model trained on.
 */
import fs from "node:fs";
import path from "node:path";
import { groupBy, sum } from "../../src/engine/collections";
import { Engine } from "../../src/engine/engine";
import { decode } from "../../src/engine/tagger/decode";
import { TAGS } from "../../src/engine/tagger/tagger";

import { loadResources } from "../../src/worker/resources";
import { type CorpusArticle, isSaid, overlapAll, readSet, withOffsets } from "./corpus";

const BANDS = [0.95, 0.9, 0.8, 0.65, 0];
const percent = (share: number): string => (100 * share).toFixed(1);

function calibration(engine: Engine, articles: readonly CorpusArticle[]): void {
  const answers: { confidence: number; right: boolean }[] = [];
  for (const article of articles) {
    const { quotes, entities } = engine.analyse(article);
    for (const label of article.said?.filter(({ type }) => type !== "none") ?? []) {
      const quote = quotes.find(({ marked }) =>
        overlapAll(marked, [{ start: article.unit(label.start), end: article.unit(label.end) }]),
      );
      if (quote && quote.speaker !== null)
        answers.push({
          confidence: quote.confidence,
          right: isSaid(entities[quote.speaker], label),
        });
    }
  }
  for (const [band, own] of [
    ...groupBy(answers, ({ confidence }) => BANDS.find((least) => confidence >= least) ?? 0),
  ].sort(([a], [b]) => b - a)) {
    console.log(
      `from ${band}: ${own.length} quotes, confidence ${percent(sum(own.map((one) => one.confidence)) / own.length)}, right ${percent(own.filter((one) => one.right).length / own.length)}`,
    );
  }
}

/** The numbers of a NumPy file of half floats between 0 and 1. */
function readChances(file: string): Float32Array {
  const bytes = fs.readFileSync(file);
  const halves = new Uint16Array(
    Uint8Array.from(bytes.subarray(10 + bytes.readUInt16LE(8))).buffer,
  );
  return Float32Array.from(halves, (half) =>
    half >> 10 ? (1 + (half & 1023) / 1024) * 2 ** ((half >> 10) - 15) : 0,
  );
}

function agreement(engine: Engine, work: string): void {
  const chances = readChances(path.join(work, "us.held.teacher.npy"));
  const [ours, teachers] = [new Set<string>(), new Set<string>()];
  let offset = 0;
  for (const line of fs.readFileSync(path.join(work, "us.held.jsonl"), "utf8").trim().split("\n")) {
    const { tokens, ...rest } = JSON.parse(line) as CorpusArticle & { tokens: number[][] };
    const article = withOffsets(rest);
    const { mentions, entities } = engine.analyse(article);
    for (const { start, end, entity } of mentions)
      ours.add(
        `${entities[entity].type} ${article.id} ` +
          `${article.codePoint(start)} ${article.codePoint(end)}`,
      );
    const own = chances.subarray(offset * TAGS, (offset + tokens.length) * TAGS);
    offset += tokens.length;
    for (const { from, to, kind } of decode(
      own,
      { from: 0, to: tokens.length },
      { person: ["person"], place: ["place", "facility"], organization: ["organization"] },
    )) {
      teachers.add(`${kind} ${article.id} ${tokens[from][0]} ${tokens[to - 1][1]}`);
    }
  }
  for (const type of ["person", "place", "organization"]) {
    const [a, b] = [ours, teachers].map((all) => [...all].filter((key) => key.startsWith(type)));
    console.log(
      `${type}: F1 ${percent((2 * a.filter((key) => teachers.has(key)).length) / (a.length + b.length))} against the teacher's ${b.length}`,
    );
  }
}

const engine = new Engine(loadResources(path.join(__dirname, "../..")));
calibration(engine, readSet(process.argv[2], "speakers.dev"));
agreement(engine, process.argv[3]);
