/** Decides which articles' entities are one person, place or body. Entities with the same key are. */
import type { Entity } from "../engine/analysis";
import { append, unique } from "../engine/collections";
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
  readonly calledBy: Set<string>;
  readonly roles: Set<string>;
}

const rolesOf = ({ titles }: Entity): string[] =>
  titles
    .flatMap((title) => title.split(" ").slice(-1))
    .filter(isRole)
    .map(bare);

/** A name in two orders is one person's only where an article shows that the first word is the family name. */
function isReordered(form: Form, other: Form): boolean {
  const [family, ...given] = form.name.words;
  const rotated = [...given, family].join("") === other.name.key;
  return rotated && form.calledBy.has(family) && !other.calledBy.has(other.name.words[0]);
}

/** "Ana Ruiz" fits "Ana M. Ruiz", and "Ana Ruiz Soto" if she is called Ruiz; "John Paul" does not fit "John Paul Stevens". */
function isFullerForm(short: Form, long: Form): boolean {
  const last = short.name.words[short.name.words.length - 1];
  const longer = long.name.words.length - short.name.words.length || long.name.key.length - short.name.key.length;
  const [first] = short.name.words;
  const startsAlike = short.name.words.length === 1 || long.name.words[0].startsWith(first) || long.calledBy.has(first);
  const endsAlike = long.name.words.at(-1) === last || long.calledBy.has(last);
  return longer > 0 && short.name.junior === long.name.junior && startsAlike && endsAlike && isShortFor(short.name, long.name);
}

export class Keys {
  private readonly formOf = new Map<Entity, Form>();
  private readonly forms = new Map<string, Form>();
  private readonly formsByWord = new Map<string, Form[]>();
  private readonly fullest = new Map<Form, Form[]>();
  private readonly expansions = new Map<string, Set<string>>();

  static async of(entities: Iterable<readonly Entity[]>): Promise<Keys> {
    const keys = new Keys();
    for (const ofArticle of entities) {
      for (const entity of ofArticle) keys.learn(entity);
      await breathe();
    }
    return keys;
  }

  /** `path` keeps apart what must stay within its article. */
  keyOf(entity: Entity, path: string): string {
    const { type, name, place, country } = entity;
    if (type === "unnamed") return `unnamed ${name} @${path}`;
    if (type === "place")
      return place ? `place ${place.name} ${place.kind} ${place.region} ${place.countryCode} ${place.latitude}` : `place ${placeKey(name)}`;
    if (type === "organization") {
      const meanings = [...(this.expansions.get(acronymOf(name) ?? "") ?? [])];
      return `organization ${meanings.length === 1 ? meanings[0] : bodyKey(name)} ${country ?? ""}`;
    }
    const form = this.formOf.get(entity) as Form;
    let people = this.peopleFor(form);
    // A title can tell which Avery is meant. A full name that fits several fuller ones stays as it is.
    if (people.length > 1 && form.name.words.length === 1)
      people = people.filter(({ roles }) => rolesOf(entity).some((role) => roles.has(role)));
    if (people.length === 1) return `person ${people[0].name.key}`;
    return `person ${form.name.key}${form.name.words.length > 1 ? "" : ` @${path}`}`;
  }

  private learn(entity: Entity): void {
    if (entity.type === "organization" && !acronymOf(entity.name)) {
      // An acronym counts where an article gives it, or where it is too long to be chance.
      const acronyms = [
        ...entity.aliases.flatMap((alias) => acronymOf(alias) ?? []),
        ...initialsOf(entity.name).filter(({ length }) => length > 3),
      ];
      for (const acronym of acronyms)
        this.expansions.set(acronym, (this.expansions.get(acronym) ?? new Set<string>()).add(bodyKey(entity.name)));
    }
    if (entity.type !== "person") return;
    const name = parsePersonName(entity.name);
    let form = this.forms.get(name.key);
    if (!form) {
      form = { name, calledBy: new Set(), roles: new Set() };
      this.forms.set(name.key, form);
      if (name.words.length > 1) for (const word of unique(name.words)) append(this.formsByWord, word, form);
    }
    this.formOf.set(entity, form);
    for (const words of entity.aliases.map(wordKeys))
      if (words.length === 1 || words[0] !== wordKeys(entity.name)[0]) form.calledBy.add(words[0]);
    for (const role of rolesOf(entity)) form.roles.add(role);
  }

  /** The fullest forms of all the people whom a form could mean. */
  private peopleFor(form: Form): Form[] {
    let people = this.fullest.get(form);
    if (people) return people;
    this.fullest.set(form, [form]);
    const others = (this.formsByWord.get(form.name.words.at(-1) ?? "") ?? []).filter(
      (other) => other !== form && !isRunTogether(other.name, (key) => this.forms.has(key)),
    );
    const fuller = others.filter((other) => isFullerForm(form, other) || isReordered(form, other));
    people = fuller.length ? unique(fuller.flatMap((other) => this.peopleFor(other))) : [form];
    this.fullest.set(form, people);
    return people;
  }
}
