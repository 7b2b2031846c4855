import { meanChance } from "../tagger/decode";
import type { Run } from "../text/span";
import { flags, type Ranked, scale, step } from "./ranker";
import { around, lookOf, type Reading, wordAt, wordsOf } from "./reading";

/** What the tagger found in one paragraph, each list in text order. */
export interface Parts {
  readonly contents: readonly Run[];
  readonly cues: readonly Run[];
  readonly sources: readonly Run[];
}

const NEAREST = 3;
const FARTHEST = 150;

const near = (items: readonly Run[], run: Run): Run[] =>
  around(items, run.from, NEAREST).filter(
    (item) => Math.max(item.from - run.to, run.from - item.to) < FARTHEST,
  );

/** How one run lies to another: on which side, how far off, and with what between them. */
function relation({ page }: Reading, parts: Parts, run: Run, other: Run): string[] {
  const side = other.from < run.from ? "before" : "after";
  const gap =
    side === "before" ? { from: other.to, to: run.from } : { from: run.to, to: other.from };
  const between = (items: readonly Run[]): number =>
    around(items, gap.to, NEAREST).filter(({ from, to }) => from >= gap.from && to <= gap.to)
      .length;
  const sentences = Math.min(
    2,
    Math.abs(page.tokens[gap.to].sentence - page.tokens[gap.from - 1].sentence),
  );
  const words = wordsOf(page, gap);
  const look =
    words.length < 4 ? words.map((_, i) => lookOf(page, gap.from + i, gap.from)).join(" ") : "long";
  return [
    `distance ${scale(words.length)}`,
    `sentences ${sentences}`,
    `cues ${between(parts.cues)}`,
    `sources ${between(parts.sources)}`,
    `contents ${between(parts.contents)}`,
    `between ${sentences} ${[parts.cues, parts.sources, parts.contents].map(between).join(" ")}`,
    `gap ${look}`,
    `gap starts ${lookOf(page, gap.from, run.from)}`,
    `gap ends ${lookOf(page, gap.to - 1, run.from)}`,
  ].map((feature) => `${side} ${feature}`);
}

/** The cue that introduces some words, or undefined where none in the paragraph does. */
export function linkCue(reading: Reading, parts: Parts, content: Run): Ranked<Run | undefined> {
  const { page, chances, rank } = reading;
  const form = page.tokens[content.from].quoted ? "marked" : "bare";
  const ending = /^[.,?!]$/.exec(wordAt(page, content.to - 1))?.[0] ?? "";
  // In '"…," she said, according to the paper', the paper only relays.
  const relays = (cue: Run, _: number, all: readonly Run[]): boolean =>
    form === "marked" &&
    wordAt(page, cue.from) === "according" &&
    all.some(
      (other) =>
        other.from < cue.from &&
        page.tokens[other.from].sentence === page.tokens[cue.from].sentence,
    );
  const options = near(parts.cues, content)
    .filter((...cue) => !relays(...cue))
    .map((cue) => {
      const side = cue.from < content.from ? "before" : "after";
      const features = relation(reading, parts, content, cue);
      const own = [
        `cue ${wordAt(page, cue.to - 1)}`,
        `speech ${step(meanChance(chances, cue, "cue"))}`,
        `next ${lookOf(page, cue.to, cue.from)}`,
        `ending ${ending}`,
      ];
      return {
        value: cue,
        features: [
          ...features,
          ...features.map((feature) => `${form} ${feature}`),
          ...own.map((feature) => `${side} ${feature}`),
        ],
      };
    });
  const none = [
    `none ${form}`,
    `none ${form} ${scale(content.to - content.from)}`,
    `none ${form} ${lookOf(page, content.from - 2, content.from)} ${ending}`,
  ];
  return rank<Run | undefined>("cue", content, [
    ...options,
    { value: undefined, features: none },
  ])[0];
}

/** The phrase that says who is speaking at a cue, or undefined. */
export function linkSource(reading: Reading, parts: Parts, cue: Run): Ranked<Run | undefined> {
  const { page, chances, cast, rank } = reading;
  const verb = wordAt(page, cue.to - 1);
  const plainForm = verb === "to" || verb === "by" ? verb : "verb";
  const form = verb.endsWith("ing") ? "participle" : plainForm;
  const options = near(parts.sources, cue).map((source) => {
    const features = relation(reading, parts, cue, source);
    const own = [
      `tagged ${step(meanChance(chances, source, "source", "otherSource"))}`,
      `type ${cast.nameAt[source.to - 1]?.type ?? ""}`,
      `led by ${lookOf(page, source.from - 1, source.from)}`,
      `${source.from < cue.from ? "before" : "after"} ${verb}`,
      ...flags({ pronoun: /^(he|she|they|it)$/.test(wordAt(page, source.from)) }),
    ];
    return {
      value: source,
      features: [...features, ...features.map((feature) => `${form} ${feature}`), ...own],
    };
  });
  return rank<Run | undefined>("source", cue, [
    ...options,
    { value: undefined, features: [`none ${form}`, `none ${verb}`] },
  ])[0];
}
