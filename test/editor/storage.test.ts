import assert from "node:assert/strict";
import fs from "node:fs";
import * as vscode from "vscode";
import {
  cursorIn,
  eventually,
  expectSpeakers,
  features,
  fileAt,
  labels,
  reset,
  rows,
  run,
  write,
} from "./support";

const STORY =
  'Fog shut the port of Bergen on Monday, and the ferries stayed at their berths all day.\n\n"The harbour is closed," Nora Quist said.\n';
const STORE = ".newsmark/corrections";

describe("stored corrections", () => {
  let [file, count] = ["", 0];
  const stored = () => `${STORE}/${fs.readdirSync(fileAt(STORE))[0]}`;
  const confirm = async () => {
    await run("confirmQuote", (await rows("speakers", "Nora Quist"))[0]);
    await expectSpeakers(file, ["Nora Quist confirmed"]);
  };

  beforeEach(async () => {
    write((file = `stored${++count}.txt`), STORY);
    await expectSpeakers(file, ["Nora Quist automatic"]);
  });
  afterEach(reset);

  it("survive a move, an edit and new line ends, all made outside the editor", async () => {
    await confirm();
    write(
      "moved/new.txt",
      `Port shut\n\n${STORY.replace("Monday", "Tuesday")}`.replaceAll("\n", "\r\n"),
    );
    fs.rmSync(fileAt(file));
    await expectSpeakers("moved/new.txt", ["Nora Quist confirmed"]);
  });

  it("stay with a renamed article when it is copied, since the move is recorded", async () => {
    await confirm();
    fs.renameSync(fileAt(file), fileAt("tale.txt"));
    await expectSpeakers("tale.txt", ["Nora Quist confirmed"]);
    await eventually(() =>
      assert.ok(fs.readdirSync(fileAt(STORE)).some((name) => name.startsWith("move-"))),
    );
    for (const copy of ["another.txt", file]) write(copy, STORY);
    for (const copy of ["another.txt", file]) await expectSpeakers(copy, ["Nora Quist automatic"]);
    await expectSpeakers("tale.txt", ["Nora Quist confirmed"]);
  });

  it("follow the editor's own renames, where nothing else tells an article from its reprint", async () => {
    write("wire.txt", STORY);
    await expectSpeakers("wire.txt", ["Nora Quist automatic"]);
    await cursorIn(file, "The harbour");
    await run("confirmQuote");
    for (const [from, to] of [
      ["wire.txt", "in/a.txt"],
      [file, "in/b.txt"],
      ["in", "out"],
    ]) {
      const edit = new vscode.WorkspaceEdit();
      edit.renameFile(vscode.Uri.file(fileAt(from)), vscode.Uri.file(fileAt(to)));
      await vscode.workspace.applyEdit(edit);
    }
    await expectSpeakers("out/b.txt", ["Nora Quist confirmed"]);
    await expectSpeakers("out/a.txt", ["Nora Quist automatic"]);
  });

  it("wait under Needs Attention where two files fit equally", async () => {
    await confirm();
    fs.rmSync(fileAt(file));
    for (const copy of ["x.txt", "y.txt"]) write(copy, STORY);
    await eventually(async () =>
      assert.deepEqual(await labels("attention", "have moved", file), ["x.txt", "y.txt"]),
    );
    await run("chooseArticle", (await rows("attention", "have moved", file))[1]);
    await expectSpeakers("y.txt", ["Nora Quist confirmed"]);
    await expectSpeakers("x.txt", ["Nora Quist automatic"]);
  });

  it("on which a colleague differs are listed until one is kept", async () => {
    await confirm();
    const ours = JSON.parse(fs.readFileSync(fileAt(stored()), "utf8"));
    write(
      `${STORE}/theirs.json`,
      JSON.stringify({
        ...ours,
        made: "2099-01-01T00:00:00Z",
        speaker: { type: "person", name: "Ida Brandt" },
      }),
    );
    await expectSpeakers(file, ["Ida Brandt confirmed"]);
    const sides = await rows("attention", "disagree", "The harbour");
    assert.deepEqual(
      sides.map(({ label }) => label),
      ["Confirmed as Ida Brandt", "Confirmed as Nora Quist"],
    );
    await run("keepCorrection", sides[1]);
    await expectSpeakers(file, ["Nora Quist confirmed"]);
    assert.ok(!(await labels("attention")).includes("Corrections that disagree"));
  });

  it("are shown as unmatched while their words are gone", async () => {
    await confirm();
    write(file, STORY.replace("closed", "open"));
    await expectSpeakers(file, ["Nora Quist automatic"]);
    assert.deepEqual(await labels("attention", "Unmatched"), ["The harbour is closed,"]);
    write(file, STORY);
    await expectSpeakers(file, ["Nora Quist confirmed"]);
  });

  it("from a colleague arrive beside one's own", async () => {
    const person = (name) => ({ type: "person", name });
    await confirm();
    write(
      `${STORE}/theirs.json`,
      JSON.stringify({
        version: 1,
        made: "2026-01-01T00:00:00Z",
        kind: "identity",
        from: person("Nora Quist"),
        to: person("Eleanor Quist"),
      }),
    );
    await expectSpeakers(file, ["Eleanor Quist confirmed"]);
  });

  it("that a colleague has changed are not taken back by undo", async () => {
    await confirm();
    const ours = JSON.parse(fs.readFileSync(fileAt(stored()), "utf8"));
    const supersedes = [/([\w-]+)\.json/.exec(stored())[1]];
    write(
      `${STORE}/theirs.json`,
      JSON.stringify({ ...ours, supersedes, speaker: { type: "person", name: "Ida Brandt" } }),
    );
    await expectSpeakers(file, ["Ida Brandt confirmed"]);
    await assert.rejects(
      (await features()).commands.undo(),
      /Cannot undo “The harbour is closed,” confirmed as Nora Quist: .* changed/,
    );
    assert.equal(fs.readdirSync(fileAt(STORE)).length, 2);
  });

  it("with conflict markers are reported, and never overwritten", async () => {
    await confirm();
    const [name, whole] = [stored(), fs.readFileSync(fileAt(stored()), "utf8")];
    write(name, `<<<<<<< HEAD\n${whole}`);
    await eventually(async () =>
      assert.deepEqual(
        (await rows("attention", "Files that")).map(({ label, description }) => [
          label,
          description,
        ]),
        [[name, "it holds merge conflict markers"]],
      ),
    );
    await run("undo");
    assert.equal(fs.readFileSync(fileAt(name), "utf8"), `<<<<<<< HEAD\n${whole}`);
  });

  it("that cannot be written still apply, and are saved on another try", async () => {
    write(".newsmark", "a file in the folder's way");
    await cursorIn(file, "The harbour");
    await confirm();
    assert.deepEqual(await labels("attention", "not saved"), ["The harbour is closed,"]);
    fs.rmSync(fileAt(".newsmark"));
    await run("retrySave");
    assert.match(fs.readFileSync(fileAt(stored()), "utf8"), /"verdict": "confirmed"/);
  });
});
