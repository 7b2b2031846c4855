/** The paragraphs of one part of a Word file, as its reader sees them. */
import { hex as dingbat } from "dingbat-to-unicode";
import { type Cell, type Look, shown, tableParagraphs, tidied } from "./flow";
import type { WordParagraph } from "./nexis";
import { type Visitor, walkWord, type WordElement } from "./wordElements";
import { lookOf, type Styles } from "./wordStyles";

interface OpenParagraph {
  text: string;
  isHeading: boolean;
  /** That of its style. */
  look?: Look;
}

export interface WordPart {
  readonly paragraphs: WordParagraph[];
  /** The notes that its text refers to, as in "footnote 2". */
  readonly notes: ReadonlySet<string>;
}

const CHARACTERS = new Map([
  ["br", "\n"],
  ["cr", "\n"],
  ["tab", "\t"],
  ["ptab", "\t"],
  ["noBreakHyphen", "\u2011"],
  ["softHyphen", "\u00AD"],
]);

/** Word adds F000 to the code of a symbol font's character. */
const symbolOf = (font = "", code = ""): string =>
  dingbat(font, code.replace(/^F0(?=..)/i, ""))?.string ?? "";

class PartReader implements Visitor {
  readonly notes = new Set<string>();
  /** The part's paragraphs, and then those of each cell that is open. */
  readonly containers: WordParagraph[][] = [[]];
  private readonly tables: Cell[][][] = [];
  /** A text box's paragraphs stand within another. */
  private readonly paragraphs: OpenParagraph[] = [];
  private readonly runs: Look[] = [];
  /** For each open field, whether this is still its code. That may hold other fields' words. */
  private readonly fields: boolean[] = [];
  private isInUnwantedNote = false;

  constructor(
    private readonly styles: Styles,
    private readonly wantedNotes: ReadonlySet<string>,
  ) {}

  open(element: WordElement): void {
    const { name, parent } = element;
    if (name === "p") this.startParagraph();
    else if (name === "r") this.runs.push({ ...this.paragraphs.at(-1)?.look });
    else if (name === "tbl") this.tables.push([]);
    else if (name === "tr") this.tables.at(-1)?.push([]);
    else if (name === "tc") this.containers.push([]);
    else if (name === "pStyle") this.styleParagraph(element.attribute("val"));
    else if (name === "footnote" || name === "endnote")
      this.isInUnwantedNote = !this.wantedNotes.has(`${name} ${element.attribute("id")}`);
    else if (parent?.name === "r") this.takeContent(element);
    else if (parent?.name === "rPr" && parent.parent?.name === "r") this.styleRun(element);
  }

  text(text: string, { name }: WordElement): void {
    if (name === "t" || name === "m:t") this.write(text);
  }

  close({ name }: WordElement): void {
    if (name === "p") this.paragraphs.pop();
    else if (name === "r") this.runs.pop();
    else if (name === "tc") this.endCell();
    else if (name === "tbl")
      for (const paragraph of tableParagraphs(this.tables.pop() ?? [])) this.add(paragraph);
  }

  private add(paragraph: WordParagraph): void {
    this.containers.at(-1)?.push(paragraph);
  }

  private startParagraph(): void {
    const paragraph = { text: "", isHeading: false };
    this.add(paragraph);
    this.paragraphs.push(paragraph);
  }

  private endCell(): void {
    const cell = this.containers.pop() ?? [];
    this.tables.at(-1)?.at(-1)?.push(cell);
  }

  private styleParagraph(style = ""): void {
    const paragraph = this.paragraphs.at(-1);
    if (!paragraph) return;
    paragraph.isHeading = /^(Heading1|Title)$/i.test(style);
    paragraph.look = this.styles.get(style);
  }

  private styleRun(property: WordElement): void {
    const look =
      property.name === "rStyle" ? this.styles.get(property.attribute("val")) : lookOf(property);
    Object.assign(this.runs[this.runs.length - 1], look);
  }

  private takeContent(element: WordElement): void {
    const { name } = element;
    if (name === "sym") this.write(symbolOf(element.attribute("font"), element.attribute("char")));
    else if (name === "fldChar") this.stepField(element.attribute("fldCharType"));
    else if (name === "footnoteReference" || name === "endnoteReference")
      this.refer(`${name.replace("Reference", "")} ${element.attribute("id")}`);
    else this.write(CHARACTERS.get(name) ?? "");
  }

  private stepField(step?: string): void {
    const isInCode = this.fields.at(-2) ?? false;
    if (step !== "begin") this.fields.pop();
    if (step !== "end") this.fields.push(step === "begin" || isInCode);
  }

  private refer(note: string): void {
    if (this.shown(note)) this.notes.add(note);
  }

  private shown(text: string): string {
    return this.isInUnwantedNote || this.fields.at(-1) ? "" : shown(text, this.runs.at(-1) ?? {});
  }

  private write(text: string): void {
    const paragraph = this.paragraphs.at(-1);
    if (paragraph) paragraph.text += this.shown(text);
  }
}

/** Of a part that holds notes, only the `wantedNotes` are read. */
export function wordPart(
  xml: string,
  styles: Styles = new Map(),
  wantedNotes: ReadonlySet<string> = new Set(),
): WordPart {
  const reader = new PartReader(styles, wantedNotes);
  walkWord(xml, reader);
  return { paragraphs: tidied(reader.containers[0]), notes: reader.notes };
}
