import path from "node:path";
import { type Command, Option } from "commander";
import { wordDiff } from "../../formats/checkText";
import { toFoundQuotation } from "../../formats/export/checkJson";
import { causeOf } from "../../formats/plainText";
import { isFault } from "../../library/check/differences";
import { type Quotation, rememberedWords } from "../../library/check/find";
import { produce, type ReadingFlags, withReadingOptions } from "../options";
import { writeChunks } from "../output";
import { EXIT, printable, say, shortPath } from "../terminal";

function asText({ match, differences, carriers, isSpeech }: Quotation, root: string): string {
  const who = match.speaker ?? (isSpeech ? "unknown speaker" : "not in anyone's speech");
  const articles = carriers.map(({ article, from, speaker }) => {
    const file = shortPath(path.join(root, article.path));
    const place = `${file}:${from.line + 1}:${from.character + 1}`;
    const other = speaker !== match.speaker && `given to ${speaker ?? "nobody known"}`;
    const facts = [place, article.published ?? "undated", article.publisher, other];
    return `  ${facts.filter(Boolean).join(" · ")}`;
  });
  const lines = [
    `“${match.wording}” — ${who}${match.time ? `, at ${match.time}` : ""}`,
    ...(differences.some(isFault) ? [`  ${wordDiff(differences)}`] : []),
    ...articles,
  ];
  return printable(`${lines.join("\n")}\n\n`);
}

async function run(
  words: string,
  paths: string[],
  flags: ReadingFlags & { format: string },
  command: Command,
): Promise<void> {
  try {
    rememberedWords(words);
  } catch (error) {
    command.error(`error: ${causeOf(error)}`);
  }
  await produce({ paths, flags: { ...flags, documents: true } }, async ({ service, root }) => {
    const quotations = await service.find(words);
    const json = (): string =>
      JSON.stringify({ version: 1, quotations: quotations.map(toFoundQuotation) }, null, 2);
    await writeChunks(
      flags.format === "json" ? [`${json()}\n`] : quotations.map((one) => asText(one, root)),
    );
    if (quotations.length) return;
    say("nothing in the articles is close to those words; drafts are left out");
    process.exitCode ??= EXIT.faults;
  });
}

export function find(program: Command): void {
  const command = program
    .command("find")
    .description("find a half-remembered quotation, and who printed it first")
    .argument("<words>", "the quotation, as you remember it")
    .argument("<path...>", "articles, files that can be imported, or folders")
    .addOption(
      new Option("-f, --format <name>", "the format").choices(["text", "json"]).default("text"),
    );
  withReadingOptions(command).action(run);
}
