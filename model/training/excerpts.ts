/**
 * Writes the reader's examples, one a line, just as the engine would put them to it: excerpts.ts
 * CORPUS WORK.
 */
import fs from "node:fs";
import path from "node:path";
import { Engine } from "../../src/engine/engine";
import { Gazetteer } from "../../src/engine/places/gazetteer";
import type { Consultation } from "../../src/engine/quotes/reading";
import { Featurizer } from "../../src/engine/tagger/features";
import { readPage, spanOf } from "../../src/engine/text/page";
import { pieceMaker } from "../../src/worker/pieces";
import { loadResources } from "../../src/worker/resources";
import { type CorpusArticle, isSaid, overlapAll, speakerArticles } from "./corpus";

const ROOT = path.join(__dirname, "../..");
const resources = loadResources(ROOT);
const featurizer = new Featurizer(resources.vocabulary, new Gazetteer(resources.places));
const toPieces = pieceMaker(
  JSON.parse(fs.readFileSync(path.join(ROOT, "model/pieces.json"), "utf8")) as object,
);

const consultations: Consultation[] = [];
const engine = new Engine({
  ...resources,
  reader(consultation) {
    consultations.push(consultation);
    return consultation.chances;
  },
});

function examplesOf(article: CorpusArticle): object[] {
  engine.analyse(article);
  const page = readPage(article.text, featurizer);
  return consultations
    .splice(0)
    .flatMap(({ excerpt, chances, subject: { statement, candidates } }) => {
      const marked = statement.marked.map((run) => spanOf(page, run));
      const label = article.said?.find(({ start, end }) =>
        overlapAll(marked, [{ start: article.unit(start), end: article.unit(end) }]),
      );
      if (!label) return [];
      const right = candidates.map((actor) => label.type !== "none" && isSaid(actor, label));
      return [
        {
          article: article.id,
          pieces: toPieces(excerpt, candidates.length),
          chances,
          right: [...right, !right.includes(true)],
        },
      ];
    });
}

const [corpus, work] = process.argv.slice(2);
const lines = speakerArticles(corpus)
  .flatMap(examplesOf)
  .map((example) => `${JSON.stringify(example)}\n`);
fs.writeFileSync(path.join(work, "excerpts.jsonl"), lines.join(""));
