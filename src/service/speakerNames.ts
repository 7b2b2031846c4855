/** Finds the speaker whom someone means by a name in a table. */
import type { Library } from "../index/library";
import { namingKey } from "../library/aliases";
import { namesOf } from "../library/filter";
import type { Identity } from "../library/identities";

export const isAmong = (name: string, names: readonly string[]): boolean =>
  names.some(
    (own) => namingKey({ type: "person", name: own }) === namingKey({ type: "person", name }),
  );

/** Those who have the name; or failing that, those who are also written so. */
export function bearersOf(name: string, among: readonly Identity[]): Identity[] {
  const exact = among.filter((one) => isAmong(name, [one.name]));
  return exact.length ? exact : among.filter((one) => isAmong(name, namesOf(one)));
}

export function speakersNamed(library: Library, name: string): Identity[] {
  const found = name ? library.identities({ words: name, maySpeak: true }).items : [];
  return bearersOf(
    name,
    found.map(({ identity }) => identity),
  );
}

/** Undefined unless exactly one fits. */
export function speakerNamed(library: Library, name: string): Identity | undefined {
  const bearers = speakersNamed(library, name);
  return bearers.length === 1 ? bearers[0] : undefined;
}
