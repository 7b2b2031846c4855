import assert from "node:assert/strict";
import fs from "node:fs";
import { setTimeout } from "node:timers/promises";
import * as vscode from "vscode";
import {
  acceptUntil,
  citationsIn,
  cursorIn,
  eventually,
  expectSpeakers,
  features,
  fileAt,
  hoverOn,
  labels,
  reset,
  rows,
  run,
  speakersIn,
  write,
} from "./support";

const STORY =
  'Fog shut the port of Bergen. Ferries to Bergen stopped.\n\n"The harbour is closed," Nora Quist said.\n\n"We will appeal," a lawyer said.\n\nTickets are void.\n';
const AS_FOUND = ["Nora Quist automatic", "a lawyer automatic"];
const FERRIS = { type: "person", name: "Paul Ferris" };

describe("corrections", () => {
  let [file, count] = ["", 0];
  const typesOf = async (library, words) => {
    const { analysis, identities } = await library.article(file);
    return analysis.mentions
      .filter(({ text }) => text === words)
      .map(({ entity }) => identities[entity].type);
  };

  beforeEach(async () => {
    write((file = `story${++count}.txt`), STORY);
    await expectSpeakers(file, AS_FOUND);
  });
  afterEach(async () => {
    assert.equal(fs.readFileSync(fileAt(file), "utf8"), STORY);
    await reset();
  });

  it("sets a speaker, with undo and redo", async () => {
    await cursorIn(file, "We will appeal");
    await run("setSpeaker", undefined, FERRIS);
    await expectSpeakers(file, [AS_FOUND[0], "Paul Ferris corrected"]);
    assert.match(await hoverOn(file, "We will appeal"), /Paul Ferris.*✎ corrected/);
    await run("undo");
    await expectSpeakers(file, AS_FOUND);
    await run("redo");
    await expectSpeakers(file, [AS_FOUND[0], "Paul Ferris corrected"]);
    await run("resetAnnotation");
    await expectSpeakers(file, AS_FOUND);
  });

  it("offers the likeliest speaker first", async () => {
    await cursorIn(file, "The harbour");
    void run("setSpeaker");
    await acceptUntil(
      async (library) => (await speakersIn(library, file))[0] === "Nora Quist confirmed",
    );
  });

  it("confirms from the tree, and keeps that when a note is added", async () => {
    await run("confirmQuote", (await rows("speakers", "Nora Quist"))[0]);
    await cursorIn(file, "The harbour");
    await run("addNote", undefined, "Heard [on tape](command:x)");
    await expectSpeakers(file, ["Nora Quist confirmed", AS_FOUND[1]]);
    assert.match(await hoverOn(file, "The harbour"), /✓ confirmed[^]*Note: Heard \[on tape\]/);
    assert.equal((await rows("speakers", "Nora Quist"))[0].icon, "pass-filled");
  });

  it("rejects a quote from the light bulb", async () => {
    const { document, selection } = await cursorIn(file, "We will appeal");
    const actions = await vscode.commands.executeCommand(
      "vscode.executeCodeActionProvider",
      document.uri,
      selection,
    );
    const { command } = actions.find(({ title }) => title === "Not a quote");
    await vscode.commands.executeCommand(command.command, ...command.arguments);
    await expectSpeakers(file, [AS_FOUND[0]]);
  });

  it("marks a selection as a quote, and asks who said it", async () => {
    await cursorIn(file, "Tickets are void", true);
    await run("markQuote");
    await eventually(async (library) =>
      assert.deepEqual(
        (await citationsIn(library, file))
          .slice(2)
          .map(({ quote }) => [quote.spans[0].text, quote.status]),
        [["Tickets are void", "corrected"]],
      ),
    );
    assert.ok(vscode.window.activeTextEditor.selection.isEmpty);
    await acceptUntil(
      async (library) => (await citationsIn(library, file))[2].quote.confidence === 1,
    );
  });

  it("marks a selection as each type of name", async () => {
    for (const type of ["Person", "Place", "Organization"]) {
      await cursorIn(file, "Tickets", true);
      await run(`mark${type}`);
      await eventually(async (library) =>
        assert.deepEqual(await typesOf(library, "Tickets"), [type.toLowerCase()]),
      );
    }
  });

  it("changes a name's type here, and removes it throughout", async () => {
    await cursorIn(file, "Bergen");
    await run("changeName", undefined, { type: "organization", scope: "here" });
    await eventually(async (library) =>
      assert.deepEqual(await typesOf(library, "Bergen"), ["organization", "place"]),
    );
    await run("changeName", undefined, { type: null, scope: "article" });
    await eventually(async (library) => assert.deepEqual(await typesOf(library, "Bergen"), []));
  });

  it("renames a speaker, and back", async () => {
    await cursorIn(file, "Nora Quist");
    for (const name of ["Eleanor Quist", "E. Q.", "Nora Quist"]) {
      await run("renameSpeaker", undefined, name);
      await expectSpeakers(file, [`${name} automatic`, AS_FOUND[1]]);
    }
  });

  it("renames a speaker in every article, though the library changes while the name is asked for", async () => {
    await cursorIn(file, "Nora Quist");
    let renamed = false;
    void run("renameSpeaker").then(() => (renamed = true));
    await setTimeout(1000);
    write("later.txt", "Paul Ferris is in Leeds.");
    await eventually(async (library) => assert.ok(await library.article("later.txt")));
    await acceptUntil(() => renamed);
    const stored = (await features()).workspace.store.all();
    assert.deepEqual(
      stored.map(({ correction }) => [correction.kind, correction.article]),
      [["identity", undefined]],
    );
  });

  it("splits a speaker", async () => {
    write("other.txt", '"I scored twice," Nora Quist said.');
    await cursorIn("other.txt", "Nora Quist");
    await run("splitSpeaker", undefined, "Nora Quist (striker)");
    await expectSpeakers("other.txt", ["Nora Quist (striker) automatic"]);
    await expectSpeakers(file, AS_FOUND);
  });

  it("merges the samples' unnamed official into Kwon Jong Gun, and undoes it", async () => {
    const official = (
      await Promise.all(
        (await labels("speakers", "Unnamed sources")).map((kind) =>
          rows("speakers", "Unnamed sources", kind),
        ),
      )
    )
      .flat()
      .find(({ label }) => label === "the official");
    assert.ok(official);
    const isMerged = async () =>
      (await labels("speakers", "Kwon Jong Gun")).some((label) =>
        label.includes("it is fortunate"),
      );
    await run("mergeSpeakers", { ...official, into: "person:kwon-jong-gun" });
    await eventually(async () => assert.ok(await isMerged()));
    await run("undo");
    await eventually(async () => assert.ok(!(await isMerged())));
  });

  it("lists corrections by article, goes to one, and takes back a rename", async () => {
    await cursorIn(file, "Nora Quist");
    await run("renameSpeaker", undefined, "Eleanor Quist");
    await cursorIn(file, "We will appeal");
    await run("rejectQuote");
    await expectSpeakers(file, ["Eleanor Quist automatic"]);
    assert.deepEqual(await labels("corrections"), [file, "In all articles"]);
    const [rejection] = await rows("corrections", file);
    assert.match(
      `${rejection.label} ${rejection.description}`,
      /^Not a quote \d{4}-\d\d-\d\d \d\d:\d\d · We will appeal,$/,
    );
    await vscode.commands.executeCommand("workbench.action.closeAllEditors");
    await run("openCorrection", rejection);
    await eventually(() => {
      const [{ document, selection }] = vscode.window.visibleTextEditors;
      assert.deepEqual(
        [document.offsetAt(selection.start), selection.isEmpty],
        [STORY.indexOf("We will"), true],
      );
    });
    await run("deleteCorrection", (await rows("corrections", "In all articles"))[0]);
    await expectSpeakers(file, [AS_FOUND[0]]);
    assert.equal(await run("undo"), "Undone: removing Nora Quist is Eleanor Quist");
    await expectSpeakers(file, ["Eleanor Quist automatic"]);
  });

  it("asks which to remove, where there are several at the cursor", async () => {
    await cursorIn(file, "The harbour");
    await run("confirmQuote");
    await run("addNote", undefined, "On tape");
    void run("resetAnnotation");
    await acceptUntil(async (library) => !(await citationsIn(library, file))[0].quote.note);
    await expectSpeakers(file, ["Nora Quist confirmed", AS_FOUND[1]]);
  });

  it("reviews one speaker on a page of its own, beside the quote", async () => {
    write(
      "disputed.txt",
      STORY.replace("Nora Quist", "Paul Ferris").replace(
        "closed",
        "closed until engineers have inspected every cable, every bolt and every plank of the old pier",
      ),
    );
    write(
      "other.txt",
      STORY.replace(
        "closed",
        "closed until engineers have inspected every cable, every bolt and every plank of the old pier",
      ),
    );
    await expectSpeakers("other.txt", AS_FOUND);
    const reviewing = run("reviewSpeaker", { identity: "person:paul-ferris" });
    await eventually(() => {
      assert.equal(vscode.window.tabGroups.activeTabGroup.activeTab.label, "Review Paul Ferris");
      assert.match(vscode.window.visibleTextEditors[0].document.fileName, /disputed/);
    });
    await vscode.commands.executeCommand("workbench.action.closeAllEditors");
    await reviewing;
  });
});
