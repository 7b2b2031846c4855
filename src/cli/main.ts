#!/usr/bin/env node
import fs from "node:fs";
import path from "node:path";
import v8 from "node:v8";
import { Command, InvalidArgumentError, Option } from "commander";
import { version } from "../../package.json";
import { FORMATS } from "../formats/exports";
import type { Format } from "../formats/format";
import { IMPORT_EXTENSIONS } from "../formats/import/extensions";
import type { Columns } from "../formats/import/fields";
import { summarise } from "../formats/import/outcome";
import { Links } from "../formats/pages/html";
import { reportPage } from "../formats/pages/report";
import { causeOf } from "../formats/plainText";
import { importFiles } from "./importFiles";
import { checkEncoding, load, type Loaded, type LoadOptions } from "./load";
import { checkOutput, writeChunks, writeExport } from "./output";
import { printable, quoteListing } from "./quotes";

type Reading = Pick<LoadOptions, "encoding" | "markdown" | "jobs">;

// Each thread compiles the engine for itself, and inlining costs that compiler more than it saves.
v8.setFlagsFromString("--no-turbo-inlining");

const [FAILED, MISUSED, INTERRUPTED] = [1, 2, 130];
const CLEAR_LINE = process.stderr.isTTY ? "\r\x1b[K" : "";

const say = (message: string): unknown =>
  process.stderr.write(`${CLEAR_LINE}newsmark: ${printable(message)}\n`);

function fail(message: string): void {
  say(message);
  process.exitCode = FAILED;
}

/** A reader such as `head` may stop listening; that is no failure. */
function ignoreClosedPipe(error: NodeJS.ErrnoException): void {
  if (error.code !== "EPIPE") throw error;
}

/** Undefined where not one article could be read. */
async function read(paths: readonly string[], options: Reading): Promise<Loaded | undefined> {
  const loaded = await load(paths, {
    ...options,
    report: (file, cause) =>
      fail(
        `${file.startsWith(process.cwd() + path.sep) ? path.relative(".", file) : file}: ${cause}`,
      ),
    progress: (done, total) =>
      CLEAR_LINE &&
      process.stderr.write(
        done < total ? `${CLEAR_LINE}Reading articles: ${done} of ${total}` : CLEAR_LINE,
      ),
  });
  loaded.notices.forEach(say);
  return loaded.library.articles.length ? loaded : undefined;
}

async function produce(
  paths: readonly string[],
  options: Reading & { output?: string },
  isFolder: boolean,
  write: (loaded: Loaded) => Promise<void>,
): Promise<void> {
  try {
    if (options.output) checkOutput(options.output, isFolder, paths);
    const loaded = await read(paths, options);
    if (loaded) await write(loaded).catch(ignoreClosedPipe);
  } catch (error) {
    fail(`cannot write ${options.output ?? "the output"}: ${causeOf(error)}`);
  }
}

function parseJobs(value: string): number {
  if (!/^[1-9]\d?$/.test(value))
    throw new InvalidArgumentError("Give a whole number from 1 to 99.");
  return Number(value);
}

function parseColumn(value: string, earlier: Columns = {}): Columns {
  const match = /^(text|title|outlet|date|author|url)=(.+)$/.exec(value);
  if (!match)
    throw new InvalidArgumentError('Give a field and a name, as in --column "text=Full story".');
  return { ...earlier, [match[1]]: match[2] };
}

const encodingOption = (): Option =>
  new Option(
    "--encoding <name>",
    "the encoding of files without a byte-order mark (default: utf-8)",
  ).argParser((label) => {
    try {
      return checkEncoding(label);
    } catch (error) {
      throw new InvalidArgumentError(causeOf(error));
    }
  });

const program = new Command("newsmark")
  .description("Finds people, places and quotations in English news articles, and who said what.")
  .version(version)
  .showHelpAfterError("Add --help for usage.")
  .addHelpText(
    "after",
    "\nExit codes: 0 done, 1 something could not be read or written, 2 wrong usage.",
  )
  .exitOverride(({ exitCode }) => process.exit(exitCode && MISUSED));

