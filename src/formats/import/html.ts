/** HTML as a plain tree and as paragraphs. The parser runs no script and fetches nothing. */
import { parseHTML } from "linkedom";
import { oneLine } from "../../engine/text/words";
import { checkMarkup } from "./markupLimits";

const BLOCKS = "p,div,h1,h2,h3,h4,h5,h6,li,blockquote,figcaption,tr,br,pre,section,dd,dt";
const BREAK = "\u2029";
/** Readability's time grows with the nesting, which on news pages stays under 50,000. */
const LIMITS = { elements: 100_000, nesting: 2_000_000 };

export function parsePage(html: string): Document {
  checkMarkup(html, LIMITS);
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
