import type { Entity } from "../analysis";
import { groupBy, sum, unique } from "../collections";
import type { Gazetteer } from "../places/gazetteer";
import { assignCountries, locatePlaces } from "../places/locate";
import type { Node } from "../resolver/nodes";
import { isName, type Resolver } from "../resolver/resolver";
import { type Page, phraseOf } from "../text/page";
import {
  type Actor,
  type Cast,
  type GivenNames,
  type Group,
  type Likeness,
  newActor,
} from "./actor";
import { groupBodies } from "./bodies";
import { wholeName } from "./bodyBounds";
import { isRole, rolesIn } from "./lexicon";
import { type Name, namesByToken } from "./mentions";
import { groupPeople } from "./people";
import type { Post } from "./posts";
import { genderBefore } from "./surnames";

function likenessBy(resolver: Resolver, nameAt: Cast["nameAt"]): Likeness {
  const nodeOf = new Map(
    resolver.nodes.all.filter(isName).map((node) => [nameAt[node.from], node]),
  );
  return (name, isMeant) => {
    const own = resolver.answers(nodeOf.get(name) as Node, "referent").filter(({ node }) => {
      const earlier = node && nameAt[node.from];
      return earlier && isMeant(earlier);
    });
    return own.length ? sum(own.map(({ chance }) => chance)) : undefined;
  };
}

export function buildCast(
  page: Page,
  names: readonly Name[],
  resolver: Resolver,
  gazetteer: Gazetteer,
  givenNames: GivenNames,
): Cast {
  const nameAt = namesByToken(page, names);
  const byType = groupBy(names, (name) => name.type);
  const likeness = likenessBy(resolver, nameAt);
  const { groups, bearers } = groupPeople(page, byType.get("person") ?? [], givenNames, likeness);
  const people = new Map<Group, Actor>(
    groups.map((group) => [
      group,
      {
        ...newActor("person", group.name, group.mentions),
        gender: genderBefore(page, group.mentions) ?? group.gender,
        isNot: group.isNot,
      },
    ]),
  );
  const bodies = groupBodies(page, byType.get("organization") ?? [], likeness).map((group) =>
    newActor("organization", group.name, group.mentions),
  );
  const places = locatePlaces(page, byType.get("place") ?? [], gazetteer).map((group) => ({
    ...newActor("place", group.name, group.mentions),
    place: group.place,
    possiblePlaces: group.possiblePlaces,
  }));
  const actors = [...people.values(), ...bodies, ...places].sort(
    (a, b) => a.mentions[0].from - b.mentions[0].from,
  );
  assignCountries(page, bodies, places, gazetteer);
  return {
    actors,
    names,
    nameAt,
    actorOf: new Map(
      actors.flatMap((actor) => actor.mentions.map((name) => [name, actor] as const)),
    ),
    bearers: new Map(
      [...bearers].map(([name, chances]) => [
        name,
        new Map([...chances].map(([group, chance]) => [people.get(group) as Actor, chance])),
      ]),
    ),
  };
}

function describePerson(
  page: Page,
  { mentions, gender, calledAs, isNot = [] }: Actor,
  titles: readonly string[],
): Partial<Entity> {
  const wordsBefore = mentions.map(({ from }) =>
    page.tokens.slice(Math.max(0, from - 2), from).map(({ text }) => text),
  );
  const phrases = [
    ...titles.map((title) => title.split(/[ -]/)),
    ...wordsBefore.filter((words) => isRole(words.at(-1) ?? "")),
    [...calledAs],
  ];
  return { titles, traits: { roles: unique(phrases.flatMap(rolesIn)), gender, isNot } };
}

export function toEntity(page: Page, actor: Actor, post: Post | undefined): Entity {
  const { type, name, mentions, place, possiblePlaces, country, chosen, unnamedKind } = actor;
  if (chosen)
    return {
      type,
      name,
      aliases: [],
      titles: chosen.title ? [chosen.title] : [],
      chosen: true,
      ...(unnamedKind && { unnamedKind }),
    };
  const aliases = unique(
    mentions.map((mention) =>
      phraseOf(
        page,
        type === "organization" && !mention.correction ? wholeName(page.tokens, mention) : mention,
      ),
    ),
  ).filter((alias) => alias !== name);
  return {
    type,
    name,
    aliases,
    titles: [],
    ...(type === "person" && describePerson(page, actor, post?.titles ?? [])),
    ...(type === "place" && place && { place }),
    ...(type === "place" && possiblePlaces?.length && { possiblePlaces }),
    ...(type === "unnamed" && { unnamedKind }),
    ...(actor.anonymous && { anonymous: true }),
    ...(country && { country }),
  };
}
