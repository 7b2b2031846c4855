/** Judges one run of quoted words against the sources. */
import type { Entity } from "../../engine/analysis";
import { groupBy, maxBy, sum } from "../../engine/collections";
import { overlap } from "../../engine/text/span";
import type { Citation } from "../article";
import type { QuotedWord } from "./align";
import { type Difference, differencesFrom, isFault, reachOf, strictly } from "./differences";
import { citationsAlong, mainCitation, type Match, matchAt, matchOf } from "./match";
import { type Passage, passagesFor } from "./passage";
import type { Sources } from "./sourceText";
import { type Agreement, agreementAmong } from "./speakerNames";

export const VERDICTS = ["verbatim", "altered", "other-speaker", "not-found"] as const;
export type Verdict = (typeof VERDICTS)[number];

/** What a draft says that someone said. */
export interface Claim {
  /** What the words were read from. */
  readonly text: string;
  readonly words: readonly QuotedWord[];
  readonly speaker?: Entity;
  /** Tidying is a fault. */
  readonly strict?: boolean;
}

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
  const { entities } = passage.source.analysis;
  const agreementOf = (citation?: Citation): Agreement =>
    agreementAmong(entities, speaker, citation);
  const shares = [...groupBy(citationsAlong(passage), (citation) => citation)]
    .filter(([, words]) => words.length >= FEWEST_STRAYED)
    .map(([citation]) => citation);
  const citation = shares.find((one) => agreementOf(one) === "other") ?? mainCitation(passage);
  const agreement = agreementOf(citation);
  // Words that run on out of the speaker's own are not confirmed as theirs.
  const runsOn = agreement === "same" && shares.some((one) => agreementOf(one) === "unchecked");
  return [runsOn ? "unchecked" : agreement, citation];
}

const withoutMinorTrims = (differences: readonly Difference[]): Difference[] =>
  differences.filter(({ kind, stake }, i) => {
    const isAtEnd = i === 0 || i === differences.length - 1;
    return !(isAtEnd && kind === "cut" && !stake);
  });

function findingFor({ text, words, speaker, strict }: Claim, passage: Passage): Finding {
  const [speakers, citation] = speakersOf(passage, speaker);
  const all = differencesFrom(text, words, passage);
  // That the words are another's matters more than how they were trimmed.
  const found = speakers === "other" ? withoutMinorTrims(all) : all;
  const differences = strict ? found.map(strictly) : found;
  if (differences.some(isFault)) {
    const match = matchAt(passage.source, reachOf(words, passage), citation);
    return { verdict: "altered", match, differences, speakers };
  }
  const match = matchOf(passage, citation);
  const isParaphrase = !!citation && !citation.quote.marked.some((span) => overlap(span, match));
  return {
    verdict: speakers === "other" ? "other-speaker" : "verbatim",
    match,
    differences,
    speakers,
    isParaphrase,
  };
}

export const isTidied = ({ differences }: Finding): boolean =>
  differences.some(({ tidied }) => tidied);

/** Exact words go first, from the right speaker above all; then the fewest faults. */
function merit(finding: Finding): number {
  const { differences, speakers, isParaphrase } = finding;
  const faults = differences.filter(isFault);
  const length = sum(faults.map(({ quoted, source }) => 1 + quoted.length + source.length / 4));
  if (faults.length) return -length + Number(speakers === "same") / 2;
  return (
    { same: 5, other: 3, unchecked: 1 }[speakers] +
    Number(!isParaphrase) -
    Number(isTidied(finding)) / 2
  );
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

/** A quote whose other part is someone else's is made of two people's words. */
function stitched(finding: Finding, rest: Passage, speaker: Entity | undefined): Finding {
  const isOthers = [finding.speakers, speakersOf(rest, speaker)[0]].includes("other");
  const elsewhere = matchOf(rest);
  const joinsVoices = isOthers && elsewhere.speaker !== finding.match?.speaker;
  const differences = finding.differences.map((difference): Difference =>
    joinsVoices && isFault(difference) ? { ...difference, stake: "speaker" } : difference,
  );
  return { ...finding, verdict: "altered", differences, elsewhere };
}

export function judge(claim: Claim, sources: Sources): Finding {
  const { words: quote, speaker } = claim;
  const own = quote.filter(({ isAside }) => !isAside);
  const isFragment = own.length < FEWEST_WORDS;
  const passages = passagesFor(
    quote,
    sources.likeliest(own, isFragment ? speaker?.name : undefined),
  );
  const fullest = passages.at(0);
  const findings = passages
    .filter((passage) => passage.share >= CLOSE * passages[0].share)
    .map((passage) => ({ passage, finding: findingFor(claim, passage) }))
    .filter(({ passage, finding }) => reaches(passage, ORIGIN) || finding.verdict !== "altered")
    .filter(({ finding }) => !isFragment || finding.speakers === "same");
  const best = maxBy(findings, ({ finding }) => merit(finding));
  if (best && best.finding.verdict !== "altered") return best.finding;

  const passage = best?.passage ?? fullest;
  if (!best && !reaches(passage, NEAREST))
    return { verdict: "not-found", differences: [], speakers: "unchecked", isFragment };
  const finding = best?.finding ?? findingFor(claim, passage as Passage);
  const rest = restOf(quote, passage as Passage, sources);
  if (rest) return stitched(finding, rest, speaker);
  return best ? finding : { ...finding, verdict: "not-found", isFragment };
}
