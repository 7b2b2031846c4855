import path from "node:path";
import { type Command, Option } from "commander";
import { FORMATS } from "../../formats/export/exports";
import { filterInForce, type Format } from "../../formats/export/format";
import { typedName } from "../../formats/filterOptions";
import { type FilterFlags, filterOf, hasFilter, sayLeftOut, withFilterOptions } from "../filters";
import { articleCommand, parser, produce, type ReadingFlags, streamFrom } from "../options";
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

function warnOfEcho(versions: number): void {
  if (versions > LARGE_ECHO)
    say(
      `one echo has ${versions} versions, ` +
        "and each of their lines lists them all; to shorten that, add --brief-echoes",
    );
}

async function run(paths: string[], flags: Flags, command: Command): Promise<void> {
  const format = FORMATS.get(flags.format) as Format;
  checkFlags(format, flags, command);
  await produce({ paths, flags, writesFolder: "files" in format }, async (session) => {
    const { service } = session;
    const { briefEchoes, coder, output } = flags;
    const chosen = hasFilter(flags)
      ? await service.withLibrary((library) => filterOf(library, flags))
      : undefined;
    const options = { briefEchoes, coder, filter: chosen };
    if (flags.format === "jsonl" && !briefEchoes) warnOfEcho(await service.questions.largestEcho());
    if (output)
      await service.export({ ...options, format: flags.format, target: path.resolve(output) });
    else if ("write" in format)
      await streamFrom(session, (library) => writeChunks(format.write(library, options)));
    const filter = filterInForce(format, options);
    if (filter) await service.withLibrary((library) => sayLeftOut(library, filter));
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
