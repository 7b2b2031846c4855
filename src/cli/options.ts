/** The options that several commands share. */
import { type Command, InvalidArgumentError, Option } from "commander";
import { FURNITURE, leftOutText } from "../formats/filterText";
import { causeOf, count } from "../formats/plainText";
import type { QuoteKind } from "../engine/analysis";
import type { Library } from "../index/library";
import { speakerName } from "../library/article";
import { DATE_ORDERS, typedDate } from "../library/dates";
import {
  type Filter,
  fitsName,
  namesOf,
  QUOTE_KINDS,
  searchWords,
  UNKNOWN,
} from "../library/filter";
import { checkOutput, rewindOutput } from "./output";
import { checkEncoding, noticesOf, read, type ReadingOptions, type Session } from "./reading";
import { fail, reportProblem, say, showStatus } from "./terminal";

export type ReadingFlags = Omit<ReadingOptions, "report" | "onStatus"> & {
  readonly output?: string;
};

export interface FilterFlags {
  readonly speaker?: string;
  readonly search?: string;
  readonly kind?: readonly QuoteKind[];
  readonly outlet?: string;
  readonly since?: string;
  readonly until?: string;
  readonly furniture?: true;
}

/** Turns what a check throws into a usage error. */
const parser =
  <T>(parse: (value: string) => T) =>
  (value: string): T => {
    try {
      return parse(value);
    } catch (error) {
      throw new InvalidArgumentError(causeOf(error));
    }
  };

function parseJobs(value: string): number {
  if (!/^[1-9]\d?$/.test(value))
    throw new InvalidArgumentError("Give a whole number from 1 to 99.");
  return Number(value);
}

function parseSearch(value: string): string {
  if (!searchWords(value).length) throw new InvalidArgumentError("Give at least one word.");
  return value;
}

/** For an option that takes a list with commas, and may be repeated. */
export const listOf =
  <T extends string>(choices: readonly T[]) =>
  (value: string, earlier: readonly T[] = []): T[] => {
    const names = value
      .toLowerCase()
      .split(",")
      .map((name) => name.trim());
    const chosen = choices.filter((choice) => names.includes(choice));
    if (chosen.length < new Set(names).size)
      throw new InvalidArgumentError(`Choose from ${choices.join(", ")}.`);
    return [...earlier, ...chosen];
  };

export const encodingOption = (): Option =>
  new Option(
    "--encoding <name>",
    "the encoding of files without a byte-order mark (default: utf-8)",
  ).argParser(parser(checkEncoding));

export const withReadingOptions = (command: Command): Command =>
  command
    .addOption(encodingOption())
    .option("--markdown", "take Markdown files in folders as articles too")
    .option(
      "-j, --jobs <number>",
      "threads to use (default: by the cores and articles there are)",
      parseJobs,
    )
    .option("--no-cache", "neither read nor write the cache")
    .addOption(
      new Option("--date-order <order>", "how to read a date such as 06/03/2021").choices(
        DATE_ORDERS,
      ),
    );

export const articleCommand = (program: Command, name: string, description: string): Command =>
  withReadingOptions(
    program
      .command(name)
      .description(description)
      .argument("<path...>", "articles, or folders of .txt and .news files"),
  );

export const withFilterOptions = (command: Command): Command =>
  command
    .option("-s, --speaker <name>", "only speakers with these words in their names")
    .option(
      "--search <words>",
      'only quotes with these words, or this "phrase"',
      parser(parseSearch),
    )
    .option(
      "--kind <kinds>",
      `only these kinds, with commas: ${QUOTE_KINDS.join(", ")}`,
      listOf(QUOTE_KINDS),
    )
    .option("--outlet <name>", "only articles from this outlet")
    .option("--since <date>", "only articles from this year, month or day on", parser(typedDate))
    .option(
      "--until <date>",
      "only articles up to the end of this year, month or day",
      parser(typedDate),
    )
    .option("--furniture", `only the quotes in ${FURNITURE}`);

export const hasFilter = (flags: FilterFlags): boolean =>
  (["speaker", "search", "kind", "outlet", "since", "until", "furniture"] as const).some(
    (name) => flags[name],
  );

function speakersNamed(library: Library, words: string): string[] {
  const found = library
    .identities({ words })
    .items.filter(({ identity }) => namesOf(identity).some((name) => fitsName(words, name)))
    .filter(({ identity, quotes }) => quotes || library.leftOut({ speakers: [identity.id] }))
    .map(({ identity }) => identity.id);
  return fitsName(words, speakerName(undefined)) ? [...found, UNKNOWN] : found;
}

/** It says what a date leaves out, and where no article is from the outlet. */
export function filterOf(
  library: Library,
  { speaker, search, kind, outlet, since, until, furniture }: FilterFlags,
): Filter {
  const publisher = outlet && library.publisherNamed(outlet);
  if (outlet && !publisher) say(`no article is from '${outlet}'`);
  const filter = {
    speakers: speaker ? speakersNamed(library, speaker) : undefined,
    words: search,
    kinds: kind,
    outlet: publisher ?? outlet,
    since,
    until,
    furniture,
  };
  const undated = library.undated(filter);
  if (undated)
    say(`${count(undated, "article")} left out, since the date is missing or not exact enough`);
  return filter;
}

interface Job {
  readonly paths: readonly string[];
  readonly flags: ReadingFlags;
  /** Further files that the output must not replace. */
  readonly inputs?: readonly string[];
  readonly writesFolder?: boolean;
}

/**
 * Reads the articles and has `write` give the result, unless not one of them could be read. If the
 * cache proves damaged, `write` runs again, and standard output goes on from where it was.
 */
export async function produce(
  { paths, flags, inputs = [], writesFolder = false }: Job,
  write: (session: Session & { readonly library: Library }) => Promise<void>,
): Promise<void> {
  try {
    if (flags.output) checkOutput(flags.output, writesFolder, [...paths, ...inputs]);
    const session = await read(paths, { ...flags, report: reportProblem, onStatus: showStatus });
    try {
      (await noticesOf(session)).forEach(say);
      await session.service.withLibrary(async (library) => {
        rewindOutput();
        if (library.size() || !paths.length) await write({ ...session, library });
      });
    } finally {
      await session.service.close();
    }
  } catch (error) {
    fail(`cannot write ${flags.output ?? "the output"}: ${causeOf(error)}`);
  }
}

export function sayLeftOut(library: Library, filter: Filter): void {
  const leftOut = library.leftOut(filter);
  if (leftOut) say(`${leftOutText(leftOut)}; to list them, add --furniture`);
}
