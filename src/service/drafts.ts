/** Checks drafts against sources, which need not be articles of the library. */
import { LRUCache } from "lru-cache";
import PQueue from "p-queue";
import { isFolderPath, isMarkdown } from "../formats/articlePath";
import { causeOf } from "../formats/plainText";
import { Index } from "../index/index";
import { joinSources, sourcesIn } from "../index/sources";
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

interface DraftOrder extends CheckOptions {
  /** As the library has it, or would. */
  readonly path: string;
}

export interface CheckOrder extends DraftOrder {
  readonly prefix: string;
  /** From the folder. */
  readonly sources: readonly string[];
  /** Without it, the file is read. */
  readonly document?: Document;
}

export interface FileCheckOrder extends Omit<DraftOrder, "acceptances"> {
  /** The draft's own root, which has what the user has accepted in it. */
  readonly home: FolderOrder;
  /** From that root. */
  readonly file: string;
  /** Files and folders of the library. Without them, there are only notes. */
  readonly within?: readonly string[];
}

/** A draft's sources that are not in the library, such as Word files. */
interface OtherSources {
  readonly index: Index;
  /** The causes, by the paths from the folder. */
  readonly unread: ReadonlyMap<string, string>;
  /** They hold for as long as these two do. */
  readonly folder: Folder;
  readonly stamps: string;
}

const DRAFTS_KEPT = 16;

/** The paths of the files that are checked as drafts. */
export const draftsOf = ({ folders }: Service): string[] =>
  folders.flatMap(({ prefix, ledger }) =>
    draftsIn(ledger.corrections).map((path) => prefix + path),
  );

async function readDocument(folder: Folder, path: string): Promise<Document> {
  const facts = await folder.files.stat(path);
  if (!facts || facts.isFolder)
    throw new Error(facts ? "it is a folder" : "no such file or directory");
  return { text: await folder.forSources().readText(path, facts), markdown: isMarkdown(path) };
}

export class Drafts {
  /** By the draft's path. */
  private readonly others = new LRUCache<string, OtherSources>({
    max: DRAFTS_KEPT,
    dispose: ({ index }) => index.storage.close(),
  });
  /** One check must not replace the sources that another is using. */
  private readonly turns = new PQueue({ concurrency: 1 });

  constructor(private readonly service: Service) {}

  /** The sources among some files and folders, which are given from the folder's root. */
  sourcesAt(prefix: string, chosen: readonly string[]): Promise<string[]> {
    return this.folderAt(prefix).forSources().scan(chosen);
  }

  check({ prefix, sources, ...order }: CheckOrder): Promise<CheckedDraft & { problems: string[] }> {
    return this.turns.add(async () => {
      const { files, problems } = this.service.indexer;
      const folder = this.folderAt(prefix);
      const found = await this.sourcesAt(prefix, sources);
      const outsiders = found.filter((path) => !files.has(prefix + path));
      const { index, unread } = await this.otherSources(order.path, folder, outsiders);
      const isMissing = (source: string): boolean =>
        isFolderPath(source)
          ? !found.some((path) => path.startsWith(source))
          : unread.has(source) || problems.has(prefix + source);
      const missing = sources.filter(isMissing).map((source) => prefix + source);
      const within = sources.map((source) => prefix + source);
      const draft = order.document ?? (await readDocument(folder, order.path.slice(prefix.length)));
      const checked = await this.compare(draft, { ...order, missing }, within, index);
      return { ...checked, problems: Array.from(unread, ([path, cause]) => `${path}: ${cause}`) };
    });
  }

  async checkFile({
    home,
    file,
    within,
    ...order
  }: FileCheckOrder): Promise<CheckedDraft & { damaged: [string, string][] }> {
    const folder = folderFor(home);
    await folder.store.load();
    const draft = await readDocument(folder, file);
    const acceptances = acceptancesFor(folder.ledger.corrections, file);
    const checked = await this.compare(draft, { ...order, acceptances }, within);
    return { ...checked, damaged: [...folder.store.damaged] };
  }

  private async compare(
    draft: Document,
    { path, ...options }: DraftOrder,
    within?: readonly string[],
    others?: Index,
  ): Promise<CheckedDraft> {
    const { service } = this;
    const analysis = await service.indexer.analyse(draft, service.assigner.correctionsFor(path));
    return service.index.use(({ library }) => {
      const sourcesWhere: SourcesWhere = (admits) =>
        joinSources([
          sourcesIn(library, { within, admits }),
          ...(others ? [sourcesIn(others.library, { admits })] : []),
        ]);
      return checkDraft({ path, text: draft.text, analysis }, within && sourcesWhere, {
        ...options,
        drafts: draftsOf(service),
      });
    });
  }

  private async otherSources(
    draft: string,
    folder: Folder,
    paths: readonly string[],
  ): Promise<OtherSources> {
    const { indexer, decisions } = this.service;
    const own = new Set(paths.map((path) => folder.prefix + path));
    const aliases = decisions.aliases.filter(({ article = "" }) => own.has(article));
    const facts = await Promise.all(
      paths.map((path) => folder.files.stat(path).catch(() => undefined)),
    );
    const stamps = JSON.stringify([paths, facts.map((one) => one?.stamp), aliases]);
    const known = this.others.get(draft);
    if (known?.folder === folder && known.stamps === stamps) return known;

    const articles = [];
    const unread = new Map<string, string>();
    for (const path of paths) {
      try {
        const document = await readDocument(folder, path);
        const analysis = await indexer.analyse(document);
        articles.push({ path: folder.prefix + path, text: document.text, analysis });
      } catch (error) {
        unread.set(path, causeOf(error));
      }
    }
    const index = Index.of(articles, { ...NO_DECISIONS, aliases });
    const others = { index, unread, folder, stamps };
    this.others.set(draft, others);
    return others;
  }

  private folderAt(prefix: string): Folder {
    const folder = this.service.folders.find((one) => one.prefix === prefix);
    if (!folder) throw new Error("That folder is no longer open.");
    return folder;
  }
}
