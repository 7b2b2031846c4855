/**
 * Whom a bare surname means in an article: one of those who are named in full, or a stranger whose
 * full name it never gives.
 */
import { byFrequency } from "../collections";
import { type Page, phraseOf } from "../text/page";
import { countLeading } from "../text/span";
import { isCapitalised } from "../text/tokens";
import type { GivenNames, Group } from "./actor";
import { bare, type Gender, genderOfWord, isKin, isRole, roleKey } from "./lexicon";
import type { Name } from "./mentions";
import { parsePersonName, type PersonName } from "./personName";
import { descriptionAfter } from "./titles";

export interface Person extends Group {
  name: string;
  readonly parsed: PersonName;
  /** The mentions that gave it its name, in text order. */
  readonly full: readonly Name[];
  readonly gender?: Gender;
  /** The last words of the titles that stand before its name. */
  readonly offices: ReadonlySet<string>;
  /** Introduced as somebody's wife, son or the like. */
  readonly isRelative: boolean;
  /** The names of those in the article who share its surname, and are known to be someone else. */
  readonly isNot: readonly string[];
}

const SPEECH_VERB = /^(said|says|told|tells|wrote|added|tweeted|recalled|spoke|testified)$/;
const REACH = 12;

const wordBefore = ({ tokens }: Page, { from }: Name): string => tokens[from - 1]?.text ?? "";

const honorificGender = (page: Page, name: Name): Gender | undefined =>
  /^(Mrs?|Ms|Miss)\.?$/.test(wordBefore(page, name))
    ? genderOfWord(wordBefore(page, name))
    : undefined;

function officeAt(page: Page, name: Name): string | undefined {
  const word = wordBefore(page, name);
  return isRole(word) &&
    !isKin(word) &&
    isCapitalised(page.tokens[name.from - 1]) &&
    bare(word) !== "dr"
    ? roleKey(word)
    : undefined;
}

