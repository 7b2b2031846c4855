import type { Entity } from "../analysis";
import { byFrequency, groupBy, unique } from "../collections";
import { type Gazetteer, placeKey } from "../places/gazetteer";
import { assignCountries, locatePlaces } from "../places/locate";
import { type Page, phraseOf } from "../text/page";
import { wordKeys } from "../text/words";
import { type Actor, type Cast, type GivenNames, type Group, newActor } from "./actor";
import { groupBodies } from "./bodies";
import { wholeName } from "./bodyBounds";
import { genderOfWord, isRole, rolesIn } from "./lexicon";
import { type Name, namesByToken } from "./mentions";
import { groupPeople } from "./people";
import { parsePersonName } from "./personName";
import { genderAt } from "./surnames";
import { descriptionAfter, descriptionBefore, titleBefore, titleRunsAt } from "./titles";

const CONTEXT = 3;

/** What a tag such as "(D-Calif.)" says in full. */
function partyWords(page: Page, { to }: Name, gazetteer: Gazetteer): string[] {
  const [, party, state] =
    /^[,(] ?([DR])-([^,)]+)/.exec(
      phraseOf(page, { from: to, to: Math.min(to + 7, page.tokens.length) }),
    ) ?? [];
  const region = party && gazetteer.find(placeKey(state)).find(({ kind }) => kind === "region");
  return party
    ? [party === "D" ? "democrat" : "republican", ...(region ? wordKeys(region.name) : [])]
    : [];
}

function describe(page: Page, actor: Actor, gazetteer: Gazetteer): void {
  for (const mention of actor.mentions) {
    const near = {
      from: Math.max(
        page.paragraphs[page.tokens[mention.from].paragraph].from,
        mention.from - CONTEXT,
      ),
      to: mention.from,
    };
    for (const run of [
      titleBefore(page, mention) ?? near,
      descriptionBefore(page, mention),
      descriptionAfter(page, mention),
    ]) {
      if (run) for (const word of wordKeys(phraseOf(page, run))) actor.descriptors.add(word);
    }
    for (const word of partyWords(page, mention, gazetteer)) actor.descriptors.add(word);
    if (actor.type === "person")
      actor.gender ??= genderOfWord(
        page.tokens[mention.from - 1]?.text.replace(/^(he|she|her|his|him)$/i, "") ?? "",
      );
  }
}

export function buildCast(
  page: Page,
  names: readonly Name[],
  gazetteer: Gazetteer,
  givenNames: GivenNames,
): Cast {
  const nameAt = namesByToken(page, names);
  const byType = groupBy(names, (name) => name.type);
  const { groups, rivals } = groupPeople(page, byType.get("person") ?? [], givenNames);
  const people = new Map<Group, Actor>(
    groups.map((group) => [
      group,
      {
        ...newActor("person", group.name, group.mentions),
        gender: group.gender,
        isNot: group.isNot,
      },
    ]),
  );
  const bodies = groupBodies(page, byType.get("organization") ?? []).map((group) =>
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
  for (const actor of actors) describe(page, actor, gazetteer);
  for (const person of people.values())
    if (person.name.includes(" "))
      person.gender ??=
        givenNames.get(wordKeys(person.name)[0]) ??
        givenNames.get(parsePersonName(person.name).words[0]);
  assignCountries(page, bodies, places, gazetteer);
  return {
    actors,
    names,
    nameAt,
    actorOf: new Map(
      actors.flatMap((actor) => actor.mentions.map((name) => [name, actor] as const)),
    ),
    namesakes: new Map(
      [...rivals].map(([name, others]) => [
        name,
        others.map(({ group, behind }) => ({ actor: people.get(group) as Actor, behind })),
      ]),
    ),
  };
}

function describePerson(
  page: Page,
  cast: Cast,
  { mentions, gender, calledAs, isNot = [] }: Actor,
): Partial<Entity> {
  const reported = mentions.filter(({ from }) => !page.tokens[from].quoted);
  const titles = reported
    .flatMap((mention) => titleRunsAt(page, mention, cast.nameAt))
    .map((run) => phraseOf(page, run));
  const wordsBefore = mentions.map(({ from }) =>
    page.tokens.slice(Math.max(0, from - 2), from).map(({ text }) => text),
  );
  const phrases = [
    ...titles.map((title) => title.split(/[ -]/)),
    ...wordsBefore.filter((words) => isRole(words.at(-1) ?? "")),
    [...calledAs],
  ];
  const roles = unique(phrases.flatMap(rolesIn));
  return {
    titles: byFrequency(titles),
    traits: { roles, gender: gender ?? genderAt(page, mentions), isNot },
  };
}

export function toEntity(page: Page, cast: Cast, actor: Actor): Entity {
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
    ...(type === "person" && describePerson(page, cast, actor)),
    ...(type === "place" && place && { place }),
    ...(type === "place" && possiblePlaces?.length && { possiblePlaces }),
    ...(type === "unnamed" && { unnamedKind }),
    ...(country && { country }),
  };
}
