import type { Library } from "../../index/library";
import type { Filter, QuoteOrder } from "../../library/filter";

export interface ExportOptions {
  /** Some of the quotes, for a format that `takesFilter`. */
  readonly filter?: Filter;
  readonly order?: QuoteOrder;
  /** For the CSV of quotes: this coder's own answers, and nobody else's. */
  readonly coder?: string;
  /** For JSON Lines: an echo lists only the versions in that line's article. */
  readonly briefEchoes?: boolean;
}

export type OutputFile = readonly [name: string, content: string];

export interface FileFormat {
  readonly label: string;
  readonly extension: string;
  readonly takesFilter?: boolean;
  /** It counts quotes, and so leaves out page furniture even where it is given no filter. */
  readonly isTally?: boolean;
  write(library: Library, options: ExportOptions): Iterable<string>;
  /** A file that goes beside the export, under its name with this ending. */
  readonly companion?: OutputFile;
}

export interface FolderFormat {
  readonly label: string;
  files(library: Library): Iterable<OutputFile>;
}

export type Format = FileFormat | FolderFormat;

/** The filter that an export's quotes pass. Without one, it has them all, furniture included. */
export const filterInForce = (format: Format, { filter }: ExportOptions): Filter | undefined =>
  filter ?? ("write" in format && format.isTally ? {} : undefined);
