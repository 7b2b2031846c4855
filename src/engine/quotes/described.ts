import type { Speaker } from "../corrections/placement";
import { bodyKey } from "../names/bodyName";
import { type Actor, newActor } from "../names/actor";
import { isRole } from "../names/lexicon";
import {
  isShortFor,
  parsePersonName,
  type PersonName,
  withoutTrappings,
} from "../names/personName";
import { type Page, phraseOf } from "../text/page";
import type { Run } from "../text/span";
import { isCapitalised, isWord } from "../text/tokens";
import { wordKeys } from "../text/words";
import { type Reading, wordAt, wordsOf } from "./reading";
import { unnamedKindOf } from "./sourceKind";
import { coreEnd, type Source } from "./sources";

const LONGEST = 14;
const LOOK_BACK = 30;
const LOOSE_END = /^([,(—-]|and|or|the|an?|of|to|for|with)$/;
const NATIONALITY =
  /^(?!Civilian|Veteran|Human|Urban|These)\p{Lu}\p{Ll}{2,}(an|ese|ish|[aeq]l?i|nch)$/u;

export const describedKey = (name: string): string =>
  wordKeys(name)
    .join(" ")
    .replace(/^(an?|the) /, "");

/**
 * Whether an actor goes by the very name that a user chose. A building that speaks counts as a
 * body.
 */
export function isChosen(actor: Actor, { type, name, written = name }: Speaker): boolean {
  const keyOf = (one: string): string =>
    type === "person" ? parsePersonName(one).key : bodyKey(one);
  const sameType =
    actor.type === type ||
    (type === "organization" && actor.mentions.some(({ facility }) => facility));
  return sameType && keyOf(actor.name) === keyOf(written);
}

/**
 * For a bare "the official": the office-holder whom the sentence before ends on and does not name.
 */
function fullerDescription({ page, cast }: Reading, run: Run): Run | undefined {
  if (!/^the (official|source|diplomat)$/i.test(phraseOf(page, run))) return undefined;
  const to = page.tokens.slice(Math.max(0, run.from - 2), run.from).some(({ text }) => text === ".")
    ? run.from - 1
    : 0;
  for (
    let i = to - 1;
    i > 0 && i > to - LOOK_BACK && isWord(page.tokens[i]) && cast.nameAt[i]?.type !== "person";
    i--
  ) {
    if (
      isRole(page.tokens[i].text) &&
      /^(an?|the)$/.test(wordAt(page, i - 1)) &&
      /^(of|at|for|in)$/.test(wordAt(page, i + 1))
    )
      return { from: i - 1, to };
  }
  return undefined;
}

/** A source phrase as a name: without a clause that the tagger ran on into, or a loose end. */
function descriptionIn(reading: Reading, run: Run): string {
  const { page } = reading;
  const words = wordsOf(page, run);
  const relative = words.findIndex((word) => /^(who|whose|which|that|where)$/.test(word));
  const verb = words.findIndex((word) => /^(is|are|was|were|has|have|had|will|would)$/.test(word));
  const isRunOn = verb > 0 && (relative < 0 || relative > verb);
  let to = isRunOn ? run.from + verb : run.to;
  if (to - run.from > LONGEST) to = Math.min(coreEnd(reading, run), run.from + LONGEST);
  while (to - 1 > run.from && LOOSE_END.test(wordAt(page, to - 1))) to--;
  return phraseOf(page, { from: run.from, to });
}

/** Whether a word has its capital for more than opening a sentence. */
const isProper = ({ tokens }: Page, index: number): boolean =>
  tokens[index - 1]?.sentence === tokens[index].sentence || NATIONALITY.test(tokens[index].text);

/**
 * The speakers that an article has no name for, and those that a user adds: one for each wording.
 */
export class Described {
  private readonly actors = new Map<string, Actor>();

  constructor(private readonly reading: Reading) {}

  /** "Kenya's health ministry" is a body; "a ministry official" is an unnamed source. */
  from(source: Source, written: Run): Actor {
    const { page, cast } = this.reading;
    const run = fullerDescription(this.reading, written) ?? written;
    const phrase = descriptionIn(this.reading, run);
    const named = source.name ?? page.tokens.slice(run.from + 1, run.to).some(isCapitalised);
    const body = source.noun === "body" && named && !/^(an?|one|another) /i.test(phrase);
    const lowered =
      cast.nameAt[run.from] || isProper(page, run.from)
        ? phrase
        : phrase.replace(/^\p{Lu}(?=\p{Ll}*( \p{Ll}|$))|^(An?|The)(?= )/u, (start) =>
            start.toLowerCase(),
          );
    const actor = newActor(
      body ? "organization" : "unnamed",
      body ? phrase.replace(/^the /i, "") : lowered,
    );
    return (
      this.actors.get(describedKey(phrase)) ?? {
        ...actor,
        gender: source.gender,
        noun: source.noun,
        unnamedKind: unnamedKindOf(source, phraseOf(page, run)),
      }
    );
  }

  /** For a label such as "Speaker 2", which says no more of its speaker. */
  labelled(description: string): Actor {
    return (
      this.actors.get(describedKey(description)) ?? {
        ...newActor("unnamed", description),
        noun: "role",
        unnamedKind: "unresolved",
      }
    );
  }

  /**
   * The actor that a user's choice means in this article: one of the article's own where the name
   * fits just one, else a new one.
   */
  chosen(given: Speaker): Actor {
    const choice =
      given.type === "person" && !given.written
        ? { ...given, name: withoutTrappings(given.name) }
        : given;
    const { actors } = this.reading.cast;
    const exact =
      actors.find((actor) => isChosen(actor, given)) ??
      actors.find((actor) => isChosen(actor, choice));
    if (exact) return exact;
    const short = parsePersonName(choice.name);
    // "John Paul" is not John Paul Stevens.
    const fits = (long: PersonName): boolean =>
      isShortFor(short, long) &&
      (short.words.length === 1 || short.words.at(-1) === long.words.at(-1));
    const mayLengthen = choice.type === "person" && !choice.written;
    const longer = mayLengthen
      ? actors.filter(({ type, name }) => type === "person" && fits(parsePersonName(name)))
      : [];
    return longer.length === 1 ? longer[0] : this.namedByUser(given);
  }

  /** A speaker under the user's name for them, whatever becomes of the article's. */
  namedByUser({ type, name, written, title }: Speaker): Actor {
    const known = this.reading.cast.actors.find((actor) => isChosen(actor, { type, name }));
    const unnamed = { noun: "role", unnamedKind: "withheld" } as const;
    return (
      known ?? {
        ...newActor(type, name),
        ...(type === "unnamed" && unnamed),
        chosen: written ? { title } : undefined,
      }
    );
  }

  /** Adds a speaker to the cast, unless it is there. */
  admit(actor: Actor): void {
    if (actor.mentions.length || this.actors.get(describedKey(actor.name)) === actor) return;
    this.actors.set(describedKey(actor.name), actor);
    this.reading.cast.actors.push(actor);
  }
}
