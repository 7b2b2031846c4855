import { distance } from "fastest-levenshtein";
import { append, groupBy } from "../collections";
import { type Page, phraseOf } from "../text/page";
import { fold, wordKeys } from "../text/words";
import type { GivenNames, Likeness } from "./actor";
import { genderOfWord, isKin } from "./lexicon";
import type { Name } from "./mentions";
import {
  isFamiliarForm,
  isRunTogether,
  isShortFor,
  middlesDiffer,
  parsePersonName,
} from "./personName";
import { genderBefore, type Person, shareOut } from "./surnames";

export interface People {
  readonly groups: readonly Person[];
  /** For a name that several people bear, the chance that it means each. */
  readonly bearers: ReadonlyMap<Name, ReadonlyMap<Person, number>>;
}

const MOST_NAMESAKES = 48;

const isMisspelling = (a: string, b: string): boolean =>
  a.length > 6 && a[0] === b[0] && distance(a, b) === 1;

/**
 * A bare surname is the father's where the son has no given name, is written "Jr." more than once,
 * or comes later.
 */
function isFatherOf(page: Page, form: Person, son: Person): boolean {
  if (!son.parsed.junior || form.parsed.junior) return false;
  if (son.parsed.words.length === 1) return true;
  const juniors = son.mentions.filter(({ to }) => /^Jr/.test(page.tokens[to - 1].text));
  return juniors.length > 1 || son.mentions[0].from > form.full[0].from + 40;
}

/** The fuller names that a form could be short for, or else a misspelling of. */
function fullerThan(page: Page, form: Person, near: readonly Person[]): Person[] {
  const { parsed } = form;
  const isFamiliar = (other: Person): boolean =>
    isFamiliarForm(parsed, other.parsed) &&
    (form.gender ?? other.gender) === (other.gender ?? form.gender);
  const isPartOf = (other: Person): boolean =>
    !parsed.junior && ` ${other.name} `.includes(` ${form.name} `) && !form.name.includes(" ");
  const fuller = near.filter(
    (other) => isShortFor(parsed, other.parsed) || isPartOf(other) || isFamiliar(other),
  );
  if (fuller.length) return fuller;
  return near.filter(
    (other) =>
      !middlesDiffer(parsed, other.parsed) &&
      isMisspelling(
        parsed.key,
        parsed.words.length > 1 ? other.parsed.key : (other.parsed.words.at(-1) ?? ""),
      ),
  );
}

/** "Wife" in "his wife, Ana Dov". */
const wordBeforeComma = ({ tokens }: Page, { from }: Name): string =>
  tokens[from - (tokens[from - 1]?.text === "," ? 2 : 1)]?.text ?? "";

/** Brought in as "Susan and David Kell", Susan is a Kell too, unless she is named in full. */
function introducedAs(
  page: Page,
  first: Name,
  startingAt: ReadonlyMap<number, Name>,
  isLoneGivenName: (name: string) => boolean,
): string {
  const own = phraseOf(page, first);
  const partner = page.tokens[first.to]?.text === "and" ? startingAt.get(first.to + 1) : undefined;
  const isPair = partner && partner.to - partner.from === 2 && isLoneGivenName(own);
  return isPair ? `${own} ${page.tokens[partner.to - 1].text}` : own;
}

function personFrom(
  page: Page,
  name: string,
  full: readonly Name[],
  givenNames: GivenNames,
): Person {
  const parsed = parsePersonName(name);
  const [written] = wordKeys(name);
  const byName =
    parsed.words.length > 1
      ? (givenNames.get(written) ?? givenNames.get(parsed.words[0]))
      : undefined;
  const kin = [wordBeforeComma(page, full[0])].find(isKin) ?? "";
  const gender = genderBefore(page, full) ?? genderOfWord(kin) ?? byName;
  return { name, parsed, full, mentions: [...full], gender, isRelative: !!kin, isNot: [] };
}

/** Groups an article's mentions of people. */
export function groupPeople(
  page: Page,
  names: readonly Name[],
  givenNames: GivenNames,
  likeness: Likeness,
): People {
  const startingAt = new Map(names.map((name) => [name.from, name]));
  const inFullNames = new Set(
    names.flatMap((name) => (name.to - name.from > 1 ? wordKeys(phraseOf(page, name)) : [])),
  );
  const isLoneGivenName = (name: string): boolean =>
    givenNames.has(name.toLowerCase()) && !inFullNames.has(fold(name));
  const forms = [...groupBy(names, (name) => parsePersonName(phraseOf(page, name)).key).values()]
    .map((full) =>
      personFrom(page, introducedAs(page, full[0], startingAt, isLoneGivenName), full, givenNames),
    )
    .sort(
      (a, b) =>
        b.parsed.words.length - a.parsed.words.length ||
        Number(b.parsed.junior) - Number(a.parsed.junior) ||
        b.full.length - a.full.length,
    );
  const keys = new Set(forms.map(({ parsed }) => parsed.key));
  const people: Person[] = [];
  const byPrefix = new Map<string, Person[]>();
  const bearers = new Map<Name, ReadonlyMap<Person, number>>();
  for (const form of forms) {
    const last = form.parsed.words.at(-1) ?? "";
    const fuller = fullerThan(
      page,
      form,
      (byPrefix.get(last.slice(0, 3)) ?? []).slice(0, MOST_NAMESAKES),
    );
    const sons = fuller.filter((other) => isFatherOf(page, form, other));
    const matches = fuller.filter((other) => !sons.includes(other));
    if (!matches.length) {
      people.push({ ...form, isNot: sons.map(({ name }) => name) });
      if (isRunTogether(form.parsed, (key) => keys.has(key))) continue;
      for (const prefix of new Set(
        [...form.parsed.words, ...wordKeys(form.name)].map((word) => word.slice(0, 3)),
      ))
        append(byPrefix, prefix, people[people.length - 1]);
      continue;
    }
    const { stranger, chances } = shareOut(page, form, matches, likeness);
    if (stranger) people.push(stranger);
    for (const [mention, each] of chances) bearers.set(mention, each);
  }
  for (const person of people) person.mentions.sort((a, b) => a.from - b.from);
  return { groups: people, bearers };
}
