import type { NameType } from "../analysis";
import { append, maxBy, sum } from "../collections";
import { decode, meanChance } from "../tagger/decode";
import { LAYERS, type TagClass } from "../tagger/tags";
import type { Page } from "../text/page";
import type { RankOf } from "../text/pasted";
import type { Run } from "../text/span";
import { isCapitalised, isWord, type Token } from "../text/tokens";
import { fold } from "../text/words";
import { isRole } from "./lexicon";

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

/** `kind` is the tagger's own choice, if it saw a name there. */
type Candidate = Run & { readonly kind?: TagClass<"names"> };

const CLASSES = LAYERS.names;
const PERSON = CLASSES.indexOf("person");
const LONGEST_ECHOED = 6;
const SUFFIX = /^(Jr|Sr)\.?$/;
const LETTERS = /^(?![IV]+$)\p{Lu}{2,3}$/u;
const TITLE_CASE = /^\p{Lu}\p{Ll}{3,}$/u;
const NO_NAME = /^https?:|^www\.|@|\uFFFD/;
/** How far a name's other occurrences in the article outweigh its own context. */
const ARTICLE_WEIGHT = 1.2;
/**
 * For each class, and then for no name. The tagger leans to "person" or "place" for a word that it
 * has never seen.
 */
const WEIGHTS = [0.1, 0.4, 1, 1, 3];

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

/**
 * "Paris, Texas" is two places. A person's name ends at a comma, at a bracket that does not hold
 * a nickname, and where a caption that runs into the story has doubled its last word.
 */
function splitAtBreaks(tokens: readonly Token[], run: Candidate): Candidate[] {
  if (run.kind !== "person" && run.kind !== "place") return [run];
  const own = tokens.slice(run.from, run.to).map(({ text }) => text);
  const isUnpaired = (text: string, i: number): boolean =>
    (text === "(" && !own.slice(i, -1).includes(")")) ||
    (text === ")" && !own.slice(0, i).includes("("));
  const endsPerson = (text: string, i: number): boolean =>
    "[]".includes(text) || isUnpaired(text, i) || (i > 1 && text === own[i - 1]);
  const isBreak = (text: string, i: number): boolean =>
    text === "," || (run.kind === "person" && endsPerson(text, i));
  const breaks = own.flatMap((text, i) => (isBreak(text, i) ? [run.from + i] : []));
  return [...breaks, run.to].map((to, i) => ({
    ...run,
    from: i ? breaks[i - 1] + 1 : run.from,
    to,
  }));
}

/** In "Ana Dov OBE". A surname in capitals has only a given name before it. */
function endsInLetters(tokens: readonly Token[], { from, to }: Run): boolean {
  const isCapitals = (at: number): boolean => LETTERS.test(tokens[at].text);
  return to - from > 2 && isCapitals(to - 1) && !isCapitals(to - 2);
}

/** Without loose ends or an article. A person has their "Jr.", but not the letters after their name. */
function withBounds(tokens: readonly Token[], { from, to, kind }: Candidate): Candidate {
  while (from < to && (!isWord(tokens[from]) || tokens[from].text === "the")) from++;
  while (from < to && !isWord(tokens[to - 1])) to--;
  if (kind !== "person" || from === to) return { from, to, kind };
  if (endsInLetters(tokens, { from, to })) to--;
  const next = tokens[to]?.text === "," ? to + 1 : to;
  return { from, to: SUFFIX.test(tokens[next]?.text ?? "") ? next + 1 : to, kind };
}

/** A capitalised word that the vocabulary lacks, before a lone surname, is a given name and no title. */
function withGivenName({ tokens }: Page, run: Candidate, rankOf: RankOf): Candidate {
  const [before, surname] = [tokens[run.from - 1], tokens[run.from]];
  const isLone = run.kind === "person" && run.to - run.from === 1;
  const isGiven =
    isLone &&
    before?.sentence === surname.sentence &&
    TITLE_CASE.test(before.text) &&
    rankOf(before.text) === Infinity;
  return isGiven ? { ...run, from: run.from - 1 } : run;
}

