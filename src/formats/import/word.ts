import path from "node:path";
import { strFromU8, unzipSync } from "fflate";
import { Parser } from "htmlparser2";
import { flowRecords } from "./flow";
import { checkMarkup } from "./markupLimits";
import type { StoryRecord } from "./record";
import { wordStyles } from "./wordStyles";
import { wordPart } from "./wordXml";

const LARGEST_UNZIPPED = 50_000_000;
const LIMITS = { elements: 1_000_000, xmlMode: true, remedy: "download fewer articles at a time" };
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

function xmlOf(bytes: Uint8Array, name: string | undefined): string {
  const xml = name ? partOf(bytes, name) : "";
  checkMarkup(xml, LIMITS);
  return xml;
}

/** The names of the parts that a part refers to, by their kind. Writers choose them freely. */
function relationsOf(bytes: Uint8Array, part: string): Map<string, string> {
  const { dir, base } = path.posix.parse(part);
  const list = xmlOf(bytes, path.posix.join(dir, "_rels", `${base}.rels`));
  const relations = new Map<string, string>();
  const onopentag = (
    _: string,
    { Type = "", Target = "" }: Partial<Record<string, string>>,
  ): void => {
    const name = Target.startsWith("/") ? Target.slice(1) : path.posix.join(dir, Target);
    relations.set(path.posix.basename(Type), name);
  };
  new Parser({ onopentag }, { xmlMode: true }).end(list);
  return relations;
}

export function wordRecords(bytes: Uint8Array): StoryRecord[] {
  if (bytes[0] !== 0x50 || bytes[1] !== 0x4b) throw new Error(NOT_WORD);
  const main = relationsOf(bytes, "").get("officeDocument") ?? "word/document.xml";
  const xml = xmlOf(bytes, main);
  if (!xml) throw new Error(NOT_WORD);
  const parts = relationsOf(bytes, main);
  const styles = wordStyles(xmlOf(bytes, parts.get("styles")));
  const body = wordPart(xml, styles);
  const notes = (body.notes.size ? ["footnotes", "endnotes"] : []).flatMap(
    (kind) => wordPart(xmlOf(bytes, parts.get(kind)), styles, body.notes).paragraphs,
  );
  return flowRecords(body.paragraphs, notes);
}
