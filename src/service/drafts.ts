/** Checks drafts against sources, which need not be articles of the library. */
import { isMarkdown } from "../formats/articlePath";
import { causeOf } from "../formats/plainText";
import { Index } from "../index/index";
import { joinSources, sourcesIn } from "../index/sources";
import { type CheckedDraft, checkDraft, type CheckOptions } from "../library/check/draft";
import type { Folder } from "./folder";
import type { Document } from "./indexer";
import type { Service } from "./service";

export async function readDocument(folder: Folder, path: string): Promise<Document> {
  const facts = await folder.files.stat(path);
  if (!facts || facts.isFolder)
    throw new Error(facts ? "it is a folder" : "no such file or directory");
  return { text: await folder.withSources([]).readText(path, facts), markdown: isMarkdown(path) };
}

export interface DraftOrder extends CheckOptions {
  /** As the library has it, or would. */
  readonly path: string;
  readonly document: Document;
  /** Files and folders of the library. Without them, there are only notes. */
  readonly within?: readonly string[];
}

/** `others` holds further sources. */
export async function check(
  service: Service,
  order: DraftOrder,
  others?: OtherSources,
): Promise<CheckedDraft> {
  const { path, document, within } = order;
  const analysis = await service.indexer.analyse(document, service.correctionsFor(path));
  const except = { path, version: analysis.version };
  return service.index.use(({ library }) => {
    const all = [
      sourcesIn(library, { within, except }),
      ...(others?.index ? [sourcesIn(others.index.library, { except })] : []),
    ];
    return checkDraft(path, { text: document.text, analysis }, within && joinSources(all), order);
  });
}

/** A draft's sources that are not in the library, such as Word files, kept until one changes. */
export class OtherSources {
  index?: Index;
  problems: string[] = [];
  private stamps?: string;

  async update(service: Service, root: Folder, sources: readonly string[]): Promise<void> {
    const folder = root.withSources(sources);
    const found = await folder.scan(() => undefined);
    const paths = found.filter((path) => !service.indexer.files.has(folder.prefix + path));
    const facts = await Promise.all(
      paths.map((path) => folder.files.stat(path).catch(() => undefined)),
    );
    const stamps = JSON.stringify([paths, facts.map((one) => one?.stamp)]);
    if (stamps === this.stamps) return;
    const readings = [];
    this.problems = [];
    for (const path of paths) {
      try {
        const document = await readDocument(folder, path);
        const analysis = await service.indexer.analyse(document);
        readings.push({ path: folder.prefix + path, text: document.text, analysis });
      } catch (error) {
        this.problems.push(`${path}: ${causeOf(error)}`);
      }
    }
    this.close();
    this.index = Index.of(readings);
    this.stamps = stamps;
  }

  close(): void {
    this.index?.storage.close();
  }
}
