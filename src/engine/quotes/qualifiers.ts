import type { Page } from "../text/page";
import type { Run } from "../text/span";
import { type Reading, type Statement, wordAt } from "./reading";

const HEDGE = /^(reportedly|allegedly|apparently|purportedly|supposedly|seemingly)$/;
const HEDGED_VERB =
  /^(appeared|appears|seemed|seems|alleged|reported|understood|believed|said) to$/;
const NEGATED =
  /(\bnot|n't|\bnever|\bwithout|\b(declin|refus|fail)\w+ to|\bshort of)( (\w+ly|even|yet|ever|be|been|have|to))* $/;
const HYPOTHETICAL =
  /\b(if|unless|whether) (\w+ ){1,2}$|\b(might|could|should|(expected|likely|due|set) to)( have| well)? $/;
const REACH = 4;

/** The cue with the few words before it in its sentence. */
function lead(page: Page, cue: Run): number[] {
  const indexes = Array.from({ length: cue.to - cue.from + REACH }, (_, i) => cue.from - REACH + i);
  return indexes.filter(
    (i) => page.tokens[i]?.sentence === page.tokens[cue.from].sentence && !page.tokens[i].quoted,
  );
}

/**
 * Whether the cue reports that something was not said, or only might be. What a person cites is no
 * paraphrase of theirs.
 */
export function isDenied(page: Page, cue: Run, marked: boolean): boolean {
  let before = "";
  for (const i of lead(page, cue)) {
    const word = wordAt(page, i);
    if (i >= cue.from && /^\p{L}/u.test(word)) {
      if (!marked && /^cit(ing|ed|es)$/.test(word)) return true;
      if (NEGATED.test(before) && word !== "only") return true;
      if (HYPOTHETICAL.test(before) && !/^(be|have)$/.test(word) && word !== "heard") return true;
      if (
        /^den(y|ies|ied|ying)$/.test(word) &&
        /^(saying|calling|writing|telling)$/.test(wordAt(page, i + 1))
      )
        return true;
      if (
        /^(saying|calling|writing|telling)$/.test(word) &&
        /\bden(y|ies|ied) (ever )?$/.test(before)
      )
        return true;
    }
    before += `${word} `;
  }
  return false;
}

/** The words by which the reporter stands back from a quote: "reportedly", "appeared to". */
export function findHedge(page: Page, { cue }: Statement): Run | undefined {
  for (const from of cue ? lead(page, cue) : []) {
    if (HEDGE.test(wordAt(page, from))) return { from, to: from + 1 };
    const passive =
      /^(appear|seem)/.test(wordAt(page, from)) ||
      /^(is|was|are|were)$/.test(wordAt(page, from - 1));
    if (passive && HEDGED_VERB.test(`${wordAt(page, from)} ${wordAt(page, from + 1)}`))
      return { from, to: from + 2 };
  }
  return undefined;
}

const RELAY_BEFORE =
  /\b(told|tells|telling|according to|interview (with|on)|(quoted|reported|cited|carried|obtained|published) by|(speaking|statement) to)( the)?( state - run| news agency| broadcaster)?$/;
const RELAY_AFTER = /^(reported|reports|quoted)$/;
const RELAY_REACH = 40;

/**
 * The outlet or witness through which the words came: "told CNN", "according to KCNA", ", Reuters
 * reported".
 */
export function findRelay(
  { page, cast }: Reading,
  { cue, source, runs, relay }: Statement,
): Run | undefined {
  if (!cue || relay) return relay;
  for (let i = Math.max(0, cue.from - RELAY_REACH); i < cue.to + RELAY_REACH; i++) {
    const name = cast.nameAt[i];
    if (
      name?.from !== i ||
      name.type === "place" ||
      page.tokens[i].sentence !== page.tokens[cue.from].sentence
    )
      continue;
    if ([...runs, ...(source ? [source] : [])].some(({ from, to }) => from <= i && i < to))
      continue;
    const before = [6, 5, 4, 3, 2, 1].map((back) => wordAt(page, i - back)).join(" ");
    const isOutlet =
      name.type === "organization" &&
      (RELAY_BEFORE.test(before) || RELAY_AFTER.test(wordAt(page, name.to)));
    if (isOutlet || before.endsWith("according to")) return name;
  }
  return undefined;
}
