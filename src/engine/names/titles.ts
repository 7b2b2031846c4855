import { type Page, phraseOf } from "../text/page";
import type { Run } from "../text/span";
import { isCapitalised, isWord, type Token } from "../text/tokens";
import { wordSet } from "../text/words";
import { bare, isRole, PREPOSITIONS } from "./lexicon";
import type { Name } from "./mentions";

const MODIFIERS = wordSet(`
  acting former deputy vice senior junior chief special prime foreign interior defence defense
  finance health press national security executive managing general interim assistant associate lead
  top opposition party police fire county city state government ministry campaign presidential
  company union team head communications policy political military army district federal co ex then
  elect first majority minority school board council committee health trade energy transport
  transportation education labor labour home supreme circuit appeals opposition shadow defense
  intelligence economic legal financial medical operating marketing editorial retired longtime
  outgoing incoming independent conservative liberal
`);
const NOT_TITLE = wordSet(`
  the a an but and when while if as after before on in at for with by that this so yet both now then
  also meanwhile says said monday tuesday wednesday thursday friday saturday sunday
`);
const NO_FIELD = /^(He|She|They|We|I|The|Democrats|Republicans|\w+day)$/;
const LONGEST = 14;

/**
 * The title before a name: "acting Defense Secretary", "Secretary of State". `isLink` admits more
 * small words.
 */
export function titleBefore(
  page: Page,
  name: Run,
  isLink?: (token: number) => boolean,
): Run | undefined {
  const { tokens } = page;
  const inTitle = (i: number): boolean => {
    const { text, sentence } = tokens[i];
    if (sentence !== tokens[name.from].sentence) return false;
    if (i < name.from - 1 && isLink?.(i)) return true;
    if (NOT_TITLE.has(bare(text))) return false;
    if (text === "-") return tokens[i - 1]?.end === tokens[i].start;
    if (text === "of")
      return (
        i > 0 && i < name.from - 1 && (isRole(tokens[i - 1].text) || isCapitalised(tokens[i - 1]))
      );
    const opensSentence = tokens[i - 1]?.sentence !== sentence;
    return (
      (isCapitalised(tokens[i]) && !(opensSentence && /(ing|ly)$/.test(text))) ||
      isRole(text) ||
      MODIFIERS.has(bare(text))
    );
  };
  let from = name.from;
  while (from > 0 && name.from - from < LONGEST && inTitle(from - 1)) from--;
  while (from < name.from && /^(of|-)$/.test(tokens[from].text)) from++;
  return tokens.slice(from, name.from).some(({ text }) => isRole(text))
    ? { from, to: name.from }
    : undefined;
}

/**
 * The description set off by commas after a name: "a ferry pilot", "who leads the union". An age is
 * passed over.
 */
