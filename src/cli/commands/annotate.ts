import path from "node:path";
import { type Command, Option } from "commander";
import { FORMATS } from "../../formats/export/exports";
import { filterInForce, type Format } from "../../formats/export/format";
import { typedName } from "../../formats/filterOptions";
import { type FilterFlags, filterOf, hasFilter, sayLeftOut, withFilterOptions } from "../filters";
import { articleCommand, parser, produce, type ReadingFlags } from "../options";
import { writeChunks } from "../output";
import { say } from "../terminal";

type Flags = ReadingFlags &
  FilterFlags & { readonly format: string; readonly briefEchoes?: boolean };

/** Past this, every line that has the echo repeats a long list. */
const LARGE_ECHO = 100;

function checkFlags(format: Format, flags: Flags, command: Command): void {
  const isOneFile = "write" in format && !format.companion;
  if (!flags.output && !isOneFile)
    command.error(`error: --format ${flags.format} writes several files, so it needs --output`);
  if (hasFilter(flags) && !("write" in format && format.takesFilter))
    command.error("error: filters are for --format csv and --format speakers");
  if (flags.coder && flags.format !== "csv") command.error("error: --coder is for --format csv");
  if (flags.briefEchoes && flags.format !== "jsonl")
    command.error("error: --brief-echoes is for --format jsonl");
  const ending = path
    .extname(flags.output ?? "")
    .slice(1)
    .toLowerCase();
  if (command.getOptionValueSource("format") === "default" && /^(csv|jsonl)$/.test(ending))
    say(`writing JSON to ${flags.output ?? ""}; for another format, add --format ${ending}`);
}

async function run(paths: string[], flags: Flags, command: Command): Promise<void> {
  const format = FORMATS.get(flags.format) as Format;
  checkFlags(format, flags, command);
  await produce({ paths, flags, writesFolder: "files" in format }, async ({ library, service }) => {
    const { briefEchoes, output } = flags;
    const options = {
      briefEchoes,
      coder: flags.coder,
      filter: hasFilter(flags) ? filterOf(library, flags) : undefined,
    };
    if (flags.format === "jsonl" && !briefEchoes && library.largestEcho() > LARGE_ECHO)
      say(
        `one echo has ${library.largestEcho()} versions, ` +
          "and each of their lines lists them all; to shorten that, add --brief-echoes",
      );
    if (output)
      await service.export({ ...options, format: flags.format, target: path.resolve(output) });
    else if ("write" in format) await writeChunks(format.write(library, options));
    const filter = filterInForce(format, options);
    if (filter) sayLeftOut(library, filter);
  });
}

export function annotate(program: Command): void {
  withFilterOptions(articleCommand(program, "annotate", "print the articles' annotations"))
    .addOption(
      new Option("-f, --format <name>", "the format").choices([...FORMATS.keys()]).default("json"),
    )
    .option("-o, --output <path>", "write to this file (for brat, this folder)")
    .option("--brief-echoes", "in JSON Lines, list only each line's own versions of an echo")
    .option(
      "--coder <name>",
      "in the CSV of quotes, give this coder's own codes alone",
      parser(typedName),
    )
    .action(run);
}
