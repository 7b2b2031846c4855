import fs from "node:fs";
import path from "node:path";
import { legacyHookDecode } from "@exodus/bytes/encoding.js";
import type { Command } from "commander";
import { groupBy } from "../../engine/collections";
import { checkDecoded, checkSize } from "../../formats/articleFile";
import {
  describeChanged,
  type EditedTable,
  LARGEST_TABLE,
  readEditedTable,
  TABLE_REMEDY,
} from "../../formats/editedTable";
import { typedName } from "../../formats/filterOptions";
import { causeOf, count } from "../../formats/plainText";
import { parser, type ReadingFlags, withReadingOptions } from "../options";
import { writeChunks } from "../output";
import { noticesOf, read } from "../reading";
import { fail, printableLine, reportProblem, say, shortPath, showStatus } from "../terminal";

type Flags = ReadingFlags & { readonly coder?: string; readonly dryRun?: boolean };

function tableIn(file: string, encoding = "utf8"): EditedTable {
  try {
    checkSize(fs.statSync(file).size, LARGEST_TABLE);
    const bytes = fs.readFileSync(file);
    return readEditedTable(checkDecoded(legacyHookDecode(bytes, encoding), bytes, TABLE_REMEDY));
  } catch (error) {
    throw new Error(`${shortPath(file)}: ${causeOf(error)}`, { cause: error });
  }
}

async function run(given: string, paths: string[], flags: Flags): Promise<void> {
  const file = path.resolve(given);
  const table = tableIn(file, flags.encoding);
  const session = await read(paths, { ...flags, report: reportProblem, onStatus: showStatus });
  const { service } = session;
  try {
    (await noticesOf(session)).forEach(say);
    if (!service.status().articles) return;
    const { changed, problems, passedOver } = await service.applyTable(
      table,
      flags.coder,
      flags.dryRun,
    );
    await writeChunks(changed.map(({ row, text }) => `row ${row}: ${printableLine(text)}\n`));
    for (const { row, text } of problems) fail(`${shortPath(file)}, row ${row}: ${text}`);
    for (const [text, own] of groupBy(passedOver, (note) => note.text))
      say(`${count(own.length, "row")} passed over, such as row ${own[0].row}: ${text}`);
    say(`${flags.dryRun ? "would store" : "stored"} ${describeChanged(changed)}`);
  } finally {
    await service.close();
  }
}

export function apply(program: Command): void {
  withReadingOptions(
    program
      .command("apply")
      .description("store the speakers, categories and codes of an edited CSV as corrections")
      .argument("<file>", "an exported CSV of quotes or of speakers")
      .argument("<path...>", "the articles that it was exported from"),
  )
    .option("--coder <name>", "whose codes they are", parser(typedName))
    .option("--dry-run", "say what would be stored, and store nothing")
    .action(run);
}
