import assert from "node:assert/strict";
import fs from "node:fs";
import { createOnigScanner, createOnigString, loadWASM } from "vscode-oniguruma";
import { INITIAL, Registry } from "vscode-textmate";
import grammarFile from "../../syntaxes/news.tmLanguage.json";

it("the grammar marks an article's structure, and leaves its prose plain", async () => {
  await loadWASM(fs.readFileSync(require.resolve("vscode-oniguruma/release/onig.wasm")));
  const grammar = await new Registry({
    onigLib: Promise.resolve({ createOnigScanner, createOnigString }),
    loadGrammar: async () => grammarFile,
  }).loadGrammar("text.news");
  let state = INITIAL;
  const scoped = [
    "---",
    "title: Fog",
    "---",
    "By Ana Dov",
    "OSLO (NTB) — “It’s shut,” he said.",
    "By Monday it had lifted.",
    "---",
  ].flatMap((line) => {
    const { tokens, ruleStack } = grammar.tokenizeLine(line, state);
    state = ruleStack;
    return tokens
      .filter(({ scopes }) => scopes.length > 1)
      .map(
        ({ startIndex, endIndex, scopes }) =>
          `${line.slice(startIndex, endIndex)}|${scopes.at(-1).split(".").at(-2)}`,
      );
  });
  assert.deepEqual(scoped, [
    "---|front-matter",
    "title|tag",
    ":|key-value",
    " |front-matter",
    "Fog|heading",
    "---|front-matter",
    "By Ana Dov|byline",
    "OSLO (|dateline",
    "NTB|outlet",
    ") —|dateline",
    "“|quotation",
    "”|quotation",
  ]);
});
