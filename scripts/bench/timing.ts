import { spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { ROOT } from "../editor/host";

/** In seconds. */
export interface Timing {
  readonly processor: number;
  readonly wall: number;
  readonly output: string;
}

const FOUND_FAULTS = 3;

/** Runs `newsmark` with its cache in the scratch folder. */
export function timeCommand(scratch: string, args: readonly string[]): Timing {
  const [usage, hook] = [path.join(scratch, "usage"), path.join(scratch, "usage.cjs")];
  fs.writeFileSync(
    hook,
    `process.on("exit", () => { const { user, system } = process.cpuUsage(); require("fs").writeFileSync(${JSON.stringify(usage)}, String((user + system) / 1e6)); });`,
  );
  const began = performance.now();
  const { status, stdout, stderr } = spawnSync(
    process.execPath,
    ["-r", hook, path.join(ROOT, "dist/cli.js"), ...args],
    {
      encoding: "utf8",
      maxBuffer: 2 ** 29,
      env: { ...process.env, XDG_CACHE_HOME: path.join(scratch, "cache") },
    },
  );
  const wall = (performance.now() - began) / 1000;
  if (status !== 0 && status !== FOUND_FAULTS) throw new Error(stderr);
  return { processor: Number(fs.readFileSync(usage, "utf8")), wall, output: stdout };
}
