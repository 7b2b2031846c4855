import js from "@eslint/js";
import { defineConfig } from "eslint/config";
import typescript from "typescript-eslint";

/** Imports run one way: extension, cli → formats → library → engine, and worker → engine. */
const forbid = (files, folders, modules = []) => ({
  files: [files],
  rules: {
    "no-restricted-imports": [
      "error",
      { patterns: [{ regex: `/(${folders.join("|")})/` }, ...modules.map((regex) => ({ regex }))] },
    ],
  },
});

export default defineConfig(
  { ignores: ["dist", "out", ".cache", ".vscode-test"] },
  js.configs.recommended,
  typescript.configs.recommended,
  {
    files: ["src/**/*.ts", "scripts/**/*.ts", "model/**/*.ts"],
    extends: [typescript.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: { "@typescript-eslint/explicit-module-boundary-types": "error" },
  },
  forbid(
    "src/engine/**",
    ["extension", "cli", "formats", "library", "worker"],
    ["^vscode$", "^node:(?!crypto$)"],
  ),
  forbid("src/library/**", ["extension", "cli", "formats", "worker"], ["^vscode$", "^node:fs"]),
  forbid("src/formats/**", ["extension", "cli", "worker"], ["^vscode$", "^node:fs"]),
  forbid("src/worker/**", ["extension", "cli", "formats", "library"], ["^vscode$"]),
  forbid("src/disk/**", ["extension", "cli", "formats", "library", "engine"], ["^vscode$"]),
  forbid("src/cli/**", ["extension"], ["^vscode$"]),
  forbid("src/extension/**", ["cli"]),
  forbid("src/webview/**", ["extension", "cli", "formats", "worker"], ["^vscode$", "^node:"]),
  {
    files: ["src/extension/**"],
    ignores: ["src/extension/prompts.ts"],
    rules: {
      "no-restricted-syntax": [
        "error",
        {
          selector:
            "MemberExpression[object.property.name='window'][property.name=/QuickPick|InputBox|Dialog|FolderPick/]",
          message:
            "Prompt through prompts.ts, which leaves no text selected for a stray key to replace.",
        },
      ],
    },
  },
);
