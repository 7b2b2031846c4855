import { sum, unique } from "../collections";
import type { Speaker } from "../corrections/placement";
import type { Actor } from "../names/actor";
import { isRole } from "../names/lexicon";
import { phraseOf } from "../text/page";
import type { Run } from "../text/span";
import { speakerOptions } from "./candidates";
import { clashes, focusOf, type Inquiry } from "./inquiry";
import { Described, describedKey, isChosen } from "./described";
import { Discourse } from "./discourse";
import type { Reading, Signature, Statement } from "./reading";
import { namesJoinedTo, readSource, type Source } from "./sources";

export interface Attribution {
  readonly speaker?: Actor;
  readonly coSpeakers: readonly Actor[];
  readonly confidence: number;
  readonly candidates: readonly Actor[];
  /** The statement's own source phrase, or that of the statement which it continues. */
  readonly source?: Run;
  readonly evidence: string;
}

/**
 * Below these chances the speaker is given as unknown. Naming the wrong person does the most harm.
 */
const [NAMED_AT, STATED_PERSON_AT, INFERRED_PERSON_AT] = [0.5, 0.65, 0.78];
const CANDIDATES = 5;
const UPSTAGED = 0.75;

/**
 * Whether "she" or "he" may as well be a newcomer whom the sentence before is about, with nothing
 * but habit for the earlier speaker.
 */
function isUpstaged(
  { reading: { page }, discourse, statement, source }: Inquiry,
  likeliest: Actor | undefined,
): boolean {
  if (source.form !== "he" || !likeliest || likeliest.gender) return false;
  const { sentence } = page.tokens[Math.min(focusOf(statement), statement.runs[0].from)];
  const since = discourse.standingOf(likeliest)?.lastLeading?.from ?? 0;
  return discourse
    .recent()
    .some(
      ({ actor, references, lastLeading }) =>
        actor.type === "person" &&
        references === 1 &&
        !clashes(source, actor) &&
        lastLeading &&
        !lastLeading.reported &&
        page.tokens[lastLeading.from].sentence === sentence - 1 &&
        page.tokens[since].sentence < sentence - 1,
    );
}

/**
 * Whether the sentence before "she" or "he" opens its paragraph with someone new and nameless: "A
 * caretaker found the leak."
 */
function followsStranger({ reading: { page, cast }, statement, source }: Inquiry): boolean {
  const start = Math.min(focusOf(statement), statement.runs[0].from);
  const { paragraph, sentence } = page.tokens[start];
  const { from } = page.paragraphs[paragraph];
  if (
    source.form !== "he" ||
    page.tokens[from].sentence !== sentence - 1 ||
    !/^(An?|One|Another)$/.test(page.tokens[from].text)
  )
    return false;
  const isPerson = page.tokens
    .slice(from + 1, from + 4)
    .some(({ text }) => isRole(text) || /^(man|woman|\p{Ll}{4,}[eo]r)$/u.test(text));
  return isPerson && !cast.nameAt.slice(from, start).some((name) => name?.type === "person");
}

function explain(
  { reading: { page }, statement, source, discourse }: Inquiry,
  speaker: Actor | undefined,
): string {
  const phrase = statement.source && `'${phraseOf(page, statement.source)}'`;
  if (!speaker && source.form === "name")
    return `${phrase ?? "the source"} is named nearby, but these may be someone else's words`;
  if (!speaker)
    return phrase
      ? `the text does not make clear who ${phrase} is`
      : "no source is given for these words";
  if (!phrase)
    return speaker === discourse.previous?.speaker
      ? `no source of its own; continues the words of ${speaker.name}`
      : `no source of its own; the passage is about ${speaker.name}`;
  const cue = statement.cue ? `, with '${phraseOf(page, statement.cue)}'` : "";
  if (
    source.name &&
    source.form === "name" &&
    statement.source &&
    source.name.to > statement.source.from
  )
    return phrase === `'${speaker.name}'`
      ? `named as ${phrase}${cue}`
      : `named as ${phrase}${cue}; that is ${speaker.name}`;
  return describedKey(phrase) === describedKey(speaker.name)
    ? `described as ${phrase}${cue}`
    : `${phrase}, resolved to ${speaker.name}`;
}

interface Verdict {
  readonly speaker?: Actor;
  readonly confidence: number;
  /** Likeliest first. */
  readonly ranked: readonly Actor[];
}

/** Whether "the judge" is the title of the likeliest speaker, and of no other. */
function isCalledByTitle({ source }: Inquiry, ranked: readonly Actor[]): boolean {
  if (source.form !== "definite" || source.noun !== "role") return false;
  const holders = ranked.filter(
    ({ type, descriptors }) => type === "person" && descriptors.has(source.head),
  );
  return holders.length === 1 && holders[0] === ranked[0];
}

