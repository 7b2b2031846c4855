/** RTF, through rtf-stream-parser, which decodes the text. This file adds its layout and look. */
import iconv from "iconv-lite";
import { Tokenize } from "rtf-stream-parser";
import type { ControlHandlers } from "rtf-stream-parser/dist/src/features/types";
import { ToPlainText } from "rtf-stream-parser/dist/src/ToPlainText";
import type { Token } from "rtf-stream-parser/dist/src/tokenize";
import { figure } from "../plainText";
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
const [MOST_TOKENS, DEEPEST] = [3_000_000, 300];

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

  readToken(token: Token): void {
    // Against its type, it returns what its handlers threw.
    const fault = (this._handleToken as (token: Token) => unknown).call(this, token);
    if (fault instanceof Error)
      throw new Error(`its RTF cannot be read (${fault.message}); save it as .docx`);
    if (this._count > MOST_TOKENS)
      throw new Error(`it has more than the limit of ${figure(MOST_TOKENS)} codes and lines`);
    if (this._state.groupDepth > DEEPEST)
      throw new Error(`its groups are nested deeper than the limit of ${DEEPEST}`);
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

/** Hands its tokens straight on, which is several times faster than a stream. */
class Tokenizer extends Tokenize {
  constructor(private readonly onToken: (token: Token) => void) {
    super();
  }

  override push(token: Token): boolean {
    this.onToken(token);
    return true;
  }

  /** Text that is left open is copied again for each of its lines, so each is a token. */
  readAll(markup: Buffer): void {
    for (let start = 0; start < markup.length;) {
      const end = markup.indexOf("\n", start) + 1 || markup.length;
      this.__transform(markup.subarray(start, end), undefined);
      if (this._token && !this._token.word) this._flushToken();
      start = end;
    }
  }
}

export function rtfRecords(bytes: Uint8Array): StoryRecord[] {
  const markup = Buffer.from(bytes);
  const start = markup.subarray(0, 20).indexOf("{\\rtf");
  if (start < 0) throw new Error("it is not an RTF file");
  const reader = new RtfReader();
  new Tokenizer((token) => reader.readToken(token)).readAll(markup.subarray(start));
  if (!reader._done) throw new Error("it breaks off before its end");
  return flowRecords(reader.body.end(), reader.notes.end());
}
