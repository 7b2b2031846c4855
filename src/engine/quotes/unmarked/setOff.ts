/** Words that the layout gives to a speaker: embedded posts, block quotations and signed quotations. */
import type { Name } from "../../names/mentions";
import { type Page, type Paragraph, phraseOf } from "../../text/page";
import { countLeading, type Run } from "../../text/span";
import { isWord } from "../../text/tokens";
import { type Context, type Signature, type Statement, wordAt, wordsOf } from "../context";

const DASH = /^[—-]$/;
const AFTER_NAME = new Set(",.(");
const FIRST_PERSON = /^(i|we|my|our|us|me|i'm|we're|i've|we've)$/;
const LONGEST_POST = 120;
/** A block that is more of the text than this is a forwarded article. */
const LARGEST_BLOCK_SHARE = 0.7;

const namesWithin = ({ cast }: Context, { from, to }: Run): Name[] =>
  cast.nameAt.slice(from, to).filter((name, i): name is Name => name?.from === from + i);

function signedBy(
  { page, cast }: Context,
  name: Name,
  how: string,
): Pick<Statement, "source" | "signature"> {
  return {
    source: name,
    signature: {
      speaker: cast.actorOf.get(name),
      evidence: `${how} '${phraseOf(page, name)}'`,
      confidence: 0.95,
    },
  };
}

/** The dash before "Ana Dov (@dov) March 4, 2024" at a paragraph's end, and the name. */
function postCredit(page: Page, { from, to }: Paragraph): { dash: number; name: Run } | undefined {
  const handle =
    page.tokens.slice(from, to).findLastIndex(({ text }) => text.startsWith("@")) + from;
  const isCredit =
    wordAt(page, handle - 1) === "(" && to - handle <= 7 && /^\d{4}$/.test(wordAt(page, to - 1));
  const dash =
    page.tokens
      .slice(from, handle)
      .findLastIndex(({ text }, i) => text === "—" || (text === "-" && i === 0)) + from;
  return isCredit && dash >= from && dash + 2 < handle && handle - dash < 14
    ? { dash, name: { from: dash + 1, to: handle - 1 } }
    : undefined;
}

function embeddedPost(
  context: Context,
  paragraph: Paragraph,
  above: Paragraph | undefined,
): Statement | undefined {
  const { page } = context;
  const credit = postCredit(page, paragraph);
  const whole =
    credit && (credit.dash > paragraph.from ? { from: paragraph.from, to: credit.dash } : above);
  if (
    !credit ||
    !whole ||
    whole.to - whole.from > LONGEST_POST ||
    wordAt(page, whole.to - 1) === ":"
  )
    return undefined;
  const link = wordsOf(page, whole).findIndex(
    (word, i, words) => /^https?:/.test(word) || (word === "pic" && words[i + 2] === "twitter"),
  );
  const words = { from: whole.from, to: link < 0 ? whole.to : whole.from + link };
  if (!page.tokens.slice(words.from, words.to).some(isWord)) return undefined;
  const author = namesWithin(context, credit.name).sort(
    (a, b) => Number(b.type === "person") - Number(a.type === "person"),
  );
  const described: Signature = {
    description: phraseOf(page, credit.name),
    evidence: "an embedded post, credited below it",
    confidence: 0.95,
  };
  const name = author.find(({ type }) => type !== "place");
  const signed = name
    ? signedBy(context, name, "an embedded post, credited to")
    : { source: credit.name, signature: described };
  return { runs: [words], marked: [words], chance: 1, ...signed };
}

/** The verb and subject of "Ana Dov wrote in a letter:" or "He said:". */
function leadIn(
  { page, resolver }: Context,
  { to, role }: Paragraph,
): Partial<Statement> | undefined {
  if (role !== "body" || wordAt(page, to - 1) !== ":") return undefined;
  const { all } = resolver.nodes;
  const startOf = (token: number): number => countLeading(all, ({ from }) => from < token);
  const { paragraph, sentence } = page.tokens[to - 1];
  const own = all
    .slice(startOf(page.paragraphs[paragraph].from), startOf(to))
    .filter(({ from }) => page.tokens[from].sentence === sentence);
  const [cue, asker] = ["cue", "source"].map((part) => own.findLast(({ kind }) => kind === part));
  return cue && asker && { cue, asker };
}

/**
 * With no ">" to mark it, only one paragraph is taken, and only if it speaks in the first person.
 */
function blockQuotation(
  context: Context,
  index: number,
  blockShare: number,
): Statement | undefined {
  const { page } = context;
  const [lead, first] = [page.paragraphs[index], page.paragraphs.at(index + 1)];
  const clause =
    first?.role === "body" && wordAt(page, first.from) !== "“" ? leadIn(context, lead) : undefined;
  if (!clause || !first) return undefined;
  const runs: Run[] = [];
  const isSetOff = !lead.isBlock && (blockShare < LARGEST_BLOCK_SHARE || !first.quotations.length);
  for (let i = index + 1; isSetOff && page.paragraphs[i]?.isBlock; i++)
    runs.push({ from: page.paragraphs[i].from, to: page.paragraphs[i].to });
  const speaksForItself = page.tokens
    .slice(first.from, first.to)
    .some(({ text, quoted }) => !quoted && text !== "US" && FIRST_PERSON.test(text.toLowerCase()));
  const isInterrupted =
    blockShare >= LARGEST_BLOCK_SHARE &&
    page.paragraphs
      .slice(index + 1, index + 1 + runs.length)
      .some(({ quotations }) => quotations.length);
  if (!runs.length && speaksForItself && !first.label)
    runs.push({ from: first.from, to: first.to });
  return runs.length && !isInterrupted
    ? { runs, marked: [...runs], chance: 1, ...clause }
    : undefined;
}

/** Posts and block quotations, which have no marks. */
export function setOffStatements(context: Context): Statement[] {
  const { paragraphs, tokens } = context.page;
  const blockShare =
    paragraphs.reduce((total, { isBlock, from, to }) => total + (isBlock ? to - from : 0), 0) /
    tokens.length;
  const posts = paragraphs.flatMap(
    (paragraph, i) => embeddedPost(context, paragraph, paragraphs[i - 1]) ?? [],
  );
  const posted = new Set(posts.map(({ runs }) => runs[0].from));
  const blocks = paragraphs.flatMap((_, i) => blockQuotation(context, i, blockShare) ?? []);
  return [...posts, ...blocks.filter(({ runs }) => !runs.some(({ from }) => posted.has(from)))];
}

/** Gives '"…" — Ana Dov' to the name that signs it, where no sentence goes on after that name. */
export function withSignature(context: Context, statement: Statement): Statement {
  const { page, cast } = context;
  const end = statement.marked.at(-1)?.to;
  if (end === undefined || !DASH.test(wordAt(page, end + 1))) return statement;
  const { paragraph } = page.tokens[end];
  const name = cast.nameAt[end + 2];
  const isInLine = name?.type === "person" && page.tokens[name.from].paragraph === paragraph;
  const signs =
    isInLine &&
    (name.to === page.paragraphs[paragraph].to || AFTER_NAME.has(wordAt(page, name.to)));
  const hasOwnCue = statement.cue && page.tokens[statement.cue.from].paragraph === paragraph;
  return signs && !hasOwnCue
    ? { ...statement, cue: undefined, ...signedBy(context, name, "signed") }
    : statement;
}
