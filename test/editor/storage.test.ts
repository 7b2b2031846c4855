import assert from "node:assert/strict";
import fs from "node:fs";
import { cursorIn, eventually, expectSpeakers, fileAt, labels, reset, rows, run, write } from "./support";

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
    write("moved/new.txt", `Port shut\n\n${STORY.replace("Monday", "Tuesday")}`.replaceAll("\n", "\r\n"));
    fs.rmSync(fileAt(file));
    await expectSpeakers("moved/new.txt", ["Nora Quist confirmed"]);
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
    const theirs = JSON.stringify({ ...JSON.parse(fs.readFileSync(fileAt(stored()), "utf8")), note: "Theirs" });
    write(stored(), theirs);
    await run("undo");
    assert.equal(fs.readFileSync(fileAt(stored()), "utf8"), theirs);
  });

  it("with conflict markers are reported, and never overwritten", async () => {
    await confirm();
    const [name, whole] = [stored(), fs.readFileSync(fileAt(stored()), "utf8")];
    write(name, `<<<<<<< HEAD\n${whole}`);
    await eventually(async () =>
      assert.deepEqual(
        (await rows("attention", "Files that")).map(({ label, description }) => [label, description]),
        [[name, "it holds merge conflict markers"]],
      ),
    );
    await run("undo");
    assert.equal(fs.readFileSync(fileAt(name), "utf8"), `<<<<<<< HEAD\n${whole}`);
    write(name, whole);
    await run("retrySave");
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
