import type { Article } from "../library/article";
import type { Library } from "../library/library";

/** What an export is made from. */
export interface Subject {
  readonly library: Library;
  /** The very text that was analysed. It rejects if the file has changed since. */
  readonly textOf: (article: Article) => Promise<string>;
}

export type OutputFile = readonly [name: string, content: string];

export interface FileFormat {
  readonly label: string;
  readonly extension: string;
  write(subject: Subject): AsyncIterable<string>;
  /** A file that goes beside the export, under its name with this ending. */
  readonly companion?: OutputFile;
}

export interface FolderFormat {
  readonly label: string;
  files(subject: Subject): AsyncIterable<OutputFile>;
}

export type Format = FileFormat | FolderFormat;
