import type { NameType } from "../analysis";
import { append, groupBy, maxBy, sum } from "../collections";
import { decode, meanChance } from "../tagger/decode";
import { LAYERS } from "../tagger/tags";
import type { Page } from "../text/page";
import type { Run } from "../text/span";
import { isCapitalised, isWord, type Token } from "../text/tokens";
import { fold } from "../text/words";
import { completeBody } from "./bodyBounds";
import { bare, HONORIFICS, isRole } from "./lexicon";

export interface Name extends Run {
  readonly type: NameType;
  /** A building or road, which no gazetteer of towns should locate. */
  readonly facility?: boolean;
  readonly correction?: string;
}

/** Each token's name, by index. */
export function namesByToken(page: Page, names: readonly Name[]): (Name | undefined)[] {
  const nameAt = new Array<Name | undefined>(page.tokens.length).fill(undefined);
  for (const name of names) nameAt.fill(name, name.from, name.to);
  return nameAt;
}

export const namesIn = (nameAt: readonly (Name | undefined)[]): Name[] =>
  nameAt.filter((name, i): name is Name => name?.from === i);

/** For a body, `tagged` is the part that the tagger found, before its bounds were completed. */
type Candidate = Run & { readonly tagged?: Run };

const CLASSES = LAYERS.names;
const EAGERNESS = 1.2;
const LONGEST_ECHOED = 6;
const SUFFIX = /^(Jr|Sr)\.?$/;
const STORM = /^(Hurricane|Typhoon|Cyclone|Superstorm)$/;
/** How far a name's other occurrences in the article outweigh its own context. */
const ARTICLE_WEIGHT = 1.2;
/** The tagger leans to "person" or "place" for a word that it has never seen. */
const [PERSON_WEIGHT, PLACE_WEIGHT] = [0.15, 0.4];

const keyOf = (page: Page, { from, to }: Run): string =>
  fold(
    page.tokens
      .slice(from, to)
      .map(({ text }) => text)
      .join(" "),
  );

/** The chances of each class, then of no name. */
function localChances(page: Page, chances: Float32Array, run: Candidate): number[] {
  const each = CLASSES.map((name) => meanChance(chances, run.tagged ?? run, name));
  return isPlainlyPerson(page, run, each) ? [1, 0, 0, 0, 0] : [...each, Math.max(0, 1 - sum(each))];
}

function trim(tokens: readonly Token[], { from, to }: Run, person: boolean): Run {
  // Some honorifics are surnames too.
  const isHonorific = (i: number): boolean =>
    person && HONORIFICS.has(bare(tokens[i].text)) && (i + 1 < to || tokens[i].text.length < 5);
  while (from < to && (!isWord(tokens[from]) || tokens[from].text === "the" || isHonorific(from)))
    from++;
  while (from < to && !isWord(tokens[to - 1])) to--;
  return { from, to };
}

/** Joins a person's name across a hyphen, and takes in a "Jr." after it. */
function completePerson(tokens: readonly Token[], { from, to }: Run): Run {
  const hyphenated =
    tokens[to]?.text === "-" &&
    tokens[to - 1].end === tokens[to].start &&
    tokens[to].end === tokens[to + 1]?.start;
  if (
    hyphenated &&
    to - from > 1 &&
    /^\p{Ll}{2,5}$/u.test(tokens[to + 1].text) &&
    tokens[to - 1].text.length <= 5 &&
    !/^(led|run|era|like|style|owned|won)$/.test(tokens[to + 1].text)
  )
    to += 2;
  const suffix = tokens[to]?.text === "," ? to + 1 : to;
  return { from, to: SUFFIX.test(tokens[suffix]?.text ?? "") ? suffix + 1 : to };
}

/**
 * "Paris, Texas" is two places. A person's name ends at a comma, at "of", and at a bracket that
 * does not hold a nickname.
 */
function splitAtBreaks<T extends Run & { kind: string }>(tokens: readonly Token[], run: T): T[] {
  const own = tokens.slice(run.from, run.to).map(({ text }) => text);
  const isUnpaired = (text: string, i: number): boolean =>
    (text === "(" && !own.slice(i, -1).includes(")")) ||
    (text === ")" && !own.slice(0, i).includes("("));
  const isBreak = (text: string, i: number): boolean =>
    text === "," || (run.kind === "person" && (/^(of|\[|\])$/.test(text) || isUnpaired(text, i)));
  const breaks = own.flatMap((text, i) => (isBreak(text, i) ? [run.from + i] : []));
  return [...breaks, run.to].map((to, i) => ({
    ...run,
    from: i ? breaks[i - 1] + 1 : run.from,
    to,
  }));
}

