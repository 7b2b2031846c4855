import { createHash } from "node:crypto";
import { stringify } from "yaml";
import type { Metadata } from "../../engine/text/frontMatter";
import { oneLine, wordKeys } from "../../engine/text/words";
import { checkSize } from "../articleFile";

export interface Story extends Metadata {
  readonly text: string;
}

/** One article of an imported file, read on demand so that its failure is its own. `where` names it: "row 3". */
export interface StoryRecord {
  readonly where?: string;
  read(): Story;
}

export interface NewsFile {
  readonly id: string;
  readonly name: string;
  readonly content: string;
}

const FIELDS = ["title", "outlet", "date", "author", "url"] as const;
const LONGEST_FIELD = 1000;

/** The id by which an imported file is known again, even after a rename or an edit. */
export const importIdOf = (content: string): string | undefined => /^import-id: "?(\w+)/m.exec(content.slice(0, 12_000))?.[1];

export function toNewsFile(story: Story): NewsFile {
  const text = story.text.replace(/\r\n?/g, "\n").replaceAll("\0", "").trim();
  if (!text) throw new Error("it has no text");
  const fields = Object.fromEntries(FIELDS.map((field) => [field, oneLine(story[field] ?? "").slice(0, LONGEST_FIELD) || undefined]));
  const id = createHash("sha1")
    .update(JSON.stringify([fields, oneLine(text).normalize()]))
    .digest("hex")
    .slice(0, 12);
  const content = `---\n${stringify({ ...fields, "import-id": id }, { lineWidth: 0 })}---\n\n${text}\n`;
  checkSize(Buffer.byteLength(content));
  // Letters and digits alone, so a title cannot name a folder.
  const slug = Array.from(
    wordKeys(fields.title ?? text.slice(0, 80))
      .slice(0, 9)
      .join("-"),
  )
    .slice(0, 55)
    .join("");
  return { id, name: `${slug || "article"}-${id.slice(0, 8)}.news`, content };
}
