/** The command line on a folder that its cache already has. */
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { ROOT } from "../editor/host";

const DRAFT_QUOTES = 50;

export function repeatFigures(folder: string, scratch: string): Record<string, string> {
  const run = (...args: string[]): { took: string; output: string } => {
    const began = performance.now();
    const { stdout, stderr, status } = spawnSync(
      process.execPath,
      [path.join(ROOT, "dist/cli.js"), ...args],
      {
        encoding: "utf8",
        env: { ...process.env, XDG_CACHE_HOME: path.join(scratch, "cache") },
        maxBuffer: 2 ** 29,
      },
    );
    if (status !== 0 && status !== 3) throw new Error(stderr);
    return { took: `${((performance.now() - began) / 1000).toFixed(1)} s`, output: stdout };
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
