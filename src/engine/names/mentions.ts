import type { NameType } from "../analysis";
import { append, maxBy, sum } from "../collections";
import { decode, meanChance } from "../tagger/decode";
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

export const namesIn = (nameAt: readonly (Name | undefined)[]): Name[] => nameAt.filter((name, i): name is Name => name?.from === i);

const CLASSES = ["person", "place", "organization", "facility"] as const;
const KINDS = { person: ["person"], place: ["place"], organization: ["organization"], facility: ["facility"] } as const;
const EAGERNESS = 1.2;
const LONGEST_ECHOED = 6;
/** How far a name's other occurrences in the article outweigh its own context. */
const ARTICLE_WEIGHT = 1.2;
/** The tagger leans to "person" for a word that it has never seen. */
const PERSON_WEIGHT = 0.15;

const keyOf = (page: Page, { from, to }: Run): string =>
  fold(
    page.tokens
      .slice(from, to)
      .map(({ text }) => text)
      .join(" "),
  );

/** The chances of each class, then of no name. */
function localChances(chances: Float32Array, run: Run): number[] {
  const each = CLASSES.map((name) => meanChance(chances, run, name));
  return [...each, Math.max(0, 1 - sum(each))];
}

function trim(tokens: readonly Token[], { from, to }: Run, person: boolean): Run {
  const leads = (token: Token): boolean => !isWord(token) || token.text === "the" || (person && HONORIFICS.has(bare(token.text)));
  while (from < to && leads(tokens[from])) from++;
  while (from < to && !isWord(tokens[to - 1])) to--;
  return { from, to };
}

/** Joins a person's name across a hyphen, and takes in a "Jr." after it. */
function completePerson(tokens: readonly Token[], { from, to }: Run): Run {
  const hyphenated = tokens[to]?.text === "-" && tokens[to - 1].end === tokens[to].start && tokens[to].end === tokens[to + 1]?.start;
  if (
    hyphenated &&
    to - from > 1 &&
    /^\p{Ll}{2,5}$/u.test(tokens[to + 1].text) &&
    tokens[to - 1].text.length <= 5 &&
    !/^(led|run|era|like|style|owned|won)$/.test(tokens[to + 1].text)
  )
    to += 2;
  const suffix = tokens[to]?.text === "," ? to + 1 : to;
  return { from, to: /^(Jr|Sr)\.?$/.test(tokens[suffix]?.text ?? "") ? suffix + 1 : to };
}

function taggedRuns(page: Page, chances: Float32Array): Run[] {
  const acronyms = new Set(page.tokens.filter(({ text }) => /^\p{Lu}{3,}$/u.test(text)).map(({ text }) => text));
  const runs: Run[] = [];
  for (const paragraph of page.paragraphs) {
    for (const span of decode(chances, paragraph, KINDS, EAGERNESS)) {
      const start = Math.max(span.from, runs.at(-1)?.to ?? 0);
      const run = trim(page.tokens, { from: start, to: span.to }, span.kind === "person");
      const tokens = page.tokens.slice(run.from, run.to);
      if (!tokens.some(({ text }) => /\p{Lu}/u.test(text)) || tokens.some(({ text }) => /^https?:|^www\.|@|\uFFFD/.test(text))) continue;
      const earliest = runs.at(-1)?.to ?? 0;
      runs.push(
        span.kind === "person"
          ? completePerson(page.tokens, run)
          : span.kind === "organization"
            ? completeBody(page.tokens, run, earliest, acronyms)
            : run,
      );
    }
  }
  return runs;
}

/** Occurrences of the article's names that the tagger passed over. */
function untaggedRuns(page: Page, tagged: readonly Run[], known: ReadonlyMap<string, unknown>): Run[] {
  const taken = new Uint8Array(page.tokens.length);
  for (const { from, to } of tagged) taken.fill(1, from, to);
  const runs: Run[] = [];
  for (let from = 0; from < page.tokens.length; from++) {
    if (taken[from] || !isCapitalised(page.tokens[from])) continue;
    let to = from + 1;
    while (to - from < LONGEST_ECHOED && page.tokens[to]?.paragraph === page.tokens[from].paragraph && !taken[to]) to++;
    while (to > from && !known.has(keyOf(page, { from, to }))) to--;
    if (to > from) runs.push({ from, to });
    taken.fill(1, from, to);
  }
  return runs;
}

/** Decodes names, and settles each one's type by its own context and by its other occurrences in the article. */
export function findNames(page: Page, chances: Float32Array): Name[] {
  const tagged = taggedRuns(page, chances);
  const votes = new Map<string, number[][]>();
  for (const run of tagged) {
    const local = localChances(chances, run);
    append(votes, keyOf(page, run), local);
    // "Mr. Dov" and "Dov, 31," can only be people.
    const [before, after] = [page.tokens[run.from - 1]?.text ?? "", page.tokens.slice(run.to, run.to + 3).map(({ text }) => text).join(" ")];
    if (/^(Mrs?|Ms)\.?$/.test(before) || (local[1] < 0.8 && /^, [1-9]\d ,$/.test(after))) append(votes, keyOf(page, run), [3, 0, 0, 0, 0]);
    if (run.to - run.from < 2 || local[0] < 0.6) continue;
    // A full name speaks for its first and last words, and louder than they do alone.
    for (const at of [run.from, run.to - 1, run.to - 1]) append(votes, keyOf(page, { from: at, to: at + 1 }), local);
  }
  const surnames = new Set(tagged.filter(({ from, to }) => to - from > 1).map(({ to }) => keyOf(page, { from: to - 1, to })));
  const shares = new Map([...votes].map(([key, all]) => [key, all[0].map((_, i) => sum(all.map((vote) => vote[i])) / all.length)]));
  // A surname that is plainly a person's speaks for the full name in turn.
  for (const run of tagged.filter(({ from, to }) => to - from === 2)) {
    const [own, surname] = [shares.get(keyOf(page, run)), shares.get(keyOf(page, { from: run.from + 1, to: run.to }))];
    if (own && surname && own[0] > 0.02 && surname[0] > 0.9) own[0] = Math.max(own[0], 2 * surname[0]);
  }
  return [...tagged, ...untaggedRuns(page, tagged, shares)]
    .sort((a, b) => a.from - b.from)
    .flatMap((run): Name[] => {
      const [local, article] = [localChances(chances, run), shares.get(keyOf(page, run)) ?? []];
      const type = CLASSES[maxBy(local.keys(), (i) => (local[i] + 0.005) * (article[i] + 0.04) ** ARTICLE_WEIGHT * (i === 0 ? PERSON_WEIGHT : 1)) ?? 0] as
        (typeof CLASSES)[number] | undefined;
      if (!type || (type === "person" && run.to - run.from === 1 && isRole(page.tokens[run.from].text) && !surnames.has(keyOf(page, run)))) return [];
      return [type === "facility" ? { ...run, type: "place", facility: true } : { ...run, type }];
    });
}
