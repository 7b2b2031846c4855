/**
 * Coding a sample, on the service alone. The page has the next cards in hand, and shows one at once;
 * this is the work that replaces it. The library is varied copies of the folder's readings.
 */
import fs from "node:fs";
import path from "node:path";
import { CODEBOOK_PATH, FIRST_CODEBOOK } from "../../src/formats/codebookFile";
import { framed } from "../../src/library/filter";
import { Facade } from "../../src/service/facade";
import { ROOT } from "../editor/host";
import { readingsOf, spread, withText } from "./linking";
import { varier } from "./varied";

const SAMPLE = { size: 200, seed: "1" };
const HAND = 5;

/** By the clock, and in processor time. */
async function timed(work: () => Promise<unknown>): Promise<[clock: number, processor: number]> {
  const [began, usage] = [performance.now(), process.cpuUsage()];
  await work();
  const { user, system } = process.cpuUsage(usage);
  return [performance.now() - began, (user + system) / 1000];
}

export async function fill(
  service: Facade,
  folder: string,
  scratch: string,
  size: number,
): Promise<void> {
  const readings = readingsOf(folder, path.join(scratch, "readings.jsonl"));
  const vary = varier(readings);
  const added = Array.from({ length: size || readings.length }, (_, i) => {
    const varied = vary(readings[i % readings.length], Math.floor(i / readings.length));
    const { text, analysis } = withText(varied, varied.text);
    return service.setDocument(varied.path, { text, known: { analysis, corrections: "" } });
  });
  await Promise.all(added);
  await service.settled();
}

export async function codingFigures(
  folder: string,
  scratch: string,
  size = 0,
): Promise<Record<string, string>> {
  const root = fs.mkdtempSync(path.join(scratch, "coding-"));
  fs.mkdirSync(path.join(root, ".newsmark"));
  fs.writeFileSync(path.join(root, CODEBOOK_PATH), FIRST_CODEBOOK);
  // News crosses to another thread in the editor.
  const service = new Facade({
    scripts: path.join(ROOT, "dist"),
    onNews: (...news) => structuredClone(news),
  });
  await service.open([{ id: root, prefix: "", diskPath: root, encoding: "utf8", remedy: "" }]);
  await fill(service, folder, scratch, size);

  const { questions } = service;
  const filter = framed({ sample: SAMPLE });
  const [, drawing] = await timed(() => questions.tally(filter));
  const { items } = await questions.codingAgenda(filter, "Ana");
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
  const { articles } = service.status();
  await service.close();
  return {
    [`Drawing a sample from ${articles} articles, in processor time`]: `${Math.round(drawing)} ms`,
    "A code stored and the next cards read: median, 95th, longest": spread(
      rounds.map(([clock]) => clock),
    ),
    "The same, in processor time": spread(rounds.map(([, processor]) => processor)),
  };
}
