/** One person's name spelled two ways, or otherwise than in the sources. */
import { groupBy } from "../../../engine/collections";
import { oneLine, wordKeys } from "../../../engine/text/words";
import { isMisspelling, isSlip } from "../speakerNames";
import { peopleNamed, type Rule } from "./rule";

/** Shorter surnames that differ by a letter are mostly two people's. */
const SHORTEST_SURNAME = 6;
/** Every name is set against every other, so a directory is left alone. */
const MOST_NAMES = 1000;

function isSurnameMisspelt(name: string, full: string): boolean {
  const [own, others] = [wordKeys(name), wordKeys(full)];
  const surname = others[others.length - 1];
  const isLong = Math.min(own[0].length, surname.length) >= SHORTEST_SURNAME;
  return own.length === 1 && others.length > 1 && isLong && isSlip(own[0], surname);
}

export const spelling: Rule = ({ analysis, sourcePeople }) => {
  const byName = groupBy(peopleNamed(analysis), ({ text }) => oneLine(text));
  if (byName.size > MOST_NAMES) return [];
  const names = [...byName.keys()];
  const inSources = sourcePeople.flatMap(({ name, aliases }) => [name, ...aliases]);
  const isPartOfName = (word: string): boolean =>
    names.some((name) => name !== word && wordKeys(name).includes(wordKeys(word)[0]));
  return [...byName].flatMap(([name, [mention]], i) => {
    if (inSources.includes(name)) return [];
    const theirs = inSources.find((other) => isMisspelling(name, other));
    if (theirs) return { ...mention, message: `The sources spell this name “${theirs}”.` };
    const ours =
      names.slice(0, i).find((other) => isMisspelling(name, other)) ??
      names.find((other) => isSurnameMisspelt(name, other) && !isPartOfName(name));
    return ours ? { ...mention, message: `“${name}” is “${ours}” elsewhere in the draft.` } : [];
  });
};
