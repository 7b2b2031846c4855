import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { timeCommand, type Timing } from "./timing";

const SPACY = `
import pathlib, sys, time, spacy
for _ in spacy.load("en_core_web_sm").pipe((p.read_text(encoding="utf-8") for p in pathlib.Path(sys.argv[1]).iterdir()), batch_size=8): pass
print(time.process_time())`;

const ROUNDS = 3;

const seconds = (value: number): string => `${value.toFixed(1)} s`;

export function commandLineFigures(
  folder: string,
  scratch: string,
  python: string | undefined,
): Record<string, string> {
  const texts = fs
    .readdirSync(folder)
    .sort()
    .slice(0, 300)
    .map((name) => fs.readFileSync(path.join(folder, name), "utf8"));
  const annotate = (name: string, articles: readonly string[], jobs = 1): Timing => {
    const input = path.join(scratch, name);
    fs.mkdirSync(input, { recursive: true });
    articles.forEach((text, i) => fs.writeFileSync(path.join(input, `${i}.txt`), text));
    return timeCommand(scratch, ["annotate", input, "--jobs", String(jobs), "--no-cache"]);
  };
  const spacy = (program: string): number =>
    Number(
      execFileSync(program, ["-c", SPACY, path.join(scratch, "many")], {
        encoding: "utf8",
        env: { ...process.env, OMP_NUM_THREADS: "1", OPENBLAS_NUM_THREADS: "1" },
      }),
    );
  // A shared machine's speed drifts, so what is compared takes turns.
  const rounds = Array.from({ length: ROUNDS }, () => ({
    few: annotate("few", texts.slice(0, 30)),
    two: annotate("many", texts, 2),
    one: annotate("many", texts),
    spacy: python ? spacy(python) : NaN,
  }));
  const spread = (figure: (round: (typeof rounds)[number]) => number, digits: number): string => {
    const values = rounds
      .map(figure)
      .sort((a, b) => a - b)
      .map((value) => value.toFixed(digits));
    return `${values[ROUNDS >> 1]} (${values[0]} to ${values[ROUNDS - 1]})`;
  };
  const joined = texts.join("\n\n");
  const [short, long] = [
    annotate("short", [joined.slice(0, 60_000)]),
    annotate("long", [joined.slice(0, 600_000)]),
  ];
  const sameBytes = rounds.every(({ one, two }) => one.output === two.output);
  return {
    [`${texts.length} articles, seconds of processor time, one thread`]: spread(
      ({ one }) => one.processor,
      1,
    ),
    "The same, two threads": spread(({ two }) => two.processor, 1),
    "The same, spaCy en_core_web_sm": python
      ? spread((round) => round.spacy, 1)
      : "not measured: give --python",
    ...(python && {
      "One thread, times spaCy's": spread((round) => round.one.processor / round.spacy, 2),
    }),
    "Ten times the articles, times the time": spread(({ one, few }) => one.wall / few.wall, 1),
    "An article ten times as long, times the time": (long.wall / short.wall).toFixed(1),
    "Two threads against one, times as fast": `${spread(({ one, two }) => one.wall / two.wall, 2)}, ${sameBytes ? "the same bytes" : "DIFFERENT BYTES"}`,
    "One line of 200 KB": seconds(
      annotate("line", [joined.slice(0, 200_000).replace(/\s+/g, " ")]).wall,
    ),
    "100,000 unmatched marks": seconds(annotate("marks", ["“a ".repeat(100_000)]).wall),
  };
}
