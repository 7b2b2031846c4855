/** Measures the figures of docs/performance.md on a folder of articles. */
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { parseArgs } from "node:util";
import { runInHost } from "../editor/host";
import { checkFigures } from "./check";
import { codingFigures } from "./coding";
import { commandLineFigures } from "./commandLine";
import { buildFigures, fill } from "./library";
import { linkingFigures } from "./linking";
import { repeatFigures } from "./repeat";
import { reuseFigures } from "./reuse";
import { toolFigures } from "./tools";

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
  process.env.XDG_CACHE_HOME = path.join(scratch, "cache");
  const print = (figures: Record<string, string>): void =>
    Object.entries(figures).forEach(([name, value]) => console.log(`${name.padEnd(66)}${value}`));
  const inHost = async (phase: string, workspace: string, home = scratch): Promise<void> =>
    print(
      await runInHost(path.join(__dirname, "inHost.ts"), workspace, home, {
        NEWSMARK_PHASE: phase,
      }),
    );
  console.log(
    `${os.cpus()[0].model}, ${os.availableParallelism()} cores, Node ${process.versions.node}`,
  );
  if (wanted("cli")) print(commandLineFigures(folder, scratch, values.python));
  if (wanted("check")) print(checkFigures(folder, scratch));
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
  const [copy, firstHome] = ["copy", "first"].map((name) => path.join(scratch, name));
  if (["index", "reuse"].some(wanted)) fs.cpSync(folder, copy, { recursive: true });
  if (wanted("index")) await inHost("index", copy, firstHome);
  if (wanted("reuse")) print(reuseFigures(copy, firstHome));
  if (["linking", "coding", "tools", "repeat", "reopen", "correct"].some(wanted)) {
    const filled = fill(folder, scratch, values.size ? Number(values.size) : undefined);
    print(buildFigures(filled, scratch));
    if (wanted("linking")) print(linkingFigures(filled, scratch));
    if (wanted("coding")) print(await codingFigures(filled));
    if (wanted("tools")) print(await toolFigures(filled));
    if (wanted("repeat")) print(repeatFigures(filled.root, scratch));
    const phases = ["reopen", "correct"].filter(wanted);
    // The first time, the editor copies the command line's index.
    if (phases.length) for (const phase of ["index", ...phases]) await inHost(phase, filled.root);
  }
  if (!values.keep) fs.rmSync(scratch, { recursive: true, force: true });
}

if (positionals.length === 1) {
  main(path.resolve(process.env.INIT_CWD ?? ".", positionals[0])).catch((error: unknown) => {
    console.error(error);
    process.exit(1);
  });
} else {
  console.error(`usage: npm run bench -- FOLDER [--size ARTICLES] [--python PYTHON_WITH_SPACY]
  [--only cli,check,linking,coding,tools,start,index,reopen,correct,reuse,repeat] [--keep SCRATCH_FOLDER]`);
  process.exitCode = 2;
}
