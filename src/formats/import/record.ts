import { createHash } from "node:crypto";
import { stringify } from "yaml";
import type { Metadata } from "../../engine/text/frontMatter";
import { oneLine, wordKeys } from "../../engine/text/words";
import { checkSize } from "../articleFile";

export interface Story extends Metadata {
  readonly text: string;
  /** The source says that it gives only the start of the text. */
  readonly isCutShort?: boolean;
  /** The names of files that came with it, and are not read. */
  readonly attachments?: readonly string[];
}

export type Field = keyof Metadata | "text";

/**
 * One article of an imported file, read on demand so that its failure is its own. `where` names it:
 * "row 3".
 */
export interface StoryRecord {
  readonly where?: string;
  read(): Story;
}

export interface NewsFile {
  readonly id: string;
  readonly name: string;
  readonly content: string;
}

const FACTS = ["title", "outlet", "date", "author", "url"] as const;
export const FIELDS: readonly Field[] = ["text", ...FACTS];
const LONGEST_FIELD = 1000;

const LONGEST_TITLE = 200;

const failing = (where: string | undefined, cause: string): StoryRecord => ({
  where,
  read() {
    throw new Error(cause);
  },
});

/** Adds a failure where a file has another number of articles than it `stated`. */
export function heldTo(records: readonly StoryRecord[], stated: string | undefined): StoryRecord[] {
  const isShort = stated !== undefined && Number(stated) !== records.length;
  return [
    ...records,
    ...(isShort
      ? [
          failing(
            undefined,
            `it says that it holds ${stated} articles, but ${records.length} were found`,
          ),
        ]
      : []),
  ];
}

/** The stretches between separators, empty ones included. */
export function splitAt<T>(items: readonly T[], isSeparator: (item: T) => boolean): T[][] {
  const parts: T[][] = [[]];
  for (const item of items) {
    if (isSeparator(item)) parts.push([]);
    else parts[parts.length - 1].push(item);
  }
  return parts;
}

/** A label opens a turn where it is in brackets, is a time, ends in a tab, or comes again. */
function opensWithTurn([first, ...rest]: readonly string[]): boolean {
  const label = /^[^:\t]{1,60}[:\t]/.exec(first)?.[0];
  return !!label && (/^\[|^\d+:|\t/.test(label) || rest.some((one) => one.startsWith(label)));
}

/** A story whose first paragraph is its headline, if that looks like one. */
export function titled(paragraphs: readonly string[]): Story {
  const hasTitle =
    paragraphs.length > 1 &&
    !opensWithTurn(paragraphs) &&
    paragraphs[0].length <= LONGEST_TITLE &&
    !/\.["”’']?$/.test(paragraphs[0]);
  return {
    title: hasTitle ? paragraphs[0] : undefined,
    text: paragraphs.slice(Number(hasTitle)).join("\n\n"),
  };
}

/** The id by which an imported file is known again, even after a rename or an edit. */
export const importIdOf = (content: string): string | undefined =>
  /^import-id: "?(\w+)/m.exec(content.slice(0, 12_000))?.[1];

/** Neither of these changes the id, which rests on the story alone. */
interface Filing {
  /** In place of the story's own. */
  readonly date?: string;
  /** What the file is named after where there is no headline. */
  readonly stem?: string;
}

export function toNewsFile(story: Story, { date, stem }: Filing = {}): NewsFile {
  // The exact check comes last. This one spares a huge text the hashing.
  checkSize(story.text.length);
  const text = story.text.replace(/\r\n?/g, "\n").replaceAll("\0", "").trim();
  if (!text) throw new Error("it has no text");
  const fields = Object.fromEntries(
    FACTS.map((field) => [field, oneLine(story[field] ?? "").slice(0, LONGEST_FIELD) || undefined]),
  );
  const id = createHash("sha1")
    .update(JSON.stringify([fields, oneLine(text).normalize()]))
    .digest("hex")
    .slice(0, 12);
  const frontMatter = stringify(
    { ...fields, date: date?.slice(0, LONGEST_FIELD) || fields.date, "import-id": id },
    { lineWidth: 0 },
  );
  const content = `---\n${frontMatter}---\n\n${text}\n`;
  checkSize(Buffer.byteLength(content));
  // Letters and digits alone, so a title cannot name a folder.
  const slug = Array.from(
    wordKeys(fields.title ?? stem ?? text.slice(0, 80))
      .slice(0, 9)
      .join("-"),
  )
    .slice(0, 55)
    .join("");
  return { id, name: `${slug || "article"}-${id.slice(0, 8)}.news`, content };
}
