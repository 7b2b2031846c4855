import { wordKeys, wordSet } from "../text/words";

const FILLER = wordSet("the of for and on in s inc corp ltd plc llc co");
const GENERIC = wordSet(`
  ministry government parliament senate house congress cabinet police army navy military court commission assembly
  council bank forces
`);
const GENERIC_MODIFIER = wordSet(`
  foreign affairs interior defence defense health finance justice education energy agriculture
  labour labor trade transport environment public security national federal central supreme high
  constitutional electoral election armed city state department
`);

/** The words that tell one body from another. */
export const bodyWords = (name: string): string[] =>
  wordKeys(name.replaceAll(".", "").replace(/^(the )?US (?=\S+ \S)/i, "")).filter(
    (word) => !FILLER.has(word),
  );

/**
 * Equal for "Department of State" and "U.S. State Department", yet not for "Miami University" and
 * "University of Miami".
 */
export function bodyKey(name: string): string {
  const words = bodyWords(name);
  return (
    (/^(department|ministry)$/.test(words[0]) ? [...words.slice(1), words[0]] : words).join(" ") ||
    name.toLowerCase()
  );
}

export const acronymOf = (name: string): string | undefined =>
  /^(?:\p{Lu}\.?){2,8}$/u.exec(name)?.[0].replaceAll(".", "").toLowerCase();

/** The acronyms that a name could have, with and without its small words. */
export function initialsOf(name: string): string[] {
  const forms = [bodyWords(name), wordKeys(name.replace(/^the |['’]s\b/gi, ""))];
  return forms
    .filter((words) => words.length > 1)
    .map((words) => words.map((word) => word[0]).join(""));
}

/** Whether one word could be made from a name by leaving letters out: "P&G", "Unam", "Boca". */
export function isClippedFrom(short: string, name: string): boolean {
  const [letters, whole] = [short, name].map((one) => wordKeys(one).join(""));
  if (short.includes(" ") || isGeneric(short) || letters[0] !== whole[0]) return false;
  let found = 0;
  for (const letter of whole) if (letter === letters[found]) found++;
  return found === letters.length;
}

/** Whether every country has a body of this name. */
export function isGeneric(name: string): boolean {
  const words = bodyWords(name);
  return (
    words.some((word) => GENERIC.has(word)) &&
    words.every((word) => GENERIC.has(word) || GENERIC_MODIFIER.has(word))
  );
}