const articleCommand = (name: string, description: string): Command =>
  program
    .command(name)
    .description(description)
    .argument("<path...>", "articles, or folders of .txt and .news files")
    .addOption(encodingOption())
    .option("--markdown", "take Markdown files in folders as articles too")
    .option(
      "-j, --jobs <number>",
      "threads to use (default: by the cores and articles there are)",
      parseJobs,
    );

articleCommand("annotate", "print the articles' annotations")
  .addOption(
    new Option("-f, --format <name>", "the format").choices([...FORMATS.keys()]).default("json"),
  )
  .option("-o, --output <path>", "write to this file (for brat, this folder)")
  .action(
    async (
      paths: string[],
      options: Reading & { format: string; output?: string },
      command: Command,
    ) => {
      const format = FORMATS.get(options.format) as Format;
      if (!options.output && !("write" in format && !format.companion))
        command.error(
          `error: --format ${options.format} writes several files, so it needs --output`,
        );
      const ending = path
        .extname(options.output ?? "")
        .slice(1)
        .toLowerCase();
      if (command.getOptionValueSource("format") === "default" && /^(csv|jsonl)$/.test(ending))
        say(`writing JSON to ${options.output ?? ""}; for another format, add --format ${ending}`);
      await produce(paths, options, "files" in format, (loaded) =>
        writeExport(format, loaded, options.output),
      );
    },
  );

articleCommand("quotes", "print quotes by speaker, for reading")
  .option("-s, --speaker <name>", "only speakers with these words in their names")
  .action((paths: string[], options: Reading & { speaker?: string }) =>
    produce(paths, options, false, async ({ library }) => {
      const listing = await quoteListing(library, options.speaker);
      if (!listing.length && options.speaker)
        fail(`no quotes by a speaker named '${options.speaker}'`);
      else if (!listing.length) say("no quotes found");
      await writeChunks(listing, undefined);
    }),
  );

articleCommand("report", "write the source report as one web page")
  .option("-o, --output <file>", "write to this file")
  .action((paths: string[], options: Reading & { output?: string }) =>
    produce(paths, options, false, async ({ library }) => {
      const outlines = fs.readFileSync(path.join(__dirname, "outlines.path"), "utf8");
      await writeChunks([await reportPage(library, outlines, new Links(false))], options.output);
    }),
  );

program
  .command("import")
  .description(
    "turn web pages, database downloads, JSON, CSV, Word, PDF and caption files into .news articles",
  )
  .argument("<path...>", `folders, or files of these kinds: ${IMPORT_EXTENSIONS.join(", ")}`)
  .requiredOption("--into <folder>", "where the articles go")
  .option(
    "--column <field=name>",
    "the column or key that holds the text, title, outlet, date, author or url; repeatable",
    parseColumn,
  )
  .addOption(encodingOption())
  .action(
    async (
      paths: string[],
      { into, encoding, column }: { into: string; encoding?: string; column?: Columns },
    ) => {
      const stopping = new AbortController();
      process.once("SIGINT", () => stopping.abort());
      const progress = (share: number): unknown =>
        CLEAR_LINE && process.stderr.write(`${CLEAR_LINE}Importing: ${Math.floor(100 * share)}%`);
      try {
        const outcome = await importFiles(paths, into, {
          encoding,
          columns: column,
          signal: stopping.signal,
          progress,
        });
        const { created, problems, isCancelled } = outcome;
        process.stderr.write(CLEAR_LINE);
        for (const problem of problems)
          fail(problem.replace(/name the one that holds the text$/, "$& with --column text=NAME"));
        await writeChunks(
          created.map((name) => `${path.join(into, name)}\n`),
          undefined,
        ).catch(ignoreClosedPipe);
        say(`imported ${summarise(outcome)}`);
        if (isCancelled) process.exitCode = INTERRUPTED;
      } catch (error) {
        fail(`cannot import into ${into}: ${causeOf(error)}`);
      }
    },
  );

void program.parseAsync();
