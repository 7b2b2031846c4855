import path from "node:path";
import { type Command, Option } from "commander";
import {
  describeFinding,
  describeNamelessTalk,
  namelessTalkOf,
  describeOmissions,
  describeParaphrase,
  summariseCheck,
  wordDiff,
} from "../../formats/checkText";
import { toCheckResult } from "../../formats/export/checkJson";
import { choicesFrom } from "../../formats/filterOptions";
import { shorten } from "../../formats/plainText";
import { isFault } from "../../library/check/differences";
import { type CheckedQuote, mostUrgentFirst, needsWork } from "../../library/check/draft";
import type { Extent } from "../../library/check/match";
import { RULE_NAMES, type RuleName } from "../../library/check/notes/rules";
import { checkPage } from "../../pages/check";
import { Links } from "../../pages/html";
import { type Checked, checkDrafts } from "../checking";
import { parser, produce, type ReadingFlags, withReadingOptions } from "../options";
import { writeChunks } from "../output";
import { EXIT, printable, reportProblem, say, shortPath } from "../terminal";

interface Flags extends ReadingFlags {
  readonly against?: readonly string[];
  readonly format: keyof typeof FORMATS;
  readonly ruleOff?: readonly RuleName[];
  readonly strict?: boolean;
}

function detailsOf({ match, differences, words, verdict }: CheckedQuote): string[] {
  const quoted =
    differences.some(isFault) && verdict !== "not-found"
      ? wordDiff(differences)
      : `“${shorten(words, 200)}”`;
  if (!match) return [quoted];
  const passage = `${match.before}»${shorten(match.text.replace(/\s+/g, " "), 600)}«${match.after}`;
  return [quoted, `${match.speaker ?? "source"}: ${passage}`];
}

/** What the check went without, then the most urgent quotes first, the paraphrases and the notes. */
function asText({ root, drafts, sourcePath }: Checked): string {
  const shown = (file: string): string => shortPath(path.join(root, file));
  const pathOf = (source: string): string => shown(sourcePath(source));
  const lines = drafts.flatMap((checked) => {
    const { path: draft, quotes, paraphrases, notes } = checked;
    const at = ({ from }: Extent): string =>
      `${shown(draft)}:${from.line + 1}:${from.character + 1}`;
    const verdicts = mostUrgentFirst(quotes.filter(({ awaitsSource }) => !awaitsSource)).flatMap(
      (quote) => {
        const accepted = quote.accepted === undefined ? "" : " (accepted)";
        const line =
          `${at(quote)}: ${quote.verdict}${accepted}: ` + `${describeFinding(quote, pathOf)}`;
        return [
          line,
          ...(needsWork(quote) ? detailsOf(quote).map((detail) => `    ${detail}`) : []),
        ];
      },
    );
    return [
      ...describeOmissions(checked, pathOf).map((one) => `${shown(draft)}:1:1: warning: ${one}`),
      ...verdicts,
      ...paraphrases.flatMap((one) => [
        `${at(one)}: paraphrase: ${describeParaphrase(one, pathOf)}`,
        ...(one.closest
          ? [`    ${one.closest.speaker ?? "source"}: ${shorten(one.closest.wording, 600)}`]
          : []),
      ]),
      ...notes.map((note) => `${at(note)}: note: ${note.message} [${note.rule}]`),
    ];
  });
  return printable(lines.map((line) => `${line}\n`).join(""));
}

const FORMATS = {
  text: asText,
  json: ({ drafts, sourcePath }: Checked) =>
    `${JSON.stringify(toCheckResult(drafts, sourcePath), null, 2)}\n`,
  html: ({ drafts }: Checked) => checkPage(drafts, new Links(false)),
};

function run(drafts: string[], flags: Flags): Promise<void> {
  const { against = [], format, output } = flags;
  return produce(
    { paths: against, inputs: drafts, flags: { ...flags, documents: true } },
    async (sources) => {
      const checked = await checkDrafts(drafts, against, sources, {
        ...flags,
        rulesOff: flags.ruleOff,
        report: reportProblem,
      });
      if (!checked.drafts.length) return;
      await writeChunks([FORMATS[format](checked)], output);
      const shown = (source: string): string =>
        shortPath(path.join(checked.root, checked.sourcePath(source)));
      for (const talk of namelessTalkOf(checked.drafts))
        say(`warning: ${describeNamelessTalk(talk, shown)}`);
      if (!against.length)
        say("no quotes were checked; to check them, add --against and the sources");
      else if (format === "text") say(summariseCheck(checked.drafts));
      if (checked.drafts.some(({ quotes }) => quotes.some(needsWork)))
        process.exitCode ??= EXIT.faults;
    },
  );
}

export function check(program: Command): void {
  const command = program
    .command("check")
    .description(
      "check that a draft's quotes are in its sources, in those words, from those people",
    )
    .argument("<draft...>", "text, Markdown or any file that can be imported")
    .option("-a, --against <path...>", "the sources: files of the same kinds, or folders")
    .addOption(
      new Option("-f, --format <name>", "the format").choices(Object.keys(FORMATS)).default("text"),
    )
    .option("-o, --output <file>", "write to this file")
    .option("--strict", "count dropped fillers, repeats and false starts as faults")
    .option(
      "--rule-off <rules>",
      `notes to leave out, with commas: ${RULE_NAMES.join(", ")}`,
      parser(choicesFrom(RULE_NAMES)),
    );
  withReadingOptions(command).action(run);
}
