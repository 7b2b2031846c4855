import path from "node:path";
import { type Command, InvalidArgumentError } from "commander";
import { IMPORT_EXTENSIONS } from "../../formats/import/extensions";
import type { Columns } from "../../formats/import/fields";
import { summarise } from "../../formats/import/outcome";
import { causeOf } from "../../formats/plainText";
import { importFiles } from "../importFiles";
import { encodingOption } from "../options";
import { writeChunks } from "../output";
import { EXIT, fail, say, showProgress } from "../terminal";

interface Flags {
  readonly into: string;
  readonly encoding?: string;
  readonly column?: Columns;
}

function parseColumn(value: string, earlier: Columns = {}): Columns {
  const match = /^(text|title|outlet|date|author|url)=(.+)$/.exec(value);
  if (!match)
    throw new InvalidArgumentError('Give a field and a name, as in --column "text=Full story".');
  return { ...earlier, [match[1]]: match[2] };
}

async function run(paths: string[], { into, encoding, column }: Flags): Promise<void> {
  const stopping = new AbortController();
  process.once("SIGINT", () => stopping.abort());
  const progress = (share: number): void => showProgress(`Importing: ${Math.floor(100 * share)}%`);
  try {
    const outcome = await importFiles(paths, into, {
      encoding,
      columns: column,
      signal: stopping.signal,
      progress,
    });
    showProgress("");
    for (const { notice } of outcome.skipped) say(notice);
    for (const problem of outcome.problems)
      fail(problem.replace(/name the one that holds the text$/, "$& with --column text=NAME"));
    await writeChunks(outcome.created.map((name) => `${path.join(into, name)}\n`));
    say(`imported ${summarise(outcome)}`);
    if (outcome.isCancelled) process.exitCode = EXIT.interrupted;
  } catch (error) {
    fail(`cannot import into ${into}: ${causeOf(error)}`);
  }
}

export function importing(program: Command): void {
  program
    .command("import")
    .description(
      "turn web pages, database downloads, JSON, CSV, " +
        "Word, PDF and caption files into .news articles",
    )
    .argument("<path...>", `folders, or files of these kinds: ${IMPORT_EXTENSIONS.join(", ")}`)
    .requiredOption("--into <folder>", "where the articles go")
    .option(
      "--column <field=name>",
      "the column or key that holds the text, title, outlet, date, author or url; repeatable",
      parseColumn,
    )
    .addOption(encodingOption())
    .action(run);
}
