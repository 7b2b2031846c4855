/** A live blog is many short posts, of which Readability would take only the longest. */
import { groupBy, maxBy, sum, unique } from "../../engine/collections";
import { paragraphsOf } from "./html";

const LIVE_TITLE = /\blive\b(?! (in|with|on|for|to)\b)|as it happened/i;
const FEWEST_POSTS = 3;

const isLiveBlog = (document: Document): boolean =>
  LIVE_TITLE.test(document.title) ||
  !!document.querySelector('[itemtype*="LiveBlogPosting"]') ||
  [...document.querySelectorAll('script[type="application/ld+json"]')].some(({ textContent }) =>
    textContent.includes("LiveBlogPosting"),
  );

/** The smallest element that has a time and some paragraphs. */
function postAround(time: Element): Element | undefined {
  let post = time.parentElement;
  while (post && !post.querySelector("p")) post = post.parentElement;
  return post ?? undefined;
}

const proseIn = (element: Element): number =>
  sum([...element.querySelectorAll("p")].map(({ textContent }) => textContent.length));

/** A post may embed another, such as a message from a social network. */
function outermost(posts: readonly Element[]): Element[] {
  const kept: Element[] = [];
  for (const post of posts) if (!kept.at(-1)?.contains(post)) kept.push(post);
  return kept;
}

function textOf(post: Element): string {
  for (const control of post.querySelectorAll("button, footer")) control.remove();
  for (const quoted of post.querySelectorAll("blockquote p")) quoted.prepend("> ");
  for (const time of post.querySelectorAll("time")) time.after(" ");
  return paragraphsOf(post);
}

/** The posts, each under its time, where the page is a live blog and they are most of it. */
export function livePosts(document: Document): string | undefined {
  if (!isLiveBlog(document)) return undefined;
  const timed = unique([...document.querySelectorAll("time")].flatMap((t) => postAround(t) ?? []));
  const alike = groupBy(timed, ({ tagName, classList }) => `${tagName}.${[...classList][0] ?? ""}`);
  const series = [...alike.values()].map(outermost).filter(({ length }) => length >= FEWEST_POSTS);
  const posts = maxBy(series, (some) => sum(some.map(proseIn))) ?? [];
  const areMostOfPage = sum(posts.map(proseIn)) > proseIn(document.body) / 2;
  return areMostOfPage ? posts.map(textOf).join("\n\n") : undefined;
}
