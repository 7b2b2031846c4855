/** The user's own categories for speakers. None is ever inferred. */
import { unique } from "../engine/collections";
import {
  type Alias,
  byAliasKey,
  chainFrom,
  type Naming,
  namingKey,
  namingOf,
  slugOf,
} from "./aliases";
import type { Identity } from "./identities";
import { bearerIn } from "./linkage/fields";

export interface Categorized {
  /**
   * The name outlasts a change of id. An id can pass to another bearer of the name, who has another
   * serial or field.
   */
  readonly speaker: Naming & Pick<Identity, "id" | "field">;
  readonly category: string;
  /** An empty value takes the speaker out of the category. */
  readonly value: string;
}

/** Letter case does not tell categories, or their values, apart. */
export const caseless = (text: string): string => text.normalize().toLowerCase();

/** The known spelling of what was typed, or else that itself. */
export const spellingOf = (typed: string, known: Iterable<string> = []): string =>
  [...known].find((one) => caseless(one) === caseless(typed)) ?? typed;

/** Each category and value as it was first written. */
function inOneSpelling(decisions: readonly Categorized[]): Categorized[] {
  const spellings = new Map<string, string>();
  const firstSpelling = (written: string, within: string): string => {
    const key = `${within}\n${caseless(written)}`;
    if (!spellings.has(key)) spellings.set(key, written);
    return spellings.get(key) ?? written;
  };
  return decisions.map((decision) => {
    const category = firstSpelling(decision.category, "");
    return { ...decision, category, value: firstSpelling(decision.value, category) };
  });
}

/** How a decision knows a speaker: by each id, so that neither an edit nor a move loses it. */
export function namesFor(identity: Identity): Categorized["speaker"][] {
  const { id, idByPath, field = identity.usualField } = identity;
  const naming = { ...namingOf(identity), ...(field && { field }) };
  return [id, ...(idByPath ? [idByPath] : [])].map((own) => ({ id: own, ...naming }));
}

/** The bearer of a name whom a decision means. A namesake's id may hold their field. */
function bearerOf(speaker: Categorized["speaker"]): Naming {
  const field = speaker.field ?? speaker.id.split("~").at(1);
  return field && !speaker.serial ? bearerIn(field, speaker) : speaker;
}

/** Where the user's aliases lead from a decision's speaker. */
function presentName(speaker: Categorized["speaker"], renames: ReadonlyMap<string, Alias>): Naming {
  const ends = [bearerOf(speaker), speaker].map((one) => chainFrom(one, renames).at(-1));
  return ends.find(Boolean)?.to ?? speaker;
}

/** The ids and the present names by which decisions may find their speakers. */
export function speakersSought(
  decisions: readonly Categorized[],
  aliases: readonly Alias[],
): { ids: string[]; namings: Naming[] } {
  const renames = byAliasKey(aliases);
  const speakers = [
    ...new Map(decisions.map(({ speaker }) => [JSON.stringify(speaker), speaker])).values(),
  ];
  return {
    ids: unique(speakers.map(({ id }) => id)),
    namings: speakers
      .map((speaker) => presentName(speaker, renames))
      .filter(({ type }) => type !== "unnamed"),
  };
}

/** The ids, and the slugs of the names, by which a decision could find an identity. */
export const keysFinding = (identity: Identity): string[] => [
  ...namesFor(identity).map(({ id }) => id),
  ...[identity.name, ...identity.aliases].map((name) => slugOf({ type: identity.type, name })),
];

/** Each identity's categories. Later decisions go first, and they follow renames and merges. */
export function categoriesOf(
  identities: readonly Identity[],
  decisions: readonly Categorized[],
  aliases: readonly Alias[],
): Map<Identity, Record<string, string>> {
  if (!decisions.length) return new Map();
  const byId = new Map(
    identities.flatMap((identity) => namesFor(identity).map(({ id }) => [id, identity] as const)),
  );
  // A name that two identities answer to finds neither.
  const byName = new Map<string, Identity | undefined>();
  for (const identity of identities.filter(({ type }) => type !== "unnamed")) {
    const names = [identity.name, ...identity.aliases.filter((alias) => alias.includes(" "))];
    for (const key of new Set(names.map((name) => namingKey({ type: identity.type, name })))) {
      byName.set(key, byName.has(key) ? undefined : identity);
    }
  }
  const bearers = new Map(
    identities
      .filter(({ type, corrected, field }) => field ?? (corrected && type !== "unnamed"))
      .map((one) => [namingKey(one.field ? bearerIn(one.field, one) : one), one]),
  );
  const renames = byAliasKey(aliases);
  const values = new Map<Identity, Map<string, string>>();
  for (const { speaker, category, value } of inOneSpelling(decisions)) {
    const present = presentName(speaker, renames);
    const bearer = bearers.get(namingKey(present === speaker ? bearerOf(speaker) : present));
    const holder = byId.get(speaker.id);
    const isSameHolder = holder && holder.serial === speaker.serial && !speaker.field;
    const identity = isSameHolder ? holder : (bearer ?? holder ?? byName.get(namingKey(present)));
    if (!identity) continue;
    const own = values.get(identity) ?? new Map<string, string>();
    values.set(identity, own);
    if (value) own.set(category, value);
    else own.delete(category);
  }
  return new Map([...values].map(([identity, own]) => [identity, Object.fromEntries(own)]));
}
