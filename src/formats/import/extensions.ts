/** It is apart from the importer, which is loaded only when there is something to import. */
export const IMPORT_EXTENSIONS = [
  "html",
  "htm",
  "xhtml",
  "json",
  "jsonl",
  "ndjson",
  "csv",
  "tsv",
  "docx",
  "rtf",
  "pdf",
  "eml",
  "vtt",
  "srt",
  "sbv",
  "txt",
] as const;

export type ImportExtension = (typeof IMPORT_EXTENSIONS)[number];

export const importExtensionOf = (name: string): ImportExtension | undefined =>
  IMPORT_EXTENSIONS.find((extension) => name.toLowerCase().endsWith(`.${extension}`));

/** Whether a file has to be converted before it can be read as an article. */
export const needsConversion = (path: string): boolean =>
  (importExtensionOf(path) ?? "txt") !== "txt";

/**
 * Among a folder's files, those that are taken as sources. Tables and JSON must be named. A browser
 * saves a page's frames in "NAME_files".
 */
export const isDocument = (path: string): boolean =>
  /\.(docx|rtf|pdf|eml|vtt|srt|sbv|x?html?)$/i.test(path) &&
  !/(^|\/)(\.|~\$|node_modules\/)|_files\//.test(path);
