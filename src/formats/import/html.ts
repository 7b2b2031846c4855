/** HTML as a plain tree and as paragraphs. The parser runs no script and fetches nothing. */
import { Parser } from "htmlparser2";
import { parseHTML } from "linkedom";
import { oneLine } from "../../engine/text/words";

const BLOCKS = "p,div,h1,h2,h3,h4,h5,h6,li,blockquote,figcaption,tr,br,pre,section,dd,dt";
const BREAK = "\u2029";
const MOST_ELEMENTS = 100_000;
const DEEPEST = 300;

/** It streams, so a page past the limits is refused before a tree is built. */
function checkShape(html: string): void {
  let [elements, depth] = [0, 0];
  const onopentagname = (): void => {
    elements++;
    depth++;
    if (elements > MOST_ELEMENTS) throw new Error("it has more than the limit of 100,000 elements");
    if (depth > DEEPEST)
      throw new Error(`its elements are nested deeper than the limit of ${DEEPEST}`);
  };
  new Parser({ onopentagname, onclosetag: () => depth-- }).end(html);
}

export function parsePage(html: string): Document {
  checkShape(html);
  return parseHTML(
    /<body[\s>]/i.test(html) && /<html[\s>]/i.test(html)
      ? html
      : `<html><body>${html}</body></html>`,
  ).document;
}

/** It adds marks to the tree as it goes. */
export function paragraphsOf(node: Node): string {
  const content = node as Element;
  for (const hidden of content.querySelectorAll("script,style")) hidden.remove();
  for (const block of content.querySelectorAll(BLOCKS)) {
    block.before(BREAK);
    block.after(BREAK);
  }
  for (const cell of content.querySelectorAll("td,th")) cell.after(" ");
  return content.textContent.split(BREAK).map(oneLine).filter(Boolean).join("\n\n");
}

/** A field's text, which may be HTML. */
export const plainText = (text: string): string =>
  /<\/(p|div|a|li|span|em|strong|[bi]|h\d)>|<br ?\/?>/i.test(text)
    ? paragraphsOf(parsePage(text).body)
    : text;
