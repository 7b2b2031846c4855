import { type Command, Option } from "commander";
import { plainLineOf } from "../../formats/plainText";
import { agreementJson, describeAgreement, describeValues } from "../../formats/studyText";
import type { Library } from "../../index/library";
import type { Filter } from "../../library/filter";
import { type FilterFlags, filterOf, withFilterOptions } from "../filters";
import { articleCommand, produce, type ReadingFlags, streamFrom } from "../options";
import { writeChunks } from "../output";
import { printableLine, say } from "../terminal";

type Flags = ReadingFlags & FilterFlags & { readonly format: "text" | "json" };

function* lines(library: Library, filter: Filter): Generator<string> {
  for (const one of library.agreement(filter)) {
    yield `${one.variable}: ${describeAgreement(one)}`;
    for (const { key, values, settled } of one.disagreements) {
      const citation = library.citation(key);
      const outcome = settled ? `settled as ${settled}` : "not settled";
      yield `  ${plainLineOf(citation)}`;
      yield `      ${describeValues(values)} · ${outcome} · ${citation.article.path}`;
    }
  }
}

async function print(library: Library, flags: Flags): Promise<void> {
  const filter = filterOf(library, flags);
  if (!library.coded(filter).length) say("no quote has been coded");
  const chunks =
    flags.format === "json"
      ? [JSON.stringify(agreementJson(library, filter), null, 2)]
      : Array.from(lines(library, filter), printableLine);
  await writeChunks(
    chunks.map((chunk) => `${chunk}\n`),
    flags.output,
  );
}

const run = (paths: string[], flags: Flags): Promise<void> =>
  produce({ paths, flags }, (session) => streamFrom(session, (library) => print(library, flags)));

export function agreement(program: Command): void {
  withFilterOptions(articleCommand(program, "agreement", "print how far the coders agree"))
    .addOption(
      new Option("-f, --format <name>", "the format").choices(["text", "json"]).default("text"),
    )
    .option("-o, --output <file>", "write to this file")
    .action(run);
}
