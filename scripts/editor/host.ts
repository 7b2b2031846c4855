import fs from "node:fs";
import path from "node:path";
import { runTests } from "@vscode/test-electron";
import { build } from "esbuild";
import { chromiumPath, codeServerPrefix, downloadDesktop } from "./programs";

export const ROOT = path.join(__dirname, "../..");

/** Keeps the editor's own prompts and panels out of the way. */
export function writeSettings(home: string, more: object = {}): void {
  const settings = {
    "workbench.startupEditor": "none",
    "chat.disableAIFeatures": true,
    "workbench.secondarySideBar.defaultVisibility": "hidden",
    "git.openRepositoryInParentFolders": "never",
    "remote.autoForwardPorts": false,
    ...more,
  };
  fs.mkdirSync(path.join(home, "data/User"), { recursive: true });
  fs.writeFileSync(path.join(home, "data/User/settings.json"), JSON.stringify(settings));
}

async function bundle(entry: string, name: string, banner = ""): Promise<string> {
  const outfile = path.join(ROOT, "out", name);
  await build({
    entryPoints: [entry],
    outfile,
    bundle: true,
    platform: "node",
    external: ["vscode", "mocha", "playwright-core", "@vscode/test-electron"],
    banner: { js: banner },
  });
  return outfile;
}

async function executable(): Promise<string> {
  const desktop = await downloadDesktop();
  if (desktop) return desktop;
  codeServerPrefix();
  chromiumPath();
  const launcher = await bundle(
    path.join(__dirname, "launcher.ts"),
    "launcher.js",
    "#!/usr/bin/env node",
  );
  fs.chmodSync(launcher, 0o755);
  return launcher;
}

/**
 * Runs a module's `run()` inside a real extension host, and returns the JSON that it wrote to the
 * file `NEWSMARK_RESULT`. A host that dies reports success, so that file is the proof that it ran
 * to the end.
 */
export async function runInHost<T>(
  entry: string,
  workspace: string,
  home: string,
  env: Record<string, string> = {},
  settings: object = {},
): Promise<T> {
  const result = path.join(home, "result.json");
  writeSettings(home, settings);
  // An earlier host's lock would send this one to other workspace storage.
  const locks = fs
    .readdirSync(home, { recursive: true, encoding: "utf8" })
    .filter((file) => file.endsWith("vscode.lock"));
  for (const file of ["result.json", ...locks]) fs.rmSync(path.join(home, file), { force: true });
  await runTests({
    vscodeExecutablePath: await executable(),
    extensionDevelopmentPath: ROOT,
    extensionTestsPath: await bundle(entry, path.basename(entry).replace(/ts$/, "js")),
    extensionTestsEnv: {
      ...env,
      XDG_CACHE_HOME: path.join(home, "cache"),
      NEWSMARK_RESULT: result,
    },
    launchArgs: [
      workspace,
      `--user-data-dir=${path.join(home, "data")}`,
      `--extensions-dir=${path.join(home, "extensions")}`,
    ],
  });
  if (!fs.existsSync(result)) throw new Error("The extension host ended before its work did.");
  return JSON.parse(fs.readFileSync(result, "utf8")) as T;
}
