/**
 * Writes everything in `dist/`: the bundles, the tagger's kernel, the tables and the API's types.
 */
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { build, type Plugin } from "esbuild";
import ts from "typescript";
import { buildGazetteer } from "./gazetteer/build";
import { thirdPartyNotices } from "./notices";
import { buildOutlines } from "./outlines";

const SQLITE = "node-sqlite3-wasm.wasm";

const BUNDLES = {
  extension: "src/extension/main.ts",
  features: "src/extension/features.ts",
  cli: "src/cli/main.ts",
  api: "src/cli/api.ts",
  mcpServer: "src/cli/mcpServer.ts",
  tools: "src/tools/tools.ts",
  worker: "src/worker/main.ts",
  service: "src/service/editorThread.ts",
  importThread: "src/service/importThread.ts",
  importer: "src/formats/import/importer.ts",
};

/**
 * An `import()` of another bundle's entry stays a call to that bundle, so its code is not even
 * parsed until needed.
 */
const lazyBundles: Plugin = {
  name: "lazy bundles",
  setup(bundler) {
    bundler.onResolve({ filter: /^\./ }, ({ kind, path: target, resolveDir, namespace }) => {
      if (namespace === "lazy") return { path: target, external: true };
      const bundle = Object.entries(BUNDLES).find(
        ([, entry]) => path.resolve(entry) === `${path.resolve(resolveDir, target)}.ts`,
      );
      return kind === "dynamic-import" && bundle
        ? { path: bundle[0], namespace: "lazy" }
        : undefined;
    });
    // VS Code hands out its API through `require`, so the bundles are loaded that way.
    bundler.onLoad({ filter: /./, namespace: "lazy" }, ({ path: name }) => ({
      contents: `module.exports = require("./${name}.js");`,
    }));
  },
};

function digestOf(files: readonly string[]): string {
  const hash = createHash("sha1");
  for (const file of files) hash.update(fs.readFileSync(file));
  return hash.digest("hex").slice(0, 16);
}

/** Stored readings hold while `model` does, and an index while `build` does. */
function writeDigests(): void {
  const weights = fs
    .readdirSync("model", { withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map(({ name }) => `model/${name}`)
    .sort();
  const engine = ["dist/worker.js", "dist/kernel.wasm", "dist/places.tsv", ...weights];
  const digests = {
    // The way in which a reading is packed is not in the engine's bundle.
    model: digestOf([...engine, "src/engine/packing.ts"]),
    build: digestOf([...engine, "dist/service.js", "dist/importer.js"]),
  };
  fs.writeFileSync("dist/digests.json", JSON.stringify(digests));
}

function buildKernel(): void {
  const flags = `--outFile dist/kernel.wasm -O3 --enable simd --runtime stub
  --importMemory --noExportMemory --disableWarning 112`.split(/\s+/);
  execFileSync(
    process.execPath,
    ["node_modules/assemblyscript/bin/asc.js", "src/kernel/lstm.ts", ...flags],
    { stdio: "inherit" },
  );
}

function writeTypes(file: string): void {
  const target = path.join("dist/types", file.replace(/\.ts$/, ".d.ts"));
  fs.mkdirSync(path.dirname(target), { recursive: true });
  fs.writeFileSync(
    target,
    ts.transpileDeclaration(fs.readFileSync(path.join("src", file), "utf8"), {}).outputText,
  );
}

/** The editor shows a README's pictures only from the web, so the package's copy has none. */
const packagedReadme = (): string =>
  fs.readFileSync("README.md", "utf8").replace(/^!\[.*\]\((?!https:).*\)\s+/gm, "");

async function main(): Promise<void> {
  fs.rmSync("dist", { recursive: true, force: true });
  const { metafile } = await build({
    entryPoints: BUNDLES,
    outdir: "dist",
    bundle: true,
    platform: "node",
    target: "node20",
    minifySyntax: true,
    minifyWhitespace: true,
    metafile: true,
    external: ["vscode", "canvas"],
    loader: { ".bcmap": "binary" },
    plugins: [lazyBundles],
  });
  await build({
    entryPoints: ["src/webview/review.ts", "src/webview/pane.ts"],
    outdir: "dist",
    bundle: true,
    target: "es2023",
    minify: true,
  });
  buildKernel();
  // SQLite looks for this beside whichever bundle holds it.
  fs.copyFileSync(`node_modules/node-sqlite3-wasm/dist/${SQLITE}`, `dist/${SQLITE}`);
  fs.writeFileSync("dist/places.tsv", buildGazetteer());
  fs.writeFileSync("dist/outlines.path", buildOutlines());
  fs.writeFileSync("dist/third-party-notices.txt", thirdPartyNotices(Object.keys(metafile.inputs)));
  fs.writeFileSync("dist/README.md", packagedReadme());
  ["cli/api.ts", "formats/annotations.ts"].forEach(writeTypes);
  writeDigests();
}

main().catch((error: unknown) => {
  console.error(error);
  process.exit(1);
});
