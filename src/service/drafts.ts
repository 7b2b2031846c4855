/** Checks drafts against sources, which need not be articles of the library. */
import { isMarkdown } from "../formats/articlePath";
import { causeOf } from "../formats/plainText";
import { Index } from "../index/index";
import { joinSources, sourcesIn } from "../index/sources";
import {
  type CheckedDraft,
  checkDraft,
  type CheckOptions,
  type SourcesWhere,
} from "../library/check/draft";
import { draftsIn } from "../library/corrections/folderDecisions";
import { type Folder, isFolderPath } from "./folder";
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

/** The paths of the files that are checked as drafts. */
export const draftsOf = ({ folders }: Service): string[] =>
  folders.flatMap(({ prefix, ledger }) =>
    draftsIn(ledger.corrections).map((path) => prefix + path),
  );

/** `others` holds further sources. */
export async function check(
  service: Service,
  order: DraftOrder,
  others?: OtherSources,
): Promise<CheckedDraft> {
  const { path, document, within } = order;
  const analysis = await service.indexer.analyse(document, service.correctionsFor(path));
  return service.index.use(({ library }) => {
    const sourcesWhere: SourcesWhere = (admits) =>
      joinSources([
        sourcesIn(library, { within, admits }),
        ...(others?.index ? [sourcesIn(others.index.library, { admits })] : []),
      ]);
    const options = { ...order, drafts: draftsOf(service) };
    return checkDraft({ path, text: document.text, analysis }, within && sourcesWhere, options);
  });
}

/** A draft's sources that are not in the library, such as Word files, kept until one changes. */
export class OtherSources {
  index?: Index;
  problems: string[] = [];
  /** The chosen files that cannot be read, and the chosen folders that hold no source. */
  missing: string[] = [];
  private unread: string[] = [];
  private stamps?: string;

  async update(service: Service, root: Folder, sources: readonly string[]): Promise<void> {
    const folder = root.withSources(sources);
    const found = await folder.scan(() => undefined);
    const paths = found.filter((path) => !service.indexer.files.has(folder.prefix + path));
    const facts = await Promise.all(
      paths.map((path) => folder.files.stat(path).catch(() => undefined)),
    );
    const stamps = JSON.stringify([paths, facts.map((one) => one?.stamp)]);
    if (stamps !== this.stamps) await this.read(service, folder, paths);
    this.stamps = stamps;
    const isMissing = (source: string): boolean =>
      isFolderPath(source)
        ? !found.some((path) => path.startsWith(source))
        : this.unread.includes(source);
    this.missing = sources.filter(isMissing).map((source) => folder.prefix + source);
  }

  private async read(service: Service, folder: Folder, paths: readonly string[]): Promise<void> {
    const readings = [];
    this.problems = [];
    this.unread = [];
    for (const path of paths) {
      try {
        const document = await readDocument(folder, path);
        const analysis = await service.indexer.analyse(document);
        readings.push({ path: folder.prefix + path, text: document.text, analysis });
      } catch (error) {
        this.unread.push(path);
        this.problems.push(`${path}: ${causeOf(error)}`);
      }
    }
    this.close();
    this.index = Index.of(readings);
  }

  close(): void {
    this.index?.storage.close();
  }
}
