/**
 * Factiva's saved page, which has a block for each article, with or without its table of field
 * codes.
 */
import { oneLine } from "../../engine/text/words";
import { dayIn } from "./dates";
import type { Story, StoryRecord } from "./record";

const textOf = (element: Element | null | undefined): string | undefined =>
  element ? oneLine(element.textContent) : undefined;

function storyIn(article: Element): Story {
  const codes = new Map(
    [...article.querySelectorAll("td.index")].map((cell) => [
      textOf(cell),
      textOf(cell.nextElementSibling),
    ]),
  );
  // Without the codes, the lines under the headline are the length, the date, perhaps the time, and
  // the source.
  const lines = [...article.children]
    .filter(({ tagName }) => tagName === "DIV")
    .map((line) => textOf(line) ?? "");
  const dated = lines.findIndex((line) => /^\d\d? \p{L}+ \d{4}$/u.test(line));
  const paragraphs = [...article.querySelectorAll(".articleParagraph")];
  return {
    text: paragraphs.map(textOf).filter(Boolean).join("\n\n"),
    title: codes.get("HD") ?? textOf(article.querySelector('[class$="Headline"]')),
    outlet:
      codes.get("SN") ??
      (dated < 0 ? undefined : lines.slice(dated + 1).find((line) => !/^\d\d?:\d\d/.test(line))),
    date: dayIn(codes.get("PD") ?? lines[dated] ?? ""),
    author: (codes.get("BY") ?? textOf(article.querySelector(".author")))?.replace(/^by /i, ""),
  };
}

/** Undefined for any other page. */
export function factivaRecords(document: Document): StoryRecord[] | undefined {
  const articles = [...document.querySelectorAll('div.article[class$="Article"]')].filter((one) =>
    one.querySelector(".articleParagraph"),
  );
  return articles.length
    ? articles.map((article, i) => ({ where: `article ${i + 1}`, read: () => storyIn(article) }))
    : undefined;
}
