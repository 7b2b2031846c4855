/** A folder of any size whose readings are in the cache, so that no model has to read it. */
import fs from "node:fs";
import path from "node:path";
import { type Label, readingsFolder } from "../../src/disk/cache";
import { Engine } from "../../src/engine/engine";
import { digest } from "../../src/engine/text/offsets";
import { sketchOf } from "../../src/engine/text/sketch";
import type { Analysed } from "../../src/index/articleRows";
import { Facade } from "../../src/service/facade";
import { recipeOf } from "../../src/service/indexer";
import { Readings } from "../../src/worker/readings";
import { loadResources } from "../../src/worker/resources";
import { ROOT } from "../editor/host";
import { timeCommand } from "./timing";
import { varier } from "./varied";

export interface Filled {
  readonly root: string;
  readonly size: number;
  /** That of the command line's index. */
  readonly label: Label;
  /** Those from `size` on are not in the folder. */
  readonly at: (i: number) => Analysed;
}

export const digests = (): Record<"model" | "build", string> =>
  JSON.parse(fs.readFileSync(path.join(ROOT, "dist/digests.json"), "utf8")) as never;

/** The folder is read once, into a file that `--keep` keeps. */
function readingsOf(folder: string, file: string): Analysed[] {
  if (!fs.existsSync(file)) {
    const engine = new Engine(loadResources(ROOT));
    const lines = fs.readdirSync(folder).map((name) => {
      const text = fs.readFileSync(path.join(folder, name), "utf8");
      return JSON.stringify({ path: name, text, analysis: engine.analyse({ text }) });
    });
    fs.writeFileSync(file, lines.join("\n"));
  }
  const lines = fs.readFileSync(file, "utf8").trim().split("\n");
  const basis = { stamp: "", recipe: recipeOf({}) };
  return lines.map((line) => ({ ...(JSON.parse(line) as Analysed), ...basis }));
}

export function withText(reading: Analysed, text: string): Analysed {
  const analysis = { ...reading.analysis, version: digest(text), sketch: sketchOf(text) };
  return { ...reading, text, analysis };
}

/** Beyond the folder's own articles, it is filled with varied copies of them. */
export function fill(folder: string, scratch: string, wanted?: number): Filled {
  const readings = readingsOf(folder, path.join(scratch, "readings.jsonl"));
  const vary = varier(readings);
  const at = (i: number): Analysed => {
    const varied = vary(readings[i % readings.length], Math.floor(i / readings.length));
    return withText(varied, varied.text);
  };
  const size = wanted ?? readings.length;
  const root = path.join(scratch, `articles-${size}`);
  const stored = readingsFolder(digests().model);
  if (![root, stored].every(fs.existsSync)) {
    const store = new Readings(stored);
    fs.mkdirSync(root, { recursive: true });
    for (let i = 0; i < size; i++) {
      const reading = at(i);
      fs.writeFileSync(path.join(root, reading.path), reading.text);
      store.keep(reading, reading.analysis);
    }
  }
  return { root, size, at, label: { user: "command", root, selection: "" } };
}

/** The command line builds the index, unless `--keep` has kept it. The other parts start from it. */
export function buildFigures({ root, size }: Filled, scratch: string): Record<string, string> {
  const { processor, megabytes } = timeCommand(scratch, ["quotes", root, "--search", "bridge"]);
  const each = ((1000 * processor) / size).toFixed(1);
  return {
    [`Indexing ${size} readings, or finding them indexed`]: `${processor.toFixed(1)} s; ${each} ms each; ${megabytes} MB at most`,
  };
}

export async function serviceOn({ root, label }: Filled): Promise<Facade> {
  // News crosses to another thread in the editor.
  const service = new Facade({
    scripts: path.join(ROOT, "dist"),
    cache: label,
    onNews: (...news) => structuredClone(news),
  });
  await service.open([{ id: root, prefix: "", diskPath: root, encoding: "utf8", remedy: "" }]);
  await service.settled();
  return service;
}
