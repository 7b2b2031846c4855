/** Makes a large folder from a smaller one. Plain copies would all be reprints. */
import fs from "node:fs";
import path from "node:path";
import { hash } from "../../src/engine/text/words";

const ENDINGS = ["", "son", "ley", "ford", "man", "ton", "berg", "wick", "dale", "by"];

/** In each round, most surnames get another ending, and a third of the long words another word. */
function vary(text: string, round: number): string {
  const words = text.match(/\b[a-z]{5,}\b/g) ?? [];
  const surnames = new Set(
    Array.from(
      text.matchAll(/\b(?:said|Mr\.|Ms\.) (?:[A-Z][a-z]+ )?([A-Z][a-z]{3,})\b/g),
      (match) => match[1],
    ),
  );
  return text.replace(/\b[A-Za-z][a-z]{3,}\b/g, (word, at: number) => {
    if (surnames.has(word)) return word + ENDINGS[hash(word, round) % ENDINGS.length];
    const chance = hash(`${at} ${round}`);
    const isSwapped = /^[a-z]{5}/.test(word) && !word.endsWith("ed") && chance % 3 === 0;
    return isSwapped ? words[chance % words.length] : word;
  });
}

/** A `size` of 0 copies the folder as it is. */
export function copyVaried(folder: string, copy: string, size: number): void {
  const names = fs.readdirSync(folder).sort();
  fs.mkdirSync(copy, { recursive: true });
  for (let i = 0; i < (size || names.length); i++) {
    const [name, round] = [names[i % names.length], Math.floor(i / names.length)];
    const text = fs.readFileSync(path.join(folder, name), "utf8");
    fs.writeFileSync(path.join(copy, `${round}-${name}`), round ? vary(text, round) : text);
  }
}