/** The likeliest answer, where it is sure enough. */
function weigh(inquiry: Inquiry): Verdict {
  const answers = inquiry.reading.rank("speaker", inquiry.statement, speakerOptions(inquiry));
  const { discourse, statement, source, newcomer } = inquiry;
  const ranked = answers.flatMap(({ value, chance }) => (value ? [{ value, chance }] : []));
  const actors = ranked.map(({ value }) => value);
  const likeliest = actors.at(0);

  // The ranker learned from marked words, which may be someone else's. A paraphrase is its
  // source's, if the link is right.
  const isStated = source.form === "name" || (!!newcomer && likeliest === newcomer);
  const isMarked = statement.marked.length > 0;
  const share =
    (ranked.at(0)?.chance ?? 0) /
    (isStated && !isMarked ? sum(ranked.map(({ chance }) => chance)) : 1);
  let confidence = share * (isMarked ? 1 : statement.link);
  // Words that go on from the last speaker are hardly surer than that speaker was.
  const { previous } = discourse;
  if (
    !isStated &&
    previous?.speaker &&
    previous.speaker === likeliest &&
    likeliest.type !== "unnamed"
  )
    confidence *= Math.sqrt(previous.confidence);
  if (isUpstaged(inquiry, likeliest) || followsStranger(inquiry)) confidence *= UPSTAGED;
  const neededByPerson =
    isStated || isCalledByTitle(inquiry, actors) ? STATED_PERSON_AT : INFERRED_PERSON_AT;
  if (confidence >= (likeliest?.type === "person" ? neededByPerson : NAMED_AT))
    return { speaker: likeliest, confidence, ranked: actors };
  if (!newcomer || statement.link < NAMED_AT) return { confidence, ranked: actors };
  // A second "the official" is the official who has just spoken.
  const last = previous?.speaker;
  const isResumed =
    source.form === "definite" &&
    !source.name &&
    last?.type === "unnamed" &&
    last.descriptors.has(source.head);
  // Whoever a description means, it is true of the speaker.
  const speaker = isResumed ? last : newcomer;
  return {
    speaker,
    confidence: ranked.find(({ value }) => value === speaker)?.chance ?? confidence,
    ranked: actors,
  };
}

function signed({ speaker, description, confidence }: Signature, described: Described): Verdict {
  const actor = description ? described.labelled(description) : speaker;
  return { speaker: actor, confidence, ranked: actor ? [actor] : [] };
}

/** Keeps what a source phrase shows of its speaker, for the statements that follow. */
function learn(speaker: Actor, source: Source, confidence: number): void {
  if (source.form === "he" && confidence > 0.8) speaker.gender ??= source.gender;
  if (source.noun) speaker.descriptors.add(source.head);
  if (source.noun === "role") speaker.calledAs.add(source.head);
  if (source.name?.facility && source.form === "name" && speaker.type === "place")
    speaker.type = "organization";
}

function coSpeakersOf(
  { reading, statement, source }: Inquiry,
  speaker: Actor | undefined,
): Actor[] {
  const { cast } = reading;
  if (
    source.form !== "name" ||
    !source.name ||
    !statement.cue ||
    cast.actorOf.get(source.name) !== speaker
  )
    return [];
  return unique(
    namesJoinedTo(reading, source.name, statement.cue).flatMap(
      (name) => cast.actorOf.get(name) ?? [],
    ),
  ).filter((one) => one !== speaker);
}

/**
 * Decides who said each statement, in text order, since each decision informs the next.
 * `chosen` holds the speakers that the user has set, null for unknown.
 */
export function attribute(
  reading: Reading,
  statements: readonly Statement[],
  chosen: ReadonlyMap<Statement, Speaker | null>,
): Attribution[] {
  const discourse = new Discourse(reading, statements);
  const described = new Described(reading);
  const sources = statements.map((statement) => readSource(reading, statement.source));
  const latestSource = new Map<Actor, Run | undefined>();

  const inquiryFor = (i: number): Inquiry => {
    const [statement, source] = [statements[i], sources[i]];
    const nextName = sources[i + 1]?.form === "name" ? sources[i + 1].name : undefined;
    const nextActor = nextName && reading.cast.actorOf.get(nextName);
    const newcomer =
      statement.source && source.noun ? described.from(source, statement.source) : undefined;
    return {
      reading,
      discourse,
      statement,
      source,
      newcomer,
      next: nextActor && { statement: statements[i + 1], speaker: nextActor },
    };
  };

  return statements.map((statement, i): Attribution => {
    discourse.advance(focusOf(statement));
    const inquiry = inquiryFor(i);
    const { source, newcomer } = inquiry;
    const found = statement.signature ? signed(statement.signature, described) : weigh(inquiry);
    const choice = chosen.get(statement);
    // A choice that agrees with the analysis leaves its course alone, so that no other statement
    // changes speaker.
    const agrees =
      choice && found.speaker ? isChosen(found.speaker, choice) : !choice && !found.speaker;
    const isOverruled = choice !== undefined && !agrees;
    const { speaker, confidence } = isOverruled
      ? { speaker: choice ? described.chosen(choice) : undefined, confidence: 1 }
      : found;
    const evidence = statement.signature?.evidence ?? explain(inquiry, speaker);

    const continued =
      speaker && speaker === discourse.previous?.speaker ? latestSource.get(speaker) : undefined;
    if (speaker) {
      described.admit(speaker);
      latestSource.set(speaker, statement.source ?? continued);
      learn(speaker, source, confidence);
    }
    // A guess too weak to show still informs the next one.
    const guess = isOverruled ? undefined : found.ranked.find((actor) => actor !== newcomer);
    discourse.record(statement, speaker ?? guess, confidence);
    const candidates = found.ranked
      .filter((actor) => actor !== newcomer || actor === speaker)
      .sort((a, b) => Number(clashes(source, a)) - Number(clashes(source, b)))
      .slice(0, CANDIDATES);
    const shown =
      choice?.written && choice.written !== choice.name ? described.namedByUser(choice) : speaker;
    if (shown) described.admit(shown);
    return {
      speaker: shown,
      coSpeakers: coSpeakersOf(inquiry, speaker),
      confidence: choice === undefined ? confidence : 1,
      candidates,
      source: statement.source ?? continued,
      evidence,
    };
  });
}
