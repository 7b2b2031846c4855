import type { Actor } from "../names/actor";
import { genderOfWord, PREPOSITIONS } from "../names/lexicon";
import { titleBefore } from "../names/titles";
import { isTimeStamp } from "../text/margins";
import { furnitureAt, openingOf } from "../text/page";
import type { Run } from "../text/span";
import { type Reading, type Statement, wordAt } from "./reading";

/** One place where the text points at an actor. */
export interface Reference extends Run {
  readonly role:
    "source" | "subject" | "introduced" | "possessor" | "object" | "addressee" | "quoted" | "other";
  /** Within somebody's paraphrased words. */
  readonly reported?: boolean;
}

/** What the reader knows of an actor so far. */
export interface Standing {
  readonly actor: Actor;
  last: Reference;
  /** The last reference as a source or a subject, or with a description. */
  lastLeading?: Reference;
  lastSpoke?: Statement;
  references: number;
  quotes: number;
  /** Pronouns that followed its name: above 0 for "she", below for "he". */
  pronouns: number;
}

const REMEMBERED = 60;

/**
 * Follows an article from its start, and keeps track of who has been mentioned and who has spoken.
 */
export class Discourse {
  private readonly standings = new Map<Actor, Standing>();
  private readonly remembered = new Set<Standing>();
  private readonly recorded = new Map<Statement, number>();
  private readonly reported: Uint8Array;
  private position = 0;
  private latestPerson?: Standing;
  previous?: {
    readonly statement: Statement;
    readonly speaker?: Actor;
    readonly confidence: number;
  };

  constructor(
    private readonly reading: Reading,
    statements: readonly Statement[],
  ) {
    this.reported = new Uint8Array(reading.page.tokens.length);
    for (const { runs } of statements)
      for (const { from, to } of runs) this.reported.fill(1, from, to);
  }

  /** Reads on, up to a token. */
  advance(to: number): void {
    const { page, cast } = this.reading;
    for (; this.position < to; this.position++) {
      const [token, name] = [page.tokens[this.position], cast.nameAt[this.position]];
      const paragraph = page.paragraphs[token.paragraph];
      if (
        paragraph.from === this.position &&
        paragraph.to - paragraph.from < 5 &&
        isTimeStamp(openingOf(page, paragraph, 20))
      )
        this.startAfresh();
      const actor = name?.from === this.position ? cast.actorOf.get(name) : undefined;
      if (name && actor && !furnitureAt(page, name.from)) {
        const standing = this.refer(actor, {
          from: name.from,
          to: name.to,
          role: this.roleOf(name),
          reported: this.reported[name.from] === 1,
        });
        if (actor.type === "person" && !token.quoted) this.latestPerson = standing;
      } else if (
        this.latestPerson &&
        !token.quoted &&
        /^(s?he|his|her)$/i.test(token.text) &&
        page.tokens[this.latestPerson.last.from].sentence === token.sentence
      ) {
        this.latestPerson.pronouns += genderOfWord(token.text) === "f" ? 1 : -1;
      }
    }
  }

  record(statement: Statement, speaker: Actor | undefined, confidence: number): void {
    if (furnitureAt(this.reading.page, statement.runs[0].from)) return;
    this.previous = { statement, speaker, confidence };
    this.recorded.set(statement, this.recorded.size);
    if (!speaker) return;
    const at = statement.source ?? statement.runs[statement.runs.length - 1];
    this.advance(at.to);
    const standing = this.refer(speaker, { from: at.from, to: at.to, role: "source" });
    standing.lastSpoke = statement;
    standing.quotes++;
  }

  /** How many statements have followed one. */
  statementsSince(statement: Statement): number {
    return this.recorded.size - 1 - (this.recorded.get(statement) ?? 0);
  }

  standingOf(actor: Actor): Standing | undefined {
    return this.standings.get(actor);
  }

  /** Most recent first. */
  recent(): Standing[] {
    return [...this.remembered].reverse();
  }

  /** An entry of a live report goes on from nothing before it. */
  private startAfresh(): void {
    this.previous = undefined;
    this.remembered.clear();
  }

  private roleOf(name: Run): Reference["role"] {
    const { page } = this.reading;
    if (page.tokens[name.from].quoted) return "quoted";
    if (/^'s?$/.test(wordAt(page, name.to))) return "possessor";
    if (wordAt(page, name.to) === "," && /^(who|an?|the|\d\d)$/.test(wordAt(page, name.to + 1)))
      return "introduced";
    let start = titleBefore(page, name)?.from ?? name.from;
    if (/^(the|mrs?\.?|ms\.?)$/.test(wordAt(page, start - 1))) start--;
    const before = wordAt(page, start - 1);
    if (
      page.tokens[start - 1]?.sentence !== page.tokens[start].sentence ||
      /^(but|and|,|—|when|while|as|after)$/.test(before)
    )
      return "subject";
    if (/^(told|tells?|telling|asked|asks|asking)$/.test(before)) return "addressee";
    if (PREPOSITIONS.has(before) || before.endsWith("ed")) return "object";
    return /^(that|if|because|although|though|since|before|where|how|why)$/.test(before)
      ? "subject"
      : "other";
  }

  private refer(actor: Actor, reference: Reference): Standing {
    const standing = this.standings.get(actor) ?? {
      actor,
      last: reference,
      references: 0,
      quotes: 0,
      pronouns: 0,
    };
    this.standings.set(actor, standing);
    standing.references++;
    if (reference.role !== "quoted" || standing.last.role === "quoted") standing.last = reference;
    if (
      reference.role === "source" ||
      reference.role === "subject" ||
      reference.role === "introduced"
    )
      standing.lastLeading = reference;
    this.remembered.delete(standing);
    this.remembered.add(standing);
    if (this.remembered.size > REMEMBERED)
      this.remembered.delete(this.remembered.values().next().value as Standing);
    return standing;
  }
}
