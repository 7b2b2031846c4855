/**
 * Some training labels leave a place out of a body's name: "Kenya [Red Cross]", "[Bank of] Ghana".
 * This puts it back.
 */
import type { Run } from "../text/span";
import { isCapitalised, type Token } from "../text/tokens";
import { wordSet } from "../text/words";
import { isRole } from "./lexicon";

const COMMON_HEADS = wordSet(`
  University College Institute Post Times Herald Tribune Journal Gazette News Agency Party Front
  Union Association Society Council Committee Federation Foundation League Club Cross Museum
  Hospital Authority Corporation Airlines Airways Department Office School Center Centre
`);
const LONGEST_PLACE = 2;

/** The starts that a name could have, nearest first. */
function earlierStarts(tokens: readonly Token[], run: Run): number[] {
  const joins = (i: number): boolean =>
    i >= 0 &&
    tokens[i].sentence === tokens[run.from].sentence &&
    /^\p{Lu}(\p{Ll}+|&\p{Lu})$/u.test(tokens[i].text) &&
    !/^(The|An?|At|In|But|And|When|While|Both|\w+day)$/.test(tokens[i].text) &&
    !isRole(tokens[i].text);
  const starts: number[] = [];
  while (starts.length < LONGEST_PLACE && joins(run.from - starts.length - 1))
    starts.push(run.from - starts.length - 1);
  return starts;
}

/** The words that name a body, which may reach past its mention. */
export function wholeName(tokens: readonly Token[], run: Run): Run {
  let { to } = run;
  if (/^(of|in|for)$/.test(tokens[to - 1].text))
    while (
      to - run.to < LONGEST_PLACE &&
      isCapitalised(tokens[to]) &&
      tokens[to].sentence === tokens[to - 1].sentence &&
      !isRole(tokens[to].text)
    )
      to++;
  const from = COMMON_HEADS.has(tokens[run.to - 1].text)
    ? earlierStarts(tokens, run).findLast(
        (start) =>
          tokens[start - 1]?.sentence === tokens[start].sentence || run.to - run.from === 1,
      )
    : undefined;
  return { from: from ?? run.from, to };
}
