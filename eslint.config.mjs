import js from "@eslint/js";
import { defineConfig } from "eslint/config";
import { createTypeScriptImportResolver } from "eslint-import-resolver-typescript";
import { importX } from "eslint-plugin-import-x";
import typescript from "typescript-eslint";

/** What each folder of `src` may import, besides itself. docs/architecture.md says why. */
const LAYERS = {
  disk: [],
  engine: [],
  worker: ["engine", "disk"],
  library: ["engine"],
  index: ["library", "engine", "disk"],
  formats: ["index", "library", "engine"],
  pages: ["formats", "index", "library", "engine"],
  webview: ["library", "engine"],
  service: ["pages", "formats", "index", "library", "worker", "engine", "disk"],
  tools: ["service", "formats", "index", "library", "engine"],
  cli: ["tools", "service", "pages", "formats", "index", "library", "engine", "disk"],
  extension: [
    "tools",
    "service",
    "webview",
    "pages",
    "formats",
    "index",
    "library",
    "worker",
    "engine",
    "disk",
  ],
};
const FORBIDDEN_MODULES = {
  engine: ["^node:(?!crypto$)"],
  library: ["^node:fs"],
  formats: ["^node:fs"],
  pages: ["^node:fs"],
  tools: ["^node:"],
  webview: ["^node:"],
};

const layers = Object.entries(LAYERS).map(([layer, below]) => {
  const others = Object.keys(LAYERS).filter((other) => other !== layer && !below.includes(other));
  const patterns = [
    `^(\\.\\./)+(${others.join("|")})/`,
    ...(FORBIDDEN_MODULES[layer] ?? []),
    ...(layer === "extension" ? [] : ["^vscode$"]),
  ];
  return {
    files: [`src/${layer}/**`],
    rules: {
      "no-restricted-imports": ["error", { patterns: patterns.map((regex) => ({ regex })) }],
    },
  };
});

/**
 * A front end may name any type, but runs nothing that is behind the façade. The other modules here
 * hold none of the service's state: they reach files, or page a list.
 */
const ONE_DOOR = {
  regex:
    "^(\\.\\./)+(service/(?!(facade|questions|discovery|exporting|importFolders)$)|index/(?!paging$))",
  allowTypeImports: true,
  message: "Call a method of the façade, in service/facade.ts.",
};

const NO_INNER_ASSIGNMENT = {
  selector:
    "AssignmentExpression:not(ExpressionStatement > *, ForStatement > *, ForStatement > SequenceExpression > *)",
  message: "Give an assignment a statement of its own.",
};
const NO_BARE_PROMPT = {
  selector:
    "MemberExpression[object.property.name='window'][property.name=/QuickPick|InputBox|Dialog|FolderPick/]",
  message: "Prompt through prompts.ts, which leaves no text selected for a stray key to replace.",
};

export default defineConfig(
  { ignores: ["dist", "out", ".cache", ".vscode-test"] },
  js.configs.recommended,
  typescript.configs.recommended,
  {
    files: ["src/**/*.ts", "scripts/**/*.ts", "model/**/*.ts"],
    extends: [typescript.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    plugins: { "import-x": importX },
    settings: {
      "import-x/resolver-next": [createTypeScriptImportResolver()],
      "import-x/extensions": [".ts"],
      "import-x/parsers": { "@typescript-eslint/parser": [".ts"] },
    },
    rules: {
      "@typescript-eslint/explicit-module-boundary-types": "error",
      "import-x/no-cycle": ["error", { ignoreExternal: true }],
      "no-nested-ternary": "error",
      "no-restricted-syntax": ["error", NO_INNER_ASSIGNMENT],
      "no-sequences": ["error", { allowInParentheses: false }],
      "no-void": "error",
    },
  },
  layers,
  {
    files: ["src/cli/**", "src/extension/**", "src/tools/**"],
    rules: { "@typescript-eslint/no-restricted-imports": ["error", { patterns: [ONE_DOOR] }] },
  },
  {
    files: ["src/extension/**"],
    ignores: ["src/extension/prompts.ts"],
    rules: { "no-restricted-syntax": ["error", NO_INNER_ASSIGNMENT, NO_BARE_PROMPT] },
  },
);
