import { maxBy, sum } from "../collections";
import { DATE_LINE, DATELINE } from "../text/datelines";
import { type FurnitureKind, type Page, type Paragraph, proseOf } from "../text/page";
import { meanChance } from "./decode";
import { LAYERS } from "./tags";

const LONGEST_HEADLINE = 200;
const LEAD_IN = 2;
/** Furniture takes its quotes out of the list, so a paragraph in doubt is left in the story. */
const FURNITURE_AT = 0.6;
/** A paragraph that opens like a transcript's turn needs more. */
const LABELLED_AT = 0.9;

function furnitureKind(chances: Float32Array, paragraph: Paragraph): FurnitureKind | undefined {
  const needed = paragraph.label ? LABELLED_AT : FURNITURE_AT;
  // Past the words that lead it in, a teaser reads like any headline.
  const opening = { from: paragraph.from, to: Math.min(paragraph.to, paragraph.from + LEAD_IN) };
  if (meanChance(chances, opening, "teaser") >= needed) return "teaser";
  const chanceOf = (kind: FurnitureKind): number => meanChance(chances, paragraph, kind);
  const isFurniture = sum(LAYERS.furniture.map(chanceOf)) >= needed;
  return isFurniture ? maxBy(LAYERS.furniture, chanceOf) : undefined;
}

function looksLikeHeadline(page: Page, paragraph: Paragraph): boolean {
  if (paragraph.span.end - paragraph.span.start > 2 * LONGEST_HEADLINE) return false;
  const line = proseOf(page, paragraph);
  const isUnfinished = !/(?<!\p{Lu})[.:,]["'”’)]*$/u.test(line) && line.includes(" ");
  const isAsked = paragraph.label?.isShouted && line.endsWith("?");
  const isDated = DATELINE.test(line) || DATE_LINE.test(line);
  return line.length <= LONGEST_HEADLINE && isUnfinished && !isAsked && !isDated;
}

/** The page with its headline and its furniture told from its story. */
export function withFurniture(page: Page, chances: Float32Array): Page {
  let hasBegun = false;
  function roleOf(paragraph: Paragraph): Paragraph["role"] {
    if (paragraph.label?.isSure) return "body";
    const kind = furnitureKind(chances, paragraph);
    // Above the story, a footer of several sentences is the story's introduction.
    const [first, last] = [page.tokens[paragraph.from], page.tokens[paragraph.to - 1]];
    if (kind === "footer" && !hasBegun && first.sentence !== last.sentence) return "body";
    // The tagger reads a paragraph alone, and a teaser is often another story's headline.
    const mayBeHeadline = !hasBegun && (!kind || kind === "teaser");
    return mayBeHeadline && looksLikeHeadline(page, paragraph) ? "headline" : (kind ?? "body");
  }
  const paragraphs = page.paragraphs.map((paragraph) => {
    const role = roleOf(paragraph);
    hasBegun ||= role === "body" || role === "headline";
    return { ...paragraph, role };
  });
  return { ...page, paragraphs };
}
