import { Readability } from "@mozilla/readability";
import { parseHTML } from "linkedom";
import { oneLine } from "../../engine/text/words";
import type { Story } from "./record";

const BLOCKS = "p,div,h1,h2,h3,h4,h5,h6,li,blockquote,figcaption,tr,br,pre,section,dd,dt";
const BREAK = "\u2029";
const MOST_ELEMENTS = 100_000;

function paragraphsOf(node: Node): string {
  const content = node as Element;
  for (const block of content.querySelectorAll(BLOCKS)) {
    block.before(BREAK);
    block.after(BREAK);
  }
  for (const cell of content.querySelectorAll("td,th")) cell.after(" ");
  return content.textContent.split(BREAK).map(oneLine).filter(Boolean).join("\n\n");
}

/** The parser builds a plain tree: it runs no script and fetches nothing. */
export function readWebPage(html: string): Story {
  const { document } = parseHTML(/<body[\s>]/i.test(html) && /<html[\s>]/i.test(html) ? html : `<html><body>${html}</body></html>`);
  const url =
    document.querySelector('link[rel="canonical"]')?.getAttribute("href") ??
    document.querySelector('meta[property="og:url"]')?.getAttribute("content");
  const page = new Readability(document, { serializer: paragraphsOf, maxElemsToParse: MOST_ELEMENTS }).parse();
  if (!page?.content) throw new Error("no article was found in the page");
  return {
    text: page.content,
    title: page.title ?? undefined,
    outlet: page.siteName ?? (url && URL.canParse(url) ? new URL(url).hostname : undefined),
    date: page.publishedTime?.replace(/^(\d{4}-\d\d-\d\d)T.*/, "$1"),
    author: page.byline?.replace(/^\s*by\s+/i, ""),
    url: url ?? undefined,
  };
}
