import { byFrequency, unique } from "../../collections";
import type { Actor } from "../../names/actor";
import { SWORN, NOBODY } from "../../text/labels";
import { furnitureAt, openingOf, phraseOf } from "../../text/page";
import { countLeading, type Run } from "../../text/span";
import type { Context, Signature, Statement } from "../context";
import type { Turn } from "./transcript";

const peopleWithin = ({ page, cast }: Context, { from, to }: Run): Actor[] =>
  cast.names
    .filter((name) => name.type === "person" && from <= name.from && name.from < to)
    .filter((name) => !furnitureAt(page, name.from))
    .flatMap((name) => cast.actorOf.get(name) ?? []);

/** Who answers from some token on, if anyone is known to. */
interface Witness {
  readonly from: number;
  readonly actor?: Actor;
  readonly evidence: string;
}

/** The one person whom an interview's introduction is about. */
function interviewee(context: Context, turns: readonly Turn[]): Witness {
  const introduced = peopleWithin(context, { from: 0, to: turns[0].label.name.from });
  const [first, second] = byFrequency(introduced) as Partial<Actor[]>;
  const mentionsOf = (actor: Actor | undefined): number =>
    introduced.filter((one) => one === actor).length;
  const actor = mentionsOf(first) >= 2 * mentionsOf(second) ? first : undefined;
  return { from: 0, actor, evidence: "an answer in an interview that introduces" };
}

/** Each note that someone was sworn ends the answers of the witness before. */
function swornWitnesses(context: Context): Witness[] {
  const { page } = context;
  return page.paragraphs.flatMap((paragraph, i) => {
    if (!SWORN.test(openingOf(page, paragraph, 300))) return [];
    const above = page.paragraphs[i - 1] ?? paragraph;
    const named = peopleWithin(context, {
      from: paragraph.label?.words ?? paragraph.from,
      to: paragraph.to,
    });
    const people = unique(named.length || above.label ? named : peopleWithin(context, above));
    const actor = people.length === 1 ? people[0] : undefined;
    return { from: paragraph.from, actor, evidence: "an answer after the swearing of" };
  });
}

const initialsOf = ({ name }: Actor): string => name.match(/(?<!\S)\p{Lu}/gu)?.join("") ?? "";

/** A transcript's turns as statements. */
export function spokenTurns(context: Context, turns: readonly Turn[]): Statement[] {
  if (!turns.length) return [];
  const { page, cast } = context;
  const witnesses = [interviewee(context, turns), ...swornWitnesses(context)];
  const people = cast.actors.filter(({ type }) => type === "person");
  // In a court's transcript, "BY MS. DOV:" says who asks from there on.
  const examiners = turns.filter(({ label }) => /^by$/i.test(page.tokens[label.name.from].text));

  const answer = ({ speaker }: Turn): Signature => {
    const sworn = countLeading(witnesses, ({ from }) => from <= speaker.from) - 1;
    const { actor, evidence } = witnesses[sworn];
    if (actor) return { speaker: actor, evidence: `${evidence} ${actor.name}`, confidence: 0.85 };
    const description = sworn ? `Witness ${sworn}` : "A.";
    return { description, evidence: "an answer, and nothing says whose", confidence: 0.99 };
  };
  const question = ({ speaker }: Turn): Signature => {
    const examiner = examiners.findLast((one) => one.speaker.from < speaker.from);
    const name = examiner && cast.nameAt[examiner.speaker.from];
    const actor = name && cast.actorOf.get(name);
    return actor
      ? {
          speaker: actor,
          evidence: `a question in the examination by ${actor.name}`,
          confidence: 0.9,
        }
      : { description: "the interviewer", evidence: "labelled as a question", confidence: 0.99 };
  };
  const signatureOf = (turn: Turn): Signature => {
    if (turn.kind === "answer") return answer(turn);
    if (turn.kind === "question") return question(turn);
    const written = phraseOf(page, turn.speaker);
    if (written === NOBODY) return { evidence: "a new voice, with no label", confidence: 0 };
    const evidence = `labelled '${written}' in a transcript`;
    const name = cast.nameAt[turn.speaker.from];
    if (name) return { speaker: cast.actorOf.get(name), evidence, confidence: 0.99 };
    const fitting = people.filter(
      (one) => turn.kind === "initials" && initialsOf(one) === written.toUpperCase(),
    );
    return fitting.length === 1
      ? {
          speaker: fitting[0],
          evidence: `labelled with the initials of ${fitting[0].name}`,
          confidence: 0.9,
        }
      : {
          description: turn.kind === "initials" ? written.toUpperCase() : written,
          evidence,
          confidence: 0.99,
        };
  };
  return turns
    .filter(({ words }) => words.length)
    .map((turn) => ({
      runs: [...turn.words],
      marked: [...turn.words],
      source: turn.speaker,
      chance: 1,
      time: turn.label.time,
      signature: signatureOf(turn),
    }));
}
