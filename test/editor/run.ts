/** Runs the suites of this folder in a real extension host, each on a workspace of its own. */
import path from "node:path";
import { runInHost } from "../../scripts/editor/host";
import { folderWith, SEEDS } from "../support";

const prefixed = (prefix, files) =>
  Object.fromEntries(Object.entries(files).map(([name, text]) => [`${prefix}/${name}`, text]));

async function main() {
  const roots = JSON.stringify({ folders: [{ path: "one" }, { path: "two" }] });
  const home = folderWith({
    ...prefixed("news", SEEDS),
    ...prefixed("one", SEEDS),
    "two/.keep": "",
    "roots.code-workspace": roots,
  });
  const run = (suite, workspace) =>
    runInHost(path.join(__dirname, "suites.ts"), path.join(home, workspace), home, {
      NEWSMARK_SUITE: suite,
    });
  const results = [await run("folder", "news"), await run("roots", "roots.code-workspace")];

  results.push(await run("restart", "roots.code-workspace"));

  const [passed, failed] = ["passed", "failed"].map((key) =>
    results.reduce((total, result) => total + result[key], 0),
  );
  console.log(`editor: ${passed} passed, ${failed} failed`);
  process.exit(failed || results.some((result) => !result.passed) ? 1 : 0);
}

main().catch((error) => {
  console.error(error.message);
  process.exit(1);
});
