/** Makes a large folder from a smaller one. Plain copies would all be reprints. */
import { byFrequency, groupBy } from "../../src/engine/collections";
import { hash } from "../../src/engine/text/words";
import type { Analysed } from "../../src/index/articleRows";

/** People in more than this share of the articles stay who they are, so that their blocks grow. */
const WELL_KNOWN = 0.01;
/** The commonest words stay as they are. */
const KEPT_WORDS = 30;
const WORDED = new Set(["text", "statement", "name", "aliases", "isNot"]);

/** Varies readings without reading again. Each word keeps its length, so the offsets hold. */
export function varier(
  readings: readonly Analysed[],
): (reading: Analysed, round: number) => Analysed {
  const people = readings.flatMap(({ analysis }) =>
    analysis.entities.filter(({ type }) => type === "person"),
  );
  const bearers = groupBy(people, ({ name }) => name.split(" ").at(-1) ?? "");
  const wellKnown = [...groupBy(people, ({ name }) => name)]
    .filter(([, own]) => own.length > WELL_KNOWN * readings.length)
    .flatMap(([name]) => name.split(" "));
  const kept = new Set(wellKnown);
  const isVaried = (word: string): boolean =>
    !kept.has(word) && (bearers.get(word)?.length ?? Infinity) <= WELL_KNOWN * readings.length;
  const vocabulary = byFrequency(
    readings.flatMap(({ text }) => text.match(/\b[a-z]{4,}\b/g) ?? []),
  );
  const byLength = [...groupBy(vocabulary.slice(KEPT_WORDS), ({ length }) => length).values()];
  const places = new Map(byLength.flatMap((alike) => alike.map((word, i) => [word, { alike, i }])));
  // A word gives way to one that is about as common, so each round has its own echoes.
  const swap = (word: string, round: number): string => {
    if (isVaried(word))
      return word.slice(0, -1) + String.fromCharCode(97 + (hash(word, round) % 26));
    const place = places.get(word);
    return place ? place.alike[(place.i + round) % place.alike.length] : word;
  };
  return (reading, round) => {
    const reword = (value: unknown): unknown =>
      typeof value === "string"
        ? value.replace(/\b[A-Za-z][a-z]{3,}\b/g, (word) => swap(word, round))
        : (value as unknown[]).map(reword);
    const json = JSON.stringify(reading, (key, value: unknown) =>
      round && WORDED.has(key) ? reword(value) : value,
    );
    return { ...(JSON.parse(json) as Analysed), path: `${round}-${reading.path}` };
  };
}
