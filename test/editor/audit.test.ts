import assert from "node:assert/strict";
import fs from "node:fs";
import * as vscode from "vscode";
import { eventually, expectArticles, fileAt, labels, reset, run, write } from "./support";

const said = (words, name = "Nora Quist") => `"${words}," ${name} said.\n`;
const uri = (name) => vscode.Uri.file(fileAt(name));
const FILES = {
  "Coast Courier/2021-03-09 pier.txt": said("The pier is closed"),
  "Coast Courier/ferry.txt": said("The ferry is late"),
  "Harbour Times/2021-05-02 fog.txt": said("The fog has lifted", "Paul Ferris"),
};

const expectDetails = (expected) =>
  eventually(async (library) => {
    const heads = (await library.heads()).slice(3);
    assert.deepEqual(
      heads.map(({ publisher = "-", published = "-" }) => `${publisher} ${published}`),
      expected,
    );
  });

describe("outlets, dates and categories", () => {
  beforeEach(async () => {
    for (const [name, text] of Object.entries(FILES)) write(name, text);
    await expectArticles(6);
  });
  afterEach(reset);

  it("are set for a folder and a file, follow a rename, and change no article", async () => {
    await run("setDetails", { uris: [uri("Coast Courier")], outlet: "The Courier", date: "2021" });
    await run("setDetails", { uris: [uri("Coast Courier/ferry.txt")], date: "4 April 2021" });
    await expectDetails(["The Courier 2021", "The Courier 2021-04-04", "- -"]);
    const edit = new vscode.WorkspaceEdit();
    edit.renameFile(uri("Coast Courier"), uri("Courier"));
    await vscode.workspace.applyEdit(edit);
    await eventually(async (library) =>
      assert.equal((await library.head("Courier/ferry.txt"))?.published, "2021-04-04"),
    );
    assert.equal(
      fs.readFileSync(fileAt("Courier/ferry.txt"), "utf8"),
      FILES["Coast Courier/ferry.txt"],
    );
  });

  it("are taken from names and from a CSV, and outlets can be merged", async () => {
    const uris = [uri("Coast Courier"), uri("Harbour Times")];
    await run("setDetails", { uris, from: "folderOutlets" });
    await run("setDetails", { uris, from: "dates" });
    write(
      "details.csv",
      "\uFEFFPath;Date\r\nCoast Courier\\ferry.txt;2021-04\r\nnone.txt;2020\r\n",
    );
    await run("setDetails", { uris, from: uri("details.csv") });
    await expectDetails([
      "Coast Courier 2021-03-09",
      "Coast Courier 2021-04",
      "Harbour Times 2021-05-02",
    ]);
    await run("mergeOutlets", { from: "Harbour Times", to: "Coast Courier" });
    await expectDetails([
      "Coast Courier 2021-03-09",
      "Coast Courier 2021-04",
      "Coast Courier 2021-05-02",
    ]);
    await run("undo");
    await expectDetails([
      "Coast Courier 2021-03-09",
      "Coast Courier 2021-04",
      "Harbour Times 2021-05-02",
    ]);
  });

  it("are the last that were given, and come from names only where articles have none", async () => {
    const uris = [uri("Coast Courier"), uri("Harbour Times")];
    await run("setDetails", { uris, from: "folderOutlets" });
    await expectDetails(["Coast Courier -", "Coast Courier -", "Harbour Times -"]);
    await run("setDetails", { uris: uris.slice(0, 1), outlet: "Varn Post" });
    await expectDetails(["Varn Post -", "Varn Post -", "Harbour Times -"]);
    await run("setDetails", { uris, from: "folderOutlets" });
    await run("setDetails", { uris, date: "2021" });
    await expectDetails(["Varn Post 2021", "Varn Post 2021", "Harbour Times 2021"]);
    await run("setDetails", { uris, from: "folderOutlets", replace: true });
    await expectDetails(["Coast Courier 2021", "Coast Courier 2021", "Harbour Times 2021"]);
  });

  it("go with speakers into the export of what is shown", async () => {
    await run(
      "setCategory",
      { identity: "person:nora-quist" },
      { category: "sector", value: "port" },
    );
    write("people.csv", "name,party\nnora quist,=Green\nNobody Here,Red\n");
    await run("importCategories", uri("people.csv"));
    await eventually(async (library) =>
      assert.deepEqual((await library.identity("person:nora-quist")).categories, {
        sector: "port",
        party: "=Green",
      }),
    );
    assert.deepEqual(await labels("corrections", "In all articles"), [
      "Nora Quist set to party: =Green",
      "Nora Quist set to sector: port",
    ]);
    await run("showQuotes", { identity: "person:nora-quist" });
    await run("searchQuotes", "ferry");
    await run("exportShown", { format: "speakers", target: uri("shown.csv") });
    const [, ...rows] = fs.readFileSync(fileAt("shown.csv"), "utf8").trim().split("\r\n");
    assert.equal(rows.length, 1);
    assert.match(
      rows[0],
      /^Nora Quist,.*,1,1,0,0,4,1,.*'=Green,port,,"sector: port; party: =Green"$/,
    );
    await run("copyShown");
    assert.equal(
      await vscode.env.clipboard.readText(),
      "“The ferry is late.” — Nora Quist. ferry.txt",
    );
  });
});
