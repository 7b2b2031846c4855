import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import * as vscode from "vscode";
import {
  cursorIn,
  expectArticles,
  expectSpeakers,
  features,
  fileAt,
  hoverOn,
  run,
} from "./support";

const STORY = '"The harbour is closed," Nora Quist said.';

/**
 * A virtual file system, as another extension would offer one. Its files are kept under a real
 * folder.
 */
function virtualFiles(folder) {
  const real = (uri) => vscode.Uri.file(path.join(folder, uri.path));
  const { fs: files } = vscode.workspace;
  return vscode.workspace.registerFileSystemProvider("archive", {
    onDidChangeFile: new vscode.EventEmitter().event,
    watch: () => new vscode.Disposable(() => undefined),
    rename: (from, to, options) => files.rename(real(from), real(to), options),
    ...Object.fromEntries(
      ["stat", "readDirectory", "createDirectory", "readFile", "writeFile", "delete"].map(
        (name) => [name, (uri, more) => files[name](real(uri), more)],
      ),
    ),
  });
}

describe("several roots", () => {
  it("are read together, and each keeps its own corrections", async () => {
    fs.writeFileSync(fileAt("../two/a.txt"), STORY);
    await cursorIn("../two/a.txt", "The harbour");
    await run("confirmQuote");
    await expectSpeakers("two/a.txt", ["Nora Quist confirmed"]);
    assert.deepEqual(
      [
        fs.existsSync(fileAt(".newsmark")),
        fs.readdirSync(fileAt("../two/.newsmark/corrections")).length,
      ],
      [false, 1],
    );
    await expectArticles(4);
  });

  it("may be on a virtual file system", async () => {
    fs.mkdirSync(fileAt("../virtual/in"), { recursive: true });
    fs.writeFileSync(fileAt("../virtual/in/b.txt"), STORY);
    virtualFiles(fileAt("../virtual"));
    vscode.workspace.updateWorkspaceFolders(2, 0, {
      uri: vscode.Uri.parse("archive:/"),
      name: "archive",
    });
    await expectSpeakers("archive/in/b.txt", ["Nora Quist automatic"]);
    await cursorIn(vscode.Uri.parse("archive:/in/b.txt"), "The harbour");
    await run("confirmQuote");
    await expectSpeakers("archive/in/b.txt", ["Nora Quist confirmed"]);
    assert.equal(fs.readdirSync(fileAt("../virtual/.newsmark/corrections")).length, 1);
    await run("exportJson", { scope: "article", target: vscode.Uri.parse("archive:/b.json") });
    assert.match(fs.readFileSync(fileAt("../virtual/b.json"), "utf8"), /"status": "confirmed"/);
    await vscode.commands.executeCommand("workbench.action.closeAllEditors");
    vscode.workspace.updateWorkspaceFolders(2, 1);
    await expectArticles(4);
  });

  it("read a lone file, and say how to correct it", async () => {
    fs.writeFileSync(fileAt("../lone.txt"), STORY);
    assert.match(await hoverOn("../lone.txt", "The harbour"), /Nora Quist/);
    await assert.rejects((await features()).commands.confirmQuote(), /Open Folder/);
    await vscode.commands.executeCommand("workbench.action.closeAllEditors");
    await expectArticles(4);
  });
});
