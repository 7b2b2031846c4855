// What the speaker ranker weighs. Its weights are keyed by these strings: retrain after changing one.
import type { Actor } from "../names/actor";
import { bare, isRole } from "../names/lexicon";
import { countLeading, type Run } from "../text/span";
import { isCapitalised } from "../text/tokens";
import { wordKeys, wordSet } from "../text/words";
import type { Standing } from "./discourse";
import { focusOf, type Inquiry } from "./inquiry";
import { flags, scale, step } from "./ranker";
import { lookOf, type Reading, type Statement, wordAt, wordsOf } from "./reading";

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
const SAYING =
  /^(said|say(s|ing)|call(ed|ing|s)|describ\w+|told|telling|wrote|claim\w*|comments?|remarks?|statement|tweet\w*|quot\w+)$/;

/** What kind of problem this is. Every feature is also learned apart for each kind. */
export function situationOf({ reading: { page }, statement, source }: Inquiry): string {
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

/** How well an actor fits the source phrase and the quoted words. */
export function agreement(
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

/** When an actor was last mentioned and last spoke, and in what part. */
export function history(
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

/** What holds of the statement whoever its speaker is. */
export function contextOf({ reading, statement, source }: Inquiry): string[] {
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
