/** Finds the speaker whom someone means by a name in a table. */
import { unique } from "../engine/collections";
import { rolesIn } from "../engine/names/lexicon";
import type { Library } from "../index/library";
import { namingKey } from "../library/aliases";
import { namesOf } from "../library/filter";
import type { Identity } from "../library/identities";
import { fieldsAgree, fieldsOf, isField } from "../library/linkage/fields";

export const isAmong = (name: string, names: readonly string[]): boolean =>
  names.some(
    (own) => namingKey({ type: "person", name: own }) === namingKey({ type: "person", name }),
  );

export const nameInId = (id: string): string => id.slice(id.indexOf(":") + 1).split("~")[0];

/** Those who have the name; or failing that, those who are also written so. */
export function bearersOf(name: string, among: readonly Identity[]): Identity[] {
  const exact = among.filter((one) => isAmong(name, [one.name]));
  return exact.length ? exact : among.filter((one) => isAmong(name, namesOf(one)));
}

function speakersFound(library: Library, words: string): Identity[] {
  const found = words ? library.identities({ words, maySpeak: true }).items : [];
  return found.map(({ identity }) => identity);
}

export const speakersNamed = (library: Library, name: string): Identity[] =>
  bearersOf(name, speakersFound(library, name));

/** By someone's id, and by what they are called. */
const fieldsShownBy = (id: string, roles: readonly string[]): string[] => [
  ...id.split("~").slice(1).filter(isField),
  ...fieldsOf(roles.flatMap((role) => rolesIn(role.split(/[ /]/)))),
];

function isInFields(
  library: Library,
  { id, titles }: Identity,
  fields: readonly string[],
): boolean {
  if (!fields.length) return true;
  const roles = library.breakdown({ speakers: [id] }, ["role"]).map(({ keys }) => keys[0]);
  return fieldsAgree(fields, fieldsShownBy(id, [...titles, ...roles]));
}

/**
 * Whom a row of a table of speakers is about, if exactly one fits. Since the table was exported, its
 * speaker may have been renamed, and the name or the id may have passed to a namesake.
 */
export function speakerOfRow(
  library: Library,
  { id = "", name = "", roles = "" }: { id?: string; name?: string; roles?: string },
): Identity | undefined {
  const fields = fieldsShownBy(id, roles.split("; "));
  const holder = library.identity(id);
  if (holder && isInFields(library, holder, fields)) return holder;
  const found = speakersFound(library, name);
  const renamed = found.filter((one) => id && one.corrected && isAmong(name, namesOf(one)));
  const fitting = unique([...bearersOf(name, found), ...renamed]).filter((one) =>
    isInFields(library, one, fields),
  );
  const asExported = fitting.filter(
    (one) => id.startsWith(`${one.type}:`) && isAmong(nameInId(id), namesOf(one)),
  );
  return [fitting, asExported].find((some) => some.length === 1)?.[0];
}
