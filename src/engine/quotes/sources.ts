import type { Name } from "../names/mentions";
import {
  type Gender,
  genderOfWord,
  HONORIFICS_AFTER,
  isRole,
  PREPOSITIONS,
} from "../names/lexicon";
import { descriptionAfter, titleBefore } from "../names/titles";
import type { Run } from "../text/span";
import { isCapitalised, isWord } from "../text/tokens";
import { wordSet } from "../text/words";
import { type Reading, wordAt, wordsOf } from "./reading";

/** How a source phrase points at its speaker. */
export interface Source {
  readonly form: "name" | "he" | "it" | "they" | "who" | "definite" | "indefinite" | "none";
  /**
   * The name in it: the speaker's for the form "name", else that of whoever the speaker belongs to.
   */
  readonly name?: Name;
  /** The noun that it is built on, and what kind of thing that is. */
  readonly head: string;
  readonly noun?: "document" | "body" | "role" | "plural" | "other";
  readonly gender?: Gender;
}

const DOCUMENTS = wordSet(`
  statement report letter tweet post email memo release document filing complaint lawsuit suit
  ruling opinion order study survey poll paper article editorial message note announcement
  declaration communique resolution indictment affidavit website site ad video speech remarks
  comments response reply testimony brief text petition notice advisory analysis book story piece
  column caption transcript account page
`);
const BODIES = wordSet(`
  ministry department agency government administration campaign office company firm group
  organization organisation party committee commission council court bank union association board
  panel police military army authority institute university school hospital embassy network
  newspaper outlet team club charity foundation coalition service bureau regulator watchdog airline
  broadcaster center centre federation league
`);
/** People who speak for someone else, and are not that someone. */
const PROXY =
  /^(spokes\w+|lawyer|attorney|counsel|aide|advis[eo]r|representative|source|official|friend|ally|supporter|critic|person|people|member|relative|staffer|colleague)s?$/;
