import type { UnnamedKind } from "../analysis";
import { maxBy } from "../collections";
import type { Speaker } from "../corrections/placement";
import { type Actor, newActor } from "../names/actor";
import { bodyKey } from "../names/bodyName";
import { PRONOUNS } from "../names/lexicon";
import { isShortFor, parsePersonName, type PersonName } from "../names/personName";
import type { Node } from "../resolver/nodes";
import { SORTS } from "../resolver/resolver";
import { phraseOf } from "../text/page";
import type { Run } from "../text/span";
import { isCapitalised } from "../text/tokens";
import { wordKeys } from "../text/words";
import type { Context } from "./context";

/** A phrase that seems to stand for someone named, but leads to nobody, is unresolved. */
const UNNAMED_KINDS: Record<(typeof SORTS.phrase)[number], UnnamedKind> = {
  reference: "unresolved",
  body: "unresolved",
  unnamed: "withheld",
  anonymous: "withheld",
  group: "group",
  document: "document",
};

export const describedKey = (name: string): string =>
  wordKeys(name)
    .join(" ")
    .replace(/^(an?|the)( |$)/, "");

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

/** A phrase without a comma after it, or the capital that it has only for opening a sentence. */
function descriptionIn({ page, cast, usualForm }: Context, run: Run): string {
  const phrase = phraseOf(page, run).replace(/[,;:]$/, "");
  const { text } = page.tokens[run.from];
  const isPlain = /^(An?|The)$/.test(text) || usualForm(text) === text.toLowerCase();
  const opensName =
    cast.nameAt[run.from] ?? (text.length > 3 && isCapitalised(page.tokens[run.from + 1]));
  return isPlain && !opensName ? text.toLowerCase() + phrase.slice(text.length) : phrase;
}

/**
 * The speakers that an article has no name for, and those that a user adds: one for each wording.
 */
export class Described {
  private readonly actors = new Map<string, Actor>();
  private readonly admitted = new Set<Actor>();

  constructor(private readonly context: Context) {}

  /**
   * Whom a phrase brings in, if it stands for nobody met before. "Kenya's health ministry" is a
   * body, "a ministry official" an unnamed source, and "she" nobody.
   */
  by(node: Node): Actor | undefined {
    const description = descriptionIn(this.context, node);
    if (PRONOUNS.has(description.toLowerCase()) || !describedKey(description)) return undefined;
    const sort = this.sortOf(node);
    const isBody = sort === "body" && /\p{Lu}/u.test(description);
    return this.once(
      isBody
        ? newActor("organization", description.replace(/^the /, ""))
        : { ...newActor("unnamed", description), unnamedKind: UNNAMED_KINDS[sort] },
    );
  }

  private sortOf(phrase: Node): (typeof SORTS.phrase)[number] {
    const chances = this.context.resolver.sortsOf(phrase, SORTS.phrase);
    return maxBy(SORTS.phrase, (sort) => chances[sort]) ?? "reference";
  }

  /** For a label such as "Speaker 2", which says no more of its speaker. */
  labelled(description: string): Actor {
    return this.once({ ...newActor("unnamed", description), unnamedKind: "unresolved" });
  }

  /**
   * The actor that a user's choice means in this article: one of the article's own where the name
   * fits just one, else a new one.
   */
  chosen(given: Speaker): Actor {
    const choice = { ...given, name: given.plainName ?? given.name };
    const { actors } = this.context.cast;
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
    const known = this.context.cast.actors.find((actor) => isChosen(actor, { type, name }));
    const unnamed = { unnamedKind: "withheld" } as const;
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
    if (actor.mentions.length || this.admitted.has(actor)) return;
    this.admitted.add(actor);
    this.context.cast.actors.push(actor);
  }

  private once(actor: Actor): Actor {
    const key = describedKey(actor.name);
    if (!this.actors.has(key)) this.actors.set(key, actor);
    return this.actors.get(key) ?? actor;
  }
}
