import assert from "node:assert/strict";
import * as vscode from "vscode";
import {
  cursorIn,
  eventually,
  extension,
  features,
  hoverOn,
  labels,
  reset,
  rows,
  run,
  sample,
  write,
} from "./support";

describe("reading", () => {
  before(reset);
  after(reset);

  it("has a handler for every command that it declares", async () => {
    const declared = extension.packageJSON.contributes.commands.map(({ command }) =>
      command.replace("newsmark.", ""),
    );
    assert.deepEqual(Object.keys((await features()).commands).sort(), declared.sort());
  });

  it("explains a person", async () => {
    const hover = await hoverOn(sample(0), "Kim Jong-un");
    for (const part of [
      /\*\*Kim Jong Un\*\* · Person/,
      /North Korean leader/,
      /Also written: .*Kim Jong-un/,
      /- Associated Press · .*mentions, \d quotes?/,
      /\[Show \d quotes?\]\(command:newsmark\.showQuotes/,
    ])
      assert.match(hover, part);
  });

  it("explains a place", async () =>
    assert.match(
      await hoverOn(sample(0), "Hanoi"),
      /Capital of Vietnam[^]*YONHAP News.*1 mention[^]*\[Map\]\(https:.*mlat=21\./,
    ));

  it("lists the namesakes of a place that it cannot locate", async () => {
    write("fire.txt", "A fire broke out in Springfield on Monday.");
    await eventually(async () => {
      const hover = await hoverOn("fire.txt", "Springfield");
      assert.match(hover, /Place, not located[^]*Places of this name: City in [^]*; and more/);
      assert.doesNotMatch(hover, /\[Map\]/);
    });
    await reset();
  });

  it("explains a quote, with its evidence and its echo", async () => {
    assert.match(
      await hoverOn(sample(2), "talking nonsense"),
      /\*\*Kwon Jong Gun\*\* · foreign ministry official · [^]*'he', resolved to Kwon Jong Gun/,
    );
    assert.match(
      await hoverOn(sample(2), "The development and"),
      /\*\*Kim Jong Un\*\* · North Korean leader · Direct quote[^]*'he', resolved to Kim Jong Un[^]*Hedged: 'reportedly'/,
    );
    assert.match(await hoverOn(sample(1), "talking nonsense"), /Also in CNN/);
  });

  it("lists speakers, with unnamed sources, unknown and what is left out last", async () => {
    write("unknown.txt", '"We have waited long enough and we will not wait any longer."');
    await eventually(async () =>
      assert.deepEqual((await labels("speakers")).slice(-3), [
        "Unnamed sources",
        "Unknown speaker",
        "Left out",
      ]),
    );
    const pompeo = (await rows("speakers")).find(({ label }) => label === "Mike Pompeo");
    assert.match(pompeo.description, /^\d+ quotes in 2 articles · Secretary of State$/);
  });

  it("selects a quote on a click, and copies it with its citation", async () => {
    const row = (await rows("speakers", "Mike Pompeo")).find(({ label }) =>
      label.includes("nothing's changed"),
    );
    await vscode.commands.executeCommand(row.command.command, ...row.command.arguments);
    const { document, selection } = vscode.window.activeTextEditor;
    assert.equal(document.getText(selection), "nothing's changed.");
    await run("copyQuote", row);
    assert.match(
      await vscode.env.clipboard.readText(),
      /^“nothing's changed\.” — Mike Pompeo, Secretary of State\. YONHAP News/,
    );
  });

  it("shows an echo once, with its versions beneath", async () => {
    const echoes = (await labels("speakers", "Kwon Jong Gun")).filter((label) =>
      label.includes("talking nonsense"),
    );
    assert.deepEqual(
      echoes.map((label) => label.split(":")[0]),
      ["2 sources"],
    );
    assert.deepEqual(
      (await labels("speakers", "Kwon Jong Gun", "talking nonsense"))
        .map((label) => label.split(":")[0])
        .sort(),
      ["Associated Press", "CNN"],
    );
  });

  it("searches, filters and groups", async () => {
    await run("searchQuotes", "real opportun");
    assert.deepEqual(await labels("speakers"), ["Mike Pompeo"]);
    await run("filterQuotes", ["direct"]);
    assert.deepEqual(await labels("speakers"), []);
    await run("showQuotes", { identity: "person:kwon-jong-gun" });
    assert.deepEqual(await labels("speakers"), ["Kwon Jong Gun"]);
    await run("searchQuotes", "talking");
    assert.deepEqual(await labels("speakers"), ["Kwon Jong Gun"]);
    await run("searchQuotes", "real opportun");
    assert.deepEqual(await labels("speakers"), []);
    await run("searchQuotes", "");
    await run("groupQuotes", "outlet");
    assert.deepEqual(await labels("speakers"), ["CNN", "Associated Press"]);
    await run("groupQuotes", "article");
    assert.deepEqual(await labels("speakers", "Putin and Kim Jong Un will meet"), [
      "Kwon Jong Gun",
    ]);
    await reset();
  });

  it("lists people, places and organizations", async () => {
    assert.deepEqual(await labels("names"), ["People", "Places", "Organizations"]);
    assert.equal((await rows("names", "Places", "Hanoi")).length, 2);
  });

  it("finds all references and workspace symbols", async () => {
    const { document, selection } = await cursorIn(sample(0), "Stephen Biegun");
    const references = await vscode.commands.executeCommand(
      "vscode.executeReferenceProvider",
      document.uri,
      selection.start,
    );
    const texts = await Promise.all(
      references.map(async ({ uri, range }) =>
        (await vscode.workspace.openTextDocument(uri)).getText(range),
      ),
    );
    assert.deepEqual(texts, ["Stephen Biegun", "Stephen Biegun"]);
    const symbols = await vscode.commands.executeCommand(
      "vscode.executeWorkspaceSymbolProvider",
      "biegun",
    );
    assert.deepEqual(
      symbols.map(({ name }) => name),
      ["Stephen Biegun", "Stephen Biegun"],
    );
  });
});
