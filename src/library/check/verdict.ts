/** Judges one run of quoted words against the sources. */
import type { Entity } from "../../engine/analysis";
import { groupBy, maxBy, sum } from "../../engine/collections";
import type { Citation } from "../article";
import type { QuotedWord } from "./align";
import { type Difference, differencesFrom, isFault } from "./differences";
import { citationsAlong, mainCitation, type Match, matchOf } from "./match";
import { type Passage, passagesFor } from "./passage";
import type { Sources } from "./sourceText";
import { type Agreement, compareSpeakers } from "./speakerNames";

export const VERDICTS = ["verbatim", "altered", "other-speaker", "not-found"] as const;
export type Verdict = (typeof VERDICTS)[number];

export interface Finding {
  readonly verdict: Verdict;
  /** For "not-found", the nearest passage. */
  readonly match?: Match;
  readonly differences: readonly Difference[];
  readonly speakers: Agreement;
  /** Too few words to prove anything, unless the source has them from the same speaker. */
  readonly isFragment?: boolean;
  /** The source has the words, but as a paraphrase. */
  readonly isParaphrase?: boolean;
  /** Where the rest is, for a quote that was stitched together. */
  readonly elsewhere?: Match;
}

/** The user's word that a quote may stand. It lapses when the quote or its verdict changes. */
export interface Acceptance {
  readonly words: string;
  readonly speaker?: string;
  readonly verdict: Verdict;
  readonly note: string;
}

/** Fewer words than this can turn up anywhere. */
const FEWEST_WORDS = 4;
/** What a passage must have of a quote to be its origin, or to be offered as the nearest. */
const ORIGIN = { share: 0.55, telling: 2 };
const NEAREST = { share: 0.3, telling: 2 };
/** Passages this close to the fullest are compared in detail. */
const CLOSE = 0.8;
/** A source's attribution below this contradicts nobody. */
const FIRM = 0.7;
/** So many of a quote's words in another mouth are more than a stray "yes". */
const FEWEST_STRAYED = 3;
/** So many unmatched words in a row are looked for in other passages. */
const FEWEST_STITCHED = 5;

const reaches = (passage: Passage | undefined, floor: typeof ORIGIN): passage is Passage =>
  !!passage &&
  passage.share >= floor.share &&
  (passage.telling >= floor.telling || passage.share > 0.99);

/** Whose the passage is, and the source's quote that shows it. */
function speakersOf(
  passage: Passage,
  speaker: Entity | undefined,
): [Agreement, Citation | undefined] {
  const agreementOf = (citation: Citation | undefined): Agreement => {
    const all = citation?.speaker ? [citation.speaker, ...citation.coSpeakers] : [];
    const agreements = all.map((other) => compareSpeakers(speaker, other));
    if (agreements.includes("same")) return "same";
    return citation && citation.quote.confidence >= FIRM
      ? (agreements.at(0) ?? "unchecked")
      : "unchecked";
  };
  const strayed = [...groupBy(citationsAlong(passage), (citation) => citation)].find(
    ([citation, words]) => words.length >= FEWEST_STRAYED && agreementOf(citation) === "other",
  );
  const citation = strayed?.[0] ?? mainCitation(passage);
  return [agreementOf(citation), citation];
}

function findingFor(
  text: string,
  quote: readonly QuotedWord[],
  passage: Passage,
  speaker?: Entity,
): Finding {
  const differences = differencesFrom(text, quote, passage);
  const [speakers, citation] = speakersOf(passage, speaker);
  const match = matchOf(passage, citation);
  const isParaphrase = citation?.quote.kind === "indirect";
  if (differences.some(isFault)) return { verdict: "altered", match, differences, speakers };
  return {
    verdict: speakers === "other" ? "other-speaker" : "verbatim",
    match,
    differences,
    speakers,
    isParaphrase,
  };
}

/** Exact words go first, from the right speaker above all; then the fewest faults. */
function merit({ differences, speakers, isParaphrase }: Finding): number {
  const faults = differences.filter(isFault);
  const length = sum(faults.map(({ quoted, source }) => 1 + quoted.length + source.length / 4));
  if (faults.length) return -length + Number(speakers === "same") / 2;
  return { same: 5, other: 3, unchecked: 1 }[speakers] + Number(!isParaphrase);
}

/** The passage that has the longest stretch of the quote that another lacks. */
function restOf(
  quote: readonly QuotedWord[],
  { pairs }: Passage,
  sources: Sources,
): Passage | undefined {
  // One or two small words can be found anywhere.
  const isRunFrom = (at: number): boolean => !!pairs[at] && pairs[at + 2]?.[1] === pairs[at][1] + 2;
  const firm = pairs.filter((_, at) => [at - 2, at - 1, at].some(isRunFrom));
  const edges = [-1, ...firm.map(([i]) => i), quote.length];
  const missing = edges.slice(1).map((end, i) => quote.slice(edges[i] + 1, end));
  const longest = maxBy(missing, ({ length }) => length) ?? [];
  if (longest.length < FEWEST_STITCHED) return undefined;
  const [passage] = passagesFor(longest, sources.likeliest(longest));
  return reaches(passage, { share: 0.9, telling: 2 }) ? passage : undefined;
}

/** `text` is what the quote's words were read from. */
export function judge(
  text: string,
  quote: readonly QuotedWord[],
  speaker: Entity | undefined,
  sources: Sources,
): Finding {
  const own = quote.filter(({ isAside }) => !isAside);
  const isFragment = own.length < FEWEST_WORDS;
  const passages = passagesFor(
    quote,
    sources.likeliest(own, isFragment ? speaker?.name : undefined),
  );
  const fullest = passages.at(0);
  const findings = passages
    .filter((passage) => passage.share >= CLOSE * passages[0].share)
    .map((passage) => ({ passage, finding: findingFor(text, quote, passage, speaker) }))
    .filter(({ passage, finding }) => reaches(passage, ORIGIN) || finding.verdict !== "altered")
    .filter(({ finding }) => !isFragment || finding.speakers === "same");
  const best = maxBy(findings, ({ finding }) => merit(finding));
  if (best && best.finding.verdict !== "altered") return best.finding;

  const passage = best?.passage ?? fullest;
  if (!best && !reaches(passage, NEAREST))
    return { verdict: "not-found", differences: [], speakers: "unchecked", isFragment };
  const finding = best?.finding ?? findingFor(text, quote, passage as Passage, speaker);
  const rest = restOf(quote, passage as Passage, sources);
  if (rest) return { ...finding, verdict: "altered", elsewhere: matchOf(rest) };
  return best ? finding : { ...finding, verdict: "not-found", isFragment };
}
