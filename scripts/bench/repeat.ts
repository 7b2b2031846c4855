/** The command line on a folder that its cache already has. */
import fs from "node:fs";
import path from "node:path";
import { timeCommand } from "./timing";

const DRAFT_QUOTES = 50;

export function repeatFigures(folder: string, scratch: string): Record<string, string> {
  const run = (...args: string[]): { took: string; output: string } => {
    const { wall, output } = timeCommand(scratch, args);
    return { took: `${wall.toFixed(1)} s`, output };
  };
  const first = run("quotes", folder, "--search", "people", "--kind", "direct");
  const statements = first.output.match(/(?<=^ {2})“[^“]{80,300}”$/gm) ?? [];
  const chosen = statements.filter((_, i) => i % Math.ceil(statements.length / DRAFT_QUOTES) === 0);
  const draft = path.join(scratch, "draft.txt");
  fs.writeFileSync(draft, chosen.map((words) => `${words} Ana Dov said so.\n`).join("\n"));
  return {
    "A repeated newsmark quotes --speaker": run("quotes", folder, "--speaker", "pelosi").took,
    [`newsmark check, ${chosen.length} quotes`]: run("check", draft, "--against", folder).took,
    "newsmark find": run("find", chosen[0] ?? "no comment", folder).took,
  };
}
