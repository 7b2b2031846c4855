import { byFrequency } from "../../collections";
import type { Actor } from "../../names/actor";
import { furnitureAt, phraseOf } from "../../text/page";
import type { Reading, Signature, Statement } from "../reading";
import type { Turn } from "./transcript";

/** The one person whom an interview's introduction is about. */
function interviewee({ page, cast }: Reading, turns: readonly Turn[]): Actor | undefined {
  const introduced = cast.names
    .filter(
      ({ type, from }) =>
        type === "person" && from < turns[0].label.name.from && !furnitureAt(page, from),
    )
    .flatMap((name) => cast.actorOf.get(name) ?? []);
  const [first, second] = byFrequency(introduced) as Partial<Actor[]>;
  const mentionsOf = (actor: Actor | undefined): number =>
    introduced.filter((one) => one === actor).length;
  return mentionsOf(first) >= 2 * mentionsOf(second) ? first : undefined;
}

/** A transcript's turns as statements. */
export function spokenTurns(reading: Reading, turns: readonly Turn[]): Statement[] {
  const { page, cast } = reading;
  const answerer = turns.length ? interviewee(reading, turns) : undefined;
  const signatureOf = ({ kind, speaker }: Turn): Signature => {
    const evidence = `labelled '${phraseOf(page, speaker)}' in a transcript`;
    const name = cast.nameAt[speaker.from];
    if (name) return { speaker: cast.actorOf.get(name), evidence, confidence: 0.99 };
    if (kind !== "answer")
      return {
        description: kind === "question" ? "the interviewer" : phraseOf(page, speaker),
        evidence,
        confidence: 0.99,
      };
    if (!answerer)
      return {
        evidence: "an answer in an interview whose introduction does not make clear who gives it",
        confidence: 0,
      };
    return {
      speaker: answerer,
      evidence: `an answer in an interview that introduces ${answerer.name}`,
      confidence: 0.85,
    };
  };
  return turns
    .filter(({ words }) => words.length)
    .map((turn) => ({
      runs: [...turn.words],
      marked: [...turn.words],
      source: turn.speaker,
      link: 1,
      time: turn.label.time,
      signature: signatureOf(turn),
    }));
}
