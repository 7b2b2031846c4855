import type { Page } from "../text/page";
import type { Run } from "../text/span";
import { type Statement, wordAt } from "./context";

const HEDGE = /^(reportedly|allegedly|apparently|purportedly|supposedly|seemingly)$/;
const HEDGED_VERB =
  /^(appeared|appears|seemed|seems|alleged|reported|understood|believed|said) to$/;
const REACH = 4;

/** The cue with the few words before it in its sentence. */
function lead(page: Page, cue: Run): number[] {
  const indexes = Array.from({ length: cue.to - cue.from + REACH }, (_, i) => cue.from - REACH + i);
  return indexes.filter(
    (i) => page.tokens[i]?.sentence === page.tokens[cue.from].sentence && !page.tokens[i].quoted,
  );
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
