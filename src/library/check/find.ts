/** Finds the real quotations that are closest to words as someone remembers them. */
import { groupBy, maxBy } from "../../engine/collections";
import { type Citation, earliestFirst } from "../article";
import type { QuotedWord } from "./align";
import { type Difference, differencesFrom } from "./differences";
import { mainCitation, type Match, matchOf } from "./match";
import { type Passage, passagesFor, quotedWords } from "./passage";
import type { Sources } from "./sourceText";

/** An article that carried a quotation. */
export type Carrier = Pick<Match, "article" | "start" | "end" | "from" | "speaker" | "text">;

export interface Quotation {
  /** The closest wording. */
  readonly match: Match;
  /** The share of the remembered words that it has, from 0 to 1. */
  readonly closeness: number;
  /** False where the article has the words outside anyone's speech. */
  readonly isSpeech: boolean;
  readonly differences: readonly Difference[];
  /** Earliest first. */
  readonly carriers: readonly Carrier[];
}

const MOST_REMEMBERED_WORDS = 300;
const CLOSE_ENOUGH = 0.45;
const MOST_FOUND = 5;

/** It throws where there are too few to search for, or too many. */
export function rememberedWords(text: string): QuotedWord[] {
  const words = quotedWords(text, [{ start: 0, end: text.length }]);
  if (words.length < 2 || words.length > MOST_REMEMBERED_WORDS)
    throw new Error(`give from 2 to ${MOST_REMEMBERED_WORDS} words of the quotation`);
  return words;
}

/** Words that lie far apart in the source count for less. */
function closenessOf({ share, pairs }: Passage, length: number): number {
  const stretch = pairs[pairs.length - 1][1] - pairs[0][1] + 1;
  return share * Math.min(1, Math.sqrt((length + 2) / stretch));
}

/** `versionsOf` gives the articles that are known to carry a quote's words too. */
export function findQuotations(
  remembered: string,
  sources: Sources,
  versionsOf: (citation: Citation) => Carrier[],
): Quotation[] {
  const words = rememberedWords(remembered);
  const close = passagesFor(words, sources.likeliest(words))
    .map((passage) => ({ passage, closeness: closenessOf(passage, words.length) }))
    .filter(
      ({ passage, closeness }) =>
        closeness >= CLOSE_ENOUGH && (passage.telling >= 2 || closeness > 0.99),
    );
  const hits = [...groupBy(close, ({ passage }) => passage.source).values()]
    .flatMap((own) => maxBy(own, ({ closeness }) => closeness) ?? [])
    .map((hit) => ({ ...hit, citation: mainCitation(hit.passage), match: matchOf(hit.passage) }))
    .sort(
      (a, b) =>
        b.closeness - a.closeness ||
        Number(!a.citation) - Number(!b.citation) ||
        earliestFirst(a.match.article, b.match.article),
    );

  const quotations: Quotation[] = [];
  const wordingOf = ({ source, pairs }: Passage): string =>
    source.words
      .slice(pairs[0][1], pairs[pairs.length - 1][1] + 1)
      .map(({ key }) => key)
      .join(" ");
  for (const same of groupBy(hits, ({ passage }) => wordingOf(passage)).values()) {
    const [{ passage, closeness, citation, match }] = same;
    if (
      quotations.some(({ carriers }) =>
        carriers.some(({ article }) => article.path === match.article.path),
      )
    )
      continue;
    const all = [
      ...same.flatMap((hit) => (hit.citation ? versionsOf(hit.citation) : [])),
      ...same.map((hit) => hit.match),
    ];
    const carriers = [...new Map(all.map((carrier) => [carrier.article.path, carrier])).values()];
    quotations.push({
      match,
      closeness,
      isSpeech: !!citation,
      differences: differencesFrom(remembered, words, passage),
      carriers: carriers.sort((a, b) => earliestFirst(a.article, b.article)),
    });
  }
  return quotations.slice(0, MOST_FOUND);
}
