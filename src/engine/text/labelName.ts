/** Cleans a transcript's label into a name. */
import { isRole } from "../names/lexicon";
import { fold, wordSet } from "./words";

export interface LabelName {
  /** How much of the label the name takes. Pronouns, a party or an employer may follow. */
  readonly length: number;
  /** As prose would have it, with the given name first. */
  readonly text: string;
  /** Equal for one speaker's labels. */
  readonly key: string;
  /** "capitals" where a word is all in them, and "phrase" where it does not look like a name. */
  readonly form: "capitals" | "title" | "lower" | "phrase";
  /** Folded. */
  readonly words: readonly string[];
  /** Whether a clause follows the name, and not a role or an employer. */
  readonly runsOn: boolean;
}

const PARTICLES = wordSet("de del della der den van von al el bin ibn la le du da di dos ter");
const JOINERS = wordSet("of the for and pro tempore");
const MOST_WORDS = 6;
const MOST_IN_ROLE = 3;
const TRAILER = /\s*[,(|[/@<]|\s+[-–—]| to \p{Lu}|—|\s\s|\t|(?<=\p{Lu}{3}) of \p{Lu}\p{Ll}/u;
const FAMILY_FIRST =
  /^((?:\p{Ll}+ ){0,2}[\p{L}'’-]+), (\p{Lu}[\p{L}'’-]+(?: \p{Lu}[\p{L}.]*)?)(?=$|\s*[(|[]|\s+[-–—])/u;

const isCapitalised = (word: string): boolean =>
  /^(\p{Ll}{1,3}['’-])?[\p{Lu}\p{Lo}\d#][^>=]*$/u.test(word);

function formOf(words: readonly string[]): LabelName["form"] {
  const own = words.filter((word) => !PARTICLES.has(word) && !JOINERS.has(word));
  if (words.length > MOST_WORDS || !own.length || !/^\p{L}/u.test(words[0])) return "phrase";
  if (own.every(isCapitalised) && !/^(of|for|and) | (of|the|for|and)$/.test(words.join(" ")))
    return /\p{Lu}{2}[^\p{Ll}]*$/u.test(own.join(" ")) ? "capitals" : "title";
  return own.length <= 3 && own.every((word) => /^\p{Ll}[\p{Ll}._-]+$/u.test(word))
    ? "lower"
    : "phrase";
}

const capitalise = (word: string): string =>
  PARTICLES.has(word) ? word : word[0].toUpperCase() + word.slice(1);

export function labelName(label: string): LabelName {
  const inverted = FAMILY_FIRST.exec(label);
  const isInverted = inverted && !inverted[2].split(" ").some(isRole);
  const written = isInverted ? inverted[0] : label.split(TRAILER)[0];
  const words = (isInverted ? `${inverted[2]} ${inverted[1]}` : written)
    .split(/\s/)
    .filter(Boolean);
  // "Well, here it is:" is not somebody called Well.
  const isClause = words.length === 1 && /^, (\S+ )*?\p{Ll}/u.test(label.slice(written.length));
  const form = isClause ? "phrase" : formOf(words);
  const lowerCase =
    label
      .slice(written.length)
      .replace(/\([^()]*\)/g, "")
      .match(/(?<= )\p{Ll}+/gu) ?? [];
  return {
    length: written.length,
    text: (form === "lower" ? words.map(capitalise) : words).join(" "),
    key: fold(words.join(" ")),
    form,
    words: words.map(fold),
    runsOn: lowerCase.filter((word) => !JOINERS.has(word)).length > MOST_IN_ROLE,
  };
}
