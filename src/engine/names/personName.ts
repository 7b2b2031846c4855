import { wordKeys, wordSet } from "../text/words";

export interface PersonName {
  /** Folded, with short given names in their long form. */
  readonly words: readonly string[];
  readonly junior: boolean;
  /** Equal for spellings that differ only in hyphens, spaces, accents or case. */
  readonly key: string;
}

const LONG_FORMS = new Map(
  `michael:mike joseph:joe william:bill,will,billy robert:bob,rob,bobby james:jim,jimmy thomas:tom,tommy richard:dick,rick,rich charles:chuck,charlie
   edward:ed,eddie daniel:dan,danny david:dave stephen:steve,steven anthony:tony andrew:andy benjamin:ben bernard:bernie christopher:chris
   donald:don douglas:doug gregory:greg jeffrey:jeff kenneth:ken lawrence:larry matthew:matt nicholas:nick peter:pete philip:phil ronald:ron
   timothy:tim joshua:josh elizabeth:liz,beth katherine:kate,kathy margaret:maggie jennifer:jen deborah:debbie susan:sue mohammed:mohamed,muhammad,mohammad`
    .split(/\s+/)
    .flatMap((entry) =>
      entry
        .split(":")[1]
        .split(",")
        .map((short) => [short, entry.split(":")[0]] as const),
    ),
);
const SUFFIXES = wordSet("jr sr junior");

export function parsePersonName(name: string): PersonName {
  const all = wordKeys(name.replace(/ ["“‘(][^"”’)]+["”’)](?= )/, "").replace(/['’]/g, ""));
  const words = all.filter((word, i) => i === 0 || !SUFFIXES.has(word));
  if (words.length > 1) words[0] = LONG_FORMS.get(words[0]) ?? words[0];
  const junior = all.slice(1).some((word) => word === "jr" || word === "junior");
  return { words, junior, key: words.join("") + (junior ? " jr" : "") };
}

/** Whether a name is a short form of another: its words, or their initials, in order. A son is never his father. */
export function isShortFor(short: PersonName, long: PersonName): boolean {
  if (short.junior !== long.junior && (short.junior || short.words.length > 1)) return false;
  let next = 0;
  for (const word of long.words) {
    const wanted = short.words[next] as string | undefined;
    if (wanted === word || (wanted?.length === 1 && short.words.length > 1 && word.startsWith(wanted))) next++;
  }
  return next === short.words.length;
}

/** Whether a name is two known people's, run together as in a list of links. It must not make them one. */
export const isRunTogether = ({ words }: PersonName, isKnown: (key: string) => boolean): boolean =>
  words.slice(2, -1).some((_, i) => isKnown(words.slice(0, i + 2).join("")) && isKnown(parsePersonName(words.slice(i + 2).join(" ")).key));
