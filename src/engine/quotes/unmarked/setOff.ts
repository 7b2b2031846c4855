/**
 * Words that the layout sets off and gives to a speaker: embedded posts, block quotations, signed
 * and labelled quotations.
 */
import type { Name } from "../../names/mentions";
import { titleBefore } from "../../names/titles";
import { openingOf, type Page, type Paragraph, phraseOf } from "../../text/page";
import type { Run } from "../../text/span";
import { isWord } from "../../text/tokens";
import { type Reading, type Signature, type Statement, wordAt, wordsOf } from "../reading";

const DASH = /^[—-]$/;
const SAYING =
  /^(said|says|wrote|writes|added|adds|continued|continues|tweeted|posted|stated|explained|replied|responded|told|concluded)$/;
const FIRST_PERSON = /^(i|we|my|our|us|me|i'm|we're|i've|we've)$/;
const LONGEST_POST = 120;
/** A block that is more of the text than this is a forwarded article. */
const LARGEST_BLOCK_SHARE = 0.7;

const namesWithin = ({ cast }: Reading, { from, to }: Run): Name[] =>
  cast.nameAt.slice(from, to).filter((name, i): name is Name => name?.from === from + i);

function signedBy(
  { page, cast }: Reading,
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
  reading: Reading,
  paragraph: Paragraph,
  above: Paragraph | undefined,
): Statement | undefined {
  const { page } = reading;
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
  const author = namesWithin(reading, credit.name).sort(
    (a, b) => Number(b.type === "person") - Number(a.type === "person"),
  );
  const described: Signature = {
    description: phraseOf(page, credit.name),
    evidence: "an embedded post, credited below it",
    confidence: 0.95,
  };
  const name = author.find(({ type }) => type !== "place");
  const signed = name
    ? signedBy(reading, name, "an embedded post, credited to")
    : { source: credit.name, signature: described };
  return { runs: [words], marked: [words], link: 1, ...signed };
}

/** The verb and subject of "Ana Dov wrote in a letter:" or "He said:". */
function leadIn(reading: Reading, { to, role }: Paragraph): { cue: Run; source: Run } | undefined {
  const { page, cast } = reading;
  if (role !== "body" || wordAt(page, to - 1) !== ":") return undefined;
  for (
    let verb = to - 2;
    verb > 0 &&
    page.tokens[verb].sentence === page.tokens[to - 1].sentence &&
    !page.tokens[verb].quoted;
    verb--
  ) {
    if (!SAYING.test(wordAt(page, verb))) continue;
    const last = verb - 1 - Number(/^(also|then|later|has|had)$/.test(wordAt(page, verb - 1)));
    const source =
      cast.nameAt[last] ??
      (/^s?he$/.test(wordAt(page, last)) ? { from: last, to: last + 1 } : undefined);
    const isObject =
      source &&
      /^(of|for|at|with|to|from|in|on)$/.test(
        wordAt(page, source.from - 1 - Number(wordAt(page, source.from - 1) === "the")),
      );
    return source && !isObject ? { cue: { from: verb, to: verb + 1 }, source } : undefined;
  }
  return undefined;
}

/**
 * With no ">" to mark it, only one paragraph is taken, and only if it speaks in the first person.
 */
function blockQuotation(
  reading: Reading,
  index: number,
  blockShare: number,
): Statement | undefined {
  const { page } = reading;
  const [lead, first] = [page.paragraphs[index], page.paragraphs.at(index + 1)];
  const clause =
    first?.role === "body" && wordAt(page, first.from) !== "“" ? leadIn(reading, lead) : undefined;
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
    ? { runs, marked: [...runs], link: 1, ...clause }
    : undefined;
}

/** Posts and block quotations, which have no marks. */
export function setOffStatements(reading: Reading): Statement[] {
  const { paragraphs, tokens } = reading.page;
  const blockShare =
    paragraphs.reduce((total, { isBlock, from, to }) => total + (isBlock ? to - from : 0), 0) /
    tokens.length;
  const posts = paragraphs.flatMap(
    (paragraph, i) => embeddedPost(reading, paragraph, paragraphs[i - 1]) ?? [],
  );
  const posted = new Set(posts.map(({ runs }) => runs[0].from));
  const blocks = paragraphs.flatMap((_, i) => blockQuotation(reading, i, blockShare) ?? []);
  return [...posts, ...blocks.filter(({ runs }) => !runs.some(({ from }) => posted.has(from)))];
}

/** In '"…" — Gov. Ana Dov', where no sentence goes on after the name. */
function nameAfterDash(reading: Reading, { to }: Run): Name | undefined {
  const { page } = reading;
  if (!DASH.test(wordAt(page, to + 1))) return undefined;
  const { to: end } = page.paragraphs[page.tokens[to + 1].paragraph];
  const name = namesWithin(reading, { from: to + 2, to: Math.min(end, to + 12) }).find(
    ({ type }) => type === "person",
  );
  const isFirst = name && (name.from === to + 2 || titleBefore(page, name)?.from === to + 2);
  // A bare name on a line of its own may be the reporter's sign-off.
  const isSignOff =
    page.tokens[to + 1].paragraph !== page.tokens[to - 1].paragraph &&
    name?.from === to + 2 &&
    name.to === end;
  return isFirst &&
    !isSignOff &&
    (name.to === end || /^[,.(]$/.test(wordAt(page, name.to))) &&
    end - name.to < 25
    ? name
    : undefined;
}

/**
 * In "And this from Ana Dov:", "Quote attributable to Ana Dov:", "Ana Dov, mayor:" and a script's
 * "SOT: Ana Dov".
 */
function nameInLabel(reading: Reading, { from }: Run): Name | undefined {
  const { page } = reading;
  const paragraph = page.paragraphs[page.tokens[from].paragraph];
  const above = page.paragraphs[page.tokens[from].paragraph - 1] as Paragraph | undefined;
  const label = paragraph.from >= from - 1 ? above : { from: paragraph.from, to: from - 1 };
  if (!label || label.to - label.from > 25) return undefined;
  const people = namesWithin(reading, label).filter(({ type }) => type === "person");
  if (people.length !== 1) return undefined;
  const [name] = people;
  if (label === above && /^(SOT|SOUNDBITE|Soundbite)\b/.test(openingOf(page, above, 12)))
    return name;
  const start = titleBefore(page, name)?.from ?? name.from;
  const isIntroduced =
    start === label.from ||
    /(\bfrom|attribut\w+ to|(statement|quote|comment) (by|of))$/.test(
      wordsOf(page, { from: label.from, to: start }).join(" "),
    );
  const isVerbless =
    /^[:,(]$/.test(wordAt(page, name.to)) &&
    !wordsOf(page, { from: name.to, to: label.to }).some((word) =>
      /^(who|was|is|has|had)$|ed$/.test(word),
    );
  return wordAt(page, label.to - 1) === ":" && isIntroduced && isVerbless ? name : undefined;
}

/** Gives a quotation that has no cue to the name that signs or labels it. */
export function withSignature(reading: Reading, statement: Statement): Statement {
  const { cue, marked, runs } = statement;
  if (cue || !marked.length || marked[0].from !== runs[0].from) return statement;
  const signer = nameAfterDash(reading, marked[marked.length - 1]);
  if (signer) return { ...statement, ...signedBy(reading, signer, "signed") };
  const labelled = nameInLabel(reading, marked[0]);
  return labelled
    ? { ...statement, ...signedBy(reading, labelled, "under a label that names") }
    : statement;
}
