/** Measures the figures of docs/performance.md on a folder of articles. */
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { parseArgs } from "node:util";
import { runInHost } from "../editor/host";
import { checkFigures } from "./check";
import { codingFigures } from "./coding";
import { commandLineFigures } from "./commandLine";
import { linkingFigures } from "./linking";
import { repeatFigures } from "./repeat";
import { reuseFigures } from "./reuse";
import { toolFigures } from "./tools";
import { copyVaried } from "./varied";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    only: { type: "string" },
    python: { type: "string" },
    keep: { type: "string" },
    size: { type: "string" },
  },
});
const wanted = (part: string): boolean => (values.only?.split(",") ?? [part]).includes(part);

async function main(folder: string): Promise<void> {
  const scratch = values.keep ?? fs.mkdtempSync(path.join(os.tmpdir(), "newsmark-bench-"));
  const print = (figures: Record<string, string>): void =>
    Object.entries(figures).forEach(([name, value]) => console.log(`${name.padEnd(66)}${value}`));
  const inHost = async (phase: string, workspace: string): Promise<void> =>
    print(
      await runInHost(path.join(__dirname, "inHost.ts"), workspace, scratch, {
        NEWSMARK_PHASE: phase,
      }),
    );
  console.log(
    `${os.cpus()[0].model}, ${os.availableParallelism()} cores, Node ${process.versions.node}`,
  );
  if (wanted("cli")) print(commandLineFigures(folder, scratch, values.python));
  if (wanted("check")) print(checkFigures(folder, scratch));
  if (wanted("linking")) print(linkingFigures(folder, scratch, Number(values.size ?? 0)));
  if (wanted("coding")) print(await codingFigures(folder, scratch, Number(values.size ?? 0)));
  if (wanted("tools")) print(await toolFigures(folder, scratch, Number(values.size ?? 0)));
  if (wanted("start")) {
    const [empty, single] = ["empty", "single"].map((name) => path.join(scratch, name));
    for (const made of [empty, single]) fs.mkdirSync(made, { recursive: true });
    const texts = fs
      .readdirSync(folder)
      .slice(0, 300)
      .map((name) => fs.readFileSync(path.join(folder, name), "utf8"));
    fs.writeFileSync(
      path.join(single, "article.txt"),
      texts.find((text) => Math.abs(text.split(/\s+/).length - 1025) <= 25) ?? texts[0],
    );
    await inHost("activation", empty);
    await inHost("cold", single);
  }
  // These parts type in an article and store corrections, so they work on a copy.
  const copy = path.join(scratch, "articles");
  if (["index", "reopen", "reuse", "repeat"].some(wanted) && !fs.existsSync(copy))
    copyVaried(folder, copy, Number(values.size ?? 0));
  for (const phase of ["index", "reopen"].filter(wanted)) await inHost(phase, copy);
  if (wanted("reuse")) print(reuseFigures(copy, path.join(scratch, "cache")));
  if (wanted("repeat")) print(repeatFigures(copy, scratch));
  if (!values.keep) fs.rmSync(scratch, { recursive: true, force: true });
}

if (positionals.length === 1) {
  main(path.resolve(process.env.INIT_CWD ?? ".", positionals[0])).catch((error: unknown) => {
    console.error(error);
    process.exit(1);
  });
} else {
  console.error(`usage: npm run bench -- FOLDER [--size ARTICLES] [--python PYTHON_WITH_SPACY]
  [--only cli,check,linking,coding,tools,start,index,reopen,reuse,repeat] [--keep SCRATCH_FOLDER]`);
  process.exitCode = 2;
}
