/** Turns what people have into `.news` files. It is a bundle of its own, loaded on first use. */
import { setImmediate } from "node:timers/promises";
import { readFrontMatter } from "../../engine/text/frontMatter";
import { oneLine } from "../../engine/text/words";
import { isAmbiguous, readDate } from "../../library/dates";
import { checkSize } from "../articleFile";
import { causeOf, shorten } from "../plainText";
import { dateSettler } from "./dates";
import { IMPORT_EXTENSIONS, importExtensionOf } from "./extensions";
import type { Columns } from "./fields";
import { KINDS } from "./kinds";
import { emptyOutcome, type Outcome } from "./outcome";
import { type Field, importIdOf, type Story, type StoryRecord, toNewsFile } from "./record";
import { SeenStories, type Twin } from "./twins";

export interface Input {
  /** Its extension says what it is. */
  readonly name: string;
  /** Absent for a file that was named outright. */
  readonly origin?: "folder" | "clipboard";
  size(): Promise<number>;
  read(): Promise<Uint8Array>;
}

export interface ExistingFile {
  readonly name: string;
  readonly content: string;
}

export interface Destination {
  /** The `.news` files of the library that the folder is part of. */
  existing(): AsyncIterable<ExistingFile>;
  /** Writes all or nothing. False where a file that is not empty has the name. */
  create(name: string, content: string): Promise<boolean>;
}

export interface ImportOptions {
  /** For a file that does not state its own encoding. */
  decode(bytes: Uint8Array, file: string): string | Promise<string>;
  /** How the user chooses another encoding. */
  readonly remedy: string;
  readonly columns?: Columns;
  /** Asks which of some columns holds a field, where none has a name that we know for it. */
  askColumn?(file: string, field: Field, names: readonly string[]): Promise<string | undefined>;
  readonly signal?: AbortSignal;
  /** Called with the share of the work that is done. */
  readonly progress?: (share: number) => void;
}

async function recordsOf(input: Input, options: ImportOptions): Promise<StoryRecord[]> {
  const extension = importExtensionOf(input.name);
  const size = await input.size();
  if (!extension)
    throw new Error(`only these kinds of file can be imported: ${IMPORT_EXTENSIONS.join(", ")}`);
  const kind = KINDS[extension];
  checkSize(size, kind.limit);
  return kind.read(await input.read(), {
    remedy: options.remedy,
    columns: options.columns,
    decode: (bytes) => options.decode(bytes, input.name),
    askColumn: async (field, names) => options.askColumn?.(input.name, field, names),
  });
}

/** A file as one text, for a check. Its stories follow each other, each under its headline. */
export async function textOf(input: Input, options: ImportOptions): Promise<string> {
  const stories = (await recordsOf(input, options)).map((record) => record.read());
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

const placeIn = ({ name }: Input, where?: string): string => (where ? `${name}, ${where}` : name);

/** What to call a file's only story, if that has no headline. */
const stemOf = ({ name, origin }: Input, { where }: StoryRecord): string | undefined =>
  where || origin === "clipboard" ? undefined : name.replace(/^.*[/\\]|\.\w+$/g, "");

class Import {
  readonly outcome = emptyOutcome();
  private readonly seen = new SeenStories();

  constructor(
    private readonly destination: Destination,
    private readonly options: ImportOptions,
  ) {}

  async noteExisting(): Promise<void> {
    for await (const { name, content } of this.destination.existing()) {
      if (this.options.signal?.aborted) return;
      const { metadata, end } = readFrontMatter(content);
      const story = { ...metadata, text: content.slice(end) };
      this.seen.add(story, importIdOf(content), { place: name });
    }
  }

  /** `progress` takes the share of this input that is done. */
  async take(input: Input, progress: (share: number) => void): Promise<void> {
    if (input.origin === "folder" && !importExtensionOf(input.name)) {
      const notice = `${input.name}: skipped, since it is of no kind that can be imported`;
      this.outcome.skipped.push({ kind: "otherKind", notice });
      return;
    }
    const records = await recordsOf(input, this.options);
    if (!records.length) throw new Error("it holds no articles");
    const settle = dateSettler(records);
    for (const [i, record] of records.entries()) {
      if (this.options.signal?.aborted) return;
      await this.add(input, record, settle).catch((error: unknown) =>
        this.fail(placeIn(input, record.where), error),
      );
      progress((i + 1) / records.length);
      // A signal to stop can only arrive between two turns of the event loop.
      await setImmediate();
    }
  }

  fail(place: string, error: unknown): void {
    this.outcome.problems.push(`${place}: ${causeOf(error)}`);
  }

  private async add(
    input: Input,
    record: StoryRecord,
    settle: (date: string) => string,
  ): Promise<void> {
    const story = record.read();
    const place = placeIn(input, record.where);
    const date = settle(oneLine(story.date ?? ""));
    const { id, name, content } = toNewsFile(story, { date, stem: stemOf(input, record) });
    const dated = { ...story, date };
    const twin = this.seen.twinOf(dated, id, input);
    if (twin) return this.skip(story, place, twin);
    if (!(await this.destination.create(name, content)))
      return this.skip(story, place, { place: name, shared: "file name" });
    this.seen.add(dated, id, { place, input });
    this.count(name, dated);
    for (const attachment of story.attachments ?? []) {
      const notice = `${place}: skipped the attachment ${attachment}; save it, and import that file`;
      this.outcome.skipped.push({ kind: "otherKind", notice });
    }
  }

  private skip({ title, text }: Story, place: string, twin: Twin): void {
    const label = shorten(oneLine(title || text.slice(0, 200)), 60);
    this.outcome.skipped.push({
      kind: twin.input ? "repeat" : "present",
      notice: `${place}: skipped “${label}”, since it has the same ${twin.shared} as ${twin.place}`,
    });
  }

  private count(name: string, story: Story): void {
    const { created, lacking, dates } = this.outcome;
    created.push(name);
    for (const field of ["title", "date", "outlet"] as const)
      if (!story[field]?.trim()) lacking[field]++;
    if (story.isCutShort) this.outcome.cutShort++;
    if (!story.date) return;
    if (isAmbiguous(story.date)) dates.ambiguous++;
    else if (!readDate(story.date)) dates.unreadable++;
  }
}

/** Imports every record that can be read, and names the others with their causes. */
export async function importArticles(
  inputs: readonly Input[],
  destination: Destination,
  options: ImportOptions,
): Promise<Outcome> {
  const work = new Import(destination, options);
  await work.noteExisting();
  for (const [done, input] of inputs.entries()) {
    if (options.signal?.aborted) break;
    await work
      .take(input, (share) => options.progress?.((done + share) / inputs.length))
      .catch((error: unknown) => work.fail(input.name, error));
  }
  return { ...work.outcome, isCancelled: !!options.signal?.aborted };
}
