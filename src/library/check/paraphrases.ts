/** Finds the passage that a paraphrase most likely rests on. It never judges whether it is fair. */
import type { Analysis, Entity, Quote } from "../../engine/analysis";
import { maxBy, sum, unique } from "../../engine/collections";
import type { Run, Span } from "../../engine/text/span";
import { oneLine } from "../../engine/text/words";
import { extentOf } from "../article";
import { type Extent, extentIn, type Match, matchAt } from "./match";
import { isNumber } from "./numbers";
import type { Sources, SourceText } from "./sourceText";
import { type Agreement, agreementWith } from "./speakerNames";
import { isTelling, type SpokenWord, withoutAsides, wordsAsQuoted } from "./spoken";
import { areTwoVoices, speechAt } from "./voices";

export interface Paraphrase extends Extent {
  readonly words: string;
  /** As the draft has it. */
  readonly speaker?: string;
  /** None where nothing that could be the speaker's is close. */
  readonly closest?: Match;
  /** Whether the source gives that passage to the speaker, and does not just leave it open. */
  readonly isSpeakerChecked: boolean;
  /** Its figures that the passage does not have. */
  readonly strayFigures: readonly Span[];
}

interface Sentence extends Run {
  readonly stems: ReadonlySet<string>;
}

interface Candidate extends Run {
  readonly source: SourceText;
  readonly agreement: Agreement;
  readonly score: number;
}

/** In words. A recogniser's transcript may have no full stops. */
const LONGEST_SENTENCE = 40;
const MOST_SENTENCES = 3;
/** What each sentence must add to a passage, as a share of the paraphrase. */
const COST_OF_SENTENCE = 0.08;
/** A paraphrase with a wrong figure is best shown beside the right one. */
const WORTH_OF_FIGURE = 0.1;
/** The share of a paraphrase's telling words, and their number, that make a passage close. */
const CLOSE = { share: 0.25, stems: 2 };
const STEM_LENGTH = 5;

const stemOf = (word: SpokenWord): string =>
  isNumber(word) ? word.key.split(" ")[0] : word.key.replace(/s$/, "").slice(0, STEM_LENGTH);

const stemsOf = (words: readonly SpokenWord[]): string[] =>
  unique(withoutAsides(words).filter(isTelling).map(stemOf));

const sentencesBySource = new WeakMap<SourceText, readonly Sentence[]>();

function sentencesOf(source: SourceText): readonly Sentence[] {
  const known = sentencesBySource.get(source);
  if (known) return known;
  const { text, words } = source;
  const sentences: Sentence[] = [];
  for (let [from, to] = [0, 1]; to <= words.length; to++) {
    const isEnd =
      to === words.length ||
      to - from === LONGEST_SENTENCE ||
      /[.?!]\W*\s/.test(text.slice(words[to - 1].end, words[to].start)) ||
      speechAt(source, to - 1) !== speechAt(source, to);
    if (!isEnd) continue;
    sentences.push({ from, to, stems: new Set(stemsOf(words.slice(from, to))) });
    from = to;
  }
  sentencesBySource.set(source, sentences);
  return sentences;
}

/** The runs of a few sentences that are close, and that the source gives to nobody else. */
function candidatesIn(source: SourceText, stems: readonly string[], speaker?: Entity): Candidate[] {
  const sentences = sentencesOf(source);
  const wantsFigure = stems.some((key) => isNumber({ key }));
  const held = sentences.map((sentence) => stems.filter((stem) => sentence.stems.has(stem)));
  // A word counts for less the more often the source has it.
  const weights = new Map(
    stems.map((stem) => [
      stem,
      1 / Math.log2(2 + held.filter((own) => own.includes(stem)).length / 4),
    ]),
  );
  const weightOf = (some: readonly string[]): number =>
    sum(some.map((stem) => weights.get(stem) ?? 0));
  const agreementAt = (i: number): Agreement =>
    agreementWith(speaker, speechAt(source, sentences[i].from));
  return sentences.flatMap(({ from }, first) => {
    if (!held[first].length || agreementAt(first) === "other") return [];
    const agreement = agreementAt(first);
    const candidates: Candidate[] = [];
    for (let last = first; last < Math.min(sentences.length, first + MOST_SENTENCES); last++) {
      if (agreementAt(last) !== agreement || areTwoVoices(source, from, sentences[last].from))
        break;
      const shared = unique(held.slice(first, last + 1).flat());
      const share = weightOf(shared) / weightOf(stems);
      const { to } = sentences[last];
      const hasFigure = wantsFigure && source.words.slice(from, to).some(isNumber);
      const score = share - COST_OF_SENTENCE * (last - first) + Number(hasFigure) * WORTH_OF_FIGURE;
      if (share >= CLOSE.share && shared.length >= Math.min(CLOSE.stems, stems.length))
        candidates.push({ source, from, to, agreement, score });
    }
    return candidates;
  });
}

/** "One" and "first" are more often no figure. */
const isFigure = (text: string, word: SpokenWord): boolean =>
  isNumber(word) && (/\d/.test(text.slice(word.start, word.end)) || !/^1$|th$/.test(word.key));

/** Speakers often leave the currency out. */
const isSameFigure = (a: SpokenWord, b: SpokenWord): boolean =>
  a.key === b.key || a.key === stemOf(b) || stemOf(a) === b.key;

/** Undefined for a quote with no words of the reporter's. */
export function traceParaphrase(
  text: string,
  analysis: Analysis,
  quote: Quote,
  sources: Sources,
): Paraphrase | undefined {
  const isMarked = ({ start }: Span): boolean =>
    quote.marked.some((span) => span.start <= start && start < span.end);
  const words = quote.spans.flatMap((span) => wordsAsQuoted(text, span));
  const own = words.filter((word) => !isMarked(word));
  if (quote.kind === "direct" || quote.furniture || !own.some(isTelling)) return undefined;

  const speaker = quote.speaker === null ? undefined : analysis.entities[quote.speaker];
  const stems = stemsOf(words);
  const closest = maxBy(
    sources.onTopic(words, speaker?.name).flatMap((source) => candidatesIn(source, stems, speaker)),
    ({ agreement, score }) => score + Number(agreement === "same"),
  );
  const said = closest?.source.words.slice(closest.from, closest.to).filter(isNumber) ?? [];
  return {
    ...extentIn(analysis, extentOf(quote)),
    words: oneLine(quote.spans.map((span) => span.text).join(" … ")),
    speaker: speaker?.name,
    closest: closest && matchAt(closest.source, closest, speechAt(closest.source, closest.from)),
    isSpeakerChecked: closest?.agreement === "same",
    strayFigures: own
      .filter((word) => isFigure(text, word) && !said.some((other) => isSameFigure(word, other)))
      .map(({ start, end }) => ({ start, end })),
  };
}
