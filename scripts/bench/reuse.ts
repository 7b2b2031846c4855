/** What the cache saves, as a share of a first reading by the command line. */
import fs from "node:fs";
import path from "node:path";
import { timeCommand } from "./timing";

const filesIn = (folder: string): string[] =>
  fs.readdirSync(folder).map((name) => path.join(folder, name));

/** In seconds: by the clock, and of processor time. */
function timesOf(folder: string, home: string): number[] {
  const { wall, processor } = timeCommand(home, ["quotes", folder, "--search", "bridge"]);
  return [wall, processor];
}

/** `editorsHome` has the cache with which the editor has read the same folder, if it has. */
export function reuseFigures(folder: string, editorsHome: string): Record<string, string> {
  const [home, moved] = [fs.mkdtempSync(`${folder}-home-`), `${folder}-moved`];
  const first = timesOf(folder, home);
  const shares = (times: number[]): string =>
    times.map((time, i) => (time / first[i]).toFixed(2)).join(", ");
  const figures = {
    "A first reading, by the clock and in processor time": first
      .map((time) => `${time.toFixed(1)} s`)
      .join(", "),
    "The command line after the editor, as shares of those": fs.existsSync(editorsHome)
      ? shares(timesOf(folder, editorsHome))
      : "not measured: run the index part first",
  };
  fs.renameSync(folder, moved);
  try {
    const afterMove = shares(timesOf(moved, home));
    for (const entry of filesIn(path.join(home, "cache/newsmark")))
      if (!/readings-\w+$/.test(entry)) fs.rmSync(entry, { recursive: true });
    return {
      ...figures,
      "A moved folder": afterMove,
      "From readings alone, as for a copy or after an update": shares(timesOf(moved, home)),
    };
  } finally {
    fs.renameSync(moved, folder);
    fs.rmSync(home, { recursive: true });
  }
}
