/** The few lines around a statement that the reader is shown. */
import type { Actor } from "../names/actor";
import type { Page } from "../text/page";
import type { Run } from "../text/span";
import { focusOf, type Inquiry } from "./inquiry";
import type { ExcerptWord } from "./reading";

const [WORDS_BEFORE, WORDS_AFTER] = [95, 22];
/**
 * How many words are kept at the start and the end of a quotation. Its middle says little of who
 * spoke.
 */
const [OPENING, CLOSE] = [7, 3];
const [PARAGRAPH_BREAK, CUT] = ["¶", "…"];
const LONGEST_NAME = 5;

const holds = (run: Run | undefined, token: number): boolean =>
  !!run && run.from <= token && token < run.to;

function isInMiddleOfQuotation({ tokens }: Page, token: number): boolean {
  return (
    token >= OPENING &&
    tokens.slice(token - OPENING, token + CLOSE + 1).every(({ quoted }) => quoted)
  );
}

/** Up to `count` tokens that are worth showing, going one way from `start`. */
function walk(page: Page, start: number, direction: 1 | -1, count: number): number[] {
  const shown: number[] = [];
  for (let token = start; page.tokens[token] && shown.length < count; token += direction) {
    if (!isInMiddleOfQuotation(page, token)) shown.push(token);
  }
  return shown;
}

function tokensAround({ reading: { page }, statement }: Inquiry): number[] {
  const start = Math.min(focusOf(statement), statement.runs[0].from);
  const end = Math.max(statement.runs[0].to, statement.source?.to ?? 0);
  const own = walk(page, start, 1, WORDS_BEFORE / 2).filter((token) => token < end);
  const next = (own.at(-1) ?? start) + 1;
  return [
    ...walk(page, start - 1, -1, WORDS_BEFORE).reverse(),
    ...own,
    ...walk(page, next, 1, WORDS_AFTER),
  ];
}

/** Candidates who are not named in the lines shown are listed before them. */
export function excerptOf(inquiry: Inquiry, candidates: readonly Actor[]): ExcerptWord[] {
  const { reading, discourse, statement, newcomer } = inquiry;
  const { page, cast } = reading;

  const partOf = (token: number): ExcerptWord["part"] => {
    if (holds(statement.source, token)) return "source";
    if (statement.runs.some((run) => holds(run, token))) return "statement";
    return page.tokens[token].quoted ? "quoted" : "context";
  };
  const isMeant = (actor: Actor, token: number): boolean => {
    if (actor === newcomer) return holds(statement.source, token);
    if (actor.type === "unnamed")
      return holds(discourse.standingOf(actor)?.lastSpoke?.source, token);
    const name = cast.nameAt[token];
    return !!name && cast.actorOf.get(name) === actor;
  };

  const lines = tokensAround(inquiry).flatMap((token, i, all): ExcerptWord[] => {
    const candidate = candidates.findIndex((actor) => isMeant(actor, token));
    const word = {
      text: page.tokens[token].text,
      part: partOf(token),
      ...(candidate >= 0 && { candidate }),
    };
    if (i && page.tokens[all[i - 1]].paragraph !== page.tokens[token].paragraph)
      return [{ text: PARAGRAPH_BREAK, part: "context" }, word];
    return i && all[i - 1] + 1 < token ? [{ text: CUT, part: word.part }, word] : [word];
  });
  const lastSeen = (actor: Actor): number => discourse.standingOf(actor)?.last.from ?? 0;
  const listed = candidates
    .filter((_, candidate) => !lines.some((word) => word.candidate === candidate))
    .sort((a, b) => lastSeen(a) - lastSeen(b))
    .flatMap((actor): ExcerptWord[] => [
      {
        text: actor.name.split(" ", LONGEST_NAME).join(" "),
        part: "context",
        candidate: candidates.indexOf(actor),
      },
      { text: CUT, part: "context" },
    ]);
  return [...listed, ...lines];
}
