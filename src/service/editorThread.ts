/** The service on a thread of its own, as the editor has it. */
import { workerData } from "node:worker_threads";
import type { Label } from "../disk/cache";
import { FORMATS } from "../formats/export/exports";
import type { ExportOptions, Format } from "../formats/export/format";
import { Index } from "../index/index";
import type { Library } from "../index/library";
import type { CheckedDraft } from "../library/check/draft";
import type { Correction } from "../library/corrections/entries";
import type { Ledger } from "../library/corrections/ledger";
import type { Assigned } from "./assigner";
import type { ArticleRules } from "./discovery";
import { check, type DraftOrder, OtherSources, readDocument } from "./drafts";
import { writeExport } from "./exporting";
import { diskFiles, type FileFacts, type Files, type FolderEntry } from "./files";
import { Folder } from "./folder";
import type { Document } from "./indexer";
import * as queries from "./queries";
import { Service, type Settings, type Status } from "./service";
import { serve } from "../worker/threads";

/** What the editor does for the service. A `root` is a folder's URI. */
export interface Host {
  list(root: string, folder: string): Promise<FolderEntry[]>;
  stat(root: string, file: string): Promise<FileFacts | undefined>;
  read(root: string, file: string): Promise<Uint8Array>;
  decode(root: string, file: string, bytes: Uint8Array): Promise<string>;
  /** The assignments come only when they have changed. */
  receive(status: Status, assignments?: readonly Assigned[]): void;
}

export interface FolderOrder {
  readonly prefix: string;
  readonly root: string;
  /** For a folder on the local disk, which is read directly. */
  readonly diskPath?: string;
  readonly rules: ArticleRules;
  readonly ledger: Ledger;
  readonly encoding: string;
  readonly remedy: string;
}

export interface ExportOrder extends ExportOptions {
  readonly format: string;
  /** On the local disk. */
  readonly target: string;
  /** Some articles, each with the path that it is to have. The default is all. */
  readonly articles?: readonly (readonly [path: string, as: string])[];
}

export interface CheckOrder extends Omit<DraftOrder, "document" | "within"> {
  readonly prefix: string;
  /** From the folder. */
  readonly sources: readonly string[];
  /** Without it, the file is read. */
  readonly document?: Document;
}

type WithoutLibrary<Query> = Query extends (library: Library, ...rest: infer Rest) => infer Answer
  ? (...rest: Rest) => Answer
  : never;

/** Everything that can be asked about the articles. */
export type Questions = Pick<Library, keyof Library> & {
  [Name in keyof typeof queries]: WithoutLibrary<(typeof queries)[Name]>;
};

const service = new Service({
  scripts: __dirname,
  cache: workerData as Label | undefined,
  isLive: true,
  onStatus: tellHost,
});
const otherSources = new Map<string, OtherSources>();
let told: { ledgers: Ledger[]; whereabouts: string } | undefined;

function tellHost(status: Status): void {
  const { assignments } = service.assigner;
  const ledgers = assignments.map(({ ledger }) => ledger);
  const whereabouts = JSON.stringify(
    assignments.map(({ prefix, pathOf, lost }) => [prefix, [...pathOf], lost]),
  );
  const isSame =
    told?.whereabouts === whereabouts && ledgers.every((ledger, i) => ledger === told?.ledgers[i]);
  told = { ledgers, whereabouts };
  host.receive(status, isSame ? undefined : assignments).catch(() => undefined);
}

function folderFor({
  prefix,
  root,
  diskPath,
  rules,
  ledger,
  encoding,
  remedy,
}: FolderOrder): Folder {
  const virtual: Files = {
    list: (folder) => host.list(root, folder),
    stat: (file) => host.stat(root, file),
    read: (file) => host.read(root, file),
  };
  const decode = (bytes: Uint8Array, file: string): Promise<string> =>
    host.decode(root, file, new Uint8Array(bytes));
  const decoding = { name: encoding, remedy, decode };
  return new Folder({
    prefix,
    files: diskPath ? diskFiles(diskPath) : virtual,
    rules,
    ledger,
    decoding,
  });
}

function folderAt(prefix: string): Folder {
  const folder = service.folders.find((one) => one.prefix === prefix);
  if (!folder) throw new Error("That folder is no longer open.");
  return folder;
}

async function exportFrom(library: Library, order: ExportOrder): Promise<void> {
  const format = FORMATS.get(order.format) as Format;
  if (!order.articles) return writeExport(format, library, order, order.target);
  const readings = order.articles.flatMap(([path, as]) => {
    const article = library.article(path);
    return article ? { path: as, text: library.text(path) ?? "", analysis: article.analysis } : [];
  });
  const some = Index.of(readings, service.decisions);
  await writeExport(format, some.library, order, order.target).finally(() => some.storage.close());
}

const functions = {
  open: (folders: readonly FolderOrder[], settings: Settings) =>
    service.open(folders.map(folderFor), settings),
  setLedger: (prefix: string, ledger: Ledger) => service.setLedger(folderAt(prefix), ledger),
  setDocument: (path: string, document?: Document) => service.setDocument(path, document),
  revisit: (paths: readonly string[]) => service.revisit(paths),
  pause: (isPaused: boolean) => service.pause(isPaused),
  status: () => service.status,
  settled: () => service.settled(),
  problems: () => service.problems(),
  clearCache: () => service.clearCache(),
  close: () => service.close(),

  /** A question whose flag has been raised by the time of its turn is not answered. */
  ask(name: keyof Questions, args: unknown[], cancelled?: Int32Array): unknown {
    if (cancelled && Atomics.load(cancelled, 0)) return undefined;
    return service.index.use(({ library }): unknown => {
      if (name in queries)
        return Reflect.apply(queries[name as keyof typeof queries], undefined, [library, ...args]);
      return Reflect.apply(Reflect.get(library, name) as () => unknown, library, args);
    });
  },

  referTo: (paths: readonly string[]) => service.assigner.referTo(paths),
  movesSeen: (prefix: string) =>
    service.status.isSettled && !service.status.pending
      ? service.assigner.movesSeen(folderAt(prefix))
      : [],
  movesBy: (prefix: string, from: string, to: string) =>
    service.assigner.movesBy(folderAt(prefix), from, to),
  movesTo: (prefix: string, path: string, corrections: readonly Correction[]) =>
    service.assigner.movesTo(folderAt(prefix), path, corrections),

  export: (order: ExportOrder) => service.index.hold(({ library }) => exportFrom(library, order)),

  /** A folder's files that could be the sources of a check. */
  possibleSources: (prefix: string) =>
    folderAt(prefix)
      .withSources([""])
      .scan(() => undefined),

  async check({
    prefix,
    sources,
    ...order
  }: CheckOrder): Promise<CheckedDraft & { problems: string[] }> {
    const folder = folderAt(prefix);
    const others = otherSources.get(order.path) ?? new OtherSources();
    otherSources.set(order.path, others);
    await others.update(service, folder, sources);
    const document =
      order.document ?? (await readDocument(folder, order.path.slice(prefix.length)));
    const checked = await check(
      service,
      { ...order, document, missing: others.missing, within: sources.map((path) => prefix + path) },
      others,
    );
    return { ...checked, problems: others.problems };
  },
};

export type ServiceFunctions = typeof functions;

const host = serve<Host>(functions);
