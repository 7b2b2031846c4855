/** Sets one printed version of a quote against another, as a check would. */
import { align } from "./align";
import { type Difference, differencesFrom, endsOf, isFault } from "./differences";
import { quotedWords } from "./passage";
import { wordsAsQuoted } from "./spoken";

/** Gives each stretch the marks that stand beside its words, so that together they are the text. */
function withPunctuation(text: string, stretches: readonly string[]): string[] {
  let read = 0;
  const starts = stretches.map((words) => {
    const at = words ? text.indexOf(words, read) : -1;
    if (at < 0) return undefined;
    const start = Math.max(read, text.lastIndexOf(" ", at) + 1);
    read = at + words.length;
    return start;
  });
  return starts.map((start, i) => {
    const end = starts.slice(i + 1).find((next) => next !== undefined);
    return start === undefined ? "" : text.slice(start, end).trim();
  });
}

/** The marks that follow some words in a text, with them. */
const withMarksAfter = (text: string, words: string): string =>
  words &&
  words + (/^[.,;:?!]*/.exec(text.slice(text.lastIndexOf(words) + words.length))?.[0] ?? "");

/** Both texts are on one line. What the version merely trims from an end is an honest difference. */
export function compareVersions(version: string, fullest: string): Difference[] {
  const quote = quotedWords(version, [{ start: 0, end: version.length }]);
  const words = wordsAsQuoted(fullest, { start: 0, end: fullest.length });
  const pairs = align(quote, words, 0, words.length);
  if (!pairs.length) return [{ kind: "changed", quoted: version, source: fullest }];

  const alignment = { source: { text: fullest, words, citationsAt: () => [] }, pairs };
  const found = differencesFrom(version, quote, alignment);
  const quoted = withPunctuation(
    version,
    found.map((difference) => difference.quoted),
  );
  const differences = found.map((difference, i): Difference => {
    const isEnd = i === 0 || i === found.length - 1;
    // Two outlets may cut one speech in different places.
    const runsFurther = isEnd && difference.kind === "added" && difference.stake !== "negation";
    const isLast = i === found.length - 1 && isFault(difference);
    return {
      ...difference,
      quoted: quoted[i],
      source: isLast ? withMarksAfter(fullest, difference.source) : difference.source,
      stake: runsFurther ? undefined : difference.stake,
    };
  });
  const [{ from }, { to }] = endsOf(quote, alignment);
  const trimmed = (source: string, beside?: Difference): Difference[] =>
    source && beside?.kind !== "cut" ? [{ kind: "honest", quoted: "", source: source.trim() }] : [];
  return [
    ...trimmed(from ? fullest.slice(0, words[from].start) : "", differences.at(0)),
    ...differences,
    ...trimmed(fullest.slice(words.at(to)?.start ?? fullest.length), differences.at(-1)),
  ];
}
