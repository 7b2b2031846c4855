import { strFromU8, unzipSync, zipSync } from "fflate";
import { convertToHtml } from "mammoth";
import { oneLine } from "../../engine/text/words";
import { checkMarkup } from "./markupLimits";
import { nexisUniRecords, type WordParagraph } from "./nexis";
import { titled, type StoryRecord } from "./record";

/** A node of mammoth's tree. */
interface WordNode {
  readonly type: string;
  readonly value?: string;
  readonly styleId?: string | null;
  readonly children?: readonly WordNode[];
}

const LARGEST_UNZIPPED = 50_000_000;
/** mammoth takes over a kilobyte for each element. */
const LIMITS = { elements: 1_000_000, xmlMode: true, remedy: "download fewer articles at a time" };

/**
 * Repacks the XML alone. Each part is inflated into a buffer of its declared size, so a false size
 * cannot get past the limit.
 */
function boundedCopy(bytes: Uint8Array): Buffer {
  if (bytes[0] !== 0x50 || bytes[1] !== 0x4b)
    throw new Error("it is not a .docx file, or it has a password; save it again from Word");
  let total = 0;
  const parts = unzipSync(bytes, {
    filter({ name, originalSize }) {
      // Add-ins keep their own data in customXml, in any encoding.
      if (!/\.(xml|rels)$/.test(name) || name.startsWith("customXml/")) return false;
      total += originalSize;
      if (total > LARGEST_UNZIPPED)
        throw new Error(`it unzips to more than the limit of ${LARGEST_UNZIPPED / 1e6} MB`);
      return true;
    },
  });
  checkMarkup(
    Object.values(parts)
      .map((part) => strFromU8(part))
      .join(""),
    LIMITS,
  );
  return Buffer.from(zipSync(parts, { level: 0 }));
}

const SPACING: Partial<Record<string, string>> = { break: "\n", tab: " " };

const textOf = (node: WordNode): string =>
  node.value ?? SPACING[node.type] ?? node.children?.map(textOf).join("") ?? "";

function paragraphsIn(node: WordNode): WordParagraph[] {
  if (node.type !== "paragraph") return node.children?.flatMap(paragraphsIn) ?? [];
  const text = textOf(node).split("\n").map(oneLine).filter(Boolean).join("\n");
  return text ? [{ text, isHeading: /^(Heading1|Title)$/i.test(node.styleId ?? "") }] : [];
}

export async function wordRecords(bytes: Uint8Array): Promise<StoryRecord[]> {
  let paragraphs: WordParagraph[] = [];
  // mammoth shows its tree only to a transform. What that returns is converted, so it returns
  // nothing.
  const transformDocument = (document: WordNode): WordNode => {
    paragraphs = paragraphsIn(document);
    return { ...document, children: [] };
  };
  await convertToHtml({ buffer: boundedCopy(bytes) }, { transformDocument });
  return (
    nexisUniRecords(paragraphs) ?? [{ read: () => titled(paragraphs.map(({ text }) => text)) }]
  );
}
