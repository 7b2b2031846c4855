import type { Run } from "./span";
import { isWord, type Token } from "./tokens";

const isShouted = (tokens: readonly Token[]): boolean =>
  !tokens.some((token) => /\p{Ll}/u.test(token.text)) &&
  tokens.filter((token) => /^\p{Lu}{2}/u.test(token.text)).length >= 2;

/**
 * "ANA DOV, MAYOR OF OSLO:" as prose would have it. An acronym has no vowel, or few letters and is
 * no word of the label's name.
 */
function restoreLabelCase(tokens: readonly Token[], nameLength: number): void {
  tokens.forEach((token, i) => {
    const word = token.text;
    if (/^(OF|THE|AND|FOR|AT|IN|ON|TO)$/.test(word) && i > 0) token.text = word.toLowerCase();
    else if (i < nameLength || (word.length > 3 && /[AEIOU]/.test(word)))
      token.text = word.replace(/(?<=\p{L})(?<!\bMc)\p{Lu}+/gu, (rest) => rest.toLowerCase());
  });
}

/**
 * Gives paragraphs in capitals their ordinary case, which the tagger relies on:
 * as the rest of the article writes each word, or else as `usualForm` does.
 */
export function restoreCase(
  tokens: readonly Token[],
  paragraphs: readonly (Run & {
    readonly label?: { name: Run; words: number; isShouted: boolean; isSure: boolean };
  })[],
  usualForm: (word: string) => string,
): void {
  const shouted = new Set(
    paragraphs.flatMap(({ from, to }, index) => (isShouted(tokens.slice(from, to)) ? [index] : [])),
  );
  for (const { label } of paragraphs) {
    if (!label?.isShouted) continue;
    const { name, words, isSure } = label;
    // "Ana Dov OBE said:" only looks like a label, and its capitals are meant.
    const isProse = !isSure && /\p{Ll}{2}/u.test(tokens[name.from].text);
    if (!isProse) restoreLabelCase(tokens.slice(name.from, words), name.to - name.from);
  }
  if (!shouted.size) return;
  const opensSentence = (i: number): boolean =>
    tokens[i - 1]?.sentence !== tokens[i].sentence || tokens[i - 1].text === "“";
  const seen = new Map<string, string>();
  tokens.forEach(({ text, paragraph }, i) => {
    const key = text.toUpperCase();
    if (!shouted.has(paragraph) && !opensSentence(i) && seen.get(key) !== text.toLowerCase())
      seen.set(key, text);
  });
  tokens.forEach((token, i) => {
    if (!shouted.has(token.paragraph)) return;
    const form = isWord(token)
      ? (seen.get(token.text) ?? usualForm(token.text))
      : token.text.toLowerCase();
    token.text = opensSentence(i) ? form[0].toUpperCase() + form.slice(1) : form;
  });
}
