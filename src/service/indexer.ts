/** Keeps the index's articles in step with the files and the open documents. */
import type { Analysis } from "../engine/analysis";
import type { TextCorrection } from "../engine/corrections/placement";
import type { Request } from "../engine/engine";
import { digest } from "../engine/text/offsets";
import { isMarkdown } from "../formats/articlePath";
import { causeOf } from "../formats/plainText";
import { correctionsDigest } from "../library/corrections/assignment";
import { locate } from "./folder";
import type { Service } from "./service";

/** Text that stands in for a file's. */
export interface Document {
  readonly text: string;
  readonly markdown?: boolean;
  /** It differs from its file, or has none, so its reading is not worth storing. */
  readonly isUnsaved?: boolean;
  /** The analysis that the editor already has, and how that was made. */
  readonly known?: {
    readonly analysis: Analysis;
    readonly markdown?: boolean;
    /** A digest of those that it took. */
    readonly corrections: string;
  };
}

interface Input {
  readonly stamp: string;
  readonly markdown: boolean;
  load(): Document | Promise<Document>;
}

export const recipeOf = ({ markdown = false, corrections = [] }: Omit<Request, "text">): string =>
  [markdown, correctionsDigest(corrections)].join();

/** An estimate from fewer articles would mostly measure the start of the threads. */
const FEWEST_TIMED = 10;

export class Indexer {
  /** The files that are articles, read or not. */
  readonly files = new Set<string>();
  readonly documents = new Map<string, Document>();
  /** Why each of some files is not in the index. */
  readonly problems = new Map<string, string>();
  isPaused = false;
  private readonly waiting = new Set<string>();
  private readonly underWay = new Map<string, Promise<void>>();
  private readonly loops = new Set<Promise<void>>();
  private timing?: { readonly began: number; analysed: number };

  constructor(private readonly service: Service) {}

  get pending(): number {
    return this.waiting.size + this.underWay.size;
  }

  get secondsLeft(): number | undefined {
    if (!this.timing || this.timing.analysed < FEWEST_TIMED) return undefined;
    return (this.pending * (performance.now() - this.timing.began)) / this.timing.analysed / 1000;
  }

  async idle(): Promise<void> {
    while (this.underWay.size || this.loops.size)
      await Promise.all([...this.loops, ...this.underWay.values()]);
    this.timing = undefined;
  }

  /** Reads files in their turn. What is no longer an article is dropped. */
  enqueue(paths: Iterable<string>): void {
    for (const path of paths) this.waiting.add(path);
    const { pool } = this.service;
    pool.size = this.service.threadsFor(this.pending);
    // Twice as many as threads, so that each thread's next article is always read and waiting.
    while (this.loops.size < 2 * pool.size && this.waiting.size && !this.isPaused) {
      const loop = this.readWaiting().finally(() => this.loops.delete(loop));
      this.loops.add(loop);
    }
  }

  /** Reads a file ahead of the others, even during a pause. */
  read(path: string, isUrgent = true): Promise<void> {
    this.waiting.delete(path);
    const earlier = this.underWay.get(path) ?? Promise.resolve();
    const done = earlier
      .then(() => this.update(path, isUrgent))
      .finally(() => this.underWay.get(path) === done && this.underWay.delete(path));
    this.underWay.set(path, done);
    return done;
  }

  /** Reading a document does not show whether its file is still there. */
  async forgetFilesGone(paths: readonly string[]): Promise<void> {
    for (const path of paths.filter((one) => this.documents.has(one))) {
      const place = locate(this.service.folders, path);
      const isThere = await place?.folder.files.stat(place.inner).catch(() => true);
      if (!isThere) this.files.delete(path);
    }
  }

  /** From the store of readings if it is there, and otherwise from the engine. */
  async analyse(
    { text, markdown, isUnsaved, known }: Document,
    corrections: readonly TextCorrection[] = [],
    isUrgent = true,
  ): Promise<Analysis> {
    const { pool, readings } = this.service;
    const subject = { text, recipe: recipeOf({ markdown, corrections }) };
    const stored = readings?.find(subject);
    if (stored) return stored;
    const isKnown =
      known?.corrections === correctionsDigest(corrections) &&
      !known.markdown === !markdown &&
      known.analysis.version === digest(text);
    const analysis = isKnown
      ? known.analysis
      : await pool.analyse({ text, markdown, corrections }, isUrgent);
    if (!isUnsaved) readings?.keep(subject, analysis);
    return analysis;
  }

  private async readWaiting(): Promise<void> {
    for (const path of this.waiting) {
      if (this.isPaused) return;
      await this.read(path, false);
    }
  }

  private async update(path: string, isUrgent: boolean): Promise<void> {
    try {
      const input = await this.inputAt(path);
      if (input) await this.store(path, input, isUrgent);
      else await this.drop(path);
      this.problems.delete(path);
    } catch (error) {
      await this.drop(path);
      this.problems.set(path, causeOf(error));
    }
  }

  private drop(path: string): Promise<void> {
    return this.service.index.change((index) => index.remove(path));
  }

  private async inputAt(path: string): Promise<Input | undefined> {
    const document = this.documents.get(path);
    if (document) return { stamp: "", markdown: document.markdown ?? false, load: () => document };
    const place = this.files.has(path) ? locate(this.service.folders, path) : undefined;
    const facts = await place?.folder.files.stat(place.inner);
    if (!place || !facts || facts.isFolder) {
      this.files.delete(path);
      return undefined;
    }
    const { folder, inner } = place;
    const markdown = isMarkdown(path);
    const load = async (): Promise<Document> => ({
      text: await folder.readText(inner, facts),
      markdown,
    });
    return { stamp: folder.stampOf(inner, facts), markdown, load };
  }

  private async store(path: string, input: Input, isUrgent: boolean): Promise<void> {
    const { index } = this.service;
    const { stamp, markdown } = input;
    const corrections = this.service.assigner.correctionsFor(path);
    const recipe = recipeOf({ markdown, corrections });
    const stored = index.use(({ bases }) => bases.get(path));
    const basis = stored?.recipe === recipe ? stored : undefined;
    if (stamp && basis?.stamp === stamp) return;

    const document = await input.load();
    const { text } = document;
    if (basis?.version === digest(text)) {
      if (stamp) await index.change((current) => current.restamp(path, stamp));
      // The index had it as it was typed. Now that it is saved, its reading is worth storing.
      if (document.known && !document.isUnsaved) await this.analyse(document, corrections);
      return;
    }
    const analysis = await this.analyse(document, corrections, isUrgent);
    this.timing ??= { began: performance.now(), analysed: -1 };
    this.timing.analysed++;
    await index.change((current) => current.put({ path, stamp, recipe, text, analysis }));
  }
}
