/** What a web page says of itself, in its JSON-LD and its meta tags. */
import { decodeHTML } from "entities";
import { unique } from "../../engine/collections";
import type { Metadata } from "../../engine/text/frontMatter";
import { oneLine } from "../../engine/text/words";
import { dayIn } from "./dates";
import { isRecord } from "./fields";
import { headlineOf, isStoryHeading } from "./pageHeadline";

type Node = Record<string, unknown>;

const DEEPEST = 4;
const LONGEST_VALUE = 2000;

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
  (typeof value === "string" && oneLine(decodeHTML(value.slice(0, LONGEST_VALUE)))) || undefined;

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
  const shared = metas("og:title").at(0);
  const titles = [
    shared,
    textOf(article.headline),
    metas("twitter:title").at(0),
    textOf(document.querySelector("title")?.textContent),
  ].filter((one) => one !== undefined);
  const sites = [namesOf(article.publisher).find(isName), metas("og:site_name").at(0), host]
    .filter((site) => site !== undefined)
    .filter((site) => site && !isStoryHeading(document, site, titles));
  const title = headlineOf(document, { shared, titles, sites });
  const outlet = sites.at(0);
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
