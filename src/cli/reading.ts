/** Reads the articles under some paths, for the command line and the API alike. */
import path from "node:path";
import { normalizeEncoding } from "@exodus/bytes/encoding.js";
import type { Label } from "../disk/cache";
import { unique } from "../engine/collections";
import { isFolderPath } from "../formats/articlePath";
import { Facade, type FolderOrder, type Settings, type Status } from "../service/facade";
import { correctionNotices } from "./corrections";
import { findTargets, nestedRoots, type Report, type Targets } from "./targets";

export interface ReadingOptions extends Settings {
  readonly encoding?: string;
  readonly markdown?: boolean;
  readonly jobs?: number;
  readonly cache?: boolean;
  /** Takes Word files, PDFs, captions and web pages too. */
  readonly documents?: boolean;
  /** For a server: it answers while it reads, and follows no links. */
  readonly isServing?: boolean;
  readonly report: Report;
  readonly onStatus?: (status: Status) => void;
}

/** The service, with some paths open. Close it when done. */
export interface Session extends Targets {
  readonly service: Facade;
}

export const ENCODING_REMEDY = "choose its encoding with --encoding, as in --encoding windows-1252";

export function checkEncoding(label: string): string {
  if (!normalizeEncoding(label)) throw new Error(`'${label}' is not a known encoding`);
  return label;
}

export const folderAt = (
  { root, paths }: Targets,
  { encoding = "utf8", markdown, documents, isServing }: ReadingOptions,
): FolderOrder => ({
  id: root,
  prefix: "",
  diskPath: root,
  targets: paths,
  rules: { markdown, documents, refusesLinks: isServing },
  encoding,
  remedy: ENCODING_REMEDY,
});

function reportProblems(
  { service, root, paths }: Session,
  { markdown, report }: ReadingOptions,
): void {
  const damaged = service.corrections().stores.flatMap((store) => store.damaged);
  for (const [file, cause] of [...damaged, ...service.problems()])
    report(path.resolve(root, file), cause);
  const files = service.files();
  const empty = paths.filter(
    (folder) => isFolderPath(folder) && !files.some((file) => file.startsWith(folder)),
  );
  const remedy = markdown ? "" : " (for Markdown, add --markdown)";
  for (const folder of empty)
    report(path.resolve(root, folder), `it holds no .txt or .news articles${remedy}`);
}

/** Runs on the same folders share an index. Those on single files in them share another. */
function labelOf({ root, paths }: Targets): Label {
  const selection = unique(paths.map((one) => one.replace(/[^/]+$/, "*"))).sort();
  return { user: "command", root, selection: selection.join("\n") };
}

/** It resolves as soon as reading has begun. `refresh` on the service follows later changes. */
export async function open(given: readonly string[], options: ReadingOptions): Promise<Session> {
  const { cache, dateOrder, jobs, onStatus } = options;
  const targets = findTargets(given, options.report);
  const folders = targets.paths.length ? [folderAt(targets, options)] : [];
  const service = new Facade({
    scripts: __dirname,
    cache: cache && folders.length ? labelOf(targets) : undefined,
    jobs,
    isLive: options.isServing,
    isReadOnly: options.isServing,
    onNews: onStatus,
  });
  await service.open(folders, { dateOrder });
  return { ...targets, service };
}

/** It resolves once all has been read. Each file that fails is reported, and the rest are done. */
export async function read(given: readonly string[], options: ReadingOptions): Promise<Session> {
  const session = await open(given, options);
  try {
    await session.service.settled();
    reportProblems(session, options);
    return session;
  } catch (error) {
    await session.service.close();
    throw error;
  }
}

/** The corrections that were not applied, in words. */
export async function noticesOf({ service, root }: Session): Promise<string[]> {
  const own = await service.withLibrary((library) =>
    service.corrections().assignments.flatMap((assigned) => correctionNotices(assigned, library)),
  );
  const nested = nestedRoots(root, service.files()).map(
    (folder) => `${folder}: its corrections are not applied; to apply them, give that folder alone`,
  );
  return [...own, ...nested];
}
