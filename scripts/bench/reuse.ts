/** What the cache saves, as a share of a first reading by the command line. */
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { sum } from "../../src/engine/collections";
import { ROOT } from "../editor/host";

const USAGE_HOOK = `data:text/javascript,process.on("exit", () => {
  const { user, system } = process.cpuUsage();
  process.stderr.write("\\nused " + (user + system) / 1e6);
})`;

const filesIn = (folder: string): string[] =>
  fs.readdirSync(folder).map((name) => path.join(folder, name));

/** In seconds: by the clock, and of processor time. */
function timesOf(folder: string, cache: string): number[] {
  const began = performance.now();
  const command = [path.join(ROOT, "dist/cli.js"), "quotes", folder, "--search", "bridge"];
  const { stderr, status } = spawnSync(process.execPath, ["--import", USAGE_HOOK, ...command], {
    encoding: "utf8",
    env: { ...process.env, XDG_CACHE_HOME: cache },
    maxBuffer: 2 ** 29,
  });
  if (status !== 0) throw new Error(stderr);
  return [(performance.now() - began) / 1000, Number(/used (\S+)$/.exec(stderr)?.[1])];
}

function readingsOnDisk(folder: string, cache: string): string {
  const stores = filesIn(path.join(cache, "newsmark")).filter((one) => /readings-\w+$/.test(one));
  const files = stores.flatMap(filesIn).map((file) => fs.statSync(file));
  const words = sum(
    filesIn(folder).map((file) => fs.readFileSync(file, "utf8").split(/\s+/).length),
  );
  const share = (bytes: number[]): string => `${(sum(bytes) / words).toFixed(1)} KB`;
  return `${share(files.map(({ size }) => size))}; in whole blocks, ${share(files.map(({ blocks }) => 512 * blocks))}`;
}

/** `editorsCache` is where the editor has read the same folder, if it has. */
export function reuseFigures(folder: string, editorsCache: string): Record<string, string> {
  const [cache, moved] = [`${folder}-cache`, `${folder}-moved`];
  const first = timesOf(folder, cache);
  const shares = (times: number[]): string =>
    times.map((time, i) => (time / first[i]).toFixed(2)).join(", ");
  const figures = {
    "A first reading, by the clock and in processor time": first
      .map((time) => `${time.toFixed(1)} s`)
      .join(", "),
    "Stored readings, for 1,000 words": readingsOnDisk(folder, cache),
    "The command line after the editor, as shares of those": fs.existsSync(editorsCache)
      ? shares(timesOf(folder, editorsCache))
      : "not measured: run the index part first",
  };
  fs.renameSync(folder, moved);
  try {
    const afterMove = shares(timesOf(moved, cache));
    for (const entry of filesIn(path.join(cache, "newsmark")))
      if (!/readings-\w+$/.test(entry)) fs.rmSync(entry, { recursive: true });
    return {
      ...figures,
      "A moved folder": afterMove,
      "From readings alone, as for a copy or after an update": shares(timesOf(moved, cache)),
    };
  } finally {
    fs.renameSync(moved, folder);
    fs.rmSync(cache, { recursive: true });
  }
}
