/** One root: its files, which of them are articles, and its corrections. */
import { sketchOf } from "../engine/text/sketch";
import { checkDecoded, checkSize } from "../formats/articleFile";
import { isArticleFolder } from "../formats/articlePath";
import { needsConversion } from "../formats/import/extensions";
import { type Ledger, readLedger } from "../library/corrections/ledger";
import { type ArticleRules, Discovery } from "./discovery";
import type { FileFacts, Files } from "./files";

export interface Decoding {
  /** It differs between two ways of decoding. */
  readonly name: string;
  /** How the user chooses another encoding. */
  readonly remedy: string;
  decode(bytes: Uint8Array, path: string): string | Promise<string>;
}

export interface FolderOptions {
  /** What the library's paths have in front of this folder's own. It is "", or ends in a slash. */
  readonly prefix: string;
  readonly files: Files;
  readonly decoding: Decoding;
  readonly rules?: ArticleRules;
  /** The files and folders to read. The default is the whole root. */
  readonly targets?: readonly string[];
  readonly ledger?: Ledger;
}

type Report = (path: string, error: unknown) => void;

export const isFolderPath = (path: string): boolean => path === "" || path.endsWith("/");

/** Two writes this close together can share a time on some file systems. */
const CLOCK_GRAIN_MS = 2000;

/** Its methods take paths from its own root. */
export class Folder {
  readonly prefix: string;
  readonly files: Files;
  ledger: Ledger;
  private discovery: Discovery;

  constructor(private readonly options: FolderOptions) {
    this.prefix = options.prefix;
    this.files = options.files;
    this.ledger = options.ledger ?? readLedger([]);
    this.discovery = new Discovery(options.files, options.rules);
  }

  /** Whether some of the root's articles are not among the targets. */
  get isPartial(): boolean {
    return !!this.options.targets && !this.options.targets.includes("");
  }

  /** The same files, as the sources of a check. */
  withSources(targets: readonly string[]): Folder {
    return new Folder({
      ...this.options,
      targets,
      rules: { ...this.options.rules, documents: true },
    });
  }

  /** A file that is named outright is an article whatever it is called. */
  async scan(report: Report, targets = this.options.targets ?? [""]): Promise<string[]> {
    this.discovery = new Discovery(this.files, this.options.rules);
    const found: string[][] = [];
    for (const target of targets)
      found.push(
        isFolderPath(target) ? await this.discovery.articlesUnder(target, report) : [target],
      );
    const chosen = [...(this.options.rules?.choices ?? [])].filter(([, isArticle]) => isArticle);
    return [...found.flat(), ...(targets.includes("") ? chosen.map(([path]) => path) : [])];
  }

  /** The articles at a path that has changed, be it a file or a folder. */
  async articlesAt(path: string, report: Report): Promise<string[]> {
    const facts = await this.files.stat(path).catch(() => undefined);
    if (!facts?.isFolder) return this.discovery.includes(path) ? [path] : [];
    const isWanted = isArticleFolder(`${path}/`) && !this.discovery.ignores(`${path}/`);
    return isWanted ? this.discovery.articlesUnder(`${path}/`, report) : [];
  }

  /** Empty where it cannot be trusted. */
  stampOf({ stamp, changed }: FileFacts): string {
    return Math.abs(Date.now() - changed) < CLOCK_GRAIN_MS
      ? ""
      : `${stamp} ${this.options.decoding.name}`;
  }

  async readText(path: string, { size }: Pick<FileFacts, "size">): Promise<string> {
    const { decoding, rules } = this.options;
    if (rules?.documents && needsConversion(path)) {
      const { textOf } = await import("../formats/import/importer");
      return textOf(
        { name: path, size: () => Promise.resolve(size), read: () => this.files.read(path) },
        decoding,
      );
    }
    checkSize(size);
    const bytes = await this.files.read(path);
    return checkDecoded(await decoding.decode(bytes, path), bytes, decoding.remedy);
  }

  /** Null where the file is missing, and undefined where it cannot be read. */
  async sketchAt(path: string): Promise<number[] | null | undefined> {
    try {
      const facts = await this.files.stat(path);
      return facts ? sketchOf(await this.readText(path, facts)) : null;
    } catch {
      return undefined;
    }
  }
}

/** The folder that has a path of the library, and the path within it. */
export function locate(
  folders: readonly Folder[],
  path: string,
): { folder: Folder; inner: string } | undefined {
  const folder = folders.find(({ prefix }) => path.startsWith(prefix));
  return folder && { folder, inner: path.slice(folder.prefix.length) };
}