/** "Wife" in "his wife, Ana Dov" and in "Ana Dov, the mayor's wife". */
function kinWordAt(page: Page, name: Name): string | undefined {
  const before = page.tokens[name.from - (wordBefore(page, name) === "," ? 2 : 1)]?.text ?? "";
  const after = descriptionAfter(page, name);
  const described = after
    ? /(?:'s|\bhis|\bher) (?:\S+ ){0,2}(\S+)$/.exec(phraseOf(page, after))?.[1]
    : undefined;
  return [before, described].find((word) => word && isKin(word));
}

/** The words after a name, up to its sentence's end or the next capital. */
function wordsAfter({ tokens }: Page, { from, to }: Name): string[] {
  const words: string[] = [];
  for (
    let i = to;
    i < to + REACH && tokens[i]?.sentence === tokens[from].sentence && !isCapitalised(tokens[i]);
    i++
  )
    if (!tokens[i].quoted) words.push(tokens[i].text);
  return words;
}

/** By the honorifics before some mentions, or else by the pronouns that most follow them. */
export function genderAt(page: Page, mentions: readonly Name[]): Gender | undefined {
  const honorifics = mentions.flatMap((mention) => honorificGender(page, mention) ?? []);
  if (honorifics.length) return byFrequency(honorifics)[0];
  const reported = mentions.filter(
    ({ from, to }) => !page.tokens[from].quoted && page.tokens[to]?.text !== "'s",
  );
  const pronouns = reported.flatMap(
    (mention) =>
      wordsAfter(page, mention).find((word) => /^(s?he|his|her|(him|her)self)$/.test(word)) ?? [],
  );
  const feminine = pronouns.filter((word) => genderOfWord(word) === "f").length;
  if (feminine > 0.75 * pronouns.length) return "f";
  return feminine < 0.25 * pronouns.length ? "m" : undefined;
}

export function describePerson(
  page: Page,
  name: string,
  full: readonly Name[],
  givenNames: GivenNames,
): Person {
  const parsed = parsePersonName(name);
  const kinWord = kinWordAt(page, full[0]);
  const byName = parsed.words.length > 1 ? givenNames.get(parsed.words[0]) : undefined;
  return {
    name,
    parsed,
    full,
    mentions: [...full],
    gender: genderOfWord(kinWord ?? "") ?? honorificGender(page, full[0]) ?? byName,
    offices: new Set(full.flatMap((mention) => officeAt(page, mention) ?? [])),
    isRelative: !!kinWord,
    isNot: [],
  };
}

/**
 * The bearer of a surname who is none of those `named` in full, where the text shows that there is
 * one.
 */
export function strangerAmong(
  page: Page,
  form: Person,
  named: readonly Person[],
): Person | undefined {
  if (!named.every(({ parsed }) => parsed.words.at(-1) === form.parsed.words[0])) return undefined;
  const differsFromAll = (gender: Gender | undefined): boolean =>
    !!gender && named.every((one) => one.gender && one.gender !== gender);
  const allRelatives = named.every(({ isRelative }) => isRelative);
  const introduced = Math.min(...named.map(({ full }) => full[0].from));
  const reported = form.full.filter(({ from }) => !page.tokens[from].quoted);
  const earlier = reported.filter(
    ({ from }) => from < introduced && page.paragraphs[page.tokens[from].paragraph].role === "body",
  );
  const holdsOtherOffice = (mention: Name): boolean => {
    const office = officeAt(page, mention);
    return (
      !!office &&
      named.every(({ offices }) => !offices.has(office)) &&
      (allRelatives || earlier.includes(mention))
    );
  };
  // Where a Mr and a Mrs both appear, the one who is not the named person's match is the stranger,
  // whatever the given name.
  const honorifics = new Set(form.full.flatMap((mention) => honorificGender(page, mention) ?? []));
  const isOtherSpouse = (mention: Name): boolean =>
    honorifics.size > 1 &&
    named.length === 1 &&
    honorificGender(page, mention) === ((named[0].gender ?? "m") === "m" ? "f" : "m");
  const clashing = form.full.filter(
    (mention) => differsFromAll(honorificGender(page, mention)) || isOtherSpouse(mention),
  );
  const isEarlierOther =
    earlier.length > 0 && (allRelatives || differsFromAll(genderAt(page, earlier)));
  const titled = reported.filter(holdsOtherOffice);
  const full = form.full.filter(
    (one) =>
      clashing.includes(one) || titled.includes(one) || (isEarlierOther && earlier.includes(one)),
  );
  if (!full.length) return undefined;
  const isCertain = clashing.length > 0 || isEarlierOther || allRelatives;
  return {
    ...describePerson(page, form.name, full, new Map()),
    gender: genderAt(page, clashing.length ? clashing : full),
    isRelative: clashing.length > 0 && full[0].from > introduced,
    isNot: isCertain ? named.map(({ name }) => name) : [],
  };
}

/** How well a short form fits one of the people who bear it. */
export function fitOf(page: Page, mention: Name, word: string, person: Person): number {
  const latest = person.full[countLeading(person.full, (name) => name.from < mention.from) - 1] as
    Name | undefined;
  const paragraphsSince = latest
    ? page.tokens[mention.from].paragraph - page.tokens[latest.from].paragraph
    : Infinity;
  const hasJustSpoken =
    latest && paragraphsSince <= 1 && wordsAfter(page, latest).some((one) => SPEECH_VERB.test(one));
  const gender = honorificGender(page, mention);
  const weights: [holds: unknown, weight: number][] = [
    [latest, 2],
    [paragraphsSince === 0, 0.5],
    [person.parsed.words.at(-1) === word, 1.5],
    [person.offices.has(officeAt(page, mention) ?? ""), 4],
    [gender && person.gender && gender !== person.gender, -7],
    [person.parsed.junior, -3],
    [person.isRelative && !hasJustSpoken, -2.5],
  ];
  return weights.reduce(
    (fit, [holds, weight]) => (holds ? fit + weight : fit),
    -person.full[0].from / page.tokens.length,
  );
}
