/** All that is known of version 1 of the correction file. Its entries are upgraded as they load. */
import { HONORIFICS } from "../engine/names/lexicon";
import { wordKeys } from "../engine/text/words";
import type { Alias } from "../library/aliases";
import { type Correction, type Entry, stamp } from "../library/corrections/entries";

/** It ends the id of a note that shares its file with a verdict. */
export const NOTE_PART = "#note";

/** A name could hold a party tag, a state or an honorific. */
function withoutTrappings(name: string): string {
  const words = name.replace(/ ?\([^)]*$|,? [DRI]-.*| of \p{Lu}.*| ji$/u, "").split(" ");
  return words
    .filter((word, i) => i === words.length - 1 || !HONORIFICS.has(wordKeys(word).join()))
    .join(" ");
}

/** In a rename or a merge, it could also start with an epithet. */
export function presentForms({ from, to }: Pick<Alias, "from" | "to">): Alias["forms"] {
  const formsOf = (name: string): string[] => {
    const clean = withoutTrappings(name);
    return [name, clean, clean.replace(/^\S+ (?=\S+ \S)/, "")];
  };
  return { from: formsOf(from.name), to: formsOf(to.name) };
}

/** A speaker who has no name as `written` is from version 1, even if Undo has stored it anew. */
export function upgraded(entry: Entry, version: number): Entry {
  if (entry.kind === "identity" && version === 1) return { ...entry, forms: presentForms(entry) };
  if (entry.kind !== "quote" || entry.speaker?.type !== "person" || entry.speaker.written)
    return entry;
  const plainName = withoutTrappings(entry.speaker.name);
  if (plainName === entry.speaker.name) return entry;
  return { ...entry, speaker: { ...entry.speaker, plainName } };
}

/** A verdict and a note are superseded apart. One file could hold both. */
export function decisionsIn(entry: Entry): Entry[] {
  if (entry.kind !== "quote" || !entry.verdict || !entry.note) return [entry];
  return [
    { ...entry, note: undefined },
    { ...entry, id: entry.id + NOTE_PART, verdict: undefined, speaker: undefined },
  ];
}

/** What stands for rewriting a file; or without a `correction`, for deleting it. */
export function entryForRewrite(
  id: string,
  correction: Correction | undefined,
  now: number,
): Entry {
  const supersedes = [id, id + NOTE_PART];
  const [entry] = stamp([{ ...(correction ?? { kind: "removal" }), supersedes }], [], now);
  return entry;
}
