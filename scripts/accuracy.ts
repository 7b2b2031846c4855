/** Prints the figures of docs/accuracy.md: `npm run accuracy -- CORPUS`. */
import { execFileSync } from "node:child_process";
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

function score(scorer: string, command: string, set: string): void {
  const args = [
    path.join(corpus, "..", scorer),
    "--run",
    command,
    path.join(corpus, `${set}.dev.jsonl.gz`),
  ];
  execFileSync(process.execPath, args, { stdio: "inherit" });
}

for (const set of ["names", "quotes", "speakers", "events", "places", "crowd"])
  score("score.mjs", newsmark("annotate {}"), set);
const check = newsmark("check {draft} --against {sources} --format json");
score("score-check.mjs", check, "speakers");
score("score-talk.mjs", check, "talk");
score("score-pages.mjs", "node dist/cli.js import {} --into {into}", "pages");
