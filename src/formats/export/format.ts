import type { Library } from "../../index/library";
import type { Filter, QuoteOrder } from "../../library/filter";

export interface ExportOptions {
  /** Some of the quotes, for a format that `takesFilter`. */
  readonly filter?: Filter;
  readonly order?: QuoteOrder;
  /** For JSON Lines: an echo lists only the versions in that line's article. */
  readonly briefEchoes?: boolean;
}

export type OutputFile = readonly [name: string, content: string];

export interface FileFormat {
  readonly label: string;
  readonly extension: string;
  readonly takesFilter?: boolean;
  write(library: Library, options: ExportOptions): Iterable<string>;
  /** A file that goes beside the export, under its name with this ending. */
  readonly companion?: OutputFile;
}

export interface FolderFormat {
  readonly label: string;
  files(library: Library): Iterable<OutputFile>;
}

export type Format = FileFormat | FolderFormat;
