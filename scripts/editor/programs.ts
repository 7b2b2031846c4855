/** Finds or installs the programs that give a real editor. */
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { downloadAndUnzipVSCode } from "@vscode/test-electron";

/** Later releases ignore the address parameters that start an extension's tests. */
const CODE_SERVER = "code-server=4.114.0";

/**
 * From 1.131 on, a Mac's VS Code lacks the executable that `@vscode/test-electron` 2.5 starts, and
 * its version 3 needs Node 22.
 */
const DESKTOP = "1.114.0";

export function onPath(...names: string[]): string | undefined {
  const folders = (process.env.PATH ?? "").split(path.delimiter);
  const endings = process.platform === "win32" ? [".cmd", ".exe"] : [""];
  return names
    .flatMap((name) =>
      folders.flatMap((folder) => endings.map((ending) => path.join(folder, name + ending))),
    )
    .find((file) => fs.existsSync(file));
}

export const hasDisplay = (): boolean =>
  process.platform !== "linux" || !!(process.env.DISPLAY ?? process.env.WAYLAND_DISPLAY);

/** Desktop VS Code's executable, where it can be downloaded and shown. */
export async function downloadDesktop(): Promise<string | undefined> {
  if (!hasDisplay() || process.env.NEWSMARK_CODE_SERVER) return undefined;
  try {
    return await downloadAndUnzipVSCode(DESKTOP);
  } catch (error) {
    console.error(`Desktop VS Code could not be downloaded (${String(error)}); using code-server.`);
    return undefined;
  }
}

/** The conda environment that holds code-server. */
export function codeServerPrefix(): string {
  const prefix =
    process.env.NEWSMARK_CODE_SERVER ??
    path.join(os.homedir(), ".cache/newsmark", CODE_SERVER.replace("=", "-"));
  if (fs.existsSync(path.join(prefix, "share/code-server/out/node/entry.js"))) return prefix;
  const conda = onPath("micromamba", "mamba", "conda");
  if (!conda)
    throw new Error(
      "No editor is to be had. Install desktop VS Code and run this with a display, " +
        `or install micromamba, which will fetch ${CODE_SERVER} from conda-forge.`,
    );
  console.error(`Installing ${CODE_SERVER} into ${prefix}`);
  execFileSync(
    conda,
    [
      "create",
      "--yes",
      "--quiet",
      "--prefix",
      prefix,
      "--override-channels",
      "--channel",
      "conda-forge",
      CODE_SERVER,
    ],
    {
      stdio: ["ignore", 2, 2],
    },
  );
  return prefix;
}

/** As root on Debian, as in a container, it is installed if need be. */
export function chromiumPath(): string {
  const find = (): string | undefined =>
    process.env.NEWSMARK_CHROMIUM ??
    onPath("chromium", "chromium-browser", "google-chrome", "chrome") ??
    [
      "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
      "C:/Program Files/Google/Chrome/Application/chrome.exe",
    ].find((file) => fs.existsSync(file));
  if (!find() && process.getuid?.() === 0 && onPath("apt-get")) {
    console.error("Installing Debian's chromium");
    for (const args of [["update"], ["install", "--yes", "chromium"]])
      execFileSync("apt-get", ["-qq", ...args], { stdio: ["ignore", 2, 2] });
  }
  const found = find();
  if (!found)
    throw new Error(
      "No browser was found. Install Chromium (on Debian, " +
        "`apt-get install chromium`), or set NEWSMARK_CHROMIUM to Chrome's executable.",
    );
  return found;
}
