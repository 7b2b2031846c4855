import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { track, untracked } from "../../src/extension/views/tracking";
import { conditionsOf } from "../../src/formats/filterText";
import { Index } from "../../src/index/index";
import { UNNAMED_KINDS } from "../../src/library/filter";
import { Links } from "../../src/pages/html";
import { reportPage } from "../../src/pages/report";
import { cli, folderWith, libraryOf, readingOf, ROOT } from "../support";

const said = (words, name = "Una Pell") => `"${words}," ${name} said.`;
const statements = (library, filter) =>
  library.quotes(filter).items.map(({ quote }) => quote.statement);

describe("a search", () => {
  it("takes a word with an apostrophe or a hyphen as one word", () => {
    const library = libraryOf([
      said("We don’t agree"),
      said("The vote is close", "Donald Tarn"),
      said("The count is over", "Don Taylor"),
      said("The hall is well-built", "Sean O'Brien"),
    ]);
    for (const words of ["don't", "DON’T", "donʼt", "don't agree"])
      assert.deepEqual(statements(library, { words }), ["“We don’t agree.”"]);
    for (const words of ["O'Br", "brien", "well-bui"])
      assert.deepEqual(statements(library, { words }), ["“The hall is well-built.”"]);
  });

  it("of a thousand words finds the quote that has them all, with its speaker's name, and no other", () => {
    const words = Array.from({ length: 1000 }, (_, i) => `w${i}x`).join(" ");
    const speaker = { type: "person", name: "Bo Li", aliases: [], titles: [] };
    const sayings = [
      [0, words],
      [0, words.replace("w99x ", "")],
    ];
    const index = Index.of([readingOf("a.txt", "", [speaker], sayings)]);
    const found = (query) => index.library.quotes({ words: query }).items.map(({ id }) => id);
    assert.deepEqual(found(`${words} bo`), ["a.txt#1"]);
    assert.deepEqual(found(`${words} no`), []);
    index.storage.close();
  });
});

describe("a filter", () => {
  it("on every kind of unnamed source says just that", () =>
    assert.deepEqual(conditionsOf({ sourceKinds: UNNAMED_KINDS }, String), [
      { key: "sourceKinds", label: "Unnamed sources" },
    ]));

  it("follows a speaker and a file through new names, and comes back after they have gone", async () => {
    let tracked = untracked({ speakers: ["person:una-pell"], path: "a.txt" });
    const after = async (texts) => {
      const result = await track(libraryOf(texts), tracked);
      ({ tracked } = result);
      return result.present;
    };
    const [before, edited] = [said("The dam is sound"), said("The dam is sound", "Una Bell")];
    await after({ "a.txt": before });
    assert.deepEqual(await after({ "a.txt": edited }), {
      speakers: ["person:una-bell"],
      path: "a.txt",
    });
    assert.deepEqual(await after({ "other.txt": said("The dam is sound", "Tom Avery") }), {});
    assert.deepEqual(await after({ "b.txt": edited }), {
      speakers: ["person:una-bell"],
      path: "b.txt",
    });
  });
});

describe("quotes in page furniture", () => {
  const TEXT = [
    "The dam held on Monday.",
    said("The dam is sound"),
    `Related Article: ${said("The valley is safe", "Tom Avery")}`,
  ].join("\n\n");

  it("are counted under any filter, and listed on request", () => {
    const library = libraryOf([TEXT]);
    const filters = [{}, { words: "avery" }, { speakers: ["person:tom-avery"] }, { words: "dam" }];
    assert.deepEqual(
      filters.map((filter) => library.leftOut(filter)),
      [1, 1, 1, 0],
    );
    assert.deepEqual(statements(library, {}), ["“The dam is sound.”"]);
    assert.deepEqual(statements(library, { furniture: true }), ["“The valley is safe.”"]);
  });

  it("are counted and shown in a saved report", () =>
    assert.match(
      reportPage(libraryOf([TEXT]), {}, "", new Links(false)),
      /1 quote left out[^]*<h2>Left out<\/h2>[^]*The valley is safe[^]*Tom Avery · in a teaser/,
    ));

  it("are counted by `newsmark quotes`, which lists them with --furniture", () => {
    const folder = folderWith({ "a.txt": TEXT });
    assert.match(cli(folder, "quotes", ".").stderr, /1 quote left out.*--furniture/);
    const { stdout, stderr } = cli(folder, "quotes", ".", "--furniture", "--speaker", "avery");
    assert.match(stdout, /^Tom Avery: 1 quote.*\n.*valley is safe.*\n +in a teaser/);
    assert.equal(stderr, "");
  });

  it("are counted by the exports that leave them out, and by no other", () => {
    const folder = folderWith({ "a.txt": TEXT });
    const notice = (...args) => cli(folder, "annotate", ".", "--format", ...args).stderr;
    assert.match(notice("speakers"), /1 quote left out.*--furniture/);
    assert.match(notice("csv", "--kind", "direct"), /1 quote left out/);
    assert.equal(notice("csv"), "");
  });

  it("keep their speaker's selection through an edit of the name", async () => {
    const selected = untracked({ speakers: ["person:tom-avery"], furniture: true });
    const { tracked } = await track(libraryOf([TEXT]), selected);
    const { present } = await track(libraryOf([TEXT.replace("Avery", "Ames")]), tracked);
    assert.deepEqual(present, { speakers: ["person:tom-ames"], furniture: true });
  });
});

describe("control characters", () => {
  it("in a file's name forge no line of `quotes`", () => {
    const folder = folderWith({ "a\nTom Avery: 1 quote.txt": said("The dam is sound") });
    const lines = cli(folder, "quotes", ".").stdout.trim().split("\n");
    assert.equal(lines.length, 3);
    assert.match(lines[2], /a\uFFFDTom Avery/);
  });

  it("stay in CSV that is piped, and never reach a terminal", () => {
    const folder = folderWith({ "a.txt": said("The dam \x1b[2J is \x9b sound") });
    const args = ["annotate", ".", "--format", "csv"];
    assert.ok(cli(folder, ...args).stdout.includes("\x1b[2J"));
    const asTerminal = "data:text/javascript,process.stdout.isTTY = true";
    const { stdout } = spawnSync(
      process.execPath,
      ["--import", asTerminal, path.join(ROOT, "dist/cli.js"), ...args],
      { cwd: folder, encoding: "utf8" },
    );
    assert.match(stdout, /\r\n.*The dam \uFFFD\[2J is \uFFFD sound/);
    assert.doesNotMatch(stdout.replaceAll("\r\n", ""), /\p{Cc}/u);
  });

  it("that end a line in Python split a span in brat", () => {
    const text = said("The dam\x85is sound\x1cand\vsafe");
    const folder = folderWith({ "a.txt": text });
    cli(folder, "annotate", "a.txt", "--format", "brat", "--output", "brat");
    const standoff = fs.readFileSync(path.join(folder, "brat/a.ann"), "utf8");
    assert.doesNotMatch(standoff.replace(/[\t\n]/g, ""), /\p{Cc}/u);
    const [, offsets, words] = /\tDirect (.*)\t(.*)/.exec(standoff);
    const parts = offsets.split(";").map((pair) => text.slice(...pair.split(" ").map(Number)));
    assert.deepEqual([parts, words], [["The dam", "is sound", "and", "safe,"], parts.join(" ")]);
  });
});
