import { distance } from "fastest-levenshtein";
import { append, groupBy, maxBy } from "../collections";
import { type Page, phraseOf } from "../text/page";
import type { GivenNames, Group } from "./actor";
import type { Name } from "./mentions";
import {
  isFamiliarForm,
  isRunTogether,
  isShortFor,
  middlesDiffer,
  parsePersonName,
} from "./personName";
import { describePerson, fitOf, type Person, strangerAmong } from "./surnames";

/** Someone else whom a short form could mean. */
export interface Rival {
  readonly group: Group;
  /** How much worse it fits than the one chosen. */
  readonly behind: number;
}

export interface People {
  readonly groups: readonly Person[];
  readonly rivals: ReadonlyMap<Name, readonly Rival[]>;
}

const MOST_NAMESAKES = 12;
/** A namesake who fits this much worse is no rival. */
const RULED_OUT = 5;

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
  const fuller = near.filter((other) => isShortFor(parsed, other.parsed) || isFamiliar(other));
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

/** In "Susan and David Kell", Susan is a Kell too. */
function writtenName(
  page: Page,
  name: Name,
  names: ReadonlyMap<number, Name>,
  givenNames: GivenNames,
): string {
  const own = phraseOf(page, name);
  const partner = /^(and|&)$/.test(page.tokens[name.to]?.text ?? "")
    ? names.get(name.to + 1)
    : undefined;
  if (!partner || partner.to - partner.from !== 2 || !givenNames.has(own.toLowerCase())) return own;
  return `${own} ${page.tokens[partner.to - 1].text}`;
}

/**
 * Only the story's own words may lengthen a name: in quotation marks or a headline, the extra word
 * may be an epithet.
 */
function nameOf(page: Page, person: Person, givenNames: GivenNames): string {
  const mayBeDressed = ({ from }: Name): boolean =>
    page.tokens[from].quoted || page.paragraphs[page.tokens[from].paragraph].role === "headline";
  const reported = maxBy(
    person.mentions.filter((mention) => !mayBeDressed(mention)),
    ({ from, to }) => to - from,
  );
  if (!reported || !person.full.every(mayBeDressed)) return person.name;
  const isGivenName = reported.to - reported.from === 1 && givenNames.has(person.parsed.words[0]);
  return isGivenName ? person.name : phraseOf(page, reported);
}

/** Groups an article's mentions of people. */
export function groupPeople(page: Page, names: readonly Name[], givenNames: GivenNames): People {
  const byStart = new Map(names.map((name) => [name.from, name]));
  const written = (name: Name): string => writtenName(page, name, byStart, givenNames);
  const forms = [...groupBy(names, (name) => parsePersonName(written(name)).key).values()]
    .map((full) => describePerson(page, written(full[0]), full, givenNames))
    .sort(
      (a, b) =>
        b.parsed.words.length - a.parsed.words.length ||
        Number(b.parsed.junior) - Number(a.parsed.junior) ||
        b.full.length - a.full.length,
    );
  const keys = new Set(forms.map(({ parsed }) => parsed.key));
  const people: Person[] = [];
  const byPrefix = new Map<string, Person[]>();
  const rivals = new Map<Name, Rival[]>();
  for (const form of forms) {
    const last = form.parsed.words.at(-1) ?? "";
    const fuller = fullerThan(
      page,
      form,
      (byPrefix.get(last.slice(0, 3)) ?? []).slice(0, MOST_NAMESAKES * 4),
    );
    const sons = fuller.filter((other) => isFatherOf(page, form, other));
    const matches = fuller.filter((other) => !sons.includes(other));
    if (!matches.length) {
      people.push({ ...form, isNot: sons.map(({ name }) => name) });
      if (isRunTogether(form.parsed, (key) => keys.has(key))) continue;
      for (const prefix of new Set(form.parsed.words.map((word) => word.slice(0, 3))))
        append(byPrefix, prefix, people[people.length - 1]);
      continue;
    }
    const stranger =
      form.parsed.words.length === 1 ? strangerAmong(page, form, matches) : undefined;
    if (stranger) people.push(stranger);
    const bearers = stranger ? [stranger, ...matches] : matches;
    for (const mention of form.full.filter((one) => !stranger?.full.includes(one))) {
      const fits = bearers.map((person) => ({
        person,
        fit: bearers.length > 1 ? fitOf(page, mention, last, person) : 0,
      }));
      const [best, ...rest] = fits.sort((a, b) => b.fit - a.fit);
      best.person.mentions.push(mention);
      // A stranger who may yet prove to be the one named in full does not compete with them.
      const others =
        stranger && !stranger.isNot.length
          ? []
          : rest.filter(({ fit }) => best.fit - fit < RULED_OUT).slice(0, MOST_NAMESAKES);
      if (others.length)
        rivals.set(
          mention,
          others.map(({ person, fit }) => ({ group: person, behind: best.fit - fit })),
        );
    }
  }
  for (const person of people) {
    person.mentions.sort((a, b) => a.from - b.from);
    person.name = nameOf(page, person, givenNames);
  }
  return { groups: people, rivals };
}
