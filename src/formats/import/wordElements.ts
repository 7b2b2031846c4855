/** Walks a Word file's XML. It streams: a tree would take a kilobyte an element. */
import { Parser } from "htmlparser2";

export interface WordElement {
  /** Without the prefix, for Word's own elements. */
  readonly name: string;
  readonly parent?: WordElement;
  attribute(name: string): string | undefined;
}

export interface Visitor {
  open(element: WordElement): void;
  text?(text: string, element: WordElement): void;
  close?(element: WordElement): void;
}

/** What tracked changes have taken out, a second rendering of a fallback, and a reading aid. */
const UNSEEN = new Set(["del", "moveFrom", "pPrChange", "rPrChange", "mc:Choice", "rt"]);

export function walkWord(xml: string, visitor: Visitor): void {
  let current: WordElement | undefined;
  let unseenDepth = 0;
  /** That of Word's own elements, as the root shows it. It is nearly always "w:". */
  let own: string | undefined;

  function onopentag(tag: string, attributes: Partial<Record<string, string>>): void {
    own ??= tag.slice(0, tag.indexOf(":") + 1);
    const prefix = own;
    const name = tag.startsWith(prefix) ? tag.slice(prefix.length) : tag;
    if (unseenDepth || UNSEEN.has(name)) {
      unseenDepth++;
      return;
    }
    current = { name, parent: current, attribute: (key) => attributes[prefix + key] };
    visitor.open(current);
  }

  function ontext(text: string): void {
    if (current && !unseenDepth) visitor.text?.(text, current);
  }

  function onclosetag(): void {
    if (unseenDepth) unseenDepth--;
    else if (current) {
      visitor.close?.(current);
      current = current.parent;
    }
  }

  new Parser({ onopentag, ontext, onclosetag }, { xmlMode: true }).end(xml);
}
