/**
 * A quote as one line that can be read or cited alone. It adds no ellipsis, and keeps the verb that
 * gives a paraphrase its sense.
 */
import type { QuoteKind } from "../analysis";
import { type Page, proseOf } from "../text/page";
import type { Run } from "../text/span";
import { isCapitalised } from "../text/tokens";
import { type Statement, wordAt, wordsOf } from "./reading";

/** Verbs that only pass the words on. */
const PLAIN_VERB =
  /^(sa(y|ys|id|ying)|t(ell|ells|old|elling)|add(s|ed|ing)?|wr(ite|ites|ote|iting)|stat(es|ed|ing)|not(e|es|ed|ing)|explain(s|ed|ing)?|report(s|ed|ing)?|according|continue[sd]|tweeted|reads?)$/;
/**
 * After these, a paraphrase is no sentence of its own, whatever the verb: "told staff to leave".
 */
const DEPENDENT = /^(to|of|about|for|on|whether|if|how|why|what|not|him|her|them)$/;
const LONGEST_GAP = 8;

const endsSentence = (text: string): boolean => /[.?!…]["'”’)]*$/.test(text);

/** Whether the reporter's sentence ends between two runs, or after the last. */
const breaksAfter = ({ tokens }: Page, run: Run, next: Run | undefined): boolean =>
  !next || tokens[next.from].sentence !== tokens[run.to - 1].sentence;

function directWording(page: Page, runs: readonly Run[]): string {
  const parts = runs.map((run, i) => {
    const words = proseOf(page, run);
    if (!words.endsWith(",") || !breaksAfter(page, run, runs[i + 1])) return words;
    // The comma stands for the speaker's full stop, where the words are a sentence.
    const isSentence = i > 0 || (isCapitalised(page.tokens[run.from]) && run.to - run.from > 2);
    return words.slice(0, -1) + (isSentence ? "." : "");
  });
  // The paragraphs of one quotation have one pair of marks.
  const isOpen = (i: number): boolean => i < runs.length - 1 && runs[i + 1].from - runs[i].to <= 1;
  const jointAfter = (i: number): string => (isOpen(i) ? " " : "” “");
  return `“${parts.reduce((whole, part, i) => whole + jointAfter(i - 1) + part)}”`;
}

/** A run with the marks of the quotations at its edges. */
function withMarks(page: Page, { from, to }: Run): Run {
  const opens = page.tokens[from].quoted && wordAt(page, from - 1) === "“";
  return {
    from: from - Number(opens),
    to: to + Number(page.tokens[to - 1].quoted && wordAt(page, to) === "”"),
  };
}

function paraphrase(page: Page, { runs, cue, source }: Statement): string {
  const isClose = (before: Run, after: Run): boolean =>
    before.to <= after.from &&
    after.from - before.to <= LONGEST_GAP &&
    !breaksAfter(page, before, after) &&
    !(source && before.to <= source.from && source.to <= after.from);
  const parts = runs.map((run) => withMarks(page, run));
  const isPlain =
    cue &&
    wordsOf(page, cue).some((word) => PLAIN_VERB.test(word)) &&
    !DEPENDENT.test(wordAt(page, parts[0].from));
  if (
    cue &&
    !isPlain &&
    !parts.some(({ from, to }) => from < cue.to && cue.from < to) &&
    parts.some(({ from }) => from >= cue.to)
  )
    parts.push(cue);
  const joined: Run[] = [];
  for (const part of parts.sort((a, b) => a.from - b.from)) {
    const last = joined.at(-1);
    const skipsCue = last && cue && isPlain && last.to <= cue.from && cue.to <= part.from;
    if (last && !skipsCue && isClose(last, part))
      joined[joined.length - 1] = { from: last.from, to: part.to };
    else joined.push(part);
  }
  const pieces = joined.map((run, i) => {
    const words = proseOf(page, run);
    if (!breaksAfter(page, run, joined[i + 1]) || endsSentence(words)) return words;
    return i < joined.length - 1
      ? words.replace(/,?(["”’']?)$/, ".$1")
      : words.replace(/,(["”’'])$/, "$1");
  });
  return pieces.join(" ").replace(/^that (?!(is|was|will|would|has|had)\b)/, "");
}

export const wordingOf = (page: Page, statement: Statement, kind: QuoteKind): string =>
  kind === "direct" ? directWording(page, statement.marked) : paraphrase(page, statement);
