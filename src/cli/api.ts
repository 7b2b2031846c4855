/** The package's API, for Node programs. */
import type { Annotations } from "../formats/annotations";
import { checkSize } from "../formats/articleFile";
import { toAnnotations } from "../formats/json";
import { Library } from "../library/library";
import { checkEncoding, load, workerPool } from "./load";

export type * from "../formats/annotations";

export interface AnnotateOptions {
  /** The encoding of files without a byte-order mark. The default is UTF-8. */
  encoding?: string;
  /** Take Markdown files in folders as articles too. */
  markdown?: boolean;
  /** How many threads to use. */
  jobs?: number;
  /** Called for each file that cannot be read, while the rest are done. Without it, such a file rejects the promise. */
  onProblem?: (file: string, cause: string) => void;
}

const plainData = async (library: Library): Promise<Annotations> =>
  JSON.parse(JSON.stringify(toAnnotations(library, await library.echoes()))) as Annotations;

/** Annotates files and folders, with their corrections, as `newsmark annotate` does. */
export async function annotate(
  paths: string | readonly string[],
  { onProblem, ...options }: AnnotateOptions = {},
): Promise<Annotations> {
  if (options.encoding) checkEncoding(options.encoding);
  if (options.jobs !== undefined && !(Number.isInteger(options.jobs) && options.jobs > 0))
    throw new RangeError("jobs must be a whole number above 0");
  const problems: string[] = [];
  const { library } = await load([paths].flat(), {
    ...options,
    report: onProblem ?? ((file, cause) => void problems.push(`${file}: ${cause}`)),
  });
  if (problems.length) throw new Error(problems.join("\n"));
  return plainData(library);
}

/** Annotates texts together. Each key becomes an article's `path`. */
export async function annotateTexts(texts: Readonly<Record<string, string>>): Promise<Annotations> {
  for (const text of Object.values(texts)) checkSize(text.length);
  const pool = workerPool(1);
  try {
    const articles = await Promise.all(
      Object.entries(texts).map(async ([path, text]) => ({
        path,
        analysis: await pool.analyse({ text }),
      })),
    );
    return await plainData(await Library.build(articles));
  } finally {
    pool.dispose();
  }
}
