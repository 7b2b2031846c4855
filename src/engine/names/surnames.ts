/**
 * Whom a short name means in an article: one of those who are named in full, or a stranger whose
 * full name it never gives.
 */
import { maxBy, sum } from "../collections";
import type { Page } from "../text/page";
import { isCapitalised } from "../text/tokens";
import type { Group, Likeness } from "./actor";
import { type Gender, genderOfWord, PRONOUNS } from "./lexicon";
import type { Name } from "./mentions";
import type { PersonName } from "./personName";

export interface Person extends Group {
  readonly parsed: PersonName;
  /** The mentions that gave it its name, in text order. */
  full: readonly Name[];
  gender?: Gender;
  /** Introduced as somebody's wife, son or the like. */
  readonly isRelative: boolean;
  /** The names of those in the article who share its surname, and are known to be someone else. */
  readonly isNot: readonly string[];
}

export interface Shares {
  readonly stranger?: Person;
  /** For each mention that several people could bear, the chance that it means each. */
  readonly chances: ReadonlyMap<Name, ReadonlyMap<Person, number>>;
}

/** Under this likeness to all who bear it, a surname is someone else's. */
const APART = 0.1;
/** The likeness to someone who is not mentioned near enough to tell. */
const UNTOLD = APART;

/** As a word such as "Mr" or "Queen" before one of some names shows it. */
export function genderBefore({ tokens }: Page, names: readonly Name[]): Gender | undefined {
  const titles = names.map(({ from }) => tokens[from - 1]).filter(isCapitalised);
  return titles
    .filter(({ text }) => !PRONOUNS.has(text.toLowerCase()))
    .map(({ text }) => genderOfWord(text))
    .find(Boolean);
}

const lacksSurname = ({ parsed, full }: Person): boolean =>
  parsed.words.length > 1 && full.every(({ from, to }) => to - from === 1);

/** Gives each mention of a short `form` to one of the `named`, or to a stranger. */
export function shareOut(
  page: Page,
  form: Person,
  named: readonly Person[],
  likeness: Likeness,
): Shares {
  const isSurname = named.every(({ parsed }) => parsed.words.at(-1) === form.parsed.key);
  const stranger: Person = {
    ...form,
    mentions: [],
    gender: undefined,
    isRelative: false,
    isNot: named.map(({ name }) => name),
  };
  const owners = new Map(named.flatMap((person) => person.mentions.map((name) => [name, person])));
  const short = new Set(form.full);
  const chances = new Map<Name, Map<Person, number>>();

  /** Before a full name, it is the full name that may look back to the short one. */
  function fitBefore(mention: Name, { full, isRelative }: Person): number {
    const isInStory = page.paragraphs[page.tokens[mention.from].paragraph].role === "body";
    const isTaken = named.some((other) => other.full[0].from < mention.from);
    if (isTaken || (isRelative && isInStory)) return 0;
    return UNTOLD + (likeness(full[0], (name) => short.has(name)) ?? 0);
  }

  function fit(mention: Name, person: Person): number {
    const gender = genderBefore(page, [mention]);
    if (gender && person.gender && gender !== person.gender) return 0;
    // "Susan and David Kell" does not write her surname, so the resolver cannot see her in "Mrs Kell".
    if (gender && gender === person.gender && lacksSurname(person)) return 1;
    if (person !== stranger && mention.from < person.full[0].from)
      return fitBefore(mention, person);
    return likeness(mention, (name) => owners.get(name) === person) ?? UNTOLD;
  }

  for (const mention of form.full) {
    const bearers = stranger.mentions.length ? [...named, stranger] : named;
    const fits = new Map(bearers.map((person) => [person, fit(mention, person)]));
    const [likeliest, best] = maxBy(fits, ([, one]) => one) ?? [stranger, 0];
    const owner = isSurname && best < APART ? stranger : likeliest;
    owner.mentions.push(mention);
    owners.set(mention, owner);
    if (owner === stranger) stranger.gender ??= genderBefore(page, [mention]);
    const total = sum([...fits.values()]);
    if (bearers.length > 1 && owner === likeliest && total)
      chances.set(mention, new Map([...fits].map(([person, one]) => [person, one / total])));
  }
  stranger.full = [...stranger.mentions];
  return { stranger: stranger.mentions.length ? stranger : undefined, chances };
}
