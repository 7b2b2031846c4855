import { Readability } from "@mozilla/readability";
import { groupBy, maxBy, sum } from "../../engine/collections";
import { dayIn } from "./dates";
import { factivaRecords } from "./factiva";
import { paragraphsOf, parsePage } from "./html";
import { livePosts } from "./liveBlog";
import { blocksOf, withLostParagraphs } from "./lostParagraphs";
import { pageFacts } from "./pageFacts";
import { hasSameWords } from "./pageHeadline";
import type { Story, StoryRecord } from "./record";

/** No part of the story. A consent notice can have more prose than it. */
const CLUTTER = [
  'nav, [role="navigation"], figcaption',
  '.hidden:not([class*=":block"]), .visually-hidden, .sr-only',
  '[class*="newsletter" i], [class*="subscribe" i]:not([class*="subscriber" i])',
  '[aria-modal="true"], [role="dialog"], dialog',
  '[id*="consent" i], [id*="onetrust"], [id*="cookie" i]',
].join();
const SHORTEST_PARAGRAPH = 40;
const MOST_ABOVE_STORY = 3;

const proseIn = (container: Element): number =>
  sum(
    [...container.children]
      .filter(({ tagName }) => tagName === "P")
      .map(({ textContent: { length } }) => (length < SHORTEST_PARAGRAPH ? 0 : length)),
  );

/**
 * Sites cut a story into like containers to put advertisements between, and Readability would take
 * only one.
 */
function joinChunks(document: Document): void {
  const containers = new Set(
    [...document.querySelectorAll("p")].flatMap(({ parentElement }) => parentElement ?? []),
  );
  const alike = groupBy(
    [...containers].filter((container) => container.className && proseIn(container)),
    (container) => `${container.className} ${container.parentElement?.className ?? ""}`,
  );
  const [first, ...rest] = maxBy(alike.values(), (chunks) => sum(chunks.map(proseIn))) ?? [];
  const story = first?.closest("article") as Element | null | undefined;
  for (const chunk of rest) {
    if (chunk.closest("article") === story && !chunk.contains(first) && !first.contains(chunk))
      first.append(...chunk.childNodes);
  }
}

/** The headline goes in the front matter, and what stands above it is the site's own. */
function afterHeadline(text: string, headline = ""): string {
  const paragraphs = text.split("\n\n");
  const at = paragraphs
    .slice(0, Math.min(MOST_ABOVE_STORY, paragraphs.length - 1))
    .findIndex((paragraph) => hasSameWords(paragraph, headline));
  return paragraphs.slice(at + 1).join("\n\n");
}

function storyIn(document: Document): Story {
  const facts = pageFacts(document);
  const story = document.querySelector("article");
  const holdsStory = (element: Element): boolean =>
    !!story?.contains(element) && element.textContent.length > story.textContent.length / 2;
  for (const clutter of document.body.querySelectorAll(CLUTTER))
    if (!clutter.querySelector("h1, article") && !holdsStory(clutter)) clutter.remove();
  const posts = livePosts(document);
  if (posts) return { ...facts, text: posts };
  const blocks = blocksOf(document);
  joinChunks(document);
  const page = new Readability(document, { serializer: paragraphsOf }).parse();
  if (!page?.content) throw new Error("no article was found in the page");
  const title = facts.title ?? page.title ?? undefined;
  return {
    text: afterHeadline(withLostParagraphs(page.content, blocks), title),
    title,
    outlet: facts.outlet ?? (page.siteName === title ? undefined : (page.siteName ?? undefined)),
    date: facts.date ?? dayIn(page.publishedTime ?? ""),
    author: facts.author ?? page.byline?.replace(/^\s*by\s+/i, ""),
    url: facts.url,
  };
}

export function pageRecords(html: string): StoryRecord[] {
  const document = parsePage(html);
  return factivaRecords(document) ?? [{ read: () => storyIn(document) }];
}
