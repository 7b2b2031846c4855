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
  'Fog shut the port.\n\n"The harbour is closed," Nora Quist said.\n\n"We will appeal," Paul Ferris said.\n\n"Nobody was hurt," Ida Brandt said.\n';
const NAMES = ["Nora Quist", "Paul Ferris", "Ida Brandt"];
const WORDS = ["The harbour", "We will appeal", "Nobody was"];

describe("a decision that holds", () => {
  let [file, count] = ["", 0];
  const expectConfirmed = (confirmed, path = file) =>
    expectSpeakers(
      path,
      NAMES.map((name, i) => `${name} ${i < confirmed ? "confirmed" : "automatic"}`),
    );
  const runAt = async (words, command, ...args) => {
    await cursorIn(file, words);
    await run(command, undefined, ...args);
  };

  beforeEach(async () => {
    write((file = `held${++count}.txt`), STORY);
    await expectConfirmed(0);
  });
  afterEach(reset);

  it("is undone and redone once for each of three quick keys", async () => {
    for (const words of WORDS) await runAt(words, "confirmQuote");
    const undone = await Promise.all(WORDS.map(() => run("undo")));
    assert.deepEqual(
      undone.map((message) => /^Undone: .* as (.*)/.exec(message)?.[1]),
      NAMES.toReversed(),
    );
    await expectConfirmed(0);
    await Promise.all(WORDS.map(() => run("redo")));
    await expectConfirmed(3);
  });

  it("is the one that an undo takes back, though it is still being stored", async () => {
    await runAt(WORDS[0], "confirmQuote");
    await cursorIn(file, WORDS[1]);
    const [, message] = await Promise.all([run("confirmQuote"), run("undo")]);
    assert.match(message, /confirmed as Paul Ferris/);
    await expectConfirmed(1);
  });

  it("on which file a moved article is can be undone and redone", async () => {
    await runAt(WORDS[0], "confirmQuote");
    await expectConfirmed(1);
    fs.rmSync(fileAt(file));
    for (const copy of ["p.txt", "q.txt"]) write(copy, STORY);
    const isAsked = async () =>
      assert.deepEqual(await labels("attention", "have moved", file), ["p.txt", "q.txt"]);
    await eventually(isAsked);
    await run("chooseArticle", (await rows("attention", "have moved", file))[1]);
    await expectConfirmed(1, "q.txt");
    assert.match(await run("undo"), /^Undone: the move of/);
    await eventually(isAsked);
    await run("redo");
    await expectConfirmed(1, "q.txt");
  });

  it("is not offered for undoing by details that changed nothing", async () => {
    const uris = [vscode.Uri.file(fileAt(file))];
    const message = await run("setDetails", { uris, from: "dates" });
    assert.match(message, /^Set details for 0 of 1 article\. .*nothing has changed\.$/);
    assert.deepEqual((await features()).workspace.store.all(), []);
  });

  it("is shown as not applied while its words are gone", async () => {
    await runAt(WORDS[0], "confirmQuote");
    write(file, STORY.replace("closed", "open"));
    await eventually(async () => {
      const [[{ description }], [row]] = [await rows("corrections"), await rows("corrections", "")];
      assert.match(
        `${description} | ${row.label} | ${row.description}`,
        /^1 not applied .* \| Not applied · Confirmed as Nora Quist \| these words are gone/,
      );
    });
    write(file, STORY);
    await eventually(async () =>
      assert.deepEqual(await labels("corrections", ""), ["Confirmed as Nora Quist"]),
    );
  });

  it("splits someone back out of a merge, and renames to a surname and back", async () => {
    const expectFirst = (name) =>
      expectSpeakers(
        file,
        [name, ...NAMES.slice(1)].map((one) => `${one} automatic`),
      );
    await run("mergeSpeakers", { identity: "person:nora-quist", into: "person:paul-ferris" });
    await expectFirst(NAMES[1]);
    await runAt("Nora Quist", "splitSpeaker", NAMES[0]);
    await expectFirst(NAMES[0]);
    for (const name of ["Quist", NAMES[0]]) {
      await runAt("Nora Quist", "renameSpeaker", name);
      await expectFirst(name);
    }
  });

  it("gives a quote to the first bearer of a name after a split, as one step", async () => {
    write("cup.txt", '"I scored twice," Nora Quist said.');
    await cursorIn("cup.txt", "Nora Quist");
    await run("splitSpeaker", undefined, "Nora Quist (striker)");
    await cursorIn("cup.txt", "I scored");
    await run("setSpeaker", undefined, { type: "person", name: NAMES[0] });
    await expectSpeakers("cup.txt", ["Nora Quist corrected"]);
    const { library } = (await features()).workspace;
    assert.equal((await library.countsOf("person:nora-quist")).quotes, 2);
    await run("undo");
    await expectSpeakers("cup.txt", ["Nora Quist (striker) automatic"]);
  });
});
