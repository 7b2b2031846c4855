import { sum } from "../collections";
import type { Speaker } from "../corrections/presets";
import type { Actor } from "../names/cast";
import { phraseOf } from "../text/page";
import type { Run } from "../text/span";
import { clashes, focusOf, type Inquiry, speakerOptions } from "./candidates";
import { Described, describedKey, isChosen } from "./described";
import { Discourse } from "./discourse";
import type { Reading, Statement } from "./reading";
import { readSource } from "./sources";

export interface Attribution {
  readonly speaker?: Actor;
  readonly confidence: number;
  readonly candidates: readonly Actor[];
  /** The statement's own source phrase, or that of the statement which it continues. */
  readonly source?: Run;
  readonly evidence: string;
}

/** Below these chances the speaker is given as unknown. Naming the wrong person does the most harm. */
const [NAMED_AT, STATED_PERSON_AT, INFERRED_PERSON_AT] = [0.5, 0.65, 0.78];
const CANDIDATES = 5;
const UPSTAGED = 0.75;

/** Whether "she" or "he" may as well be a newcomer whom the sentence before is about, with nothing but habit for the earlier speaker. */
function isUpstaged({ reading: { page }, discourse, statement, source }: Inquiry, likeliest: Actor | undefined): boolean {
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

function explain({ reading: { page }, statement, source, discourse }: Inquiry, speaker: Actor | undefined): string {
  const phrase = statement.source && `'${phraseOf(page, statement.source)}'`;
  if (!speaker && source.form === "name") return `${phrase ?? "the source"} is named nearby, but these may be someone else's words`;
  if (!speaker) return phrase ? `the text does not make clear who ${phrase} is` : "no source is given for these words";
  if (!phrase)
    return speaker === discourse.previous?.speaker
      ? `no source of its own; continues the words of ${speaker.name}`
      : `no source of its own; the passage is about ${speaker.name}`;
  const cue = statement.cue ? `, with '${phraseOf(page, statement.cue)}'` : "";
  if (source.name && source.form === "name" && statement.source && source.name.to > statement.source.from)
    return phrase === `'${speaker.name}'` ? `named as ${phrase}${cue}` : `named as ${phrase}${cue}; that is ${speaker.name}`;
  return describedKey(phrase) === describedKey(speaker.name) ? `described as ${phrase}${cue}` : `${phrase}, resolved to ${speaker.name}`;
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
  const { cast, rank } = reading;
  const discourse = new Discourse(reading, statements);
  const described = new Described(reading);
  const sources = statements.map((statement) => readSource(reading, statement.source));
  const latestSource = new Map<Actor, Run | undefined>();
  return statements.map((statement, i): Attribution => {
    const source = sources[i];
    discourse.advance(focusOf(statement));
    const nextSpeaker = sources[i + 1]?.form === "name" ? sources[i + 1].name : undefined;
    const nextActor = nextSpeaker && cast.actorOf.get(nextSpeaker);
    const newcomer = statement.source && source.noun ? described.from(source, statement.source) : undefined;
    const inquiry: Inquiry = {
      reading,
      discourse,
      statement,
      source,
      newcomer,
      next: nextActor && { statement: statements[i + 1], speaker: nextActor },
    };
    const ranked = rank("speaker", statement, speakerOptions(inquiry)).flatMap(({ value, chance }) => (value ? [{ value, chance }] : []));

    // The ranker learned from marked words, which may be someone else's. A paraphrase is its source's, if the link is right.
    const stated = source.form === "name" || (newcomer && ranked.at(0)?.value === newcomer);
    const share = (ranked.at(0)?.chance ?? 0) / (stated && !statement.marked.length ? sum(ranked.map(({ chance }) => chance)) : 1);
    let confidence = share * (statement.marked.length ? 1 : statement.link);
    // Words that go on from the last speaker are hardly surer than that speaker was.
    const { previous } = discourse;
    if (!stated && previous?.speaker && previous.speaker === ranked.at(0)?.value) confidence *= Math.sqrt(previous.confidence);
    if (isUpstaged(inquiry, ranked.at(0)?.value)) confidence *= UPSTAGED;
    const needed = ranked.at(0)?.value.type !== "person" ? NAMED_AT : stated ? STATED_PERSON_AT : INFERRED_PERSON_AT;
    let speaker = confidence >= needed ? ranked[0].value : undefined;
    // Whoever a description means, it is true of the speaker.
    if (!speaker && newcomer && statement.link >= NAMED_AT)
      [speaker, confidence] = [newcomer, ranked.find(({ value }) => value === newcomer)?.chance ?? confidence];
    const choice = chosen.get(statement);
    // A choice that agrees with the analysis leaves its course alone, so that no other statement changes speaker.
    const agrees = choice && speaker ? isChosen(speaker, choice) : !choice && !speaker;
    const overruled = choice !== undefined && !agrees;
    if (overruled) [speaker, confidence] = [choice ? described.chosen(choice) : undefined, 1];
    const evidence = explain(inquiry, speaker);

    const continued = speaker && speaker === discourse.previous?.speaker ? latestSource.get(speaker) : undefined;
    if (speaker) {
      described.admit(speaker);
      latestSource.set(speaker, statement.source ?? continued);
      if (source.form === "he" && confidence > 0.8) speaker.gender ??= source.gender;
      if (source.noun) speaker.descriptors.add(source.head);
      if (source.noun === "role") speaker.calledAs.add(source.head);
      if (source.name?.facility && source.form === "name" && speaker.type === "place") speaker.type = "organization";
    }
    // A guess too weak to show still informs the next one.
    discourse.record(statement, speaker ?? (overruled ? undefined : ranked.find(({ value }) => value !== newcomer)?.value), confidence);
    const candidates = ranked
      .filter(({ value }) => value !== newcomer || value === speaker)
      .sort((a, b) => Number(clashes(source, a.value)) - Number(clashes(source, b.value)))
      .slice(0, CANDIDATES)
      .map(({ value }) => value);
    if (choice?.written && choice.written !== choice.name) {
      speaker = described.namedByUser(choice);
      described.admit(speaker);
    }
    return { speaker, confidence: choice === undefined ? confidence : 1, candidates, source: statement.source ?? continued, evidence };
  });
}
