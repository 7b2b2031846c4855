import type { Command } from "commander";
import {
  caveats,
  describeCodes,
  describeUnnamed,
  plainLineOf,
  tally,
} from "../../formats/plainText";
import type { Speaking } from "../../index/identityQueries";
import type { Library } from "../../index/library";
import { type Citation, labelOf, speakerName } from "../../library/article";
import { type Filter, NAMED_KINDS, UNKNOWN, UNNAMED_KINDS } from "../../library/filter";
import { type FilterFlags, filterOf, hasFilter, sayLeftOut, withFilterOptions } from "../filters";
import { articleCommand, produce, type ReadingFlags, streamFrom } from "../options";
import { writeChunks } from "../output";
import { fail, printableLine, say } from "../terminal";

function heading({ speaker, ...counts }: Speaking): string {
  const role = speaker?.unnamedKind
    ? `unnamed source: ${describeUnnamed(speaker)}`
    : speaker?.titles[0];
  return `${speakerName(speaker)}${role ? ` (${role})` : ""}: ${tally(counts)}`;
}

function entry(citation: Citation): string[] {
  const { quote, article } = citation;
  const label = labelOf(article);
  const about = [...caveats(quote), label, ...(label.endsWith(article.path) ? [] : [article.path])];
  return [
    `  ${plainLineOf(citation)}`,
    `      ${[...about, describeCodes(citation)].filter(Boolean).join(" · ")}`,
  ];
}

const printed = (lines: readonly string[]): string =>
  lines.map((line) => `${printableLine(line)}\n`).join("");

function* listing(
  library: Library,
  speakers: readonly Speaking[],
  filter: Filter,
): Generator<string> {
  for (const speaking of speakers) {
    yield printed([heading(speaking)]);
    for (const key of library.quoteKeys({ ...filter, speakers: [speaking.speaker?.id ?? UNKNOWN] }))
      yield printed(entry(library.citation(key)));
    yield "\n";
  }
}

async function print(library: Library, flags: FilterFlags): Promise<void> {
  const filter = filterOf(library, flags);
  const speakers = [NAMED_KINDS, UNNAMED_KINDS, [UNKNOWN] as const].flatMap(
    (kinds) => library.speakers(filter, kinds).items,
  );
  const theirs = { speakers: filter.speakers };
  if (speakers.length) await writeChunks(listing(library, speakers, filter));
  else if (flags.speaker && !library.tally(theirs).quotes && !library.leftOut(theirs))
    fail(`no quotes by a speaker named '${flags.speaker}'`);
  else say(hasFilter(flags) ? "no quotes match" : "no quotes found");
  sayLeftOut(library, filter);
}

const run = (paths: string[], flags: ReadingFlags & FilterFlags): Promise<void> =>
  produce({ paths, flags }, (session) => streamFrom(session, (library) => print(library, flags)));

export function quotes(program: Command): void {
  withFilterOptions(
    articleCommand(program, "quotes", "print quotes by speaker, for reading"),
  ).action(run);
}
