import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { legacyHookDecode, normalizeEncoding } from "@exodus/bytes/encoding.js";
import { digest } from "../engine/text/offsets";
import { sketchOf } from "../engine/text/sketch";
import { checkDecoded, checkSize } from "../formats/articleFile";
import { isMarkdown } from "../formats/articlePath";
import type { Subject } from "../formats/format";
import { causeOf } from "../formats/plainText";
import type { Article } from "../library/article";
import { assign, type Assignment } from "../library/corrections/assignment";
import { readLedger } from "../library/corrections/ledger";
import { isInPlace } from "../library/corrections/similarity";
import { Library } from "../library/library";
import { Pool } from "../worker/pool";
import { correctionNotices, readStore } from "./corrections";
import { articlesUnder, discover, nestedRoots, pathFrom, type Report } from "./discover";

export interface LoadOptions {
  readonly encoding?: string;
  readonly markdown?: boolean;
  readonly jobs?: number;
  readonly report: Report;
  readonly progress?: (done: number, total: number) => void;
}

export interface Loaded extends Subject {
  /** Corrections that were not applied, in words. */
  readonly notices: readonly string[];
}

export const ENCODING_REMEDY = "choose its encoding with --encoding, as in --encoding windows-1252";
/** A thread takes about as long to start as this many articles take to read. */
const ARTICLES_PER_THREAD = 20;
const MOST_THREADS = 8;

export const workerPool = (size: number): Pool => new Pool(path.join(__dirname, "worker.js"), size);

export function checkEncoding(label: string): string {
  if (!normalizeEncoding(label)) throw new Error(`'${label}' is not a known encoding`);
  return label;
}

function readText(file: string, encoding: string | undefined): string {
  const status = fs.statSync(file);
  if (!status.isFile()) throw new Error("it is not a regular file");
  checkSize(status.size);
  const bytes = fs.readFileSync(file);
  return checkDecoded(legacyHookDecode(bytes, encoding), bytes, ENCODING_REMEDY);
}

function textIfReadable(file: string, encoding: string | undefined): string | undefined {
  try {
    return readText(file, encoding);
  } catch {
    return undefined;
  }
}

/** Gives corrections to all the root's articles, asked for or not, as the editor does. */
function assignCorrections(
  root: string,
  { encoding, markdown = false, report }: LoadOptions,
): Assignment {
  const ledger = readLedger(readStore(root, report));
  const sketches = new Map<string, number[] | undefined>();
  const addSketch = (file: string): void => {
    if (sketches.has(pathFrom(root, file)) || !fs.existsSync(file)) return;
    // A file that cannot be read is reported if it is among those to annotate.
    const text = textIfReadable(file, encoding);
    sketches.set(pathFrom(root, file), text === undefined ? undefined : sketchOf(text));
  };
  const corrected = ledger.corrections.flatMap(({ article }) => article ?? []);
  for (const article of corrected) addSketch(path.join(root, article.path));
  if (!corrected.every((article) => isInPlace(article, sketches)))
    articlesUnder(root, root, markdown, () => undefined).forEach(addSketch);
  return assign(ledger, sketches);
}

/** Analyses the articles under some paths. Each file that fails is reported, and the rest are done. */
export async function load(paths: readonly string[], options: LoadOptions): Promise<Loaded> {
  const { root, files } = discover(paths, options.markdown ?? false, options.report);
  const assignment = assignCorrections(root, options);
  const threads =
    options.jobs ??
    Math.min(
      os.availableParallelism(),
      MOST_THREADS,
      Math.ceil(files.length / ARTICLES_PER_THREAD),
    );
  const pool = workerPool(threads);
  const articles: Article[] = [];
  const queue = files.values();
  let done = 0;
  const work = async (): Promise<void> => {
    for (const file of queue) {
      try {
        const own = pathFrom(root, file);
        articles.push({
          path: own,
          analysis: await pool.analyse({
            text: readText(file, options.encoding),
            markdown: isMarkdown(file),
            corrections: assignment.byPath.get(own),
          }),
        });
      } catch (error) {
        options.report(file, causeOf(error));
      }
      options.progress?.(++done, files.length);
    }
  };
  try {
    // Twice as many as threads, so that each thread's next article is always read and waiting.
    await Promise.all(Array.from({ length: Math.min(2 * threads, files.length) }, work));
  } finally {
    pool.dispose();
  }
  const textOf = ({ path: own, analysis }: Article): Promise<string> => {
    const text = textIfReadable(path.join(root, own), options.encoding);
    const isSame = text !== undefined && digest(text) === analysis.version;
    return isSame
      ? Promise.resolve(text)
      : Promise.reject(new Error(`${own} changed while it was being read`));
  };
  const notices = [
    ...correctionNotices(assignment, articles),
    ...nestedRoots(root, files).map(
      (folder) =>
        `${pathFrom(root, folder)}: its corrections are not applied; to apply them, give that folder alone`,
    ),
  ];
  return { library: await Library.build(articles, assignment.aliases), textOf, notices };
}
