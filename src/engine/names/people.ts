import { distance } from "fastest-levenshtein";
import { append, groupBy, maxBy } from "../collections";
import { type Page, phraseOf } from "../text/page";
import { countLeading } from "../text/span";
import type { GivenNames, Group } from "./cast";
import { bare, genderOfWord, isRole } from "./lexicon";
import type { Name } from "./mentions";
import { isRunTogether, isShortFor, parsePersonName, type PersonName } from "./personName";

interface Person extends Group {
  readonly parsed: PersonName;
  /** The mentions that gave it its name, in text order. */
  readonly full: readonly Name[];
}

const MOST_NAMESAKES = 12;

const isMisspelling = (a: string, b: string): boolean => a.length > 6 && a[0] === b[0] && distance(a, b) === 1;

/** How well a surname alone fits one of the people who bear it. */
function fit(page: Page, mention: Name, word: string, person: Person, givenNames: GivenNames): number {
  const before = (name: Name): string => page.tokens[name.from - 1]?.text ?? "";
  const latest = person.full[countLeading(person.full, (name) => name.from < mention.from) - 1] as Name | undefined;
  const paragraphsSince = latest ? page.tokens[mention.from].paragraph - page.tokens[latest.from].paragraph : Infinity;
  const [wanted, given] = [
    /^(Mrs?|Ms|Miss)\.?$/.test(before(mention)) && genderOfWord(before(mention)),
    givenNames.get(person.parsed.words[0]),
  ];
  const sameTitle = isRole(before(mention)) && person.full.slice(0, 3).some((name) => bare(before(name)) === bare(before(mention)));
  return (
    (latest ? 2 : 0) +
    (paragraphsSince === 0 ? 0.5 : 0) +
    (person.parsed.words.at(-1) === word ? 1.5 : 0) +
    (sameTitle ? 4 : 0) +
    (wanted && given && wanted !== given ? -5 : 0) +
    (person.parsed.junior ? -3 : 0) -
    person.full[0].from / page.tokens.length
  );
}

/** Groups an article's mentions of people. `rivals` lists, for a short form that fits several people, the ones not chosen. */
export function groupPeople(page: Page, names: readonly Name[], givenNames: GivenNames): { groups: Group[]; rivals: Map<Name, Group[]> } {
  const forms = [...groupBy(names, (name) => parsePersonName(phraseOf(page, name)).key).values()]
    .map((full): Person => ({ name: phraseOf(page, full[0]), parsed: parsePersonName(phraseOf(page, full[0])), full, mentions: [...full] }))
    .sort(
      (a, b) =>
        b.parsed.words.length - a.parsed.words.length || Number(b.parsed.junior) - Number(a.parsed.junior) || b.full.length - a.full.length,
    );
  const keys = new Set(forms.map(({ parsed }) => parsed.key));
  const people: Person[] = [];
  const byPrefix = new Map<string, Person[]>();
  const rivals = new Map<Name, Group[]>();
  for (const form of forms) {
    const last = form.parsed.words.at(-1) ?? "";
    const near = (byPrefix.get(last.slice(0, 3)) ?? []).slice(0, MOST_NAMESAKES * 4);
    // A bare surname is the father's where the son is written "Jr." more than once, or comes later.
    const isFather = ({ parsed, mentions }: Person): boolean =>
      parsed.junior &&
      !form.parsed.junior &&
      (mentions.filter(({ to }) => /^Jr/.test(page.tokens[to - 1].text)).length > 1 || mentions[0].from > form.full[0].from + 40);
    let matches = near.filter((person) => isShortFor(form.parsed, person.parsed) && !isFather(person));
    if (!matches.length)
      matches = near.filter(({ parsed }) =>
        isMisspelling(form.parsed.key, form.parsed.words.length > 1 ? parsed.key : (parsed.words.at(-1) ?? "")),
      );
    if (!matches.length) {
      people.push(form);
      if (isRunTogether(form.parsed, (key) => keys.has(key))) continue;
      for (const prefix of new Set(form.parsed.words.map((word) => word.slice(0, 3)))) append(byPrefix, prefix, form);
      continue;
    }
    for (const mention of form.full) {
      const best = matches.length > 1 ? maxBy(matches, (person) => fit(page, mention, last, person, givenNames)) : matches[0];
      best?.mentions.push(mention);
      if (matches.length > 1) rivals.set(mention, matches.filter((person) => person !== best).slice(0, MOST_NAMESAKES));
    }
  }
  for (const person of people) person.mentions.sort((a, b) => a.from - b.from);
  return { groups: people, rivals };
}