export function descriptionAfter(page: Page, name: Run): Run | undefined {
  const { tokens } = page;
  let from = name.to;
  if (tokens[from]?.text === "," && /^\d\d?$/.test(tokens[from + 1]?.text ?? "")) from += 2;
  if (tokens[from]?.text !== ",") return undefined;
  let to = ++from;
  const goesOn = (i: number): boolean =>
    tokens[i]?.sentence === tokens[name.from].sentence &&
    (isWord(tokens[i]) || /^(-|'s|&)$/.test(tokens[i].text));
  while (
    to - from < 2 * LONGEST &&
    goesOn(to) &&
    !(to > from && /^(who|said|says|told|that|which)$/.test(tokens[to].text))
  )
    to++;
  return to > from ? { from, to } : undefined;
}

/** The description before a name that commas set off: "the union's leader, Ana Dov,". */
export function descriptionBefore(page: Page, name: Run): Run | undefined {
  const { tokens } = page;
  const comma = name.from - 1;
  if (
    tokens[comma]?.text !== "," ||
    !/^[,.]$/.test(tokens[name.to]?.text ?? "") ||
    !isRole(tokens[comma - 1]?.text ?? "")
  )
    return undefined;
  return titleBefore(page, { from: comma, to: name.to });
}

/**
 * In '"…," said harbour master Ana Dov', whatever stands before the name is a title, in the lexicon
 * or not.
 */
function titleAfterCue(page: Page, name: Run): Run | undefined {
  const { tokens } = page;
  const end = titleBefore(page, name)?.from ?? name.from;
  const isPlain = (word = ""): boolean =>
    /^\p{Ll}{3,}$/u.test(word) && !NOT_TITLE.has(word) && !PREPOSITIONS.has(word);
  let from = end;
  while (end - from < 3 && isPlain(tokens[from - 1]?.text)) from--;
  const followsCue =
    /^sa(id|ys)$/.test(tokens[from - 1]?.text ?? "") && tokens[from - 2]?.text === "”";
  return from < end && followsCue ? { from, to: name.from } : undefined;
}

const CLAUSE_WORD =
  /^(whom?|whose|when|where|while|after|before|because|if|is|was|are|were|has|have|had|will|would|can|could|did|does|he|she|they|we|i)$/;
const OPENS_NO_TITLE =
  /^(and|or|but|as|like|including|through|despite|via|according|meanwhile|however|not|even|now|ever|always)$/;

/**
 * The part of a description that is a title: "an economist at Acme", but no clause, and no next
 * item of a list.
 */
function titleAfter(page: Page, name: Run, nameAt: readonly (Name | undefined)[]): Run | undefined {
  const description = descriptionAfter(page, name);
  if (!description) return undefined;
  const from = description.from + Number(/^(an?|the)$/.test(page.tokens[description.from].text));
  const words = page.tokens.slice(from, description.to).map(({ text }) => text);
  const isVerb = (word: string, i: number): boolean =>
    i > 0 && /^\p{Ll}{3,}(ed|ing)$/u.test(word) && words.slice(0, i).some(isRole);
  const clause = words.findIndex((word, i) => CLAUSE_WORD.test(word) || isVerb(word, i));
  const phrase = clause < 0 ? words : words.slice(0, clause);
  while (/^(and|the|an?|-|'s)$/.test(phrase.at(-1) ?? "") || PREPOSITIONS.has(phrase.at(-1) ?? ""))
    phrase.pop();
  const preposition = phrase.findIndex((word) => PREPOSITIONS.has(word));
  const head = (preposition < 0 ? phrase.length : preposition) - 1;
  if (
    head < 0 ||
    phrase.length > LONGEST ||
    !isRole(phrase[head]) ||
    OPENS_NO_TITLE.test(phrase[0])
  )
    return undefined;
  const opensWithVerb =
    from === description.from &&
    /^\p{Ll}{3,}(ed|ing)$/u.test(phrase[0]) &&
    !MODIFIERS.has(phrase[0]);
  // In "Ana Dov, Secretary of State Bo Li and others", the title is the next person's.
  const next = nameAt.slice(from + head, description.to).find((one) => one?.type === "person");
  const isNextPersons = next && (titleBefore(page, next)?.from ?? next.from) <= from + head;
  return opensWithVerb || isNextPersons ? undefined : { from, to: from + phrase.length };
}

/** As in "editor in chief" and "Work and Pensions Secretary", but not "Dov and Vice President". */
function isLinkInTitle(
  { tokens }: Page,
  at: number,
  nameAt: readonly (Name | undefined)[],
): boolean {
  if (tokens[at - 1]?.sentence !== tokens[at].sentence) return false;
  const [before, link, after] = tokens.slice(at - 1, at + 2);
  if (link.text === "in") return isRole(before.text) && bare(after.text) === "chief";
  const isField = (token: Token): boolean =>
    isCapitalised(token) && !isRole(token.text) && !NO_FIELD.test(token.text);
  const followsName =
    nameAt[at - 1]?.to === at ||
    nameAt.slice(Math.max(0, at - 5), at).some((name) => name?.type === "person");
  return link.text === "and" && isField(before) && isField(after) && !followsName;
}

/** The title before a name, without the end of someone else's name or title that runs into it. */
function ownTitleBefore(
  page: Page,
  name: Run,
  nameAt: readonly (Name | undefined)[],
): Run | undefined {
  const title = titleBefore(page, name, (at) => isLinkInTitle(page, at, nameAt));
  if (!title) return undefined;
  const words = page.tokens.slice(title.from, title.to).map(({ text }) => text);
  const endsWell =
    isRole(words[words.length - 1]) ||
    words.includes("of") ||
    /^(elect|designate|emeritus)$/.test(words[words.length - 1]);
  const endsInName = nameAt[title.to - 1]?.type === "person";
  return endsWell && !endsInName ? title : undefined;
}

/**
 * Where the text gives a person titles at one mention. "His deputy" means nothing away from its
 * sentence, and is left out.
 */
export function titleRunsAt(page: Page, name: Run, nameAt: readonly (Name | undefined)[]): Run[] {
  const runs = [
    titleAfterCue(page, name) ?? ownTitleBefore(page, name, nameAt),
    descriptionBefore(page, name),
    titleAfter(page, name, nameAt),
  ];
  return runs
    .filter((run) => run !== undefined)
    .filter(
      (run) =>
        !/^(his|her|its|their) (?!royal|majesty|highness|holiness)/i.test(phraseOf(page, run)),
    );
}