/**
 * A headline or a list may run two people's surnames together. Each has a full name of its own in
 * the article.
 */
function splitRunTogether(page: Page, names: readonly Name[]): Name[] {
  const people = groupBy(
    names.filter(({ type }) => type === "person"),
    (name) => keyOf(page, name),
  );
  const surnames = groupBy(people.keys(), (key) => key.slice(key.lastIndexOf(" ") + 1));
  return names.flatMap((name) => {
    const key = keyOf(page, name);
    const words = key.split(/ - | /);
    const isOthers = (word: string): boolean =>
      !!surnames.get(word)?.some((other) => other !== key && other !== word);
    const isPair =
      words.length === 2 &&
      people.get(key)?.length === 1 &&
      words.every((word) => people.has(word) || isOthers(word));
    return isPair &&
      isOthers(words[1]) &&
      (isOthers(words[0]) || (people.get(words[0])?.length ?? 0) > 2)
      ? [
          { ...name, to: name.from + 1 },
          { ...name, from: name.to - 1 },
        ]
      : [name];
  });
}

/**
 * A caption that runs into the story leaves a name twice over: "Ana Dov Dov said". A "Jr." alone
 * would leave the surname before it to the father.
 */
function personBounds(tokens: readonly Token[], { from, to }: Run): Run {
  const own = tokens.slice(from, to).map(({ text }) => text);
  const repeat = own.findIndex((word, i) => i > 1 && (word === own[0] || word === own[i - 1]));
  const lacksSurname = SUFFIX.test(own.join(" ")) && from > 0 && isCapitalised(tokens[from - 1]);
  return { from: lacksSurname ? from - 1 : from, to: repeat > 0 ? from + repeat : to };
}

function taggedRuns(page: Page, chances: Float32Array): Candidate[] {
  const acronyms = new Set(
    page.tokens.filter(({ text }) => /^\p{Lu}{3,}$/u.test(text)).map(({ text }) => text),
  );
  const runs: Candidate[] = [];
  for (const span of page.paragraphs
    .flatMap((paragraph) => decode(chances, paragraph, "names", EAGERNESS))
    .flatMap((one) =>
      one.kind === "place" || one.kind === "person" ? splitAtBreaks(page.tokens, one) : [one],
    )) {
    const { from: start, to } = span.kind === "person" ? personBounds(page.tokens, span) : span;
    const run = trim(
      page.tokens,
      { from: Math.max(start, runs.at(-1)?.to ?? 0), to },
      span.kind === "person",
    );
    const tokens = page.tokens.slice(run.from, run.to);
    if (
      !tokens.some(({ text }) => /\p{Lu}/u.test(text)) ||
      tokens.some(({ text }) => /^https?:|^www\.|@|\uFFFD/.test(text))
    )
      continue;
    if (span.kind === "organization") {
      // "University" alone, straight after a name, is the end of that name.
      const joined =
        /^(University|College)$/.test(tokens[0].text) &&
        tokens.length === 1 &&
        runs.at(-1)?.to === run.from &&
        runs.at(-1)?.tagged;
      const from = (joined ? runs.pop()?.from : undefined) ?? run.from;
      runs.push({
        ...completeBody(page.tokens, { from, to: run.to }, runs.at(-1)?.to ?? 0, acronyms),
        tagged: run,
      });
    } else {
      runs.push(span.kind === "person" ? completePerson(page.tokens, run) : run);
    }
  }
  return runs;
}

/** Occurrences of the article's names that the tagger passed over. */
function untaggedRuns(
  page: Page,
  tagged: readonly Run[],
  known: ReadonlyMap<string, unknown>,
): Run[] {
  const taken = new Uint8Array(page.tokens.length);
  for (const { from, to } of tagged) taken.fill(1, from, to);
  const runs: Run[] = [];
  for (let from = 0; from < page.tokens.length; from++) {
    if (taken[from] || !isCapitalised(page.tokens[from])) continue;
    let to = from + 1;
    while (
      to - from < LONGEST_ECHOED &&
      page.tokens[to]?.paragraph === page.tokens[from].paragraph &&
      !taken[to]
    )
      to++;
    while (to > from && !known.has(keyOf(page, { from, to }))) to--;
    if (to > from) runs.push({ from, to });
    taken.fill(1, from, to);
  }
  return runs;
}