function taggedRuns(page: Page, chances: Float32Array, rankOf: RankOf): Candidate[] {
  const spans = page.paragraphs
    .flatMap((paragraph) => decode(chances, paragraph, "names"))
    .flatMap((span) => splitAtBreaks(page.tokens, span))
    .map((span) => withGivenName(page, span, rankOf));
  const runs: Candidate[] = [];
  for (const span of spans) {
    const from = Math.max(span.from, runs.at(-1)?.to ?? 0);
    const run = withBounds(page.tokens, { ...span, from });
    const words = page.tokens.slice(run.from, run.to).map(({ text }) => text);
    const hasCapital = words.some((word) => word !== word.toLowerCase());
    if (hasCapital && !words.some((word) => NO_NAME.test(word))) runs.push(run);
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

/** The first and last words of a person's full name. */
function shortForms(page: Page, { from, to, kind }: Candidate): string[] {
  const ends = kind === "person" && to - from > 1 ? [from, to - 1] : [];
  return ends.map((at) => fold(page.tokens[at].text));
}

/** For each name, the mean of its occurrences' chances. A full name speaks for its short forms too. */
function articleChances(
  page: Page,
  chances: Float32Array,
  tagged: readonly Candidate[],
): Map<string, number[]> {
  const votes = new Map<string, number[][]>();
  for (const run of tagged)
    for (const key of [keyOf(page, run), ...shortForms(page, run)])
      append(votes, key, localChances(chances, run));
  const meanOf = (all: readonly number[][]): number[] =>
    all[0].map((_, i) => sum(all.map((vote) => vote[i])) / all.length);
  return new Map([...votes].map(([key, all]) => [key, meanOf(all)]));
}

/**
 * Decodes names, and settles each one's type by its own context and by its other occurrences in the
 * article.
 */
export function findNames(page: Page, chances: Float32Array, rankOf: RankOf): Name[] {
  const tagged = taggedRuns(page, chances, rankOf);
  const means = articleChances(page, chances, tagged);
  const short = new Set(tagged.flatMap((run) => shortForms(page, run)));
  const starts = new Set(tagged.map(({ from }) => from));
  const bodyEdges = new Set(
    tagged.flatMap(({ from, to, kind }) => (kind === "organization" ? [from, to] : [])),
  );

  const isSource = (i: number): boolean =>
    meanChance(chances, { from: i, to: i + 1 }, "source") > 0.5;
  const isSpeaking = ({ from, to }: Run): boolean =>
    isSource(from) && !isSource(from - 1) && !isSource(to);

  /** In "Banks said", the word is a person's name if the article mostly uses it so. */
  function classOf(run: Run): TagClass<"names"> | undefined {
    const key = keyOf(page, run);
    const [local, article] = [localChances(chances, run), means.get(key) ?? []];
    if (short.has(key) && isSpeaking(run) && maxBy(article.keys(), (i) => article[i]) === PERSON)
      return "person";
    const isBorneOut =
      run.to - run.from > 2 || short.has(key) || isRole(page.tokens[run.from - 1]?.text ?? "");
    const weights = isBorneOut ? WEIGHTS.with(PERSON, 1) : WEIGHTS;
    const fitOf = (i: number): number =>
      (local[i] + 0.005) * (article[i] + 0.04) ** ARTICLE_WEIGHT * weights[i];
    return CLASSES.at(maxBy(local.keys(), fitOf) ?? 0);
  }

  const isTitle = (run: Run): boolean =>
    run.to - run.from === 1 &&
    isRole(page.tokens[run.from].text) &&
    (!short.has(keyOf(page, run)) || starts.has(run.to));
  const isPartOfBody = (run: Candidate): boolean =>
    run.kind !== "organization" &&
    meanChance(chances, run, "place") < 0.7 &&
    (bodyEdges.has(run.to) || bodyEdges.has(run.from));

  return [...tagged, ...untaggedRuns(page, tagged, means)]
    .sort((a, b) => a.from - b.from)
    .flatMap((run): Name[] => {
      const [{ from, to }, type] = [run, classOf(run)];
      if (type === "facility") return [{ from, to, type: "place", facility: true }];
      const isNone = (type === "person" && isTitle(run)) || (type === "place" && isPartOfBody(run));
      return type && !isNone ? [{ from, to, type }] : [];
    });
}
