/** The index alone: what a change costs, in processor time, up to the queries of the tree. */
import fs from "node:fs";
import { byFrequency, sum } from "../../src/engine/collections";
import { hash } from "../../src/engine/text/words";
import type { Analysed } from "../../src/index/articleRows";
import { Index } from "../../src/index/index";
import { onDisk } from "../../src/index/storage";
import { namingOf } from "../../src/library/aliases";
import { NAMED_KINDS, UNKNOWN, UNNAMED_KINDS } from "../../src/library/filter";
import type { Identity } from "../../src/library/identities";
import { NO_DECISIONS } from "../../src/library/links";
import { Readings } from "../../src/worker/readings";
import { digests, type Filled, withText } from "./library";
import { spread, stopwatch } from "./timing";

const TRIALS = 20;
const PAGE = { limit: 100 };

/** So many articles stand for all of them in counts of words and of names. */
const SURVEYED = 1000;

function timed(work: () => unknown): number {
  const used = stopwatch();
  work();
  return used();
}

function showTree({ library }: Index): void {
  library.speakers({}, NAMED_KINDS, PAGE);
  library.unnamedTallies({}, UNNAMED_KINDS);
  library.speakers({}, [UNKNOWN], PAGE);
}

function withName(reading: Analysed, name: string): Analysed {
  const added = { type: "person", name, aliases: [], titles: [] } as const;
  const analysis = { ...reading.analysis, entities: [...reading.analysis.entities, added] };
  return withText({ ...reading, analysis }, `${reading.text} ${name}`);
}

/** The words that most articles use alone for a person. */
function commonLoneNames(readings: readonly Analysed[]): string[] {
  const people = readings.flatMap(({ analysis }) => analysis.entities);
  const lone = people.filter(({ type, name }) => type === "person" && !name.includes(" "));
  return byFrequency(lone.map(({ name }) => name)).slice(0, 5);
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
  { at, size }: Filled,
  loneNames: string[],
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
  const editing = (edit: (reading: Analysed, i: number) => Analysed): Trial[] =>
    chosen.map((reading, i) =>
      trial(
        () => index.put(edit(reading, i)),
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
  const adding = chosen
    .slice(0, 10)
    .map((_, i) => at(size + i))
    .map((reading) =>
      trial(
        () => index.put(reading),
        () => index.remove(reading.path),
      ),
    );
  const times: Record<string, Trial[]> = {
    "An edit of words": editing((reading) => withText(reading, `${reading.text} It also rained.`)),
    "An edit that adds a name": editing((reading) => withName(reading, "Ana Dov")),
    "An edit that adds a common lone name": editing((reading, i) =>
      withName(reading, loneNames[i % loneNames.length]),
    ),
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
  return sum(fs.readdirSync(folder).map((name) => 512 * fs.statSync(`${folder}/${name}`).blocks));
}

export function linkingFigures(filled: Filled, scratch: string): Record<string, string> {
  const { at, size, label } = filled;
  const surveyed = Array.from({ length: Math.min(size, SURVEYED) }, (_, i) =>
    at(hash(`${i}`) % size),
  );
  const words = surveyed.flatMap(({ text }) => text.split(/[\s"“”]+/));
  const forWords = (bytes: number, articles: number): string =>
    `${(((bytes / articles) * surveyed.length) / words.length).toFixed(1)} KB`;
  const store = fs.mkdtempSync(`${scratch}/store-`);
  const stored = forWords(storedBytes(surveyed, store), fs.readdirSync(store).length);

  const index = new Index(onDisk(label, digests().build));
  const reopening = timed(() => [index.bases, showTree(index)]);
  const [bytes] = index.storage.database.column<number>(
    "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size",
  );
  const pasted = words.slice(0, 1000).join(" ");
  const searching = timed(() => index.library.quotes({ words: pasted }, PAGE));
  const figures = {
    "The index on disk, for 1,000 words": forWords(bytes, size),
    "The store of readings on disk, for 1,000 words": stored,
    [`Reopening ${size} articles, to the tree's queries`]: `${Math.round(reopening)} ms`,
    "A search of 1,000 words": `${Math.round(searching)} ms`,
    ...Object.fromEntries(changeFigures(index, filled, commonLoneNames(surveyed))),
  };
  for (const path of index.editedPaths()) index.updateSearch(path);
  index.storage.close();
  return figures;
}
