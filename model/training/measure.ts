/** How well confidence is calibrated, for docs/accuracy.md: measure.ts CORPUS. */
import path from "node:path";
import { groupBy, sum } from "../../src/engine/collections";
import { Engine } from "../../src/engine/engine";
import { loadResources } from "../../src/worker/resources";
import { type CorpusArticle, isSaid, overlapAll, readSet } from "./corpus";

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
    const confidence = percent(sum(own.map((one) => one.confidence)) / own.length);
    const right = percent(own.filter((one) => one.right).length / own.length);
    console.log(`from ${band}: ${own.length} quotes, confidence ${confidence}, right ${right}`);
  }
}

const engine = new Engine(loadResources(path.join(__dirname, "../..")));
calibration(engine, readSet(process.argv[2], "speakers.dev"));
