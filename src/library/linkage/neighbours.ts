/** Finds the blocks of full names that bear on a person's, in the directory. */
import { unique } from "../../engine/collections";
import { familyWords, lettersHeading, personName } from "./filing";
import { mayBeOne } from "./spellings";

/** The values under a heading, those with the highest count first. */
export type Directory = (heading: string) => readonly string[];

/** These keep the work small where thousands of people share a name. */
const [MOST_BEARERS, MOST_GIVEN] = [64, 12];

const keysOf = (names: readonly string[]): string[] =>
  unique(names.map((name) => personName(name).key));

/** The ways in which articles write the full name that has a key. */
export const writingsOf = (key: string, directory: Directory): string[] =>
  directory(lettersHeading(key)).filter((name) => personName(name).key === key);

/** The keys of the full names that may be another spelling of this one. It holds both ways. */
export function spellingsNear(key: string, directory: Directory): string[] {
  const near = writingsOf(key, directory).flatMap((written) => {
    const name = personName(written);
    const relatives = familyWords(name).flatMap((word) =>
      directory(`bearer ${word}`).filter((other) => {
        const theirs = personName(other);
        return theirs.words.includes(word, 1) && mayBeOne(name, theirs);
      }),
    );
    return [...relatives, ...directory(lettersHeading(key))];
  });
  return keysOf(near).filter((other) => other !== key);
}

/** The keys of the full names that a lone name may be short for. A common given name says nothing. */
export function bearersOf(word: string, directory: Directory): string[] {
  const given = directory(`given ${word}`);
  return keysOf([
    ...directory(`bearer ${word}`).slice(0, MOST_BEARERS),
    ...(given.length > MOST_GIVEN ? [] : given),
  ]);
}
