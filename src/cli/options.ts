/** The options that several commands share. */
import { type Command, InvalidArgumentError, Option } from "commander";
import { causeOf } from "../formats/plainText";
import type { Library } from "../index/library";
import { DATE_ORDERS } from "../library/dates";
import { checkOutput, rewindOutput } from "./output";
import { checkEncoding, noticesOf, read, type ReadingOptions, type Session } from "./reading";
import { fail, reportProblem, say, showStatus } from "./terminal";

export type ReadingFlags = Omit<ReadingOptions, "report" | "onStatus"> & {
  readonly output?: string;
};

/** Turns what a check throws into a usage error. */
export const parser =
  <T>(parse: (value: string, earlier?: T) => T) =>
  (value: string, earlier?: T): T => {
    try {
      return parse(value, earlier);
    } catch (error) {
      throw new InvalidArgumentError(causeOf(error));
    }
  };

function parseJobs(value: string): number {
  if (!/^[1-9]\d?$/.test(value))
    throw new InvalidArgumentError("Give a whole number from 1 to 99.");
  return Number(value);
}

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

interface Job {
  readonly paths: readonly string[];
  readonly flags: ReadingFlags;
  /** Further files that the output must not replace. */
  readonly inputs?: readonly string[];
  readonly writesFolder?: boolean;
}

/** Reads the articles and has `write` give the result, unless not one of them could be read. */
export async function produce(
  { paths, flags, inputs = [], writesFolder = false }: Job,
  write: (session: Session) => Promise<void>,
): Promise<void> {
  try {
    if (flags.output) checkOutput(flags.output, writesFolder, [...paths, ...inputs]);
    const session = await read(paths, { ...flags, report: reportProblem, onStatus: showStatus });
    try {
      (await noticesOf(session)).forEach(say);
      if (!paths.length || (await session.service.questions.size())) await write(session);
    } finally {
      await session.service.close();
    }
  } catch (error) {
    fail(`cannot write ${flags.output ?? "the output"}: ${causeOf(error)}`);
  }
}

/**
 * For output that is streamed from the library. If the cache proves damaged, `write` runs again,
 * and standard output goes on from where it was.
 */
export const streamFrom = (
  { service }: Session,
  write: (library: Library) => Promise<void>,
): Promise<void> =>
  service.withLibrary((library) => {
    rewindOutput();
    return write(library);
  });
