/** Turns what people have into `.news` files. It is a bundle of its own, loaded on first use. */
import { setImmediate } from "node:timers/promises";
import { readFrontMatter } from "../../engine/text/frontMatter";
import { digest } from "../../engine/text/offsets";
import { wordKeys } from "../../engine/text/words";
import { checkSize } from "../articleFile";
import { causeOf } from "../plainText";
import { NoTextColumn } from "./csv";
import { IMPORT_EXTENSIONS, importExtensionOf } from "./extensions";
import { KINDS, type Reading } from "./kinds";
import type { Outcome } from "./outcome";
import { importIdOf, type Story, type StoryRecord, toNewsFile } from "./record";

export interface Source {
  /** Its extension says what it is. */
  readonly name: string;
  size(): Promise<number>;
  read(): Promise<Uint8Array>;
}

export interface Destination {
  /** The contents of the `.news` files that are there. */
  existing(): AsyncIterable<string>;
  /** False, with nothing written, where the name is taken. */
  create(name: string, content: string): Promise<boolean>;
}

export interface ImportOptions extends Reading {
  readonly signal?: AbortSignal;
  /** Called with the share of the work that is done. */
  readonly progress?: (share: number) => void;
  /** Asks which of a table's columns holds the text, where none has a name that we know. */
  readonly askTextColumn?: (file: string, names: readonly string[]) => Promise<string | undefined>;
}

async function recordsOf(source: Source, options: ImportOptions): Promise<StoryRecord[]> {
  const extension = importExtensionOf(source.name);
  const size = await source.size();
  if (!extension)
    throw new Error(`only these kinds of file can be imported: ${IMPORT_EXTENSIONS.join(", ")}`);
  const kind = KINDS[extension];
  checkSize(size, kind.limit);
  const bytes = await source.read();
  try {
    return await kind.read(bytes, options);
  } catch (error) {
    const text =
      error instanceof NoTextColumn
        ? await options.askTextColumn?.(source.name, error.names)
        : undefined;
    if (!text) throw error;
    return kind.read(bytes, { ...options, columns: { ...options.columns, text } });
  }
}

/** A file as one text, for a check. Its stories follow each other, each under its headline. */
export async function textOf(source: Source, { encoding, remedy }: Reading): Promise<string> {
  const stories = (await recordsOf(source, { encoding, remedy })).map((record) => record.read());
  if (!stories.length) throw new Error("it holds no articles");
  // A Word file's first line is taken for a headline, and may hold a quote.
  const bodies = stories.map(({ title, text }) => [title, text].filter(Boolean).join("\n\n"));
  const [{ outlet, date }] = stories;
  const hasFacts = stories.length === 1 && (outlet ?? date);
  const text = hasFacts
    ? toNewsFile({ outlet, date, text: bodies[0] }).content
    : bodies.join("\n\n");
  checkSize(text.length);
  return text;
}

/** Equal for one story in two files, whatever their marks and line ends. */
const wordingKey = ({ title = "", outlet = "", text }: Story): string =>
  digest([title, outlet, text].map((part) => wordKeys(part).join(" ")).join("\n"));

/** A site's front page is no story's address. */
function addressKey({ url = "" }: Story): string | undefined {
  const address = url
    .replace(/^https?:\/\/(www\.)?|#.*|[?&]utm_\w+=[^&#]*/g, "")
    .replace(/\/$/, "");
  return /[/?]/.test(address) ? address : undefined;
}

/** Imports every record that can be read, and names the others with their causes. */
export async function importArticles(
  sources: readonly Source[],
  destination: Destination,
  options: ImportOptions,
): Promise<Outcome> {
  const outcome: Outcome = {
    created: [],
    duplicates: 0,
    problems: [],
    lacking: { title: 0, date: 0, outlet: 0 },
    cutShort: 0,
    isCancelled: false,
  };
  const known = new Set<string | undefined>();
  for await (const content of destination.existing()) {
    const { metadata, end } = readFrontMatter(content);
    const story = { ...metadata, text: content.slice(end) };
    for (const key of [importIdOf(content), wordingKey(story), addressKey(story)])
      if (key) known.add(key);
  }

  const add = async (story: Story): Promise<void> => {
    const { id, name, content } = toNewsFile(story);
    const isNew =
      ![id, wordingKey(story), addressKey(story)].some((key) => known.has(key)) &&
      (await destination.create(name, content));
    known.add(id).add(wordingKey(story));
    if (!isNew) {
      outcome.duplicates++;
      return;
    }
    outcome.created.push(name);
    for (const field of ["title", "date", "outlet"] as const)
      if (!story[field]?.trim()) outcome.lacking[field]++;
    if (story.isCutShort) outcome.cutShort++;
  };

  for (const [done, source] of sources.entries()) {
    const fail = (error: unknown, where?: string): void => {
      outcome.problems.push(`${source.name}${where ? `, ${where}` : ""}: ${causeOf(error)}`);
    };
    const records = await recordsOf(source, options).catch(fail);
    if (records?.length === 0) fail("it holds no articles");
    // One file's records that share an address, such as a live report's entries, are all wanted.
    const addresses: (string | undefined)[] = [];
    for (const [i, record] of (records ?? []).entries()) {
      if (options.signal?.aborted) return { ...outcome, isCancelled: true };
      try {
        const story = record.read();
        await add(story);
        addresses.push(addressKey(story));
      } catch (error) {
        fail(error, record.where);
      }
      options.progress?.((done + (i + 1) / (records?.length ?? 1)) / sources.length);
      // A signal to stop can only arrive between two turns of the event loop.
      await setImmediate();
    }
    for (const address of addresses) if (address) known.add(address);
  }
  return outcome;
}
