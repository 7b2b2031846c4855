// Installs the dependencies where they are missing or out of date. It must run without any of them.
import { execSync } from "node:child_process";
import fs from "node:fs";

const packagesIn = (file) =>
  fs.existsSync(file) ? JSON.parse(fs.readFileSync(file, "utf8")).packages : {};
const installed = packagesIn("node_modules/.package-lock.json");
const stale = Object.entries(packagesIn("package-lock.json")).some(
  ([path, { version, optional }]) => path && !optional && installed[path]?.version !== version,
);

// The flags undo what an outer `npm install --global` or `--omit=dev` passes down.
if (stale)
  execSync("npm ci --ignore-scripts --include=dev --global=false --dry-run=false --prefix .", {
    stdio: ["ignore", 2, 2],
  });
