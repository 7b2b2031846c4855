/**
 * The index alone, without an editor or a model: what a change costs, in processor time, up to the
 * queries of the tree. It is filled with varied copies of the folder's readings.
 */
import fs from "node:fs";
import path from "node:path";
import { byFrequency, sum } from "../../src/engine/collections";
import { Engine } from "../../src/engine/engine";
import { digest } from "../../src/engine/text/offsets";
import { sketchOf } from "../../src/engine/text/sketch";
import { hash } from "../../src/engine/text/words";
import type { Analysed } from "../../src/index/articleRows";
import { Database } from "../../src/index/database";
import { Index } from "../../src/index/index";
import { SCHEMA } from "../../src/index/schema";
import { namingOf } from "../../src/library/aliases";
import { NAMED_KINDS, UNKNOWN, UNNAMED_KINDS } from "../../src/library/filter";
import type { Identity } from "../../src/library/identities";
import { NO_DECISIONS } from "../../src/library/links";
import { Readings } from "../../src/worker/readings";
import { loadResources } from "../../src/worker/resources";
import { ROOT } from "../editor/host";
import { varier } from "./varied";

const TRIALS = 30;
const PAGE = { limit: 100 };

/** The folder is read once, into a file that `--keep` keeps. */
export function readingsOf(folder: string, file: string): Analysed[] {
  if (!fs.existsSync(file)) {
    const engine = new Engine(loadResources(ROOT));
    const lines = fs.readdirSync(folder).map((name) => {
      const text = fs.readFileSync(path.join(folder, name), "utf8");
      return JSON.stringify({ path: name, text, analysis: engine.analyse({ text }) });
    });
    fs.writeFileSync(file, lines.join("\n"));
  }
  const lines = fs.readFileSync(file, "utf8").trim().split("\n");
  return lines.map((line) => ({ ...(JSON.parse(line) as Analysed), stamp: "", recipe: "" }));
}

function open(file: string): Index {
  const isNew = !fs.existsSync(file);
  const database = new Database(file);
  database.configure();
  if (isNew) database.exec(SCHEMA);
  const close = (): void => database.close();
  return new Index({ database, unseal() {}, seal() {}, close, discard: close });
}

function timed(work: () => unknown): number {
  const began = process.cpuUsage();
  work();
  const { user, system } = process.cpuUsage(began);
  return (user + system) / 1000;
}

export function spread(times: readonly number[]): string {
  const sorted = times.toSorted((a, b) => a - b);
  const at = (share: number): number => Math.round(sorted[Math.floor(share * (sorted.length - 1))]);
  return `${at(0.5)}, ${at(0.95)}, ${at(1)} ms`;
}

function showTree({ library }: Index): void {
  library.speakers({}, NAMED_KINDS, PAGE);
  library.unnamedTallies({}, UNNAMED_KINDS);
  library.speakers({}, [UNKNOWN], PAGE);
}

export function withText(reading: Analysed, text: string): Analysed {
  const analysis = { ...reading.analysis, version: digest(text), sketch: sketchOf(text) };
  return { ...reading, text, analysis };
}

function withName(reading: Analysed, name: string): Analysed {
  const added = { type: "person", name, aliases: [], titles: [] } as const;
  const analysis = { ...reading.analysis, entities: [...reading.analysis.entities, added] };
  return withText({ ...reading, analysis }, `${reading.text} ${name}`);
}

/** The word that most articles use alone for a person. */
function commonestLoneName(readings: readonly Analysed[]): string {
  const people = readings.flatMap(({ analysis }) => analysis.entities);
  const lone = people.filter(({ type, name }) => type === "person" && !name.includes(" "));
  return byFrequency(lone.map(({ name }) => name))[0];
}

/** The time to the tree's queries, and to the end of the work that can wait. */
type Trial = readonly [shown: number, final: number];

function confirmed(reading: Analysed): Analysed {
  const quotes = reading.analysis.quotes.map((quote, i) =>
    i ? quote : { ...quote, status: "confirmed" as const, confidence: 1 },
  );
  return { ...reading, analysis: { ...reading.analysis, quotes } };
}

