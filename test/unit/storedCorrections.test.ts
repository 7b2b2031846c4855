import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import Ajv from "ajv";
import schema from "../../schemas/correction.schema.json";
import { AnchorText } from "../../src/engine/corrections/anchors";
import { readCorrection, writeCorrection } from "../../src/formats/correctionFile";
import { decisionsIn, entryForRewrite } from "../../src/formats/firstCorrections";
import { readLedger } from "../../src/library/corrections/ledger";
import { analyse, cli, folderWith, ROOT } from "../support";

describe("stored corrections", () => {
  const fixture = (version) => path.join(ROOT, `test/fixtures/corrections-v${version}`);
  const filesOf = (version) => {
    const folder = path.join(fixture(version), ".newsmark/corrections");
    return fs
      .readdirSync(folder)
      .map((name) => [name, fs.readFileSync(path.join(folder, name), "utf8")]);
  };
  const annotated = (version) => {
    const { status, stdout, stderr } = cli(fixture(version), "annotate", "stories");
    assert.deepEqual([status, stderr], [0, ""]);
    const { articles, entities } = JSON.parse(stdout);
    const quotes = articles[0].quotes.map(({ spans, speaker, status, note }) => [
      spans[0].text,
      speaker.split("~")[0],
      status,
      note,
    ]);
    return { quotes, articles, entities };
  };

  it("of version 2 keep their outlets, dates, categories and acceptances", () => {
    const { articles, entities } = annotated(2);
    const { status, stdout } = cli(fixture(2), "check", "draft.md", "--against", "stories");
    assert.deepEqual([articles[0].publisher, articles[0].published], ["Coast Courier", "2021-03"]);
    assert.deepEqual(
      entities.flatMap(({ categories }) => categories ?? []),
      [{ sector: "port" }],
    );
    assert.deepEqual([status, /not-found \(accepted\)/.test(stdout)], [0, true]);
  });

  it("of version 1 still go by an earlier model's names when Undo stores them anew", () => {
    const [from, to] = ["Crazy Paul Ferris", "Ida Brandt"].map((name) => ({
      type: "person",
      name,
    }));
    const file = { version: 1, kind: "identity", made: "2026-01-01T00:00:00Z", from, to };
    const loaded = readCorrection("a.json", JSON.stringify(file));
    const restored = readCorrection("b.json", writeCorrection({ ...loaded, supersedes: ["c"] }));
    assert.ok(restored.forms.from.includes("Paul Ferris"));
    assert.deepEqual(restored.supersedes, ["c"]);
  });

  it("of version 1 open, whole", () => {
    const { quotes, articles, entities } = annotated(1);
    assert.deepEqual(quotes, [
      ["The harbour is closed,", "person:nora-j-quist", "confirmed", undefined],
      ["We will appeal,", "person:paul-ferris", "corrected", undefined],
      ["Nobody was hurt,", "person:ida-brandt", "automatic", "Check the recording"],
    ]);
    assert.deepEqual(
      articles[0].mentions
        .filter(({ status }) => status === "corrected")
        .map(({ text, type }) => [text, type]),
      [["Seagull", "organization"]],
    );
    assert.ok(!entities.some(({ name }) => name === "Oslo"));
  });

  it("of version 1 find a speaker whose name then had a tag or an honorific", () => {
    const text = 'Peter Lang met Ana Dov.\n\n"We agreed on a plan," Lang said.';
    const start = text.indexOf("We agreed");
    const anchors = [new AnchorText(text).anchor({ start, end: text.indexOf('" Lang') })];
    const [file, stored] = filesOf(1).find(([name]) => name.startsWith("quote"));
    for (const name of ["Ana Dov (D-Ohio", "Ana Dov of Ohio", "Mrs Dov"]) {
      const speaker = { type: "person", name };
      const json = JSON.stringify({
        ...JSON.parse(stored),
        verdict: "corrected",
        anchors,
        speaker,
      });
      const { quotes, entities } = analyse(text, { corrections: [readCorrection(file, json)] });
      assert.deepEqual([entities[quotes[0].speaker].name, entities.length], ["Ana Dov", 2]);
    }
  });

  it("of version 2 open, whole, beside one of version 1 that they partly supersede", () => {
    const { quotes, articles } = annotated(2);
    assert.deepEqual(quotes, [
      ["The harbour is closed,", "person:nora-j-quist", "confirmed", "Heard it again"],
      ["We will appeal,", "person:ida-brandt", "corrected", undefined],
      ["Nobody was hurt,", "unnamed:a-police-spokeswoman", "automatic", undefined],
    ]);
    assert.deepEqual(
      articles.map(({ path, mentions }) => [
        path,
        mentions.filter(({ status }) => status === "corrected").length,
      ]),
      [
        ["stories/crossing.txt", 1],
        ["stories/ferry.txt", 0],
      ],
    );
  });

  it("match their schema, and lose nothing when written again", () => {
    const validate = new Ajv({ validateFormats: false }).compile(schema);
    assert.deepEqual([filesOf(1).length, filesOf(2).length], [8, 14]);
    for (const [name, text] of [...filesOf(1), ...filesOf(2)]) {
      assert.ok(validate(JSON.parse(text)), name);
      assert.equal(
        writeCorrection(readCorrection(name, text)),
        JSON.parse(text).kind === "identity" ? text : text.replace('"version": 1', '"version": 2'),
      );
    }
  });

  it("that version 1 had yet to rewrite or delete become entries that do as much", () => {
    const old = {
      id: "a",
      made: "2026-01-01T00:00:00.000Z",
      kind: "quote",
      verdict: "confirmed",
      note: "Old",
    };
    const after = (correction) =>
      readLedger(
        [old, entryForRewrite("a", correction, Date.now())].flatMap(decisionsIn),
      ).corrections.map(({ verdict, note }) => verdict ?? note);
    assert.deepEqual(
      [after({ ...old, note: "New" }), after(undefined)],
      [["confirmed", "New"], []],
    );
  });

  it("that cannot be used are named with their causes in plain words, and the articles are still done", () => {
    const damaged = {
      cut: ['{"version": 1,', "it is cut short or garbled, and is no longer JSON"],
      empty: ["", "it is empty"],
      conflict: ["<<<<<<< HEAD\n{}\n=======\n{}\n>>>>>>> b\n", "it holds merge conflict markers"],
      list: ["[]", "it is not a correction"],
      new: ['{"version": 99}', "it is from a newer Newsmark (format 99); update Newsmark"],
      odd: [
        '{"version": 1, "kind": "quote"}',
        "it is not a correction: 'made' is missing or wrong",
      ],
    };
    const files = Object.entries(damaged).map(([name, [text]]) => [
      `.newsmark/corrections/${name}.json`,
      text,
    ]);
    const { status, stdout, stderr } = cli(
      folderWith({ "a.txt": "The dam is sound.", ...Object.fromEntries(files) }),
      "annotate",
      ".",
    );
    assert.deepEqual([status, JSON.parse(stdout).articles.length], [1, 1]);
    for (const [name, [, cause]] of Object.entries(damaged))
      assert.ok(stderr.includes(`${name}.json: ${cause}\n`), name);
  });

  it("whose article could be either of two files are named on stderr, and go to neither", () => {
    const story = fs.readFileSync(path.join(fixture(1), "stories/ferry.txt"));
    const store = Object.fromEntries(
      filesOf(1).map(([name, text]) => [`.newsmark/corrections/${name}`, text]),
    );
    const { status, stdout, stderr } = cli(
      folderWith({ ...store, "b.txt": story, "c.txt": story }),
      "annotate",
      ".",
    );
    assert.match(
      stderr,
      /ferry\.txt: 7 corrections not applied, since the article has moved, and could be b\.txt or c\.txt/,
    );
    assert.deepEqual([status, stdout.includes('"confirmed"')], [0, false]);
  });
});
