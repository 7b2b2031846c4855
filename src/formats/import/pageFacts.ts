/** What a web page says of itself, in its JSON-LD and its meta tags. */
import { decodeHTML } from "entities";
import { unique } from "../../engine/collections";
import type { Metadata } from "../../engine/text/frontMatter";
import { oneLine, wordKeys } from "../../engine/text/words";
import { dayIn } from "./dates";
import { isRecord } from "./fields";

type Node = Record<string, unknown>;

const DEEPEST = 4;

function nodesIn(value: unknown, depth = 0): Node[] {
  if (depth > DEEPEST) return [];
  if (Array.isArray(value)) return value.flatMap((item) => nodesIn(item, depth + 1));
  return isRecord(value) ? [value, ...nodesIn([value["@graph"], value.mainEntity], depth)] : [];
}

function linkedData(document: Document): Node[] {
  return [...document.querySelectorAll('script[type="application/ld+json"]')].flatMap(
    ({ textContent }) => {
      try {
        // Pages often leave raw line ends in its strings.
        return nodesIn(JSON.parse(textContent.replace(/[\r\n\t]/g, " ")));
      } catch {
        return [];
      }
    },
  );
}

const textOf = (value: unknown): string | undefined =>
  (typeof value === "string" && oneLine(decodeHTML(value))) || undefined;

export function pageFacts(document: Document): Metadata {
  const nodes = linkedData(document);
  const article =
    nodes.find((node) => /Article|Posting|Report/.test(String(node["@type"]))) ??
    nodes.find((node) => node.datePublished) ??
    {};
  const namesOf = (value: unknown): string[] =>
    [value].flat().flatMap((one: unknown) => {
      const node =
        isRecord(one) && !one.name
          ? nodes.find((other) => other["@id"] === one["@id"] && other.name)
          : one;
      return [isRecord(node) ? node.name : node].flat().flatMap((name) => textOf(name) ?? []);
    });
  const metas = (...names: string[]): string[] =>
    names.flatMap((name) =>
      [
        ...document.querySelectorAll(
          `meta[property="${name}"], meta[name="${name}"], [itemprop="${name}"]`,
        ),
      ].flatMap((tag) => textOf(tag.getAttribute("content") ?? tag.getAttribute("datetime")) ?? []),
    );
  const isName = (text: string): boolean => !/^(https?:|[@/(]|[a-z]+(-[a-z]+)+$)/.test(text);

  const url =
    textOf(document.querySelector('link[rel="canonical"]')?.getAttribute("href")) ??
    metas("og:url").at(0);
  const host = url && URL.canParse(url) ? new URL(url).hostname : undefined;
  const outlet = namesOf(article.publisher).find(isName) ?? metas("og:site_name").at(0) ?? host;
  const stated = [...metas("og:title"), textOf(article.headline), ...metas("twitter:title")].find(
    Boolean,
  );
  // A stated title may have the site's name after it, which the page's own heading does not.
  const headings = [...document.querySelectorAll("h1")].flatMap(
    ({ textContent }) => textOf(textContent) ?? [],
  );
  const heading = headings.find(
    (one) =>
      stated &&
      /^ [-|–—·*] /.test(stated.slice(one.length)) &&
      wordKeys(stated.slice(0, one.length)).join() === wordKeys(one).join(),
  );
  const [, lead, last] = /^(.*) [-|–—·] (.*)$/.exec(stated ?? "") ?? [];
  const title = heading ?? (last && last.toLowerCase() === outlet?.toLowerCase() ? lead : stated);
  const authors = [
    namesOf(article.author),
    metas("author", "article:author", "parsely-author", "byl"),
  ]
    .map((names) => unique(names.filter(isName).map((name) => name.replace(/^by /i, ""))))
    .find(({ length }) => length);
  const date =
    textOf(article.datePublished) ??
    metas(
      "article:published_time",
      "datePublished",
      "article:published",
      "parsely-pub-date",
      "pubdate",
      "date",
      "DC.date.issued",
    ).at(0) ??
    textOf(
      document
        .querySelector("article time[datetime], main time[datetime]")
        ?.getAttribute("datetime"),
    );
  return { title, outlet, date: date && dayIn(date), author: authors?.join(", "), url };
}
