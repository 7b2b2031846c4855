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
  "pdf",
  "vtt",
  "srt",
  "txt",
] as const;

export type ImportExtension = (typeof IMPORT_EXTENSIONS)[number];

export const importExtensionOf = (name: string): ImportExtension | undefined =>
  IMPORT_EXTENSIONS.find((extension) => name.toLowerCase().endsWith(`.${extension}`));

/** Whether a path within a folder that is being imported is wanted. A browser saves a page's pictures and frames in "NAME_files". */
export const isImportable = (path: string): boolean =>
  !!importExtensionOf(path) && !/(^|\/)(\.|~\$|node_modules\/)|_files\//.test(path);
