import { spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { ROOT } from "../editor/host";

/** In seconds. */
export interface Timing {
  readonly processor: number;
  readonly wall: number;
  readonly output: string;
  /** The most that was resident. */
  readonly megabytes: number;
}

const FOUND_FAULTS = 3;

/** Runs `newsmark` with its cache in the scratch folder. */
export function timeCommand(scratch: string, args: readonly string[]): Timing {
  const [usage, hook] = [path.join(scratch, "usage"), path.join(scratch, "usage.cjs")];
  fs.writeFileSync(
    hook,
    `process.on("exit", () => require("fs").writeFileSync(${JSON.stringify(usage)}, JSON.stringify(process.resourceUsage())));`,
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
  const used = JSON.parse(fs.readFileSync(usage, "utf8")) as NodeJS.ResourceUsage;
  return {
    processor: (used.userCPUTime + used.systemCPUTime) / 1e6,
    wall,
    output: stdout,
    megabytes: Math.round((used.maxRSS * 1024) / 1e6),
  };
}

/** Starts a stopwatch of this process's processor time, in milliseconds. */
export function stopwatch(): () => number {
  const began = process.cpuUsage();
  return () => {
    const { user, system } = process.cpuUsage(began);
    return (user + system) / 1000;
  };
}

/** The median, the 95th percentile and the longest. */
export function spread(times: readonly number[]): string {
  const sorted = times.toSorted((a, b) => a - b);
  const at = (share: number): number => Math.round(sorted[Math.ceil(share * sorted.length) - 1]);
  return `${at(0.5)}, ${at(0.95)}, ${at(1)} ms`;
}