const INDEFINITE = wordSet(
  "a an one another some several many two three four other others most few no any",
);
const PRONOUNS: Record<string, Source["form"] | undefined> = {
  he: "he",
  she: "he",
  his: "he",
  her: "he",
  him: "he",
  it: "it",
  its: "it",
  they: "they",
  their: "they",
  who: "who",
  which: "who",
  that: "who",
};
const NAMES_NOBODY = /^(i|we|you|me|us|them|this|these|those|what|there|each|all|it)('\w+)?$/;
const LONGEST = 40;

export const isDocument = (noun: string): boolean => DOCUMENTS.has(noun);

function nounKind(head: string): NonNullable<Source["noun"]> {
  if (DOCUMENTS.has(head)) return "document";
  if (BODIES.has(head)) return "body";
  if (isRole(head)) return "role";
  return /[^s]s$|people|men$/.test(head) ? "plural" : "other";
}

/** Where a phrase's first noun phrase ends: "a spokesman" in "a spokesman for the mayor". */
export function coreEnd({ page, cast }: Reading, { from, to }: Run): number {
  for (let i = from + 1; i < to; i++) {
    const word = wordAt(page, i);
    const breaks =
      (PREPOSITIONS.has(word) && !(word === "in" && wordAt(page, i + 1) === "chief")) ||
      /^(,|\(|—|who|that|which|familiar|close|based|briefed|speaking|led|released|published)$/.test(
        word,
      ) ||
      (/[a-z]{3}ed$/.test(word) && PREPOSITIONS.has(wordAt(page, i + 1)));
    if (breaks && !cast.nameAt[i] && wordAt(page, i - 1) !== "-") return i;
  }
  return to;
}

/**
 * Whether a person named in a source phrase is the one speaking, and not an employer, a relative or
 * a subject.
 */
function speaks(reading: Reading, person: Name, run: Run, end: number): boolean {
  const { page, cast } = reading;
  if (/^'s?$/.test(wordAt(page, person.to))) return person.to + 1 >= run.to;
  if (person.from < end)
    return (
      person.to >= end ||
      !/^\p{Ll}/u.test(page.tokens[person.to].text) ||
      /^(and|himself|herself)$/.test(wordAt(page, person.to)) ||
      HONORIFICS_AFTER.has(wordAt(page, person.to))
    );
  const start = titleBefore(page, person)?.from ?? person.from;
  if ([start, person.from].some((at) => /^(,|—|as|named)$/.test(wordAt(page, at - 1))))
    return !/^(who|that|which)$/.test(wordAt(page, end));
  if (cast.nameAt[person.from - 1] || wordAt(page, person.from - 1) === ")") return true;
  const proxy = PROXY.test(wordAt(page, end - 1)) || INDEFINITE.has(wordAt(page, run.from));
  return (
    !proxy &&
    isRole(wordAt(page, end - 1)) &&
    !PREPOSITIONS.has(start > run.from ? wordAt(page, start - 1) : "")
  );
}

/**
 * The person whose description or relative clause starts here: "Ana Dov, [a pilot]", "Ana Dov,
 * [who]".
 */
function personDescribedAt({ page, cast }: Reading, from: number): Name | undefined {
  const name = cast.nameAt
    .slice(Math.max(0, from - 20), from)
    .findLast((one) => one?.type === "person");
  if (!name) return undefined;
  const description = descriptionAfter(page, name);
  if (wordAt(page, from) === "who")
    return [name.to, description?.from, description && description.to + 1].includes(from)
      ? name
      : undefined;
  return description?.from === from &&
    /^(an?|the)$/.test(wordAt(page, from)) &&
    wordAt(page, description.to) === ","
    ? name
    : undefined;
}

/**
 * The tagger may stop short of the name that a phrase leads to: "[the mayor], Ana Dov, said",
 * "[Acme] chief Ana Dov said".
 */
function phraseEnd({ page, cast }: Reading, phrase: Run): number {
  const last = cast.nameAt[phrase.to - 1];
  const end = last?.to ?? phrase.to;
  if (last?.type === "person") return end;
  const comma = wordAt(page, end) === ",";
  let at = end + Number(comma);
  while (
    at - end < 6 &&
    cast.nameAt[at]?.type !== "person" &&
    (isCapitalised(page.tokens[at]) || isRole(wordAt(page, at)))
  )
    at++;
  const person = cast.nameAt[at];
  const follows =
    person?.type === "person" && page.tokens[at].sentence === page.tokens[end - 1].sentence;
  return follows && (!comma || /^[,.]$/.test(wordAt(page, person.to))) ? person.to : end;
}

/** The further names of "Ana Dov and Senator Bo Li said", each of the first one's type. */
export function namesJoinedTo({ page, cast }: Reading, first: Name, cue: Run | undefined): Name[] {
  const end = cue && cue.from > first.from ? cue.from : first.to + LONGEST;
  const joined: Name[] = [];
  for (let at = first.to; at < end;) {
    const tag =
      /^(\( [rdi] - [^)]+ \)|, [rdi] - [^,]+(?= ,))/
        .exec(wordsOf(page, { from: at, to: at + 8 }).join(" "))?.[0]
        .split(" ").length ?? 0;
    const link = /^(, and|and|,)( the)?(?= )/
      .exec(wordsOf(page, { from: at + tag, to: at + tag + 4 }).join(" "))?.[0]
      .split(" ");
    const start = at + tag + (link?.length ?? 0);
    const next =
      link &&
      cast.nameAt.slice(start, Math.min(end, start + 10)).find((name) => name?.type === first.type);
    if (
      !next ||
      (next.from !== start && titleBefore(page, next)?.from !== start) ||
      wordAt(page, next.to) === "'s"
    )
      break;
    joined.push(next);
    // After the cue, "and Bo Li agreed" is a new clause.
    if (link.includes("and"))
      return (cue && cue.from > first.from) || /^([.,(]|in)$/.test(wordAt(page, next.to))
        ? joined
        : [];
    at = next.to;
  }
  return [];
}

export function readSource(reading: Reading, phrase: Run | undefined): Source {
  if (!phrase) return { form: "none", head: "" };
  const { page, cast } = reading;
  const first = wordAt(page, phrase.from);
  const stem = first.replace(/'(re|ve|ll|d)$/, "");
  const pronoun = Object.hasOwn(PRONOUNS, stem) ? PRONOUNS[stem] : undefined;
  const described = personDescribedAt(reading, phrase.from);
  if (described && (!pronoun || pronoun === "who") && cast.nameAt[phrase.to - 1]?.type !== "person")
    return { form: "name", name: described, head: "" };
  if (pronoun && (phrase.to - phrase.from === 1 || /^(who|which|s?he)$/.test(first)))
    return { form: pronoun, head: stem, gender: genderOfWord(stem) };

  // The writer's own "I" or "we", or a lone "this", names nobody.
  if (
    NAMES_NOBODY.test(first) &&
    !cast.nameAt[phrase.to - 1] &&
    (phrase.to - phrase.from === 1 || /^(i|we|you)('|$)/.test(first))
  )
    return { form: "none", head: "" };

  const run = {
    from: phrase.from,
    to: Math.min(phraseEnd(reading, phrase), phrase.from + LONGEST),
  };
  const names = [...new Set(cast.nameAt.slice(run.from, run.to))].flatMap((name) => name ?? []);
  const end = coreEnd(reading, run);
  const person = names.find((name) => name.type === "person" && speaks(reading, name, run, end));
  if (person) return { form: "name", name: person, head: "" };

  const last = run.from + Math.max(0, page.tokens.slice(run.from, end).findLastIndex(isWord));
  const head = wordAt(page, last);
  const headName = cast.nameAt[last];
  if (headName && headName.type !== "person") return { form: "name", name: headName, head: "" };
  // A capitalised head that is no title is a body's name, though the tagger missed it.
  const proper =
    isCapitalised(page.tokens[last]) &&
    page.tokens[last - 1]?.sentence === page.tokens[last].sentence &&
    wordAt(page, last - 1) !== "”";
  const noun = proper && !isRole(head) && !/s$/.test(head) ? "body" : nounKind(head);
  if (noun === "document" && pronoun && pronoun !== "who")
    return { form: pronoun, head: first, gender: genderOfWord(first) };
  const owner = names.find(
    (name) =>
      name.from < end ||
      (name.to === run.to && noun === "document" && name.type === "organization") ||
      /^(from|by|of|for|at|with)$/.test(
        wordAt(page, name.from - (wordAt(page, name.from - 1) === "the" ? 2 : 1)),
      ),
  );
  if (noun === "document" && owner && (owner.type !== "place" || wordAt(page, owner.to) === "'s"))
    return { form: "name", name: owner, head, noun };
  const words = wordsOf(page, { from: run.from, to: end });
  const definite =
    /^(the|this|that|these|both|his|her|its|their)$/.test(first) ||
    words.includes("'s") ||
    (!INDEFINITE.has(first) && noun !== "plural" && isCapitalised(page.tokens[last]));
  return {
    form: definite ? "definite" : "indefinite",
    name: owner,
    head,
    noun,
    gender: genderOfWord(head),
  };
}
