import type { Actor } from "../names/actor";
import { bare, isRole } from "../names/lexicon";
import { furnitureAt } from "../text/page";
import { countLeading, type Run } from "../text/span";
import { isCapitalised, isWord } from "../text/tokens";
import { wordKeys, wordSet } from "../text/words";
import type { Discourse, Standing } from "./discourse";
import { flags, type Option, scale, step } from "./ranker";
import { lookOf, type Reading, type Statement, wordAt, wordsOf } from "./reading";
import type { Source } from "./sources";

/** One statement whose speaker is wanted. */
export interface Inquiry {
  readonly reading: Reading;
  readonly discourse: Discourse;
  readonly statement: Statement;
  readonly source: Source;
  /** Who the source phrase would be if it pointed at nobody met so far. */
  readonly newcomer?: Actor;
  /** The named speaker of the next statement, if it has one. */
  readonly next?: { readonly statement: Statement; readonly speaker: Actor };
}

const LIMITS = { person: 7, unnamed: 4, organization: 5, place: 2 };
const LAWMAKERS =
  "rep,sen,senator,representative,congressman,congresswoman,mp,parliament,legislature";
/**
 * For a noun by which a source may be called, other words that its article may have used of the
 * same person.
 */
const ALSO_CALLED = new Map(
  `senator:sen governor:gov congressman,congresswoman,representative:rep general:gen
   professor:prof doctor:dr lawyer:attorney,counsel pontiff:pope premier,pm,cm:minister
   lawmaker,legislator,mp,politician,democrat,republican:${LAWMAKERS} judge:justice,magistrate
   leader:speaker,president,minister chair,chairman,chairwoman:chair,chairman,chairwoman
   nominee,candidate:nominee,candidate,presidential`
    .split(/\s+/)
    .flatMap((entry) =>
      entry
        .split(":")[0]
        .split(",")
        .map((noun) => [noun, entry.split(":")[1].split(",")] as const),
    ),
);
const SMALL_WORDS = wordSet("the a an of for s in to and");
const OPENERS = wordSet(
  "a an the he she his her it they but in “ although though while as when after asked",
);
const AHEAD = 30;
const SAYING =
  /^(said|say(s|ing)|call(ed|ing|s)|describ\w+|told|telling|wrote|claim\w*|comments?|remarks?|statement|tweet\w*|quot\w+)$/;

/** The token at which the reader needs to know who is speaking. */
export const focusOf = ({ source, runs }: Statement): number => (source ?? runs[0]).from;

/** Whether a source phrase and an actor are known to differ in gender. */
export const clashes = ({ gender }: Source, actor: Actor): boolean =>
  !!gender && !!actor.gender && gender !== actor.gender;

/** What kind of problem this is. Every feature is also learned apart for each kind. */
function situationOf({ reading: { page }, statement, source }: Inquiry): string {
  if (source.form === "definite" || source.form === "indefinite")
    return `${source.form} ${source.noun ?? ""}`;
  if (source.form !== "none") return source.form;
  const { from, to } = statement.runs[0];
  return isCapitalised(page.tokens[from]) &&
    to - from > 5 &&
    /^[¶.”:?!]$/.test(lookOf(page, from - 2, from))
    ? "bare sentence"
    : "bare fragment";
}

const isCalled = ({ descriptors }: Actor, noun: string): boolean =>
  descriptors.has(noun) || !!ALSO_CALLED.get(noun)?.some((word) => descriptors.has(word));

