import { groupBy, maxBy } from "../collections";
import type { Node } from "../resolver/nodes";
import { type Question, SORTS } from "../resolver/resolver";
import type { Page, Paragraph } from "../text/page";
import type { Content } from "./contents";
import { type Context, type Statement, wordAt } from "./context";
import { setOffStatements, withSignature } from "./unmarked/setOff";
import type { Turn } from "./unmarked/transcript";
import { spokenTurns } from "./unmarked/turns";

/** Under these chances of being a statement, words are left out. Marks are evidence in themselves. */
const [PARAPHRASE_AT, QUOTATION_AT] = [0.7, 0.25];

const LONGEST_SUBHEADING = 13;

const paragraphOf = ({ tokens }: Page, { from }: Node): number => tokens[from].paragraph;

/**
 * A node's likeliest answer, if that is likelier than all the others together, and stands in its
 * paragraph or in one that leads up to it with a colon.
 */
function sureAnswer(
  { page, resolver }: Context,
  asker: Node,
  question: Question,
): Node | undefined {
  const [{ node, chance }] = resolver.answers(asker, question);
  if (!node || chance <= 0.5) return undefined;
  const [own, other] = [paragraphOf(page, asker), paragraphOf(page, node)];
  const leadsUp = other === own - 1 && wordAt(page, page.paragraphs[other].to - 1) === ":";
  return other === own || leadsUp ? node : undefined;
}

/** A short line with no stop, such as: Clinic 'turns patients away'. Its marks are the editor's. */
function isSubheading({ tokens }: Page, { from, to, role }: Paragraph): boolean {
  const isShort = role === "body" && to - from <= LONGEST_SUBHEADING;
  return (
    isShort &&
    tokens[from].text !== "“" &&
    !tokens.slice(from, to).some(({ text }) => ".?!:,".includes(text))
  );
}

/** What careful readers could differ on, such as a belief or a hope, does not count. */
const statementChance = ({ resolver }: Context, content: Content): number =>
  content.bounds * resolver.sortsOf(content, SORTS.content).certain;

/** The contents of one paragraph that share a cue are one statement. */
function statementsOf(context: Context, contents: readonly Content[]): Statement[] {
  const likely = contents
    .map((content) => ({
      content,
      cue: sureAnswer(context, content, "cue"),
      chance: statementChance(context, content),
    }))
    .filter(
      ({ content, chance }) => chance >= (content.marked.length ? QUOTATION_AT : PARAPHRASE_AT),
    );
  return [...groupBy(likely, ({ content, cue }) => cue ?? content).values()].map((group) => {
    const longest = maxBy(group, ({ content }) => content.to - content.from) ?? group[0];
    return {
      runs: group.map(({ content }) => content.words),
      marked: group.flatMap(({ content }) => content.marked),
      cue: longest.cue,
      relay: sureAnswer(context, longest.content, "relay"),
      asker: longest.content,
      chance: longest.chance,
    };
  });
}

/** Whether a statement takes up a quotation that the paragraph before left open. */
function continues(page: Page, before: Statement, next: Statement): boolean {
  const end = before.marked.at(-1)?.to ?? 0;
  const paragraph = end ? page.paragraphs[page.tokens[end - 1].paragraph] : undefined;
  const isOpen = paragraph?.role === "body" && paragraph.to === end;
  const hasOwnCue = !!before.cue && !!next.cue && before.cue !== next.cue;
  return isOpen && next.marked.length > 0 && next.marked[0].from <= end + 1 && !hasOwnCue;
}

function joined(before: Statement, next: Statement): Statement {
  return {
    ...(next.cue && !before.cue ? next : before),
    runs: [...before.runs, ...next.runs],
    marked: [...before.marked, ...next.marked],
  };
}

/** An article's reported speech in text order. */
export function findStatements(
  context: Context,
  contents: readonly Content[],
  turns: readonly Turn[],
): Statement[] {
  const { page } = context;
  const spoken = spokenTurns(context, turns);
  const unmarked = spoken.length ? spoken : setOffStatements(context);
  const taken = new Set(
    unmarked.flatMap(({ runs }) => runs.map(({ from }) => page.tokens[from].paragraph)),
  );
  const statements: Statement[] = [];
  for (const [paragraph, own] of groupBy(contents, (content) => paragraphOf(page, content))) {
    if (taken.has(paragraph)) continue;
    for (const statement of statementsOf(context, own)) {
      if (!statement.cue && isSubheading(page, page.paragraphs[paragraph])) continue;
      const before = statements.at(-1);
      if (before && continues(page, before, statement))
        statements[statements.length - 1] = joined(before, statement);
      else statements.push(statement);
    }
  }
  const signed = statements.map((statement) => withSignature(context, statement));
  return [...signed, ...unmarked].sort((a, b) => a.runs[0].from - b.runs[0].from);
}
