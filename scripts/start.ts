/** Opens the samples in a real editor, with the extension as built. */
import { execSync, spawnSync } from "node:child_process";
import { randomBytes } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { name, version } from "../package.json";
import { startCodeServer, workbenchUrl } from "./editor/codeServer";
import { ROOT, writeSettings } from "./editor/host";
import { hasDisplay, onPath } from "./editor/programs";

const MAC_COMMAND = "/Applications/Visual Studio Code.app/Contents/Resources/app/bin/code";

async function main(): Promise<void> {
  const seeds = path.join(ROOT, "seeds");
  const first = path.join(seeds, fs.readdirSync(seeds).filter((file) => file.endsWith(".txt"))[0]);
  const desktop =
    hasDisplay() &&
    (onPath("code", "code-insiders", "codium") ?? (fs.existsSync(MAC_COMMAND) && MAC_COMMAND));
  if (
    desktop &&
    !spawnSync(
      [desktop, "--new-window", `--extensionDevelopmentPath=${ROOT}`, seeds, first]
        .map((arg) => `"${arg}"`)
        .join(" "),
      {
        shell: true,
        stdio: "inherit",
      },
    ).status
  )
    return;

  execSync("npm run package --ignore-scripts", { stdio: ["ignore", "ignore", "inherit"] });
  const [home, password] = [
    path.join(ROOT, ".cache/editor"),
    randomBytes(12).toString("base64url"),
  ];
  if (!fs.existsSync(home)) writeSettings(home);
  const server = await startCodeServer({
    home,
    password,
    install: path.join(ROOT, `${name}-${version}.vsix`),
  });
  console.log(
    `\nOpen ${workbenchUrl(server, seeds, { openFile: first })}\nPassword: ${password}\n\nPress Ctrl+C to stop.`,
  );
}

main().catch((error: unknown) => {
  console.error(error instanceof Error ? error.message : error);
  process.exit(1);
});
