/** Gives each statement its speaker: the user's, or else the layout's, or else the resolver's. */
import { unique } from "../collections";
import type { Speaker } from "../corrections/placement";
import type { Actor } from "../names/actor";
import { genderOfWord, isRole, PRONOUNS } from "../names/lexicon";
import { SORTS } from "../resolver/resolver";
import { phraseOf } from "../text/page";
import type { Run } from "../text/span";
import { Described, describedKey, isChosen } from "./described";
import { type Context, type Signature, type Statement, wordAt } from "./context";
import { clashes, nameIn, Referents } from "./referents";
import { evidenceFor, type Verdict, weigh } from "./verdict";

export interface Attribution extends Omit<Verdict, "source"> {
  /** The statement's own source phrase, or that of the statement which it continues. */
  readonly source?: Run;
  readonly evidence: string;
}

/** A speaker whom the user put in place of the one found. */
interface Overruling {
  readonly found: Verdict;
  readonly speaker?: Actor;
}

/** From this chance on, a source phrase is taken to say something of its speaker. */
const SURE = 0.8;
const ANONYMOUS_AT = 0.85;
/** Words that run on from a corrected quote are likely its speaker's, and are left for review. */
const CARRIED = 0.75;

function signed({ speaker, description, confidence }: Signature, described: Described): Verdict {
  const actor = description ? described.labelled(description) : speaker;
  return { speaker: actor, chance: confidence, candidates: actor ? [actor] : [] };
}

/** Keeps what a source phrase shows of its speaker. */
function learn(context: Context, { speaker, source, chance }: Verdict): void {
  if (!speaker || !source) return;
  if (speaker.type === "place" && nameIn(context, source)?.facility) speaker.type = "organization";
  const isAnonymous = context.resolver.sortsOf(source, SORTS.phrase).anonymous >= ANONYMOUS_AT;
  if (speaker.type === "unnamed" && isAnonymous) speaker.anonymous = true;
  if (chance < SURE || nameIn(context, source)) return;
  const word = wordAt(context.page, source.to - 1);
  if (PRONOUNS.has(word)) speaker.gender ??= genderOfWord(word);
  else if (isRole(word)) speaker.calledAs.add(word);
}

/**
 * Whether a statement owes its speaker to the one just overruled: it has no source, or a pronoun
 * that fits, or the same description; and the resolver took both for one speaker's.
 */
function runsOn(context: Context, { found, speaker }: Overruling, next: Verdict): boolean {
  const wordsOf = ({ source }: Verdict): string =>
    source ? describedKey(phraseOf(context.page, source)) : "";
  const words = wordsOf(next);
  const isNamed = next.source && nameIn(context, next.source);
  const leansBack = !words || PRONOUNS.has(words) || (!isNamed && words === wordsOf(found));
  const hadSameSpeaker = next.candidates.at(0) === found.candidates.at(0) || !next.speaker;
  return leansBack && hadSameSpeaker && !(speaker && clashes(words, speaker));
}

const agrees = (choice: Speaker | null, speaker: Actor | undefined): boolean =>
  choice && speaker ? isChosen(speaker, choice) : !choice && !speaker;

function carried({ speaker }: Overruling, { candidates, source }: Verdict): Attribution {
  return {
    speaker,
    source,
    chance: speaker ? CARRIED : 0,
    candidates: speaker ? unique([speaker, ...candidates]) : candidates,
    evidence: `follows words that were set by hand to ${speaker?.name ?? "unknown"}`,
  };
}

function explained(
  context: Context,
  statement: Statement,
  found: Verdict,
  previous: Attribution | undefined,
): Attribution {
  const { signature, source } = statement;
  if (signature) return { ...found, source, evidence: signature.evidence };
  const continues = found.speaker && found.speaker === previous?.speaker;
  return {
    ...found,
    source: found.source ?? (continues ? previous.source : undefined),
    evidence: evidenceFor(context, statement, found, previous?.speaker),
  };
}

/** `chosen` holds the speakers that the user has set, null for unknown. */
export function attribute(
  context: Context,
  statements: readonly Statement[],
  chosen: ReadonlyMap<Statement, Speaker | null>,
): Attribution[] {
  const described = new Described(context);
  const referents = new Referents(context, described);
  const attributions: Attribution[] = [];
  let overruling: Overruling | undefined;
  for (const statement of statements) {
    const { signature } = statement;
    const found = signature ? signed(signature, described) : weigh(context, referents, statement);
    if (overruling && (signature || !runsOn(context, overruling, found))) overruling = undefined;
    const automatic = overruling
      ? carried(overruling, found)
      : explained(context, statement, found, attributions.at(-1));
    let { speaker, partner } = automatic;

    // A choice that agrees with the analysis leaves its course alone, so that no other statement
    // changes speaker.
    const choice = chosen.get(statement);
    if (choice !== undefined && !agrees(choice, speaker)) {
      [speaker, partner] = [choice ? described.chosen(choice) : undefined, undefined];
      overruling = { found, speaker };
    }
    if (!overruling) learn(context, found);
    if (speaker) described.admit(speaker);
    if (choice?.written && choice.written !== choice.name) {
      speaker = described.namedByUser(choice);
      described.admit(speaker);
    }
    attributions.push({ ...automatic, speaker, partner });
  }
  return attributions;
}
