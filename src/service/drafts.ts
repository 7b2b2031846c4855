/** Checks drafts against sources, which need not be articles of the library. */
import { isFolderPath, isMarkdown } from "../formats/articlePath";
import { causeOf } from "../formats/plainText";
import { Index } from "../index/index";
import { joinSources, sourcesIn } from "../index/sources";
import type { Alias } from "../library/aliases";
import {
  type CheckedDraft,
  checkDraft,
  type CheckOptions,
  type SourcesWhere,
} from "../library/check/draft";
import { acceptancesFor, draftsIn } from "../library/corrections/folderDecisions";
import { NO_DECISIONS } from "../library/links";
import { type Folder, folderFor, type FolderOrder } from "./folder";
import type { Document } from "./indexer";
import type { Service } from "./service";

async function readDocument(folder: Folder, path: string): Promise<Document> {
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
async function check(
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
class OtherSources {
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
    const own = new Set(paths.map((path) => folder.prefix + path));
    const aliases = service.assigner
      .decisions()
      .aliases.filter(({ article = "" }) => own.has(article));
    const stamps = JSON.stringify([paths, facts.map((one) => one?.stamp), aliases]);
    if (stamps !== this.stamps) await this.read(service, folder, paths, aliases);
    this.stamps = stamps;
    const isMissing = (source: string): boolean =>
      isFolderPath(source)
        ? !found.some((path) => path.startsWith(source))
        : this.unread.includes(source);
    this.missing = sources.filter(isMissing).map((source) => folder.prefix + source);
  }

  private async read(
    service: Service,
    folder: Folder,
    paths: readonly string[],
    aliases: readonly Alias[],
  ): Promise<void> {
    const articles = [];
    this.problems = [];
    this.unread = [];
    for (const path of paths) {
      try {
        const document = await readDocument(folder, path);
        const analysis = await service.indexer.analyse(document);
        articles.push({ path: folder.prefix + path, text: document.text, analysis });
      } catch (error) {
        this.unread.push(path);
        this.problems.push(`${path}: ${causeOf(error)}`);
      }
    }
    this.close();
    this.index = Index.of(articles, { ...NO_DECISIONS, aliases });
  }

  close(): void {
    this.index?.storage.close();
  }
}

export interface CheckOrder extends Omit<DraftOrder, "document" | "within"> {
  readonly prefix: string;
  /** From the folder. */
  readonly sources: readonly string[];
  /** Without it, the file is read. */
  readonly document?: Document;
}

export interface FileCheckOrder extends Omit<DraftOrder, "document" | "acceptances"> {
  /** The draft's own root, which has what the user has accepted in it. */
  readonly home: FolderOrder;
  /** From that root. */
  readonly file: string;
}

/** The façade's checks. */
export class Drafts {
  /** By the draft's path. */
  private readonly others = new Map<string, OtherSources>();

  constructor(private readonly service: Service) {}

  possibleSources(prefix: string): Promise<string[]> {
    return this.folderAt(prefix)
      .withSources([""])
      .scan(() => undefined);
  }

  async check({
    prefix,
    sources,
    ...order
  }: CheckOrder): Promise<CheckedDraft & { problems: string[] }> {
    const folder = this.folderAt(prefix);
    const others = this.others.get(order.path) ?? new OtherSources();
    this.others.set(order.path, others);
    await others.update(this.service, folder, sources);
    const document =
      order.document ?? (await readDocument(folder, order.path.slice(prefix.length)));
    const within = sources.map((path) => prefix + path);
    const { missing } = others;
    const checked = await check(this.service, { ...order, document, within, missing }, others);
    return { ...checked, problems: others.problems };
  }

  async checkFile({
    home,
    file,
    ...order
  }: FileCheckOrder): Promise<CheckedDraft & { damaged: [string, string][] }> {
    const folder = folderFor(home);
    await folder.store.load();
    const document = await readDocument(folder, file);
    const acceptances = acceptancesFor(folder.ledger.corrections, file);
    const checked = await check(this.service, { ...order, document, acceptances });
    return { ...checked, damaged: [...folder.store.damaged] };
  }

  private folderAt(prefix: string): Folder {
    const folder = this.service.folders.find((one) => one.prefix === prefix);
    if (!folder) throw new Error("That folder is no longer open.");
    return folder;
  }
}
