import * as vscode from "vscode";
import type { Analysis } from "../../engine/analysis";
import type { TextCorrection } from "../../engine/corrections/presets";
import type { Request } from "../../engine/engine";
import { digest } from "../../engine/text/offsets";
import { checkDecoded, checkSize } from "../../formats/articleFile";
import { isMarkdown } from "../../formats/articlePath";
import { type Packed, unpack } from "../../worker/packing";
import type { Pool } from "../../worker/pool";
import { setting } from "../settings";
import type { Cache } from "./cache";
import { readFile, stat } from "./files";

export const ENCODING_REMEDY =
  "choose its encoding with the files.encoding setting, or with Reopen with Encoding";

/** Where the article is has no bearing on its analysis. */
export const correctionsDigest = (corrections: readonly TextCorrection[]): string =>
  corrections.length
    ? digest(
        JSON.stringify(corrections, (key, value: unknown) =>
          key === "article" ? undefined : value,
        ),
      )
    : "";

const sameLines = (a: string, b: string): boolean =>
  a.replace(/\r\n?/g, "\n") === b.replace(/\r\n?/g, "\n");

/**
 * An article's present text. That of a saved file is as on disk, line ends included, so that offsets agree with the command line's.
 */
export async function readText(
  uri: vscode.Uri,
  document: vscode.TextDocument | undefined,
): Promise<string> {
  const typed = document?.getText();
  if (typed !== undefined) checkSize(typed.length);
  if (typed !== undefined && (document?.isDirty || document?.isUntitled)) return typed;
  checkSize((await stat(uri)).size);
  const bytes = await readFile(uri);
  const decoding = document
    ? vscode.workspace.decode(bytes, { encoding: document.encoding })
    : vscode.workspace.decode(bytes, { uri });
  // The editor refuses to decode what looks binary.
  const saved = checkDecoded(await decoding.then(undefined, () => "\0"), bytes, ENCODING_REMEDY);
  return typed === undefined || sameLines(saved, typed) ? saved : typed;
}

export async function analyseDocument(
  pool: Pool,
  document: vscode.TextDocument,
  corrections: readonly TextCorrection[],
): Promise<Analysis> {
  return pool.analyse({
    text: await readText(document.uri, document),
    markdown: document.languageId === "markdown" || isMarkdown(document.uri.path),
    corrections,
  });
}

/** `distrust` reads the file whatever its stamp says, since two writes can share one. */
export async function analyseFile(
  analyse: (request: Request) => Promise<Packed>,
  cache: Cache,
  uri: vscode.Uri,
  corrections: readonly TextCorrection[],
  distrust: boolean,
): Promise<Analysis> {
  const { size, mtime } = await stat(uri);
  const stamp = `${size} ${mtime} ${setting<string>("files.encoding") ?? ""}`;
  const applied = correctionsDigest(corrections);
  const found = cache.get(uri.toString());
  const cached = found?.corrections === applied ? found : undefined;
  if (cached?.stamp === stamp && !distrust) return unpack(cached.analysis);
  const text = await readText(uri, undefined);
  const analysis =
    cached?.analysis.version === digest(text)
      ? cached.analysis
      : await analyse({ text, markdown: isMarkdown(uri.path), corrections });
  cache.set(uri.toString(), { stamp, corrections: applied, analysis });
  return unpack(analysis);
}