function changeFigures(
  index: Index,
  at: (i: number) => Analysed,
  size: number,
): [string, string][] {
  const trial = (change: () => void, undo: () => void): Trial => {
    const shown = timed(() => {
      change();
      showTree(index);
    });
    const final = shown + timed(() => index.link());
    undo();
    index.link();
    return [shown, final];
  };
  const chosen = Array.from({ length: TRIALS }, (_, i) => at(hash(`${i}`) % size));
  const editing = (edit: (reading: Analysed) => Analysed, trials = TRIALS): Trial[] =>
    chosen.slice(0, trials).map((reading) =>
      trial(
        () => index.put(edit(reading)),
        () => index.put(reading),
      ),
    );
  const merging = (from: Identity, to: Identity): Trial =>
    trial(
      () =>
        index.decide({ ...NO_DECISIONS, aliases: [{ from: namingOf(from), to: namingOf(to) }] }),
      () => index.decide(NO_DECISIONS),
    );
  const top = index.library.speakers({}, ["named"], PAGE).items.flatMap((one) => one.speaker ?? []);
  const adding = chosen.slice(0, 10).map((_, i) =>
    trial(
      () => index.put(at(size + i)),
      () => index.remove(at(size + i).path),
    ),
  );
  const lone = commonestLoneName(chosen);
  const times: Record<string, Trial[]> = {
    "An edit of words": editing((reading) => withText(reading, `${reading.text} It also rained.`)),
    "An edit that adds a name": editing((reading) => withName(reading, "Ana Dov")),
    "An edit that adds the commonest lone name": editing((reading) => withName(reading, lone), 5),
    "A confirmation": editing(confirmed),
    "A merge among the 100 most quoted": top.slice(-10).map((one, i) => merging(one, top[i])),
    "A rename of the most quoted": [merging(top[0], { ...top[0], name: "Ana Dov" })],
    "A merge of the two most quoted": [merging(top[1], top[0])],
    "A new article": adding,
  };
  return Object.entries(times).flatMap(([name, own]): [string, string][] => [
    [`${name}: median, 95th, longest`, spread(own.map(([shown]) => shown))],
    [`${name}, with what can wait`, spread(own.map(([, final]) => final))],
  ]);
}

/** In whole blocks of the disk. */
function storedBytes(readings: readonly Analysed[], folder: string): number {
  const store = new Readings(folder);
  for (const reading of readings) store.keep(reading, reading.analysis);
  return sum(
    fs.readdirSync(folder).map((name) => 512 * fs.statSync(path.join(folder, name)).blocks),
  );
}

export function linkingFigures(folder: string, scratch: string, size = 0): Record<string, string> {
  const readings = readingsOf(folder, path.join(scratch, "readings.jsonl"));
  const vary = varier(readings);
  const at = (i: number): Analysed => {
    const varied = vary(readings[i % readings.length], Math.floor(i / readings.length));
    return withText(varied, varied.text);
  };
  const count = size || readings.length;
  const file = path.join(scratch, `index-${count}.db`);
  const figures: Record<string, string> = {};
  if (!fs.existsSync(file)) {
    const filling = open(file);
    let writing = 0;
    for (let i = 0; i < count; i++) {
      const reading = at(i);
      writing += timed(() => filling.put(reading));
    }
    const each = [writing, timed(() => filling.link())].map((time) => (time / count).toFixed(1));
    figures["Writing an article; linking it, in a first build"] = `${each.join(" ms; ")} ms`;
    filling.storage.close();
  }
  const words = readings.reduce((total, { text }) => total + text.split(/\s+/).length, 0);
  const bytes = (fs.statSync(file).size / count / words) * readings.length * 1000;
  figures["The index on disk, for 1,000 words"] = `${(bytes / 1000).toFixed(1)} KB`;

  const stored = storedBytes(readings, path.join(scratch, "store")) / words;
  figures["The store of readings on disk, for 1,000 words"] = `${stored.toFixed(1)} KB`;

  const index = open(file);
  const reopening = timed(() => [index.bases, showTree(index)]);
  figures[`Reopening ${count} articles, to the tree's queries`] = `${Math.round(reopening)} ms`;
  const pasted = readings
    .map(({ text }) => text)
    .join(" ")
    .split(/[\s"“”]+/, 1000)
    .join(" ");
  const searching = timed(() => index.library.quotes({ words: pasted }, PAGE));
  figures["A search of 1,000 words"] = `${Math.round(searching)} ms`;
  Object.assign(figures, Object.fromEntries(changeFigures(index, at, count)));
  index.storage.close();
  figures["Most memory of this process"] =
    `${Math.round(process.resourceUsage().maxRSS / 1000)} MB`;
  return figures;
}
