/** The paragraphs of a Word file's main part. It streams: a tree would take a kilobyte an element. */
import { hex as dingbat } from "dingbat-to-unicode";
import { Parser } from "htmlparser2";
import { oneLine } from "../../engine/text/words";
import type { WordParagraph } from "./nexis";

type Attributes = Partial<Record<string, string>>;

interface OpenParagraph {
  text: string;
  isHeading: boolean;
}

/** What tracked changes have taken out, and a second rendering of what its fallback holds. */
const UNSEEN = new Set(["del", "moveFrom", "pPrChange", "mc:Choice"]);
const CHARACTERS = new Map([
  ["br", "\n"],
  ["cr", "\n"],
  ["tab", " "],
  ["noBreakHyphen", "\u2011"],
  ["softHyphen", "\u00AD"],
]);

/** Word adds F000 to the code of a symbol font's character. */
const symbolOf = (font = "", code = ""): string =>
  dingbat(font, code.replace(/^F0(?=..)/i, ""))?.string ?? "";

class ParagraphReader {
  readonly paragraphs: OpenParagraph[] = [];
  /** A text box's paragraphs stand within another. */
  private readonly open: OpenParagraph[] = [];
  private readonly elements: string[] = [];
  private unseenDepth = 0;
  /** That of Word's own elements, as the root shows it. It is nearly always "w:". */
  private prefix?: string;

  onopentag(tag: string, attributes: Attributes): void {
    this.prefix ??= tag.slice(0, tag.indexOf(":") + 1);
    const { prefix } = this;
    const name = tag.startsWith(prefix) ? tag.slice(prefix.length) : tag;
    const attribute = (key: string): string | undefined => attributes[prefix + key];
    const paragraph = this.open.at(-1);
    this.elements.push(name);
    if (this.unseenDepth || UNSEEN.has(name)) this.unseenDepth++;
    else if (name === "p") this.startParagraph();
    else if (name === "sym") this.write(symbolOf(attribute("font"), attribute("char")));
    else if (name === "pStyle" && paragraph)
      paragraph.isHeading = /^(Heading1|Title)$/i.test(attribute("val") ?? "");
    else this.write(CHARACTERS.get(name) ?? "");
  }

  ontext(text: string): void {
    if (!this.unseenDepth && this.elements.at(-1) === "t") this.write(text);
  }

  onclosetag(): void {
    const name = this.elements.pop();
    if (this.unseenDepth) this.unseenDepth--;
    else if (name === "p") this.open.pop();
  }

  private startParagraph(): void {
    const paragraph = { text: "", isHeading: false };
    this.paragraphs.push(paragraph);
    this.open.push(paragraph);
  }

  private write(text: string): void {
    const paragraph = this.open.at(-1);
    if (paragraph) paragraph.text += text;
  }
}

export function wordParagraphs(xml: string): WordParagraph[] {
  const reader = new ParagraphReader();
  new Parser(reader, { xmlMode: true }).end(xml);
  return reader.paragraphs
    .filter(({ text }) => text.trim())
    .map(({ text, isHeading }) => ({
      text: text.split("\n").map(oneLine).filter(Boolean).join("\n"),
      isHeading,
    }));
}
