import assert from "node:assert/strict";
import fs from "node:fs";
import * as vscode from "vscode";
import { cursorIn, eventually, fileAt, hoverOn, reset, run, write } from "./support";

const CAPTIONS = `WEBVTT

00:14:02.000 --> 00:14:05.000
<v Nora Quist>We will not open the harbour

00:14:05.000 --> 00:14:09.000
<v Nora Quist>before the fog has lifted from the sound.
`;
const DRAFT = "“We will open the harbour before the fog has lifted,” Nora Quist said.\n";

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
