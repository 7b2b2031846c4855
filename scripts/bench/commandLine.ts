import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { ROOT } from "../editor/host";

interface Timing {
  readonly processor: number;
  readonly wall: number;
  readonly output: string;
}

const SPACY = `
import pathlib, sys, time, spacy
for _ in spacy.load("en_core_web_sm").pipe((p.read_text(encoding="utf-8") for p in pathlib.Path(sys.argv[1]).iterdir()), batch_size=8): pass
print(time.process_time())`;

const seconds = (value: number): string => `${value.toFixed(1)} s`;

export function commandLineFigures(folder: string, scratch: string, python: string | undefined): Record<string, string> {
  const texts = fs
    .readdirSync(folder)
    .sort()
    .slice(0, 300)
    .map((name) => fs.readFileSync(path.join(folder, name), "utf8"));
  const [usage, hook] = [path.join(scratch, "usage"), path.join(scratch, "usage.cjs")];
  fs.mkdirSync(scratch, { recursive: true });
  fs.writeFileSync(
    hook,
    `process.on("exit", () => { const { user, system } = process.cpuUsage(); require("fs").writeFileSync(${JSON.stringify(usage)}, String((user + system) / 1e6)); });`,
  );
  const annotate = (name: string, articles: readonly string[], jobs = 1): Timing => {
    const input = path.join(scratch, name);
    fs.mkdirSync(input, { recursive: true });
    articles.forEach((text, i) => fs.writeFileSync(path.join(input, `${i}.txt`), text));
    const began = performance.now();
    const output = execFileSync(process.execPath, ["-r", hook, path.join(ROOT, "dist/cli.js"), "annotate", input, "--jobs", String(jobs)], {
      encoding: "utf8",
      maxBuffer: 2 ** 29,
    });
    return { processor: Number(fs.readFileSync(usage, "utf8")), wall: (performance.now() - began) / 1000, output };
  };
  const [one, two, few] = [annotate("many", texts), annotate("many", texts, 2), annotate("few", texts.slice(0, 30))];
  const spacy =
    python &&
    Number(
      execFileSync(python, ["-c", SPACY, path.join(scratch, "many")], {
        encoding: "utf8",
        env: { ...process.env, OMP_NUM_THREADS: "1", OPENBLAS_NUM_THREADS: "1" },
      }),
    );
  const joined = texts.join("\n\n");
  const [short, long] = [annotate("short", [joined.slice(0, 60_000)]), annotate("long", [joined.slice(0, 600_000)])];
  return {
    [`${texts.length} articles, processor time, one thread`]: seconds(one.processor),
    [`${texts.length} articles, processor time, two threads`]: seconds(two.processor),
    "spaCy en_core_web_sm on the same": spacy
      ? `${seconds(spacy)}; ours is ${(one.processor / spacy).toFixed(2)} of that`
      : "not measured: give --python",
    "Ten times the articles": `${(one.wall / few.wall).toFixed(1)} times the time`,
    "An article ten times as long": `${(long.wall / short.wall).toFixed(1)} times the time`,
    "Two threads against one": `${(one.wall / two.wall).toFixed(2)} times as fast, ${one.output === two.output ? "the same bytes" : "DIFFERENT BYTES"}`,
    "One line of 200 KB": seconds(annotate("line", [joined.slice(0, 200_000).replace(/\s+/g, " ")]).wall),
    "100,000 unmatched marks": seconds(annotate("marks", ["“a ".repeat(100_000)]).wall),
  };
}
