/** Prints the figures of docs/accuracy.md: `npm run accuracy -- CORPUS`. */
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";

const [given] = process.argv.slice(2);
if (!given) {
  console.error(
    "usage: npm run accuracy -- CORPUS_FOLDER\nThe scorers must be in the folder above the corpus.",
  );
  process.exit(2);
}
const corpus = path.resolve(process.env.INIT_CWD ?? ".", given);
const newsmark = (command: string): string => `node dist/cli.js ${command} --no-cache`;

const dev = (set: string): string => path.join(corpus, `${set}.dev.jsonl.gz`);

function score(scorer: string, command: string, set: string): void {
  const args = [path.join(corpus, "..", scorer), "--run", command, set];
  execFileSync(process.execPath, args, { stdio: "inherit" });
}

const aside = ".cache/aside.jsonl";
const printAside = ["--import", "tsx", "model/training/aside.ts", corpus];
fs.mkdirSync(path.dirname(aside), { recursive: true });
fs.writeFileSync(aside, execFileSync(process.execPath, printAside, { maxBuffer: Infinity }));

const sets = ["statements", "names", "quotes", "speakers", "events", "places", "crowd"];
for (const set of [aside, ...sets.map(dev)]) score("score.mjs", newsmark("annotate {}"), set);
const check = newsmark("check {draft} --against {sources} --format json");
score("score-check.mjs", check, dev("speakers"));
score("score-talk.mjs", check, dev("talk"));
score("score-pages.mjs", "node dist/cli.js import {} --into {into}", dev("pages"));
