import { memoizeRecent } from "../collections";
import { type Gazetteer, placeKey } from "../places/gazetteer";
import { SortedTable } from "../sortedTable";
import type { Page } from "../text/page";
import type { Run } from "../text/span";
import { isCapitalised, type Token } from "../text/tokens";
import { fold, hash } from "../text/words";

/**
 * A token's inputs: vector row, word, prefix, short suffix, long suffix, shape, position, gazetteer
 * class.
 */
export const FEATURES = 8;
/** Hashed features share one table of this many rows. `networks.py` has the same number. */
const BUCKETS = 40_000;
const LONGEST_PASSAGE = 160;
const LONGEST_PLACE = 5;

const bucket = (kind: string, value: string): number => hash(`${kind} ${value}`) % BUCKETS;

const shapeOf = (word: string): string =>
  word
    .replace(/\p{Lu}/gu, "X")
    .replace(/[\p{Ll}\p{Lo}]/gu, "x")
    .replace(/\d/g, "d")
    .replace(/(.)\1{3,}/g, "$1$1$1");

/** The runs that are tagged apart: paragraphs, long ones cut at a sentence's end. */
export function passages(page: Page): Run[] {
  const runs: Run[] = [];
  for (const paragraph of page.paragraphs) {
    let from = paragraph.from;
    while (paragraph.to - from > LONGEST_PASSAGE) {
      let to = from + LONGEST_PASSAGE;
      while (to > from && page.tokens[to].sentence === page.tokens[to - 1].sentence) to--;
      if (to === from) to += LONGEST_PASSAGE;
      runs.push({ from, to });
      from = to;
    }
    runs.push({ from, to: paragraph.to });
  }
  return runs;
}

/** Turns tokens into the tagger's inputs, for training and for the product alike. */
export class Featurizer {
  private readonly vocabulary: SortedTable;
  private readonly wordFeatures = memoizeRecent((word) => this.describeWord(word));
  private readonly placeClasses = memoizeRecent((name) => this.describePlace(name));

  /**
   * `vocabulary` maps a word to its row of vectors. Rows are in order of frequency, and row 0 is
   * for unknown words.
   */
  constructor(
    vocabulary: Buffer,
    private readonly gazetteer: Gazetteer,
  ) {
    this.vocabulary = new SortedTable(vocabulary);
  }

  /** The commonest way to write a word that was given in capitals. */
  usualForm = (word: string): string => {
    const lower = word.toLowerCase();
    const forms = [word[0] + lower.slice(1), lower, word];
    const ranks = forms.map((form) => this.row(form) || Number.MAX_SAFE_INTEGER);
    return forms[ranks.indexOf(Math.min(...ranks))];
  };

  /** A word's rank in English, commonest first; Infinity for an unknown one. */
  rankOf = (word: string): number =>
    Math.min(this.row(word) || Infinity, this.row(word.toLowerCase()) || Infinity);

  encode(tokens: readonly Token[]): Int32Array {
    const features = new Int32Array(tokens.length * FEATURES);
    const places = this.markPlaces(tokens);
    tokens.forEach((token, i) => {
      // A space before a hyphen or bracket tells "Korea-U.S." from "Korea - U.S."
      const joined = i > 0 && tokens[i - 1].end === token.start && /^[-(/]$/.test(token.text);
      const opens = tokens[i - 1]?.sentence !== token.sentence;
      features.set(this.wordFeatures(token.text), i * FEATURES);
      features.set(
        [Number(token.quoted) + 2 * Number(opens) + 4 * Number(joined), places[i]],
        (i + 1) * FEATURES - 2,
      );
    });
    return features;
  }

  private row(word: string): number {
    return Number(this.vocabulary.get(word)[0] ?? 0);
  }

  private describeWord(word: string): number[] {
    const lower = fold(word);
    const plain = word.normalize("NFD").replace(/\p{M}/gu, "");
    const titled = word[0].toUpperCase() + word.slice(1).toLowerCase();
    const row =
      this.row(word) ||
      this.row(plain) ||
      this.row(titled) ||
      this.row(lower) ||
      this.row(word.replace(/\.$/, "")) ||
      this.row(word.replace(/\d/g, "1"));
    // Only common words get an embedding of their own: a rare one would learn its few examples by
    // heart.
    const common = row > 0 && row < 8000;
    return [
      row,
      bucket("word", common ? lower : ""),
      bucket("prefix", lower.slice(0, 3)),
      bucket("end", lower.slice(-2)),
      bucket("suffix", lower.slice(-3)),
      bucket("shape", shapeOf(word)),
    ];
  }

  private describePlace(name: string): { size: number; continues: boolean } {
    const key = placeKey(name);
    const sizes = this.gazetteer.find(key).map(({ kind, population }) => {
      if (kind === "town" || kind === "county")
        return 1 + Number(population >= 15_000) + Number(population >= 200_000);
      return kind === "region" ? 4 : 5;
    });
    return { size: Math.max(0, ...sizes), continues: this.gazetteer.continues(key) };
  }

  /**
   * Tags the longest gazetteer name at each capitalised word with its size, 1 to 5; later words of
   * a name get 6 to 10.
   */
  private markPlaces(tokens: readonly Token[]): Uint8Array {
    const classes = new Uint8Array(tokens.length);
    for (let from = 0; from < tokens.length; from++) {
      if (classes[from] || !isCapitalised(tokens[from])) continue;
      let name = "";
      for (
        let last = from;
        last < Math.min(tokens.length, from + LONGEST_PLACE) &&
        /^[\p{L}-]/u.test(tokens[last].text);
        last++
      ) {
        name += ` ${tokens[last].text}`;
        const { size, continues } = this.placeClasses(name);
        if (size && isCapitalised(tokens[last]))
          classes.fill(size + 5, from, last + 1)[from] = size;
        if (!continues) break;
      }
    }
    return classes;
  }
}
