import assert from "node:assert/strict";
import fs from "node:fs";
import * as vscode from "vscode";
import { cursorIn, eventually, features, fileAt, hoverOn, reset, run, write } from "./support";

const CAPTIONS = `WEBVTT

00:14:02.000 --> 00:14:05.000
<v Nora Quist>We will not open the harbour

00:14:05.000 --> 00:14:09.000
<v Nora Quist>before the fog has lifted from the sound.
`;
const DRAFT = "“We will open the harbour before the fog has lifted,” Nora Quist said.\n";

const QUAY = `[00:00:01] Speaker 1: What about the slipway?

[00:00:04] Speaker 2: The slipway has, you know, been green with weed for years.
`;
const TIDIED_DRAFT = `“The slipway has been green with weed for years,” Nora Quist said.

Nora Quist said the harbour would reopen 12 hours after the fog had lifted.
`;

const diagnostics = () => vscode.languages.getDiagnostics(vscode.Uri.file(fileAt("draft.md")));
const expectCodes = (expected) =>
  eventually(() =>
    assert.deepEqual(
      diagnostics().map(({ code }) => code),
      expected,
    ),
  );

describe("Check Quotes", () => {
  beforeEach(async () => {
    write("tapes/port.vtt", CAPTIONS);
    write("draft.md", DRAFT);
    // The editor may still hold the text that the last test left.
    await cursorIn("draft.md", "");
    await vscode.commands.executeCommand("workbench.action.files.revert");
    await cursorIn("draft.md", "We will");
    await run("checkQuotes", undefined, ["tapes/"]);
    await expectCodes(["altered"]);
  });
  afterEach(reset);

  it("gives a diagnostic with its source, a hover, and the wording to copy", async () => {
    const [{ message, severity, relatedInformation }] = diagnostics();
    assert.match(message, /“not” is cut \(a negation\).*00:14:02/);
    assert.deepEqual(
      [severity, relatedInformation[0].location.uri.fsPath],
      [vscode.DiagnosticSeverity.Error, fileAt("tapes/port.vtt")],
    );
    assert.match(
      await hoverOn("draft.md", "harbour"),
      /We will ~~not~~ open[^]*Nora Quist · at 00:14:02/,
    );
    await run("copySourceWording");
    assert.equal(
      await vscode.env.clipboard.readText(),
      "We will not open the harbour before the fog has lifted",
    );
    assert.equal(fs.readFileSync(fileAt("draft.md"), "utf8"), DRAFT);
  });

  it("follows the typing", async () => {
    const editor = await cursorIn("draft.md", "will", true);
    await editor.edit((edit) => edit.replace(editor.selection, "will not"));
    await expectCodes([]);
    await cursorIn("draft.md", "Nora Quist", true);
    await editor.edit((edit) => edit.replace(editor.selection, "Paul Ferris"));
    await expectCodes(["other-speaker"]);
  });

  it("marks an unchecked speaker and a paraphrase, and follows the strict setting", async () => {
    write("tapes/quay.txt", QUAY);
    const editor = await cursorIn("draft.md", "We will");
    await editor.edit((edit) => edit.replace(new vscode.Range(0, 0, 1, 0), TIDIED_DRAFT));
    await expectCodes(["speaker-not-checked", "paraphrase", "figure"]);
    assert.match(
      await hoverOn("draft.md", "slipway"),
      /Verbatim, tidied, speaker not checked[^]*~~you know~~/,
    );
    assert.match(
      await hoverOn("draft.md", "reopen"),
      /Paraphrase[^]*not verified[^]*fog has lifted/,
    );
    const settings = vscode.workspace.getConfiguration("newsmark.check");
    try {
      await settings.update("strict", true);
      await expectCodes(["altered", "paraphrase", "figure"]);
    } finally {
      await settings.update("strict", undefined);
    }
  });

  it("names a source that has gone, in place of quotes that are not found", async () => {
    fs.rmSync(fileAt("tapes"), { recursive: true });
    await run("checkQuotes");
    await expectCodes(["missing-source"]);
    assert.match(diagnostics()[0].message, /tapes\/ is missing.*1 quote could not be checked/);
    write("tapes/port.vtt", CAPTIONS);
    await run("checkQuotes");
    await expectCodes(["altered"]);
  });

  it("leaves out a copy of the draft, and says so", async () => {
    write("tapes/draft v1.txt", `An earlier headline\n\n${DRAFT}`);
    await run("checkQuotes");
    await expectCodes(["left-out", "altered"]);
  });

  it("keeps an acceptance until the quote changes, and can stop", async () => {
    await run("acceptQuote", undefined, "She corrected herself by phone");
    await expectCodes([]);
    assert.match(await hoverOn("draft.md", "harbour"), /Accepted as it is. She corrected herself/);
    const editor = await cursorIn("draft.md", "fog", true);
    await editor.edit((edit) => edit.replace(editor.selection, "mist"));
    await expectCodes(["altered"]);
    await run("stopChecking");
    await expectCodes([]);
  });
});

describe("Name a Source's Speaker", () => {
  const WORDS = "The slipway has been green with weed for years";
  const SOURCES = {
    "quay.txt": QUAY,
    "quay.vtt": `WEBVTT\n\n00:00:01.000 --> 00:00:05.000\n<v Speaker 2>${WORDS}.\n`,
  };
  afterEach(reset);

  for (const [source, content] of Object.entries(SOURCES))
    it(`says who Speaker 2 is in ${source}, over an undo and a rename`, async () => {
      const draft = `${source}.md`;
      const expectHover = (pattern) =>
        eventually(async () => assert.match(await hoverOn(draft, "slipway"), pattern));
      write(`tapes/${source}`, content);
      write(draft, `“${WORDS},” Nora Quist said.\n`);
      await cursorIn(draft, "slipway");
      await run("checkQuotes", undefined, ["tapes/"]);
      await expectHover(/speaker not checked[^]*Say who this speaker is/);
      await run("nameSourceSpeaker", undefined, "Paul Ferris");
      await expectHover(/Other speaker/);
      await run("undo");
      await expectHover(/speaker not checked/);
      await run("nameSourceSpeaker", undefined, "Nora Quist");
      await expectHover(/✓/);

      const [from, to] = [source, `old${source}`].map((name) =>
        vscode.Uri.file(fileAt(`tapes/${name}`)),
      );
      const rename = new vscode.WorkspaceEdit();
      rename.renameFile(from, to);
      await vscode.workspace.applyEdit(rename);
      await expectHover(/✓[^]*oldquay/);
      const { workspace } = await features();
      assert.deepEqual(
        workspace.store.assignments.flatMap(({ lost }) => lost),
        [],
      );
    });
});
