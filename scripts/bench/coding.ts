/**
 * Coding a sample, on the service alone. The page has the next cards in hand, and shows one at once;
 * this is the work that replaces it.
 */
import fs from "node:fs";
import path from "node:path";
import { CODEBOOK_PATH, FIRST_CODEBOOK } from "../../src/formats/codebookFile";
import { framed } from "../../src/library/filter";
import { type Filled, serviceOn } from "./library";
import { spread, stopwatch } from "./timing";

const SAMPLE = { size: 200, seed: "1" };
const HAND = 5;

/** By the clock, and in processor time. */
async function timed(work: () => Promise<unknown>): Promise<[clock: number, processor: number]> {
  const [began, used] = [performance.now(), stopwatch()];
  await work();
  return [performance.now() - began, used()];
}

export async function codingFigures(filled: Filled): Promise<Record<string, string>> {
  const codebook = path.join(filled.root, CODEBOOK_PATH);
  fs.mkdirSync(path.dirname(codebook), { recursive: true });
  fs.writeFileSync(codebook, FIRST_CODEBOOK);
  const service = await serviceOn(filled);
  const { questions } = service;
  const filter = framed({ sample: SAMPLE });
  const [, drawing] = await timed(() => questions.tally(filter));
  const { items } = await questions.codingWorklist(filter, "Ana");
  const rounds: [number, number][] = [];
  for (const [i, item] of items.entries()) {
    const round = async (): Promise<void> => {
      const article = await questions.article(item.path);
      const number = article?.citations.findIndex(
        ({ quote }) => quote.spans[0].start === item.words.start,
      );
      const quote = { path: item.path, version: article?.version ?? "", number: number ?? 0 };
      await service.code({ ...quote, coder: "Ana", variable: "stance", value: "for" });
      await service.applied();
      for (const next of items.slice(i + 1, i + 1 + HAND))
        structuredClone([await questions.article(next.path), await questions.text(next.path)]);
    };
    rounds.push(await timed(round));
  }
  await service.close();
  fs.rmSync(path.dirname(codebook), { recursive: true });
  return {
    [`Drawing a sample from ${filled.size} articles, in processor time`]: `${Math.round(drawing)} ms`,
    "A code stored and the next cards read: median, 95th, longest": spread(
      rounds.map(([clock]) => clock),
    ),
    "The same, in processor time": spread(rounds.map(([, processor]) => processor)),
  };
}
