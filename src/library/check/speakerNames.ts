/** Whether two documents name the same speaker. They are compared by name alone. */
import { distance } from "fastest-levenshtein";
import type { Entity } from "../../engine/analysis";
import { isFamiliarForm, isShortFor, parsePersonName } from "../../engine/names/personName";
import type { Citation } from "../article";
import { FIRM } from "./voices";

type Named = Pick<Entity, "type" | "name" | "aliases">;

/** One letter is wrong, added or missing, or two have changed places, in a word long enough. */
export function isSlip(one: string, other: string): boolean {
  // "Erica" is not "Eric", and "the Dovs" are a family.
  const isInflected =
    [`${one}a`, `${one}s`].includes(other) || [`${other}a`, `${other}s`].includes(one);
  const isSwap = distance(one, other) === 2 && [...one].sort().join() === [...other].sort().join();
  return (
    !isInflected && Math.max(one.length, other.length) > 3 && (distance(one, other) === 1 || isSwap)
  );
}

/** Two full names that differ by one slip. */
export function isMisspelling(a: string, b: string): boolean {
  const [one, other] = [parsePersonName(a), parsePersonName(b)];
  if (one.words.length < 2 || one.words.length !== other.words.length || one.key === other.key)
    return false;
  const differing = one.words.flatMap((word, i) =>
    word === other.words[i] ? [] : [[word, other.words[i]]],
  );
  return differing.length === 1 && isSlip(differing[0][0], differing[0][1]);
}

function isFormOf(a: string, b: string): boolean {
  const [one, other] = [parsePersonName(a), parsePersonName(b)];
  return (
    one.key === other.key ||
    isShortFor(one, other) ||
    isShortFor(other, one) ||
    isFamiliarForm(one, other)
  );
}

const isOneName = (a: string, b: string): boolean => isFormOf(a, b) || isMisspelling(a, b);

export type Agreement = "same" | "other" | "unchecked";

/** Only two people can contradict each other. A body's words may be its spokesman's. */
function compareSpeakers(a: Named | undefined, b: Named | undefined): Agreement {
  if (!a || !b || a.type === "unnamed" || b.type === "unnamed") return "unchecked";
  if (isOneName(a.name, b.name)) return "same";
  if (a.type === "person" && b.type === "person") return "other";
  return a.aliases.includes(b.name) || b.aliases.includes(a.name) ? "same" : "unchecked";
}

/** Whether a source's quote is from the speaker that a draft names. */
export function agreementWith(
  speaker: Named | undefined,
  citation: Citation | undefined,
): Agreement {
  if (!citation?.speaker) return "unchecked";
  const agreements = [citation.speaker, ...citation.coSpeakers].map((other) =>
    compareSpeakers(speaker, other),
  );
  if (agreements.includes("same")) return "same";
  return citation.quote.confidence >= FIRM ? agreements[0] : "unchecked";
}

/** The same, where the source may have somebody else whom the draft's name fits. */
export function agreementAmong(
  cast: readonly Named[],
  speaker: Named | undefined,
  citation: Citation | undefined,
): Agreement {
  const agreement = agreementWith(speaker, citation);
  if (agreement !== "same" || !speaker || !citation?.speaker || citation.coSpeakers.length)
    return agreement;
  const [drafted, found] = [speaker.name, citation.speaker.name];
  if (parsePersonName(drafted).key === parsePersonName(found).key) return agreement;
  const hasRival = cast.some(
    ({ type, name }) => type === "person" && isFormOf(name, drafted) && !isFormOf(name, found),
  );
  if (!hasRival) return agreement;
  return isFormOf(drafted, found) ? "unchecked" : "other";
}
