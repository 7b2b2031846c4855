/** Which of a page's titles and headings is its headline. */
import { maxBy } from "../../engine/collections";
import { oneLine, wordKeys } from "../../engine/text/words";
import { outletKey } from "../../library/outlets";

/** Sites join their name and section to a title with these. */
const JOINT = /( (?:[-|–—·•*»]|::) )/;
const STORY_HEADING = "article h1, main h1";
const MOST_HEADINGS = 20;
const HOME_LINK = /^(https?:\/\/[^/]+)?\/?$/;

const partsOf = (title: string): string[] => title.split(JOINT).filter((_, i) => i % 2 === 0);

export const hasSameWords = (one: string, other: string): boolean =>
  wordKeys(one).join() === wordKeys(other).join();

function wordsShared(heading: string, title: string): number {
  const own = new Set(wordKeys(title));
  return wordKeys(heading).filter((word) => own.has(word)).length;
}

const headingsIn = (document: Document, selector: string): Element[] =>
  [...document.querySelectorAll(selector)].slice(0, MOST_HEADINGS);

/** A heading above the story that links to the front page, or is the short last part of a title. */
function isMasthead(heading: Element, titles: readonly string[]): boolean {
  const link = heading.closest("a[href]") ?? heading.querySelector("a[href]");
  if (HOME_LINK.test(link?.getAttribute("href") || "none")) return true;
  const text = oneLine(heading.textContent);
  const endsIn = (title: string): boolean =>
    hasSameWords(text, partsOf(title).at(-1) ?? "") && text.length < title.length / 2;
  return !heading.closest("article, main") && titles.some(endsIn);
}

/** The heading that is most like the titles; or else the story's only one, however it is worded. */
function headingOf(
  document: Document,
  titles: readonly string[],
  isSite: (text: string) => boolean,
): string | undefined {
  const textsOf = (selector: string): string[] =>
    headingsIn(document, selector)
      .map(({ textContent }) => oneLine(textContent))
      .filter((text) => text && !isSite(text));
  const likeness = (text: string): number =>
    Math.max(0, ...titles.map((title) => wordsShared(text, title)));
  const alike = textsOf("h1").filter((text) => likeness(text) >= wordKeys(text).length / 2);
  const own = textsOf(STORY_HEADING);
  return maxBy(alike, likeness) ?? (own.length === 1 ? own[0] : undefined);
}

/** Some pages give their headline as their site's name too. */
export const isStoryHeading = (
  document: Document,
  text: string,
  titles: readonly string[],
): boolean =>
  titles.every((title) => hasSameWords(partsOf(title)[0], text)) &&
  headingsIn(document, STORY_HEADING).some(({ textContent }) => hasSameWords(textContent, text));

/** A title without the site's name before it, or that name and all that follows after it. */
function withoutSite(title: string, isSite: (text: string) => boolean): string {
  const pieces = title.split(JOINT);
  const site = pieces.findIndex((piece, i) => i % 2 === 0 && isSite(piece));
  if (site < 0) return title;
  return (site === 0 ? pieces.slice(2) : pieces.slice(0, site - 1)).join("");
}

/** What a page calls itself and its site, outside its text. */
export interface PageNames {
  /** For sharing on other sites. */
  readonly shared?: string;
  readonly titles: readonly string[];
  readonly sites: readonly string[];
}

/** The heading that readers see, unless the page has a plain title for sharing. */
export function headlineOf(document: Document, names: PageNames): string | undefined {
  const { shared, titles } = names;
  const mastheads = headingsIn(document, "h1")
    .filter((heading) => isMasthead(heading, titles))
    .map(({ textContent }) => oneLine(textContent));
  const sites = new Set([...names.sites, ...mastheads].map(outletKey));
  const isSite = (text: string): boolean => sites.has(outletKey(text));
  const heading = headingOf(document, titles, isSite);
  const bare = titles.map((title) => withoutSite(title, isSite)).find(Boolean);
  const isHeadingAndMore = partsOf(shared ?? "").some((part) => hasSameWords(part, heading ?? ""));
  const namesSite = names.sites.some((site) => shared?.includes(site) && !heading?.includes(site));
  const hasExtras = isHeadingAndMore || namesSite || shared?.includes(" | ");
  const isPlain = shared && shared === bare && !hasExtras;
  return isPlain ? shared : (heading ?? bare);
}
