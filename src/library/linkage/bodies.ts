/** Decides which articles' entities are one person, place or body. Entities with the same key are. */
import type { Entity } from "../engine/analysis";
import { append, memoize, unique } from "../engine/collections";
import { acronymOf, bodyKey, initialsOf } from "../engine/names/bodyName";
import { bare, isRole } from "../engine/names/lexicon";
import { isRunTogether, isShortFor, parsePersonName, type PersonName } from "../engine/names/personName";
import { placeKey } from "../engine/places/gazetteer";
import { wordKeys } from "../engine/text/words";
import { breathe } from "./pace";

/** One spelling of a person's name, with what the articles that use it add. */
interface Form {
  readonly name: PersonName;
  /** The first words of the short forms used for it: its family names, in practice. */
  calledBy: readonly string[];
  roles: readonly string[];
  /** What `peopleFor` found. */
  people?: Form[];
}

/** Keys are only compared. One that exists already is cheaper than a string made for each entity. */
export type Key = string | Form;

const including = (list: readonly string[], item: string): readonly string[] => (list.includes(item) ? list : list.concat(item));

/** A name in two orders is one person's only where an article shows that the first word is the family name. */
function isReordered(form: Form, other: Form): boolean {
  const { words } = form.name;
  return (
    form.calledBy.includes(words[0]) &&
    !other.calledBy.includes(other.name.words[0]) &&
    words.slice(1).join("") + words[0] === other.name.key
  );
}

/** "Ana Ruiz" fits "Ana M. Ruiz", and "Ana Ruiz Soto" if she is called Ruiz; "John Paul" does not fit "John Paul Stevens". */
function isFullerForm(short: Form, long: Form): boolean {
  const last = short.name.words[short.name.words.length - 1];
  const longer = long.name.words.length - short.name.words.length || long.name.key.length - short.name.key.length;
  const [first] = short.name.words;
  const startsAlike = short.name.words.length === 1 || long.name.words[0].startsWith(first) || long.calledBy.includes(first);
  const endsAlike = long.name.words.at(-1) === last || long.calledBy.includes(last);
  return longer > 0 && short.name.junior === long.name.junior && startsAlike && endsAlike && isShortFor(short.name, long.name);
}

export class Keys {
  private readonly forms = new Map<string, Form>();
  private readonly formsByWord = new Map<string, Form[]>();
  private readonly expansions = new Map<string, Set<string>>();

  // Most names, aliases and titles come up again and again, so each is read once.
  private readonly wordsOf = memoize(wordKeys);
  private readonly rolesIn = memoize((title) => title.split(" ").slice(-1).filter(isRole).map(bare));
  private readonly formOf = memoize((spelling): Form => {
    const name = parsePersonName(spelling);
    const known = this.forms.get(name.key);
    if (known) return known;
    const form = { name, calledBy: [], roles: [] };
    this.forms.set(name.key, form);
    if (name.words.length > 1) for (const word of unique(name.words)) append(this.formsByWord, word, form);
    return form;
  });
  private readonly bodyOf = memoize((name) => {
    const body = { key: `organization ${bodyKey(name)}`, acronym: acronymOf(name) };
    // An acronym counts where it is too long to be chance, or where an article gives it.
    if (!body.acronym) for (const initials of initialsOf(name)) if (initials.length > 3) this.expand(initials, body.key);
    return body;
  });

  static async of(entities: Iterable<readonly Entity[]>): Promise<Keys> {
    const keys = new Keys();
    for (const ofArticle of entities) {
      for (const entity of ofArticle) keys.learn(entity);
      await breathe();
    }
    return keys;
  }

  /** `path` keeps apart what must stay within its article. */
  keyOf({ type, name, titles, place, country }: Entity, path: string): Key {
    if (type === "unnamed") return `unnamed ${name} @${path}`;
    if (type === "place")
      return place ? `place ${place.name} ${place.kind} ${place.region} ${place.countryCode} ${place.latitude}` : `place ${placeKey(name)}`;
    if (type === "organization") {
      const { key, acronym = "" } = this.bodyOf(name);
      const meanings = this.expansions.get(acronym);
      const meaning = meanings?.size === 1 ? [...meanings][0] : key;
      return country ? `${meaning} @${country}` : meaning;
    }
    const form = this.formOf(name);
    let people = this.peopleFor(form);
    // A title can tell which Avery is meant. A full name that fits several fuller ones stays as it is.
    if (people.length > 1 && form.name.words.length === 1)
      people = people.filter(({ roles }) => titles.flatMap(this.rolesIn).some((role) => roles.includes(role)));
    if (people.length === 1) return people[0];
    return form.name.words.length > 1 ? form : `person ${form.name.key} @${path}`;
  }

  private learn({ type, name, aliases, titles }: Entity): void {
    if (type === "organization") {
      const { key, acronym } = this.bodyOf(name);
      if (!acronym) for (const given of aliases.map(acronymOf)) if (given) this.expand(given, key);
    } else if (type === "person") {
      const form = this.formOf(name);
      for (const words of aliases.map(this.wordsOf))
        if (words.length === 1 || words[0] !== this.wordsOf(name)[0]) form.calledBy = including(form.calledBy, words[0]);
      for (const title of titles) form.roles = this.rolesIn(title).reduce(including, form.roles);
    }
  }

  private expand(acronym: string, key: string): void {
    this.expansions.set(acronym, (this.expansions.get(acronym) ?? new Set<string>()).add(key));
  }

  /** The fullest forms of all the people whom a form could mean. */
  private peopleFor(form: Form): Form[] {
    if (form.people) return form.people;
    form.people = [form];
    const fuller = (this.formsByWord.get(form.name.words.at(-1) ?? "") ?? []).filter(
      (other) =>
        other !== form &&
        (isFullerForm(form, other) || isReordered(form, other)) &&
        !isRunTogether(other.name, (key) => this.forms.has(key)),
    );
    if (fuller.length) form.people = unique(fuller.flatMap((other) => this.peopleFor(other)));
    return form.people;
  }
}
