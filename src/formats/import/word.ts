import { strFromU8, unzipSync } from "fflate";
import { DomUtils, parseDocument } from "htmlparser2";
import { checkMarkup } from "./markupLimits";
import { nexisUniRecords } from "./nexis";
import { titled, type StoryRecord } from "./record";
import { wordParagraphs } from "./wordXml";

const LARGEST_UNZIPPED = 50_000_000;
const LIMITS = { elements: 1_000_000, xmlMode: true, remedy: "download fewer articles at a time" };
const LIST_LIMITS = { elements: 1000, xmlMode: true };
const NOT_WORD = "it is not a .docx file, or it has a password; save it again from Word";

/** A part is inflated into a buffer of its declared size, so a false size cannot pass the limit. */
function partOf(bytes: Uint8Array, wanted: string): string {
  let isFound = false;
  const parts = unzipSync(bytes, {
    filter({ name, originalSize }) {
      if (isFound || name !== wanted) return false;
      if (originalSize > LARGEST_UNZIPPED)
        throw new Error(`it unzips to more than the limit of ${LARGEST_UNZIPPED / 1e6} MB`);
      isFound = true;
      return true;
    },
  });
  return Object.values(parts)
    .map((part) => strFromU8(part))
    .join("");
}

/** Word on the web gives the main part a name of its own. */
function mainPartName(bytes: Uint8Array): string {
  const list = partOf(bytes, "_rels/.rels");
  checkMarkup(list, LIST_LIMITS);
  const main = DomUtils.getElements(
    { Type: (type: string | undefined) => !!type?.endsWith("/officeDocument") },
    parseDocument(list, { xmlMode: true }),
    true,
  ).find(DomUtils.isTag);
  return main?.attribs.Target.replace(/^\//, "") ?? "word/document.xml";
}

export function wordRecords(bytes: Uint8Array): StoryRecord[] {
  if (bytes[0] !== 0x50 || bytes[1] !== 0x4b) throw new Error(NOT_WORD);
  const xml = partOf(bytes, mainPartName(bytes));
  if (!xml) throw new Error(NOT_WORD);
  checkMarkup(xml, LIMITS);
  const paragraphs = wordParagraphs(xml);
  return (
    nexisUniRecords(paragraphs) ?? [{ read: () => titled(paragraphs.map(({ text }) => text)) }]
  );
}
