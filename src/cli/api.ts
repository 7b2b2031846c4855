/** The package's API, for Node programs. */
import type { Annotations, ArticleLine, CheckResult, FoundQuotation } from "../formats/annotations";
import { checkSize } from "../formats/articleFile";
import { toCheckResult, toFoundQuotation } from "../formats/export/checkJson";
import { articleLines, toAnnotations } from "../formats/export/json";
import { RULE_NAMES } from "../library/check/notes/rules";
import { Facade } from "../service/facade";
import { checkDrafts } from "./checking";
import { checkEncoding, read, type ReadingOptions, type Session } from "./reading";

export type * from "../formats/annotations";

export interface AnnotateOptions {
  /** The encoding of files without a byte-order mark. The default is UTF-8. */
  encoding?: string;
  /** Take Markdown files in folders as articles too. */
  markdown?: boolean;
  /** How many threads to use. */
  jobs?: number;
  /** Keep an index in the user's cache folder, as the command line does. The default is not to. */
  cache?: boolean;
  /** How to read a date such as 06/03/2021. */
  dateOrder?: "day-first" | "month-first";
  /** Called for each file that cannot be read. Without it, such a file rejects the promise. */
  onProblem?: (file: string, cause: string) => void;
}

export interface CheckOptions extends AnnotateOptions {
  /** Notes to leave out. */
  rulesOff?: readonly string[];
  /** Count dropped fillers, repeats and false starts as faults. */
  strict?: boolean;
}

type Paths = string | readonly string[];

/** Drops the fields that are undefined, as JSON does. */
const plainData = <T>(data: T): T => JSON.parse(JSON.stringify(data)) as T;

function readingOptions({
  onProblem,
  ...options
}: AnnotateOptions): ReadingOptions & { throwProblems(): void } {
  if (options.encoding) checkEncoding(options.encoding);
  if (options.jobs !== undefined && !(Number.isInteger(options.jobs) && options.jobs > 0))
    throw new RangeError("jobs must be a whole number above 0");
  const problems: string[] = [];
  return {
    ...options,
    report: onProblem ?? ((file, cause) => problems.push(`${file}: ${cause}`)),
    throwProblems() {
      if (problems.length) throw new Error(problems.join("\n"));
    },
  };
}

async function withArticles<T>(
  paths: Paths,
  options: ReturnType<typeof readingOptions>,
  use: (session: Session) => Promise<T>,
): Promise<T> {
  const session = await read([paths].flat(), options);
  try {
    const result = await use(session);
    options.throwProblems();
    return plainData(result);
  } finally {
    await session.service.close();
  }
}

/** Annotates files and folders, with their corrections, as `newsmark annotate` does. */
export async function annotate(paths: Paths, options: AnnotateOptions = {}): Promise<Annotations> {
  return withArticles(paths, readingOptions(options), ({ service }) =>
    service.withLibrary(toAnnotations),
  );
}

/**
 * Gives the articles one at a time, in path order, each as a line of `--format jsonl` has it. The
 * first comes once all have been read, since who is who depends on them all.
 */
export async function* annotateEach(
  paths: Paths,
  { briefEchoes, ...rest }: AnnotateOptions & { briefEchoes?: boolean } = {},
): AsyncGenerator<ArticleLine, void> {
  const options = readingOptions(rest);
  const { service } = await read([paths].flat(), options);
  service.rest();
  try {
    options.throwProblems();
    for await (const line of service.each((library) => articleLines(library, { briefEchoes })))
      yield plainData(line);
  } finally {
    await service.close();
  }
}

/** Annotates texts together. Each key becomes an article's `path`. */
export async function annotateTexts(
  texts: Readonly<Record<string, string>>,
  { dateOrder }: Pick<AnnotateOptions, "dateOrder"> = {},
): Promise<Annotations> {
  for (const text of Object.values(texts)) checkSize(text.length);
  const service = new Facade({ scripts: __dirname });
  try {
    await Promise.all([
      ...Object.entries(texts).map(([path, text]) => service.setDocument(path, { text })),
      service.open([], { dateOrder }),
    ]);
    await service.settled();
    const problems = service.problems().map((problem) => problem.join(": "));
    if (problems.length) throw new Error(problems.join("\n"));
    return plainData(await service.withLibrary(toAnnotations));
  } finally {
    await service.close();
  }
}

/** Checks drafts against sources, as `newsmark check --format json` does. */
export async function check(
  drafts: Paths,
  sources: Paths,
  { rulesOff = [], ...rest }: CheckOptions = {},
): Promise<CheckResult> {
  const unknown = rulesOff.find((name) => !RULE_NAMES.some((rule) => rule === name));
  if (unknown)
    throw new RangeError(`'${unknown}' is not one of the rules: ${RULE_NAMES.join(", ")}`);
  const options = {
    ...readingOptions(rest),
    documents: true,
    rulesOff: RULE_NAMES.filter((rule) => rulesOff.includes(rule)),
  };
  return withArticles(sources, options, async (session) => {
    const checked = await checkDrafts([drafts].flat(), [sources].flat(), session, options);
    return toCheckResult(checked.drafts, checked.sourcePath);
  });
}

/** The real quotations that are closest to some words, as `newsmark find` gives them. */
export async function find(
  words: string,
  paths: Paths,
  options: AnnotateOptions = {},
): Promise<FoundQuotation[]> {
  return withArticles(paths, { ...readingOptions(options), documents: true }, async ({ service }) =>
    (await service.find(words)).map(toFoundQuotation),
  );
}
