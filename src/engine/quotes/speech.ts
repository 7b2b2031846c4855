import { meanChance } from "../tagger/decode";
import type { Quotation } from "../text/marks";
import { countLeading, type Run } from "../text/span";
import { isCapitalised, isWord } from "../text/tokens";
import { wordSet } from "../text/words";
import { flags, scale, step } from "./ranker";
import { around, lookOf, type Reading, wordAt, wordsOf } from "./reading";

const WORKS = wordSet(`
  film movie book novel memoir song album single show series program programme documentary play
  episode podcast segment poem essay article report study paper exhibition project campaign
  operation initiative theme slogan motto hashtag titled entitled named nicknamed dubbed known term
  word phrase label so aka
`);
const CLAUSE_WORDS = wordSet(`
  i we you he she they it is are was were be have has had will would not do does did don't can
  should our my me us
`);
const SPEECH_AT = 0.5;

/** Whether marks hold somebody's words, and not a title, a nickname or a scare quote. */
export function isSpeech(
  { page, chances, cast, rank }: Reading,
  quotation: Quotation,
  cues: readonly Run[],
): boolean {
  const { from, to } = quotation;
  const { tokens } = page;
  const paragraph = page.paragraphs[tokens[from].paragraph];
  const words = tokens.slice(from, to).filter(isWord);
  const long = words.filter(({ text }) => text.length > 3);
  const titleCase = long.length > 0 && long.every(isCapitalised);
  const size = ["word", "phrase", "clause"][countLeading([3, 7], (least) => least <= words.length)];
  const inSentence = around(cues, from, 2).filter((cue) =>
    [tokens[from], tokens[to - 1]].some(({ sentence }) => sentence === tokens[cue.from].sentence),
  );
  const cue = inSentence.findLast((one) => one.from < from) ?? inSentence.at(0);
  const before = wordsOf(page, { from: Math.max(paragraph.from, from - 5), to: from });
  const side = cue && cue.from < from ? "before" : "after";
  const cueLook = cue ? `${side} ${step(meanChance(chances, cue, "cue"))}` : "none";
  const followsPerson = cast.nameAt
    .slice(Math.max(paragraph.from, from - 25), from)
    .some((name) => name?.type === "person");
  const shared = [
    `content ${step(meanChance(chances, quotation, "content"))}`,
    `any content ${step(meanChance(chances, quotation, "content", "otherContent"))}`,
    `cue ${cueLook}`,
    ...flags({
      titleCase,
      capital: isCapitalised(words[0]),
      name: cast.nameAt[from] && cast.nameAt[from]?.to === cast.nameAt[to - 1]?.to,
      work: before.some((word) => WORKS.has(word)),
      workAfter: WORKS.has(wordAt(page, to + 1)),
      clause: wordsOf(page, quotation).some((word) => CLAUSE_WORDS.has(word)),
      sentence: /^[.?!]$/.test(tokens[to - 1].text) && isCapitalised(words[0]),
      opensParagraph: from - paragraph.from <= 1,
      inner:
        from > paragraph.from + 1 &&
        meanChance(chances, { from: from - 2, to: from - 1 }, "content") > 0.5,
    }),
  ];
  const features = [
    "bias",
    `length ${scale(words.length)}`,
    `role ${paragraph.role}`,
    `before ${lookOf(page, from - 2, from)}`,
    `word before ${before.at(-2) ?? ""}`,
    `words before ${before.slice(-3, -1).join(" ")}`,
    `word after ${wordAt(page, to + 1)}`,
    `first word ${wordAt(page, from)}`,
    `owner ${wordAt(page, from - 2) === "'s"} ${cast.nameAt[from - 3]?.type ?? ""}`,
    `person before ${followsPerson}`,
    `after ${lookOf(page, to + 1, from)}`,
    `around ${lookOf(page, from - 2, from)} ${lookOf(page, to + 1, from)}`,
    `cue word ${cue ? wordAt(page, cue.to - 1) : ""}`,
    `cue distance ${cue ? scale(Math.abs(from - cue.to)) : ""}`,
    `quotations ${scale(paragraph.quotations.length)}`,
    ...shared.flatMap((feature) => [feature, `${size} ${feature}`]),
  ];
  const nickname =
    words.length < 3 &&
    cast.nameAt[from - 2]?.type === "person" &&
    cast.nameAt[to + 1]?.type === "person";
  const ranked = rank("speech", quotation, [
    { value: true, features },
    { value: false, features: [] },
  ]);
  return !nickname && ranked.some(({ value, chance }) => value && chance > SPEECH_AT);
}
