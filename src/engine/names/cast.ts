import type { Entity, EntityType } from "../analysis";
import { byFrequency, groupBy, unique } from "../collections";
import type { Gazetteer, Place } from "../places/gazetteer";
import { assignCountries, locatePlaces } from "../places/locate";
import { type Page, phraseOf } from "../text/page";
import { wordKeys } from "../text/words";
import { groupBodies } from "./bodies";
import { wholeName } from "./bodyBounds";
import { type Gender, genderOfWord } from "./lexicon";
import { type Name, namesByToken } from "./mentions";
import { groupPeople } from "./people";
import { parsePersonName } from "./personName";
import { descriptionAfter, descriptionBefore, titleBefore, titlesAt } from "./titles";

/** An entity while its article is being read. */
export interface Actor {
  type: EntityType;
  readonly name: string;
  readonly mentions: readonly Name[];
  /** Words that the text uses of it, which a phrase such as "the pilot" may pick up. */
  readonly descriptors: Set<string>;
  gender?: Gender;
  /** For one that is only described: what kind of thing its description names. */
  noun?: string;
  place?: Place;
  country?: string;
  /** For one that only the user names. */
  readonly chosen?: { readonly title?: string };
}

/** The people, places and bodies of one article. */
export interface Cast {
  readonly actors: Actor[];
  readonly names: readonly Name[];
  /** By token index. */
  readonly nameAt: readonly (Name | undefined)[];
  readonly actorOf: ReadonlyMap<Name, Actor>;
  /** The others whom a shared surname could mean. */
  readonly namesakes: ReadonlyMap<Name, readonly Actor[]>;
}

/** Mentions of one entity, with the form that names it best. */
export interface Group {
  readonly name: string;
  readonly mentions: Name[];
}

export type GivenNames = ReadonlyMap<string, Gender>;

const CONTEXT = 3;

export function newActor(type: EntityType, name: string, mentions: readonly Name[] = []): Actor {
  return { type, name, mentions, descriptors: new Set(type === "person" ? [] : wordKeys(name)) };
}

function describe(page: Page, actor: Actor): void {
  for (const mention of actor.mentions) {
    const near = { from: Math.max(page.paragraphs[page.tokens[mention.from].paragraph].from, mention.from - CONTEXT), to: mention.from };
    for (const run of [titleBefore(page, mention) ?? near, descriptionBefore(page, mention), descriptionAfter(page, mention)]) {
      if (run) for (const word of wordKeys(phraseOf(page, run))) actor.descriptors.add(word);
    }
    if (actor.type === "person")
      actor.gender ??= genderOfWord(page.tokens[mention.from - 1]?.text.replace(/^(he|she|her|his|him)$/i, "") ?? "");
  }
}

export function buildCast(page: Page, names: readonly Name[], gazetteer: Gazetteer, givenNames: GivenNames): Cast {
  const nameAt = namesByToken(page, names);
  const byType = groupBy(names, (name) => name.type);
  const { groups, rivals } = groupPeople(page, byType.get("person") ?? [], givenNames);
  const people = new Map(groups.map((group) => [group, newActor("person", group.name, group.mentions)]));
  const bodies = groupBodies(page, byType.get("organization") ?? []).map((group) => newActor("organization", group.name, group.mentions));
  const places = locatePlaces(page, byType.get("place") ?? [], gazetteer).map((group) => ({
    ...newActor("place", group.name, group.mentions),
    place: group.place,
  }));
  const actors = [...people.values(), ...bodies, ...places].sort((a, b) => a.mentions[0].from - b.mentions[0].from);
  for (const actor of actors) describe(page, actor);
  for (const person of people.values())
    if (person.name.includes(" "))
      person.gender ??= givenNames.get(wordKeys(person.name)[0]) ?? givenNames.get(parsePersonName(person.name).words[0]);
  assignCountries(page, bodies, places, gazetteer);
  return {
    actors,
    names,
    nameAt,
    actorOf: new Map(actors.flatMap((actor) => actor.mentions.map((name) => [name, actor] as const))),
    namesakes: new Map([...rivals].map(([name, others]) => [name, others.flatMap((group) => people.get(group) ?? [])])),
  };
}

export function toEntity(page: Page, { type, name, mentions, place, country, chosen }: Actor): Entity {
  if (chosen) return { type, name, aliases: [], titles: chosen.title ? [chosen.title] : [], chosen: true };
  const aliases = unique(
    mentions.map((mention) => phraseOf(page, type === "organization" && !mention.correction ? wholeName(page.tokens, mention) : mention)),
  ).filter((alias) => alias !== name);
  const described = type === "person" ? mentions.flatMap((mention) => titlesAt(page, mention)) : [];
  // "His deputy" means nothing away from its sentence.
  const titles = byFrequency(described.filter((title) => !/^(his|her|their) (?!(royal|majesty|highness|holiness))/i.test(title)));
  return { type, name, aliases, titles, ...(type === "place" && place && { place }), ...(country && { country }) };
}
