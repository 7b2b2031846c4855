import type { Command } from "commander";
import { type FilterFlags, filterOf, withFilterOptions } from "../filters";
import { articleCommand, produce, type ReadingFlags } from "../options";
import { writeChunks } from "../output";

const run = (paths: string[], flags: ReadingFlags & FilterFlags): Promise<void> =>
  produce({ paths, flags }, async ({ service }) => {
    const filter = await service.withLibrary((library) => filterOf(library, flags));
    const page = await service.questions.page({ page: "report", filter }, false);
    await writeChunks([page], flags.output);
  });

export function report(program: Command): void {
  withFilterOptions(articleCommand(program, "report", "write the source report as one web page"))
    .option("-o, --output <file>", "write to this file")
    .action(run);
}
