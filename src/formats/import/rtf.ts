/** RTF, through rtf-stream-parser, which decodes the text. This file adds its layout and look. */
import { Readable } from "node:stream";
import { pipeline } from "node:stream/promises";
import iconv from "iconv-lite";
import { Tokenize } from "rtf-stream-parser";
import type { ControlHandlers } from "rtf-stream-parser/dist/src/features/types";
import { ToPlainText } from "rtf-stream-parser/dist/src/ToPlainText";
import { type Cell, flowRecords, type Look, shown, tableParagraphs, tidied } from "./flow";
import type { WordParagraph } from "./nexis";
import type { StoryRecord } from "./record";

/** What we add to the parser's state, which a group inherits and its end restores. */
interface Group extends Look {
  isDeleted?: boolean;
  isInTable?: boolean;
}

/** Groups that are no part of the text. The parser knows those marked "\*", and the font table. */
const UNSEEN = `info pict objdata fldinst listtext nonesttables xe tc
  header headerl headerr headerf footer footerl footerr footerf`.split(/\s+/);
const SWITCHES = {
  v: "isHidden",
  strike: "isStruck",
  striked: "isStruck",
  super: "isRaised",
  deleted: "isDeleted",
  intbl: "isInTable",
} as const;
const CHARACTERS = {
  line: "\n",
  _: "\u2011",
  emspace: " ",
  enspace: " ",
  qmspace: " ",
  nestcell: "\t",
  nestrow: "\n",
};
/** TextEdit ends a paragraph with a backslash and a line end. */
const PARAGRAPH_ENDS = ["par", "sect", "page", "\n", "\r"];
/** The tokenizer's time grows with the square of a picture's lines. */
const LINE_OF_PICTURE = /^[\da-f]{60,}\r?\n/gim;

/** The body, or the notes. */
class Flow {
  text = "";
  private readonly paragraphs: WordParagraph[] = [];
  private cell: WordParagraph[] = [];
  private row: Cell[] = [];
  private rows: Cell[][] = [];

  endParagraph(isInTable = false): void {
    if (!isInTable) this.endTable();
    (isInTable ? this.cell : this.paragraphs).push({ text: this.text, isHeading: false });
    this.text = "";
  }

  endCell(): void {
    this.endParagraph(true);
    this.row.push(this.cell);
    this.cell = [];
  }

  endRow(): void {
    if (this.cell.length) this.row.push(this.cell);
    if (this.row.length) this.rows.push(this.row);
    [this.cell, this.row] = [[], []];
  }

  end(): WordParagraph[] {
    this.endParagraph();
    return tidied(this.paragraphs);
  }

  private endTable(): void {
    this.endRow();
    for (const paragraph of tableParagraphs(this.rows)) this.paragraphs.push(paragraph);
    this.rows = [];
  }
}

class RtfReader extends ToPlainText {
  readonly body = new Flow();
  readonly notes = new Flow();

  constructor() {
    super({ decode: iconv.decode, replaceSymbolFontChars: true, warn: () => undefined });
    // Ours come first, so that they replace the parser's for the same words.
    this._featureHandlers.unshift({ controlHandlers: this.controls() });
  }

  override _pushOutputData(text: string): void {
    const { flow, group } = this;
    if (flow && !group.isDeleted) flow.text += shown(text, group);
  }

  private get group(): Group {
    return this._state as Group;
  }

  /** Where the text now goes, if anywhere. */
  private get flow(): Flow | undefined {
    const within = this._state.allDestinations ?? {};
    if (UNSEEN.some((name) => within[name])) return undefined;
    if (within.footnote) return this.notes;
    return this._state.destIgnorable ? undefined : this.body;
  }

  private controls(): ControlHandlers<unknown> {
    const set = (values: Group): Group => Object.assign(this.group, values);
    const actions: Record<string, (parameter?: number) => void> = {
      plain: () => set({ isHidden: false, isStruck: false, isRaised: false, isDeleted: false }),
      nosupersub: () => set({ isRaised: false }),
      pard: () => set({ isInTable: false }),
      cell: () => this.flow?.endCell(),
      row: () => this.flow?.endRow(),
      footnote: () => this.startNote(),
    };
    for (const [word, key] of Object.entries(SWITCHES))
      actions[word] = (parameter) => set({ [key]: parameter !== 0 });
    for (const [word, character] of Object.entries(CHARACTERS))
      actions[word] = () => this._pushOutputData(character);
    for (const word of PARAGRAPH_ENDS)
      actions[word] = () => this.flow?.endParagraph(this.group.isInTable);
    const handlers: ControlHandlers<unknown> = {};
    for (const [word, action] of Object.entries(actions))
      handlers[word] = (_, { param }) => {
        action(param);
        return true;
      };
    return handlers;
  }

  /** LibreOffice marks a note as a group that a reader may pass over. */
  private startNote(): void {
    Object.assign(this._state, { destIgnorable: false, isRaised: false, isInTable: false });
    this.notes.endParagraph();
  }
}

export async function rtfRecords(bytes: Uint8Array): Promise<StoryRecord[]> {
  const markup = Buffer.from(bytes).toString("latin1").replace(LINE_OF_PICTURE, "");
  const start = markup.slice(0, 20).indexOf("{\\rtf");
  if (start < 0) throw new Error("it is not an RTF file");
  const reader = new RtfReader();
  const source = Readable.from([Buffer.from(markup.slice(start), "latin1")]);
  await pipeline(source, new Tokenize(), reader.resume()).catch((error: Error) => {
    throw new Error(`its RTF cannot be read (${error.message}); save it as .docx`, {
      cause: error,
    });
  });
  if (!reader._done) throw new Error("it breaks off before its end");
  return flowRecords(reader.body.end(), reader.notes.end());
}
