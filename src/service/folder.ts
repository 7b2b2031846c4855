/** One root: its files, which of them are articles, and its corrections. */
import { legacyHookDecode } from "@exodus/bytes/encoding.js";
import { diskFiles, type FileFacts, type Files } from "../disk/files";
import { unique } from "../engine/collections";
import { checkDecoded, checkSize } from "../formats/articleFile";
import { isArticleFolder, isFolderPath, isOutside } from "../formats/articlePath";
import { needsConversion } from "../formats/import/extensions";
import type { Ledger } from "../library/corrections/ledger";
import { type ArticleRules, Discovery, foldersAbove, type Report } from "./discovery";
import { Store, type Unsaved } from "./store";

export interface FolderOrder {
  /** Its path on the local disk, or its URI in the editor. */
  readonly id: string;
  /** What the library's paths have in front of this folder's own. It is "", or ends in a slash. */
  readonly prefix: string;
  /** Without one, its files are reached through the editor. */
  readonly diskPath?: string;
  readonly rules?: ArticleRules;
  /** The files and folders to read. The default is the whole root. */
  readonly targets?: readonly string[];
  /** For files without a byte-order mark. */
  readonly encoding: string;
  /** The editor knows further encodings, and can be set to guess. */
  readonly isDecodedByEditor?: boolean;
  /** How the user chooses another encoding. */
  readonly remedy: string;
  /** Entries that an earlier window could not write. */
  readonly unsaved?: readonly Unsaved[];
}

type FileArguments = [path: string, content?: Uint8Array];

/** What only the editor can do for a folder. */
export interface Editor {
  onFile(folder: string, action: keyof Files, args: FileArguments): Promise<unknown>;
  decode(folder: string, file: string, bytes: Uint8Array): Promise<string>;
}

/** Two writes this close together can share a time on some file systems. */
const CLOCK_GRAIN_MS = 2000;

/** Its methods take paths from its own root. */
export class Folder {
  readonly id: string;
  readonly prefix: string;
  readonly targets: readonly string[];
  private discovery: Discovery;

  constructor(
    private readonly options: FolderOrder,
    readonly files: Files,
    readonly store: Store,
    private readonly editor?: Editor,
  ) {
    this.id = options.id;
    this.prefix = options.prefix;
    this.targets = options.targets ?? [""];
    this.discovery = new Discovery(files, options.rules);
  }

  get ledger(): Ledger {
    return this.store.ledger;
  }

  /** The same files, as the sources of a check. */
  forSources(): Folder {
    const rules = { ...this.options.rules, documents: true };
    return new Folder({ ...this.options, rules }, this.files, this.store, this.editor);
  }

  /** A file that is named outright is an article whatever it is called. */
  async scan(targets: readonly string[], report?: Report): Promise<string[]> {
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
    // One that cannot be looked at is taken for a file, whose reading will give the cause.
    const facts = await this.files.stat(path).catch(() => ({ isFolder: false }));
    if (!facts) return [];
    if (!facts.isFolder) return this.discovery.includes(path) ? [path] : [];
    const isWanted = isArticleFolder(`${path}/`) && !this.discovery.ignores(`${path}/`);
    return isWanted ? this.discovery.articlesUnder(`${path}/`, report) : [];
  }

  /** Those of some files that are no symbolic links, and are reached through none. */
  async withoutLinks(paths: readonly string[]): Promise<string[]> {
    const plain = new Set([""]);
    // Each folder comes after the one that holds it.
    for (const folder of unique(paths.flatMap(foldersAbove))) {
      const entries = plain.has(folder) ? await this.files.list(folder).catch(() => []) : [];
      for (const { name, isFolder, isLink } of entries)
        if (!isLink) plain.add(folder + name + (isFolder ? "/" : ""));
    }
    return paths.filter((path) => plain.has(path));
  }

  /** It differs once the file's text may. It is empty where the file is too new to tell. */
  stampOf(path: string, { stamp, changed }: FileFacts): string {
    if (Math.abs(Date.now() - changed) < CLOCK_GRAIN_MS) return "";
    return `${stamp} ${this.options.encoding}${this.converts(path) ? " converted" : ""}`;
  }

  async readText(path: string, { size }: Pick<FileFacts, "size">): Promise<string> {
    const { id, encoding, isDecodedByEditor, remedy } = this.options;
    const decode = (bytes: Uint8Array): string | Promise<string> =>
      isDecodedByEditor && this.editor
        ? this.editor.decode(id, path, new Uint8Array(bytes))
        : legacyHookDecode(bytes, encoding);
    if (this.converts(path)) {
      const { textOf } = await import("../formats/import/importer");
      return textOf(
        { name: path, size: () => Promise.resolve(size), read: () => this.files.read(path) },
        { decode, remedy },
      );
    }
    checkSize(size);
    const bytes = await this.files.read(path);
    return checkDecoded(await decode(bytes), bytes, remedy);
  }

  private converts(path: string): boolean {
    return !!this.options.rules?.documents && needsConversion(path);
  }
}

const filesThrough = (editor: Editor | undefined, folder: string): Files =>
  new Proxy({} as Files, {
    get:
      (_, action: keyof Files) =>
      (...args: FileArguments) =>
        editor?.onFile(folder, action, args),
  });

/** It keeps the store of the same folder among the `earlier` ones. A new store is not yet loaded. */
export function folderFor(
  order: FolderOrder,
  editor?: Editor,
  earlier: readonly Folder[] = [],
): Folder {
  const { id, diskPath, unsaved } = order;
  const files = diskPath ? diskFiles(diskPath) : filesThrough(editor, id);
  const store = earlier.find((one) => one.id === id)?.store ?? new Store(files, unsaved);
  return new Folder(order, files, store, editor);
}

/** The folder that has a path of the library, and the path within it. */
export function locate(
  folders: readonly Folder[],
  path: string,
): { folder: Folder; inner: string } | undefined {
  const folder = folders.find(({ prefix }) => path.startsWith(prefix));
  return folder && !isOutside(path)
    ? { folder, inner: path.slice(folder.prefix.length) }
    : undefined;
}
