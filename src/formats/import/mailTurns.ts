/** Who wrote which lines of an email: its sender, or the writer of a message that it quotes. */
import { NOBODY, type Utterance } from "./transcript";

interface Line {
  /** How many ">" stand before it. */
  readonly depth: number;
  readonly text: string;
}

interface Paragraph {
  readonly speaker: string;
  readonly depth: number;
  readonly lines: string[];
}

/** Lines that announce another message. */
interface Announcement {
  readonly length: number;
  readonly writer: string;
}

const QUOTING = /^(?: {0,3}>)*/;
/** A line of a forwarded message's header, in any language. */
const FIELD = /^\*?(\p{L}[\p{L} -]{0,15}):\*?(?:\s+(.*)|$)/u;
const ADDRESS = /\S@\S/;
const YEAR = /\b(19|20)\d\d\b|\d[/.]\d\d?[/.]\d\d/;
const RULE = /^([-_=*]{5,}|-{2,} ?\p{L}[\p{L} ]+-{2,})$/u;
/** In "On 1 March 2024 at 09:15, Ida Brandt <ida@times.example> wrote:". */
const AFTER_DATE = /^On .*\d(?: ?[AP]M)?(?: [A-Z]{3,4})?,? ([^\d<]+?) ?(?:<.*>)? wrote:$/;
const QUOTATION = /^["“]|["“][^"“”]{30}[^"“”]*["”]/;
const LONGEST_INTRODUCTION = 300;

/** An address is no name. */
export function writerOf(mailbox = ""): string {
  const name = mailbox.split(/[<[]/)[0].replaceAll('"', "").trim();
  return name && !ADDRESS.test(name) ? name : NOBODY;
}

function linesOf(body: string): Line[] {
  return body.split(/\r\n?|\n/).map((line) => {
    const marks = QUOTING.exec(line)?.[0] ?? "";
    return { depth: marks.split(">").length - 1, text: line.slice(marks.length).trim() };
  });
}

/** "From:", "Sent:", "To:" and so on, of which the first names the writer. */
function headerAt(lines: readonly Line[], at: number): Announcement | undefined {
  const block = lines.slice(at, at + 12).map(({ text }) => text);
  const end = block.includes("") ? block.indexOf("") : block.length;
  const fields = block.slice(0, end).filter((line) => FIELD.test(line));
  const [, name, value] = FIELD.exec(block[0]) ?? [];
  const isFrom = name === "From";
  const isDated = fields.length > 2 && fields.some((line) => YEAR.test(line));
  if (!name || !(isFrom || (isDated && fields.some((line) => ADDRESS.test(line)))))
    return undefined;
  const addressed = ADDRESS.test(value) ? value : "";
  const from = fields.find((line) => /^\*?From:/.test(line));
  return {
    length: block.lastIndexOf(fields[fields.length - 1], end) + 1,
    writer: writerOf(from ? FIELD.exec(from)?.[2] : addressed),
  };
}

/** "On …, Ida Brandt wrote:", which may be wrapped. In another language its writer is unknown. */
function introductionAt(lines: readonly Line[], at: number): Announcement | undefined {
  const length = lines[at].text.endsWith(":") ? 1 : 2;
  const own = lines.slice(at, at + length).map(({ text }) => text);
  const text = own.join(" ").replace(/\s/g, " ");
  if (!text.endsWith(":") || !YEAR.test(own[0]) || text.length > LONGEST_INTRODUCTION)
    return undefined;
  const isEnglish = /^On .* wrote:$/.test(text);
  const isForeign = /\d:\d\d.*<.*@/.test(text);
  return isEnglish || isForeign
    ? { length, writer: writerOf(AFTER_DATE.exec(text)?.[1]) }
    : undefined;
}

/** Quoted lines that nothing announces are an unknown writer's. */
function paragraphsOf(body: string, sender: string): Paragraph[] {
  const lines = linesOf(body);
  /** By depth. */
  const writers: (string | undefined)[] = [sender];
  const paragraphs: Paragraph[] = [];
  let announced: string | undefined;
  let isFresh = true;
  for (let at = 0; at < lines.length; at++) {
    const { depth, text } = lines[at];
    const announcement = headerAt(lines, at) ?? introductionAt(lines, at);
    if (announcement) {
      announced = announcement.writer;
      at += announcement.length - 1;
    }
    if (announcement || !text || RULE.test(text)) {
      isFresh = true;
      continue;
    }
    if (announced) writers.splice(depth, Infinity);
    writers[depth] ??= announced ?? NOBODY;
    announced = undefined;
    const last = paragraphs.at(-1);
    if (last?.depth === depth && !isFresh) last.lines.push(text);
    else paragraphs.push({ speaker: writers[depth] ?? NOBODY, depth, lines: [text] });
    isFresh = false;
  }
  return paragraphs;
}

/**
 * An utterance for each paragraph. A press officer passes on what others said, so a quotation is not
 * held to be the writer's, nor is the rest of a message after a line that ends in a colon.
 */
export function mailTurns(body: string, sender: string): Utterance[] {
  const passingOn = new Set<string>();
  return paragraphsOf(body, sender).map(({ speaker, lines }) => {
    const text = lines.join(" ");
    if (lines.some((line) => line.endsWith(":"))) passingOn.add(speaker);
    return { speaker: passingOn.has(speaker) || QUOTATION.test(text) ? NOBODY : speaker, text };
  });
}
