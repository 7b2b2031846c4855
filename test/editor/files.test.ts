import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import fc from "fast-check";
import * as vscode from "vscode";
import {
  cursorIn,
  eventually,
  expectSpeakers,
  extension,
  features,
  fileAt,
  hoverOn,
  labels,
  reset,
  rows,
  run,
  write,
} from "./support";

const said = (name) => `"The harbour is closed," ${name} said.\n`;
const expectOthers = (expected) =>
  eventually(async (library) => assert.deepEqual((await library.paths()).slice(3), expected));

describe("files", () => {
  afterEach(reset);

  it("follows unsaved edits, and goes back to the file when they are dropped", async () => {
    // In a browser, the editor saves an edit after a second unless it is told not to.
    const settings = vscode.workspace.getConfiguration("files");
    await settings.update("autoSave", "off", true);
    write("a.txt", said("Nora Quist"));
    const editor = await cursorIn("a.txt", "Nora Quist", true);
    await editor.edit((edit) => edit.replace(editor.selection, "Paul Ferris"));
    await expectSpeakers("a.txt", ["Paul Ferris automatic"]);
    await vscode.commands.executeCommand("workbench.action.revertAndCloseActiveEditor");
    await expectSpeakers("a.txt", ["Nora Quist automatic"]);
    await settings.update("autoSave", undefined, true);
  });

  it("does not analyse a text again because it is saved", async () => {
    const { documents } = (await features()).workspace;
    write("a.txt", said("Nora Quist"));
    const editor = await cursorIn("a.txt", "Nora Quist", true);
    await editor.edit((edit) => edit.replace(editor.selection, "Paul Ferris"));
    const typed = (await documents.current(editor.document)).analysis;
    assert.equal(typed.entities[0].name, "Paul Ferris");
    await editor.document.save();
    // The thread takes texts in turn, so it has been through any that the save gave it.
    write("b.txt", said("Nora Quist"));
    const other = await vscode.window.showTextDocument(vscode.Uri.file(fileAt("b.txt")), {
      viewColumn: vscode.ViewColumn.Beside,
    });
    await documents.current(other.document);
    assert.equal((await documents.current(editor.document)).analysis, typed);
  });

  it("follows a folder that is made, renamed and deleted", async () => {
    write("in/deep/a.news", said("Nora Quist"));
    await expectOthers(["in/deep/a.news"]);
    fs.renameSync(fileAt("in"), fileAt("2024.news"));
    await expectOthers(["2024.news/deep/a.news"]);
    assert.ok(!(await labels("attention")).includes("Files that cannot be used"));
    fs.rmSync(fileAt("2024.news"), { recursive: true });
    await expectOthers([]);
  });

  it("leaves alone what is not an article, until asked", async () => {
    for (const name of [
      "LICENSE.txt",
      "requirements.txt",
      "node_modules/a/a.txt",
      "drafts/a.txt",
      "notes.md",
      "z.txt",
    ])
      write(name, said("Nora Quist"));
    write(".gitignore", "drafts\n");
    await expectOthers(["z.txt"]);
    assert.equal(await hoverOn("LICENSE.txt", "Nora"), "");
    const settings = vscode.workspace.getConfiguration("newsmark.articles");
    await settings.update("markdown", true, true);
    await expectOthers(["notes.md", "z.txt"]);
    await settings.update("markdown", undefined, true);
    await expectOthers(["z.txt"]);

    const untitled = await vscode.workspace.openTextDocument({
      content: said("Paul Ferris"),
      language: "plaintext",
    });
    assert.equal(await hoverOn(untitled, "Paul"), "");
    await run("toggleArticle");
    assert.match(await hoverOn(untitled, "Paul"), /Paul Ferris/);
  });

  it("has right positions in UTF-16 with mixed line ends", async () => {
    write(
      "a.txt",
      Buffer.from(
        `\uFEFF🚢 Fog.\r\n\r\nIt stayed.\n\nIt thickened.\n\n${said("José Muñoz")}`,
        "utf16le",
      ),
    );
    await expectSpeakers("a.txt", ["José Muñoz automatic"]);
    await run("openQuote", (await rows("speakers", "José Muñoz"))[0]);
    assert.equal(
      vscode.window.activeTextEditor.document.getText(vscode.window.activeTextEditor.selection),
      "The harbour is closed,",
    );
  });

  it("names the files that it cannot read, with the remedy", async () => {
    write("latin.txt", Buffer.from(said("José Muñoz"), "latin1"));
    write("huge.txt", "a ".repeat(1_100_000));
    await eventually(async () => {
      const found = (await rows("attention", "Files that cannot be used"))
        .map(({ label, description }) => `${label}: ${description}`)
        .sort();
      assert.match(found.join("\n"), /^huge\.txt: .*limit is 2 MB\nlatin\.txt: .*files\.encoding/);
    });
    await vscode.workspace.getConfiguration("files").update("encoding", "windows1252", true);
    await expectSpeakers("latin.txt", ["José Muñoz automatic"]);
    await vscode.workspace.getConfiguration("files").update("encoding", undefined, true);
  });

  it("pauses and resumes, and reads a visible article meanwhile", async () => {
    const { workspace } = await features();
    await run("pauseIndexing");
    for (const name of ["a.txt", "b.txt"]) write(name, said("Nora Quist"));
    await eventually(() => assert.equal(workspace.status.pending, 2));
    assert.match(await hoverOn("b.txt", "Nora"), /Nora Quist[^]*Counts are partial: 1 article/);
    await expectOthers(["b.txt"]);
    await run("resumeIndexing");
    await expectOthers(["a.txt", "b.txt"]);
  });

  it("comes to the result of a fresh run after any edits, renames and deletions", async function () {
    this.timeout(300_000);
    const name = fc.constantFrom("a.txt", "b.news", "in/c.txt");
    const text = fc
      .subarray([
        said("Nora Quist"),
        said("Nora J. Quist"),
        "Quist said the harbour is closed.\n",
        '"It will open in Oslo on Friday," she said.\n',
      ])
      .map((parts) => parts.join("\n"));
    const steps = fc.array(
      fc.tuple(
        fc.constantFrom("write", "write", "rename", "delete"),
        name,
        name,
        text,
        fc.boolean(),
      ),
      {
        minLength: 4,
        maxLength: 8,
      },
    );
    const agrees = async (series) => {
      for (const [step, from, to, content, wait] of series) {
        fs.mkdirSync(fileAt("in"), { recursive: true });
        if (step === "write") write(from, content);
        else if (step === "delete") fs.rmSync(fileAt(from), { force: true });
        else if (fs.existsSync(fileAt(from))) fs.renameSync(fileAt(from), fileAt(to));
        if (wait) await new Promise((resolve) => setTimeout(resolve, 200));
      }
      const fresh = execFileSync(
        process.execPath,
        [path.join(extension.extensionPath, "dist/cli.js"), "annotate", fileAt("."), "--no-cache"],
        {
          env: { ELECTRON_RUN_AS_NODE: "1" },
        },
      );
      const target = vscode.Uri.file(fileAt("../export.json"));
      await eventually(async () => {
        await run("exportJson", { scope: "workspace", target });
        assert.equal(fs.readFileSync(target.fsPath, "utf8"), String(fresh));
      });
    };
    await fc.assert(fc.asyncProperty(steps, agrees), { seed: 7, numRuns: 5, endOnFailure: true });
  });
});
