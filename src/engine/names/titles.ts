import { type Page, phraseOf } from "../text/page";
import type { Run } from "../text/span";
import { isCapitalised, isWord } from "../text/tokens";
import { wordSet } from "../text/words";
import { bare, isRole, PREPOSITIONS } from "./lexicon";

const MODIFIERS =
  wordSet(`acting former deputy vice senior junior chief special prime foreign interior defence defense finance health press national
  security executive managing general interim assistant associate lead top opposition party police fire county city state government ministry
  campaign presidential company union team head communications policy political military army district federal co ex then elect first majority minority`);
const NOT_TITLE =
  wordSet(`the a an but and when while if as after before on in at for with by that this so yet both now then also meanwhile says said
  monday tuesday wednesday thursday friday saturday sunday`);
const LONGEST = 14;

/** The title before a name: "acting Defense Secretary", "Secretary of State". */
export function titleBefore(page: Page, name: Run): Run | undefined {
  const { tokens } = page;
  const inTitle = (i: number): boolean => {
    const { text, sentence } = tokens[i];
    if (sentence !== tokens[name.from].sentence || NOT_TITLE.has(bare(text))) return false;
    if (text === "-") return tokens[i - 1]?.end === tokens[i].start;
    if (text === "of") return i > 0 && i < name.from - 1 && (isRole(tokens[i - 1].text) || isCapitalised(tokens[i - 1]));
    const opensSentence = tokens[i - 1]?.sentence !== sentence;
    return (isCapitalised(tokens[i]) && !(opensSentence && /(ing|ly)$/.test(text))) || isRole(text) || MODIFIERS.has(bare(text));
  };
  let from = name.from;
  while (from > 0 && name.from - from < LONGEST && inTitle(from - 1)) from--;
  while (from < name.from && /^(of|-)$/.test(tokens[from].text)) from++;
  return tokens.slice(from, name.from).some(({ text }) => isRole(text)) ? { from, to: name.from } : undefined;
}

/** The description set off by commas after a name: "a ferry pilot", "who leads the union". An age is passed over. */
export function descriptionAfter(page: Page, name: Run): Run | undefined {
  const { tokens } = page;
  let from = name.to;
  if (tokens[from]?.text === "," && /^\d\d?$/.test(tokens[from + 1]?.text ?? "")) from += 2;
  if (tokens[from]?.text !== ",") return undefined;
  let to = ++from;
  const goesOn = (i: number): boolean =>
    tokens[i]?.sentence === tokens[name.from].sentence && (isWord(tokens[i]) || /^(-|'s|&)$/.test(tokens[i].text));
  while (to - from < 2 * LONGEST && goesOn(to) && !(to > from && /^(who|said|says|told|that|which)$/.test(tokens[to].text))) to++;
  return to > from ? { from, to } : undefined;
}

/** The description before a name that commas set off: "the union's leader, Ana Dov,". */
export function descriptionBefore(page: Page, name: Run): Run | undefined {
  const { tokens } = page;
  const comma = name.from - 1;
  if (tokens[comma]?.text !== "," || !/^[,.]$/.test(tokens[name.to]?.text ?? "") || !isRole(tokens[comma - 1]?.text ?? ""))
    return undefined;
  return titleBefore(page, { from: comma, to: name.to });
}

/** In '"…," said harbour master Ana Dov', whatever stands before the name is a title, in the lexicon or not. */
function titleAfterCue({ tokens }: Page, name: Run): Run | undefined {
  let from = name.from;
  const isPlain = (word = ""): boolean => /^\p{Ll}{3,}$/u.test(word) && !NOT_TITLE.has(word) && !PREPOSITIONS.has(word);
  while (name.from - from < 3 && isPlain(tokens[from - 1]?.text)) from--;
  return from < name.from && /^sa(id|ys)$/.test(tokens[from - 1]?.text ?? "") && tokens[from - 2]?.text === "”"
    ? { from, to: name.from }
    : undefined;
}

/** The titles that the text gives a person at one mention. */
export function titlesAt(page: Page, name: Run): string[] {
  const titles = [titleAfterCue(page, name) ?? titleBefore(page, name), descriptionBefore(page, name)].flatMap((run) =>
    run ? [phraseOf(page, run)] : [],
  );
  const after = descriptionAfter(page, name);
  if (after && after.to - after.from <= LONGEST) {
    const words = page.tokens.slice(after.from, after.to);
    const preposition = words.findIndex(({ text }) => PREPOSITIONS.has(text));
    const head = words[(preposition < 0 ? words.length : preposition) - 1] as (typeof words)[number] | undefined;
    if (head && isRole(head.text) && !/^(who|and|with|as)$/.test(words[0].text))
      titles.push(phraseOf(page, after).replace(/^(an?|the) /, ""));
  }
  return titles;
}
