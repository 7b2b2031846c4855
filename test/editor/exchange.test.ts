import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import * as vscode from "vscode";
import {
  cursorIn,
  eventually,
  extension,
  fileAt,
  labels,
  reset,
  run,
  sample,
  write,
} from "./support";

const uri = (name) => vscode.Uri.file(fileAt(name));
const cli = (...args) =>
  execFileSync(
    process.execPath,
    [path.join(extension.extensionPath, "dist/cli.js"), ...args, "--no-cache"],
    {
      cwd: fileAt("."),
      env: { ELECTRON_RUN_AS_NODE: "1" },
      encoding: "utf8",
    },
  );
const contentOf = (name) =>
  fs.statSync(fileAt(name)).isFile()
    ? fs.readFileSync(fileAt(name), "utf8")
    : fs.readdirSync(fileAt(name)).map((inner) => contentOf(`${name}/${inner}`));

describe("export and import", () => {
  afterEach(reset);

  it("writes the command line's bytes in every format, corrections included", async () => {
    write(
      "mixed.txt",
      '🚢 Fog.\r\n\r\nIt stayed.\n\n"The harbour is closed," Nora Quist said.\r\n',
    );
    await cursorIn("mixed.txt", "The harbour");
    await run("confirmQuote");
    await run("exportJson", { scope: "article", target: uri("one.json") });
    assert.equal(contentOf("one.json"), cli("annotate", "mixed.txt"));
    assert.match(contentOf("one.json"), /"status": "confirmed"/);
    for (const format of ["json", "jsonl", "csv", "speakers", "w3c", "label-studio", "brat"]) {
      await run("export", { format, scope: "workspace", target: uri(`editor-${format}`) });
      cli("annotate", ".", "--format", format, "--output", `cli-${format}`);
      assert.deepEqual(contentOf(`editor-${format}`), contentOf(`cli-${format}`));
    }
  });

  it("never exports over an article", async () => {
    const before = contentOf(sample(0));
    await run("exportJson", { scope: "workspace", target: uri(sample(0)) });
    assert.equal(contentOf(sample(0)), before);
  });

  it("imports in any of the editor's encodings, a page in its own, and into a subfolder once", async () => {
    const text = "The ferry to Zürich stayed in port on Monday, since the fog would not lift.";
    // In code page 850, "ü" is 0x81.
    write("in/a.csv", Buffer.from(`title,text\nA,"${text.replace("ü", "\x81")}"`, "latin1"));
    write(
      "in/b.html",
      `<html><head><meta charset="utf-8"></head><body><p>${text}</p></body></html>`,
    );
    const settings = vscode.workspace.getConfiguration("files");
    await settings.update("encoding", "cp850", true);
    try {
      const { created } = await run("import", { from: [uri("in")], into: uri("one") });
      assert.deepEqual(
        created.map((name) => contentOf(`one/${name}`).includes(text)),
        [true, true],
      );
      const { skipped } = await run("import", { from: [uri("in")], into: uri("two") });
      assert.match(skipped.map(({ notice }) => notice).join(), /^in\/a\.csv.* as one\/a-.*b\.html/);
    } finally {
      await settings.update("encoding", undefined, true);
    }
  });

  it("imports files and the clipboard, once each", async () => {
    write(
      "in.json",
      JSON.stringify({
        title: "Fog",
        outlet: "Harbour Times",
        text: '"The harbour is closed," Nora Quist said.',
      }),
    );
    await vscode.env.clipboard.writeText('"We will appeal," Paul Ferris said.');
    const created = [];
    for (const from of [[uri("in.json")], "clipboard", [uri("in.json")], "clipboard"])
      created.push((await run("import", { from })).created.length);
    assert.deepEqual(created, [1, 1, 0, 0]);
    await eventually(async () =>
      assert.match(
        [
          ...(await labels("speakers", "Nora Quist")),
          ...(await labels("speakers", "Paul Ferris")),
        ].join(),
        /^“The harbour.*We will appeal/,
      ),
    );
  });
});
