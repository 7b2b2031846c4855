import assert from "node:assert/strict";
import * as vscode from "vscode";
import { FOG, NEWS, said, SECRET } from "../assistant";
import { cursorIn, eventually, expectArticles, reset, write } from "./support";

const turn = (isOn) =>
  vscode.workspace
    .getConfiguration()
    .update("newsmark.assistant.tools", isOn, vscode.ConfigurationTarget.Global);

async function use(name, input = {}) {
  const options = { input, toolInvocationToken: undefined };
  const { content } = await vscode.lm.invokeTool(`newsmark_${name}`, options);
  return JSON.parse(content[0].value);
}

describe("the assistants' tools", () => {
  afterEach(async () => {
    await turn(undefined);
    await reset();
  });

  it("answer only while the setting is on", async () => {
    await assert.rejects(use("list_speakers"), /newsmark\.assistant\.tools/);
    await turn(true);
    await eventually(async () => assert.ok((await use("list_speakers")).total > 0));
    await turn(false);
    await assert.rejects(use("list_speakers"), /newsmark\.assistant\.tools/);
  });

  it("search, find and check, and say how to mend an argument", async () => {
    await turn(true);
    write("fog.news", NEWS["fog.news"]);
    await expectArticles(4);
    await assert.rejects(use("search_quotes", { since: "soon" }), /write it as 2021-03-09/);
    const [quote] = (await use("search_quotes", { speaker: "Quist" })).results;
    assert.deepEqual([quote.path, quote.line, quote.outlet], ["fog.news", 8, "Harbour Times"]);
    const words = "the harbour is shut until the fog lifts";
    assert.equal((await use("find_quotation", { words })).results[0].text, FOG);
    const text = said(FOG.replace("closed", "not closed"));
    assert.equal((await use("check_quotes", { text })).results[0].verdict, "altered");
  });

  it("follow an unsaved edit, but show no document from outside the folder", async () => {
    await turn(true);
    write("fog.news", NEWS["fog.news"]);
    const editor = await cursorIn("fog.news", "fog lifts", true);
    await editor.edit((edit) => edit.replace(editor.selection, "walrus leaves"));
    const untitled = { language: "news", content: said(SECRET) };
    await vscode.window.showTextDocument(await vscode.workspace.openTextDocument(untitled));
    await expectArticles(5);
    const { results } = await use("search_quotes", { speaker: "Quist" });
    assert.deepEqual(
      results.map(({ text }) => /walrus leaves/.test(text)),
      [true],
    );
    assert.equal((await use("find_quotation", { words: SECRET })).total, 0);
  });
});
