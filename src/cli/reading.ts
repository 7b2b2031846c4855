/** Reads the articles under some paths, for the command line and the API alike. */
import path from "node:path";
import { legacyHookDecode, normalizeEncoding } from "@exodus/bytes/encoding.js";
import type { Label } from "../disk/cache";
import { unique } from "../engine/collections";
import type { Library } from "../index/library";
import { readLedger } from "../library/corrections/ledger";
import { diskFiles } from "../service/files";
import { Folder, isFolderPath } from "../service/folder";
import { Service, type Settings, type Status } from "../service/service";
import { correctionNotices, readStore } from "./corrections";
import { findTargets, nestedRoots, type Report, type Targets } from "./targets";

export interface ReadingOptions extends Settings {
  readonly encoding?: string;
  readonly markdown?: boolean;
  readonly jobs?: number;
  readonly cache?: boolean;
  /** Takes Word files, PDFs, captions and web pages too. */
  readonly documents?: boolean;
  readonly report: Report;
  readonly onStatus?: (status: Status) => void;
}

/** Close its service when done. */
export interface Reading {
  readonly service: Service;
  readonly library: Library;
  readonly root: string;
  /** Corrections that were not applied, in words. */
  readonly notices: readonly string[];
}

export const ENCODING_REMEDY = "choose its encoding with --encoding, as in --encoding windows-1252";

export function checkEncoding(label: string): string {
  if (!normalizeEncoding(label)) throw new Error(`'${label}' is not a known encoding`);
  return label;
}

export function folderAt(
  { root, paths }: Targets,
  { encoding, markdown, documents, report }: ReadingOptions,
): Folder {
  return new Folder({
    prefix: "",
    files: diskFiles(root),
    targets: paths,
    rules: { markdown, documents },
    ledger: readLedger(readStore(root, report)),
    decoding: {
      name: encoding ?? "",
      remedy: ENCODING_REMEDY,
      decode: (bytes) => legacyHookDecode(bytes, encoding),
    },
  });
}

function reportProblems(
  service: Service,
  { root, paths }: Targets,
  { markdown, report }: ReadingOptions,
): void {
  for (const [file, cause] of service.problems()) report(path.resolve(root, file), cause);
  const files = [...service.indexer.files];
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

/** Each file that fails is reported, and the rest are done. */
export async function read(given: readonly string[], options: ReadingOptions): Promise<Reading> {
  const { cache, dateOrder, jobs, onStatus } = options;
  const targets = findTargets(given, options.report);
  const service = new Service({
    scripts: __dirname,
    cache: cache && targets.paths.length ? labelOf(targets) : undefined,
    jobs,
    onStatus,
  });
  try {
    await service.open(targets.paths.length ? [folderAt(targets, options)] : [], {
      dateOrder,
    });
    await service.settled();
    reportProblems(service, targets, options);
    const library = service.index.use((index) => index.library);
    const notices = [
      ...service.assigner.assignments.flatMap((assignment) =>
        correctionNotices(assignment, library),
      ),
      ...nestedRoots(targets.root, service.indexer.files).map(
        (folder) =>
          `${folder}: its corrections are not applied; to apply them, give that folder alone`,
      ),
    ];
    return { service, library, root: targets.root, notices };
  } catch (error) {
    await service.close();
    throw error;
  }
}
