import NICKNAMES from "../../../model/nicknames.json";
import { wordKeys, wordSet } from "../text/words";

export interface PersonName {
  /** Folded, with short given names in their long form. */
  readonly words: readonly string[];
  readonly junior: boolean;
  /** Equal for spellings that differ only in hyphens, spaces, accents or case. */
  readonly key: string;
}

const LONG_FORMS = new Map(
  `michael:mike joseph:joe william:bill,will,billy robert:bob,rob,bobby james:jim,jimmy
   thomas:tom,tommy richard:dick,rick,rich charles:chuck,charlie edward:ed,eddie daniel:dan,danny
   david:dave stephen:steve,steven anthony:tony andrew:andy benjamin:ben bernard:bernie
   christopher:chris donald:don douglas:doug gregory:greg jeffrey:jeff kenneth:ken lawrence:larry
   matthew:matt nicholas:nick peter:pete philip:phil ronald:ron timothy:tim joshua:josh
   elizabeth:liz,beth katherine:kate,kathy margaret:maggie jennifer:jen deborah:debbie susan:sue
   mohammed:mohamed,muhammad,mohammad`
    .split(/\s+/)
    .flatMap((entry) =>
      entry
        .split(":")[1]
        .split(",")
        .map((short) => [short, entry.split(":")[0]] as const),
    ),
);
const SUFFIXES = wordSet("jr sr junior ii iii iv");

export function parsePersonName(name: string): PersonName {
  const all = wordKeys(name.replace(/ ["“‘(][^"”’)]+["”’)](?= )/, "").replace(/['’]/g, ""));
  const words = all.filter((word, i) => i === 0 || !SUFFIXES.has(word));
  if (words.length > 1) words[0] = LONG_FORMS.get(words[0]) ?? words[0];
  const junior = all.slice(1).some((word) => word === "jr" || word === "junior");
  return { words, junior, key: words.join("") + (junior ? " jr" : "") };
}

/**
 * Whether a name is a short form of another: its words, or their initials, in order. A son is never
 * his father, and a middle initial stands for the first middle name.
 */
export function isShortFor(short: PersonName, long: PersonName): boolean {
  if (short.junior !== long.junior && (short.junior || short.words.length > 1)) return false;
  const [given, middle = ""] = short.words;
  if (given === long.words[0] && middle.length === 1 && !long.words[1]?.startsWith(middle))
    return false;
  let next = 0;
  for (const word of long.words) {
    const wanted = short.words[next] as string | undefined;
    if (
      wanted === word ||
      (wanted?.length === 1 && short.words.length > 1 && word.startsWith(wanted))
    )
      next++;
  }
  return next === short.words.length;
}

const middleOf = ({ words }: PersonName): readonly string[] => words.slice(1, -1);

/** "Ana M. Ruiz" is not "Ana B. Ruiz", nor "Ana B. M. Ruiz". */
export function middlesDiffer(a: PersonName, b: PersonName): boolean {
  const [one, other] = [middleOf(a).at(0), middleOf(b).at(0)];
  const sameEnds = a.words[0][0] === b.words[0][0] && a.words.at(-1) === b.words.at(-1);
  return sameEnds && !!one && !!other && !one.startsWith(other) && !other.startsWith(one);
}

const COMMON_NAMES = new Set(LONG_FORMS.values());
const FAMILIAR = new Set(
  Object.entries(NICKNAMES).flatMap(([given, forms]) =>
    forms
      .split(" ")
      .map((form) => `${LONG_FORMS.get(given) ?? given} ${LONG_FORMS.get(form) ?? form}`),
  ),
);

/**
 * Whether two names differ only in that one has a familiar form of the other's given name, middle
 * names aside. It may be chance.
 */
export function isFamiliarForm(a: PersonName, b: PersonName): boolean {
  const [one, other] = [a.words[0], b.words[0]];
  const clips = (short: string, long: string): boolean =>
    short.length > 2 &&
    long !== `${short}a` &&
    long.startsWith(short.replace(/(?<=...)(e?y|ie)$/, ""));
  const isClipped = clips(one, other) || clips(other, one);
  const isListed = FAMILIAR.has(`${one} ${other}`) || FAMILIAR.has(`${other} ${one}`);
  // The table has a few rows that make two common names one.
  const isFamiliar = (isClipped || isListed) && !(COMMON_NAMES.has(one) && COMMON_NAMES.has(other));
  const sameFamily =
    Math.min(a.words.length, b.words.length) > 1 &&
    a.words.at(-1) === b.words.at(-1) &&
    a.junior === b.junior;
  return one !== other && isFamiliar && sameFamily;
}

/**
 * Whether a name is two known people's, run together as in a list of links. It must not make them
 * one.
 */
export const isRunTogether = ({ words }: PersonName, isKnown: (key: string) => boolean): boolean =>
  words
    .slice(2, -1)
    .some(
      (_, i) =>
        isKnown(words.slice(0, i + 2).join("")) &&
        isKnown(parsePersonName(words.slice(i + 2).join(" ")).key),
    );