function agreement(
  { reading: { page, cast }, statement, source }: Inquiry,
  actor: Actor,
  standing?: Standing,
): string[] {
  const described =
    statement.source && source.noun
      ? wordKeys(wordsOf(page, statement.source).join(" ")).filter((word) => !SMALL_WORDS.has(word))
      : [];
  const fitting = described.filter((word) => actor.descriptors.has(word)).length;
  const leaning = (standing?.pronouns ?? 0) > 0 ? "f" : "m";
  const suggested = standing?.pronouns ? leaning : undefined;
  const inWords = ({ from, to }: Run): boolean =>
    cast.nameAt
      .slice(from, Math.min(to, from + 200))
      .some((name) => name && cast.actorOf.get(name) === actor);
  return flags({
    [`gender ${String(actor.gender === source.gender)}`]: source.gender && actor.gender,
    [`pronouns ${String(suggested === source.gender)}`]: source.gender && suggested,
    [`head ${actor.type}`]: source.noun && isCalled(actor, bare(source.head)),
    [`spoke as ${actor.type}`]: source.noun && actor.calledAs.has(source.head),
    [`mentions ${actor.type} ${scale(actor.mentions.length)}`]: true,
    [`described ${step(fitting / described.length)}`]: described.length > 1,
    [`owner ${actor.type}`]: source.name && cast.actorOf.get(source.name) === actor,
    "other owner":
      source.name &&
      cast.actorOf.get(source.name) !== actor &&
      !actor.descriptors.has(wordAt(page, source.name.to - 1)),
    "named in words": statement.runs.slice(0, 3).some(inWords),
    "named in marks": statement.marked.slice(0, 3).some(inWords),
    [`title ${actor.type}`]: source.noun === "role" && [...actor.descriptors].some(isRole),
    "no gender": source.gender && !actor.gender && !suggested,
    [`first person ${actor.type}`]: statement.marked
      .slice(0, 3)
      .some((run) => wordsOf(page, run).some((word) => /^(i|i'm|my|me)$/.test(word))),
  });
}

function history(
  { reading: { page }, discourse, statement }: Inquiry,
  standing: Standing,
  order: number,
  leadingOrder: number,
): string[] {
  const here = page.tokens[focusOf(statement)];
  const since = (token: number): string =>
    `${scale(here.paragraph - page.tokens[token].paragraph)}`;
  const sentences = Math.min(3, here.sentence - page.tokens[standing.last.from].sentence);
  const previous = discourse.previous?.speaker === standing.actor ? discourse.previous : undefined;
  const previousEnd = previous
    ? Math.max(
        previous.statement.runs[previous.statement.runs.length - 1].to,
        previous.statement.cue?.to ?? 0,
      )
    : 0;
  const { actor, last, lastSpoke } = standing;
  const following = SAYING.test(wordAt(page, last.to))
    ? "saying"
    : lookOf(page, last.to, last.from);
  const peopleSince = discourse
    .recent()
    .filter(
      (other) =>
        other.actor.type === "person" &&
        other.last.from > last.from &&
        other.last.role !== "quoted",
    );
  return [
    `order ${Math.min(order, 4)}`,
    `leading ${standing.lastLeading ? `${Math.min(leadingOrder, 3)}` : "never"}`,
    `paragraphs ${since(last.from)}`,
    `role ${last.role}`,
    `role ${last.role} ${sentences}`,
    `role ${last.role} ${actor.type} ${Math.min(order, 2)} ${String(!!last.reported)}`,
    `tokens ${scale(Math.floor((focusOf(statement) - last.to) / 2))}`,
    `references ${scale(standing.references)}`,
    `before ${lookOf(page, last.from - 1, last.from)}`,
    `after ${following} ${sentences}`,
    `people since ${Math.min(3, peopleSince.length)}`,
    `statements since ${lastSpoke ? Math.min(3, discourse.statementsSince(lastSpoke)) : "none"}`,
    `quotes ${Math.min(standing.quotes, 3)}`,
    ...(standing.lastLeading
      ? [`led ${Math.min(3, here.sentence - page.tokens[standing.lastLeading.from].sentence)}`]
      : []),
    ...(lastSpoke ? [`spoke ${since(focusOf(lastSpoke))}`] : []),
    ...(previous
      ? [
          "previous",
          `previous gap ${scale(Math.floor((statement.runs[0].from - previousEnd) / 3))}`,
          `previous sure ${step(previous.confidence)}`,
          `previous marked ${String(previous.statement.marked.length > 0)}`,
          `previous overtaken ${Math.min(2, leadingOrder)} ${since(previousEnd - 1)}`,
        ]
      : []),
  ];
}

/**
 * Actors named just after the words: in their paragraph, or in a line of its own that signs them.
 */
function upcoming({ reading: { page, cast }, statement }: Inquiry): Map<Actor, string> {
  const found = new Map<Actor, string>();
  const end = statement.runs[statement.runs.length - 1].to;
  for (
    let i = end;
    i < end + AHEAD && page.tokens[i]?.paragraph === page.tokens[end - 1].paragraph;
    i++
  ) {
    const name = cast.nameAt[i];
    const actor = name && !page.tokens[i].quoted ? cast.actorOf.get(name) : undefined;
    const isInSentence = page.tokens[i].sentence === page.tokens[end - 1].sentence;
    if (actor && !found.has(actor))
      found.set(actor, `ahead ${scale(Math.floor((i - end) / 2))} ${String(isInSentence)}`);
  }
  const below = page.paragraphs[page.tokens[end - 1].paragraph + 1] as Run | undefined;
  const signs =
    below &&
    below.from - end <= 1 &&
    ((below.to - below.from < 14 && isWord(page.tokens[below.to - 1])) ||
      /^[\p{Ll}—-]/u.test(page.tokens[below.from].text));
  const signature = signs ? cast.nameAt.slice(below.from, below.from + 3).find(Boolean) : undefined;
  const signer = signature && cast.actorOf.get(signature);
  return signer ? found.set(signer, "signed") : found;
}

/**
 * What stands between a cue and the marked words after it. Another person there may be the one
 * quoted.
 */
function approach({ page, cast }: Reading, { cue, marked }: Statement): string[] {
  const first = marked.at(0);
  if (!first || !cue || cue.from > first.from) return [];
  const between = { from: Math.max(cue.to, first.from - 40), to: first.from };
  const person = cast.nameAt
    .slice(between.from, between.to)
    .some((name) => name?.type === "person");
  const saying = wordsOf(page, between).some((word) => SAYING.test(word));
  return [
    `approach ${scale(Math.floor((between.to - between.from) / 3))}`,
    `approach ${String(person)} ${String(saying)}`,
  ];
}

/** How the sentence before opens, how this one does, and how long the words are. */
function surroundings({ page, cast }: Reading, statement: Statement): string[] {
  const { tokens } = page;
  const first = Math.min(focusOf(statement), statement.runs[0].from);
  const startOf = (sentence: number): number =>
    countLeading(tokens, (token) => token.sentence < sentence);
  const opening = (at: number): string => {
    if (cast.nameAt[at]) return cast.nameAt[at].type;
    if (isRole(wordAt(page, at + 1)) && /^(an?|the|one)$/.test(wordAt(page, at)))
      return `${wordAt(page, at)} role`;
    return OPENERS.has(wordAt(page, at)) ? wordAt(page, at) : "other";
  };
  const words = statement.marked.at(0) ?? statement.runs[0];
  return [
    `sentence before opens ${opening(startOf(tokens[first].sentence - 1))}`,
    `sentence opens ${opening(startOf(tokens[first].sentence))}`,
    `length ${Math.min(8, scale(words.to - words.from))}`,
    `cue word ${statement.cue ? wordAt(page, statement.cue.to - 1) : ""}`,
  ];
}

function contextOf({ reading, statement, source }: Inquiry): string[] {
  const { page } = reading;
  const { from } = statement.runs[0];
  const paragraph = page.paragraphs[page.tokens[from].paragraph];
  const lead =
    paragraph.from >= from - 1
      ? `opens after ${/^[:”.]$/.exec(wordAt(page, paragraph.from - 1))?.[0] ?? ""}`
      : `led by ${lookOf(page, from - 2, from)}`;
  return [
    `link ${step(statement.link)}`,
    `role ${paragraph.role}`,
    ...surroundings(reading, statement),
    ...approach(reading, statement),
    ...flags({
      [lead]: source.form === "none",
      cued: statement.cue,
      [`head ${source.head}`]: source.noun,
    }),
  ];
}

/** "He" is never a body or a crowd, and "an official" is never someone already met. */
function canMean({ form, noun, head, name }: Source, actor: Actor): boolean {
  const individual = actor.type === "person" || actor.noun === "role" || actor.noun === "other";
  if (form === "he") return individual;
  if (form === "it")
    return actor.type !== "person" && actor.noun !== "role" && actor.noun !== "plural";
  if (form === "indefinite")
    return actor.type !== "unnamed" && (noun === "document" || (noun === "body" && !individual));
  if (form !== "definite") return true;
  // "Kenya's health ministry" is no body but a ministry.
  if (name && noun === "body") return !individual && actor.descriptors.has(head);
  if (actor.type === "unnamed")
    return (
      actor.descriptors.has(head) ||
      (actor.noun === "role" && (noun === "document" || /^(official|source)$/.test(head)))
    );
  return noun === "role" ? individual : noun !== "body" || !individual;
}

/**
 * Everyone who might have said a statement, with the evidence for each. An undefined value is "none
 * of these".
 */
export function speakerOptions(inquiry: Inquiry): Option<Actor | undefined>[] {
  const {
    reading: { page, cast },
    discourse,
    statement,
    source,
    newcomer,
    next,
  } = inquiry;
  const situation = situationOf(inquiry);
  const option = (value: Actor | undefined, features: string[]): Option<Actor | undefined> => ({
    value,
    features: features.flatMap((feature) => [feature, `${situation}: ${feature}`]),
  });
  const circumstances = contextOf(inquiry);
  const context = (label: string): string[] => [
    label,
    ...circumstances.map((feature) => `${label} ${feature}`),
  ];
  const nobody = option(undefined, context("nobody"));

  if (source.form === "name" && source.name) {
    const named = cast.actorOf.get(source.name);
    const namesakes = cast.namesakes.get(source.name) ?? [];
    const lead = `lead ${scale(Math.floor(namesakes.at(0)?.behind ?? 0))}`;
    const own = (actor: Actor | undefined, label: string): Option<Actor | undefined> => {
      const standing = actor && discourse.standingOf(actor);
      const past = namesakes.length && standing ? history(inquiry, standing, 0, 0) : [];
      return option(actor, [
        label,
        `${label} ${actor?.type ?? ""} ${source.noun ?? ""}`,
        ...past.map((feature) => `namesake ${feature}`),
        ...flags({ [`${label} ${lead}`]: namesakes.length }),
      ]);
    };
    return [own(named, "named"), ...namesakes.map(({ actor }) => own(actor, "namesake")), nobody];
  }

  // In "she said Dov was late", she is not Dov.
  const spokenOf = new Set(
    statement.source
      ? statement.runs
          .slice(0, 1)
          .flatMap(({ from, to }) =>
            cast.nameAt
              .slice(from, Math.min(to, from + 60))
              .filter(
                (name) =>
                  name?.type === "person" &&
                  !page.tokens[name.from].quoted &&
                  !cast.namesakes.has(name),
              ),
          )
          .map((name) => name && cast.actorOf.get(name))
      : [],
  );
  // Nor is she in "she told Dov".
  const addressee =
    statement.cue &&
    source.form === "he" &&
    /^(told|tells|asked|asks)$/.test(wordAt(page, statement.cue.to - 1))
      ? cast.nameAt[statement.cue.to]
      : undefined;
  if (addressee && !cast.namesakes.has(addressee)) spokenOf.add(cast.actorOf.get(addressee));
  // A teaser is about another story.
  const isTeaser = furnitureAt(page, statement.runs[0].from) === "teaser";
  const fits = (actor: Actor): boolean =>
    !isTeaser && canMean(source, actor) && !spokenOf.has(actor);
  const employer =
    source.name && source.noun !== "document" && source.noun !== "body"
      ? cast.actorOf.get(source.name)
      : undefined;
  const counts = { person: 0, unnamed: 0, organization: 0, place: 0 };
  const recent = discourse
    .recent()
    .filter(
      ({ actor }) =>
        actor !== employer &&
        fits(actor) &&
        (++counts[actor.type] <= LIMITS[actor.type] || actor.descriptors.has(source.head)),
    );
  const leading = recent
    .filter(({ lastLeading }) => lastLeading)
    .sort((a, b) => (b.lastLeading?.from ?? 0) - (a.lastLeading?.from ?? 0));
  const ahead = upcoming(inquiry);
  const paragraphOf = (one: Statement): number => page.tokens[focusOf(one)].paragraph;
  if (next && !ahead.has(next.speaker))
    ahead.set(next.speaker, `next ${scale(paragraphOf(next.statement) - paragraphOf(statement))}`);
  const actors = new Set([
    ...recent.map(({ actor }) => actor),
    ...[...ahead.keys()].filter((actor) => actor !== employer && fits(actor)),
  ]);
  const options = [...actors].map((actor) => {
    const standing = discourse.standingOf(actor);
    const order = recent.filter(
      (other) =>
        other.actor.type === actor.type &&
        other.last.from > (standing?.last.from ?? 0) &&
        !clashes(source, other.actor),
    ).length;
    const past = standing
      ? history(inquiry, standing, order, leading.indexOf(standing))
      : ["unmet"];
    const alike = [...actors].filter(
      (other) => other.type === actor.type && !clashes(source, other),
    );
    const isPrevious = discourse.previous?.speaker === actor;
    return option(actor, [
      `type ${actor.type}`,
      `type ${actor.type} ${actor.noun ?? ""} ${source.gender ? "" : source.head}`,
      ...past,
      ...agreement(inquiry, actor, standing),
      ...flags({ [ahead.get(actor) ?? ""]: ahead.has(actor) }),
      `among ${actor.type} ${Math.min(4, alike.length)}`,
      ...circumstances
        .filter((feature) => feature.startsWith("sentence"))
        .map((feature) => `${feature} ${standing ? Math.min(order, 1) : "unmet"}`),
      ...(isPrevious ? context("previous").slice(1) : []),
    ]);
  });
  // "The official" goes on from an official who spoke just before.
  const resumed =
    source.form === "definite" &&
    !source.name &&
    recent
      .slice(0, 8)
      .some(({ actor }) => actor.type === "unnamed" && actor.descriptors.has(source.head));
  return [
    ...options,
    ...(newcomer && !actors.has(newcomer) && !resumed
      ? [option(newcomer, [...context("newcomer"), `newcomer ${newcomer.type}`])]
      : []),
    nobody,
  ];
}