/** "Mr. Dov" and "Dov, 31," can only be people. */
function isPlainlyPerson({ tokens }: Page, { from, to }: Run, local: readonly number[]): boolean {
  const after = tokens.slice(to, to + 3).map(({ text }) => text);
  return (
    /^(Mrs?|Ms)\.?$/.test(tokens[from - 1]?.text ?? "") ||
    (local[0] > 0.05 && /^, [1-9]\d ,$/.test(after.join(" ")))
  );
}

/**
 * For each name, the mean of its occurrences' chances. A person's full name speaks for its first
 * and last words too.
 */
function articleChances(
  page: Page,
  chances: Float32Array,
  tagged: readonly Run[],
): Map<string, number[]> {
  const votes = new Map<string, number[][]>();
  for (const run of tagged) {
    const local = localChances(page, chances, run);
    append(votes, keyOf(page, run), local);
    if (run.to - run.from < 2 || local[0] < 0.6) continue;
    for (const at of [run.from, run.to - 1, run.to - 1])
      append(votes, keyOf(page, { from: at, to: at + 1 }), local);
  }
  const means = new Map(
    [...votes].map(([key, all]) => [
      key,
      all[0].map((_, i) => sum(all.map((vote) => vote[i])) / all.length),
    ]),
  );
  return means;
}

/** "North" in "North Korean". */
function isStartOfAdjective({ tokens }: Page, { from, to }: Run): boolean {
  return (
    to - from === 1 &&
    /^(North|South|East|West|Central)$/.test(tokens[from].text) &&
    /^\p{Lu}\p{Ll}+(an|ese)s?$/u.test(tokens[to]?.text ?? "")
  );
}

/**
 * Decodes names, and settles each one's type by its own context and by its other occurrences in the
 * article.
 */
export function findNames(page: Page, chances: Float32Array): Name[] {
  const tagged = taggedRuns(page, chances);
  const means = articleChances(page, chances, tagged);
  const surnames = new Set(
    tagged
      .filter(({ from, to }) => to - from > 1)
      .map(({ to }) => keyOf(page, { from: to - 1, to })),
  );
  const starts = new Set(tagged.map(({ from }) => from));
  const bodyEdges = new Set(tagged.flatMap((run) => (run.tagged ? [run.from, run.to] : [])));
  const names = [...tagged, ...untaggedRuns(page, tagged, means)]
    .sort((a, b) => a.from - b.from)
    .flatMap((run: Candidate): Name[] => {
      const key = keyOf(page, run);
      const [local, article] = [localChances(page, chances, run), means.get(key) ?? []];
      const isBorneOut =
        run.to - run.from > 2 || surnames.has(key) || isRole(page.tokens[run.from - 1]?.text ?? "");
      const doubt = isBorneOut ? 1 : PERSON_WEIGHT;
      const best = maxBy(
        local.keys(),
        (i) =>
          (local[i] + 0.005) *
          (article[i] + 0.04) ** ARTICLE_WEIGHT *
          ([doubt, PLACE_WEIGHT].at(i) ?? 1),
      );
      const type = CLASSES.at(best ?? 0);
      const isTitle =
        type === "person" &&
        run.to - run.from === 1 &&
        isRole(page.tokens[run.from].text) &&
        (!surnames.has(key) || starts.has(run.to));
      const isPartOfBody =
        type === "place" &&
        !run.tagged &&
        local[1] < 0.7 &&
        (bodyEdges.has(run.to) || bodyEdges.has(run.from));
      const isPartyTag =
        type === "person" &&
        [run.from - 2, run.from].some(
          (at) => /^[RD]$/.test(page.tokens[at]?.text ?? "") && page.tokens[at + 1]?.text === "-",
        );
      const isAdjective =
        (type === "place" || type === "organization") && isStartOfAdjective(page, run);
      const isStorm = STORM.test(page.tokens[run.from - 1]?.text ?? "");
      if (!type || isTitle || isPartyTag || isPartOfBody || isAdjective || isStorm) return [];
      return [
        {
          from: run.from,
          to: run.to,
          ...(type === "facility" ? { type: "place", facility: true } : { type }),
        },
      ];
    });
  return splitRunTogether(page, names);
}
