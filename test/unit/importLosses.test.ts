/** An import loses nothing, and names whatever it leaves out. */
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { stringify } from "csv-stringify/sync";
import fc from "fast-check";
import { diskFiles } from "../../src/disk/files";
import { readFrontMatter } from "../../src/engine/text/frontMatter";
import { importArticles } from "../../src/formats/import/importer";
import { summarise } from "../../src/formats/import/outcome";
import { inputsAt } from "../../src/service/importFolders";
import { cli, folderWith } from "../support";

const FOG = "The ferry stayed in port on Monday, since the fog would not lift before dark.";
const PIER = "Work on the north pier will start in May, and is to take most of two years.";
const json = (...stories) => JSON.stringify(stories);

/** Imports some files' contents, without a disk. */
async function imported(files, options = {}) {
  const stories = [];
  const sources = Object.entries(files).map(([name, content]) => ({
    name,
    size: async () => content.length,
    read: async () => Buffer.from(content),
  }));
  const create = async (name, content) => {
    const { metadata, end } = readFrontMatter(content);
    return !!stories.push({ ...metadata, name, text: content.slice(end).trim() });
  };
  const decode = (bytes) => new TextDecoder().decode(bytes);
  const outcome = await importArticles(
    sources,
    { existing: () => [], create },
    { decode, remedy: "", ...options },
  );
  return { ...outcome, stories, texts: stories.map(({ text }) => text) };
}

describe("an import's repeats", () => {
  it("are not different stories with no URL, a page after #/, or one URL", async () => {
    for (const [one, other] of [
      ["N/A", "N/A"],
      ["n/a (print)", "n/a (print)"],
      ["https://a.example/app#/fog", "https://a.example/app#/pier"],
      ["https://a.example/live", "https://a.example/live"],
    ]) {
      const files = {
        "a.json": json({ url: one, text: FOG }),
        "b.json": json({ url: other, text: PIER }),
      };
      assert.deepEqual((await imported(files)).texts, [FOG, PIER], one);
    }
  });

  it("are not stories that differ in a figure's sign", async () => {
    const texts = ["The low was 5 degrees.", "The low was -5 degrees."];
    const outcome = await imported({ "a.json": json(...texts.map((text) => ({ text }))) });
    assert.deepEqual(outcome.texts, texts);
  });

  it("are not the same notice on another day", async () => {
    const dates = ["2021-03-08", "2021-03-15", "March 8, 2021", undefined];
    const notices = dates.map((date) => ({ title: "Sailings", date, text: FOG }));
    const { stories } = await imported({ "a.json": json(...notices) });
    assert.deepEqual(
      stories.map(({ date }) => date),
      dates.slice(0, 2),
    );
  });

  it("are not the later versions of a story, where a run stopped after the first", () => {
    const [first, later] = [FOG, `${FOG} More.`].map((text) => ({ url: "a.example/fog", text }));
    const folder = folderWith({ "a.json": json(first) });
    const run = () => cli(folder, "import", "a.json", "--into", "out").stderr;
    run();
    fs.writeFileSync(path.join(folder, "a.json"), json(first, later));
    assert.match(run(), /imported 1 article; 1 there already/);
  });

  it("are each named, with the reason and the twin", async () => {
    const story = { title: "Fog", url: "https://a.example/fog", text: FOG };
    const outcome = await imported({
      "a.json": json(story, story),
      "b.json": json({ url: "http://www.a.example/fog/#top", text: `${FOG} More.` }),
    });
    assert.match(summarise(outcome), /^1 article; 2 repeats left out;/);
    const [first, second] = outcome.skipped.map(({ notice }) => notice);
    assert.match(
      first,
      /^a\.json, record 2: skipped “Fog”.* outlet and text as a\.json, record 1$/,
    );
    assert.match(second, /^b\.json, record 1: .* same URL .* as a\.json, record 1$/);
  });

  it("are found in the rest of the library", () => {
    const folder = folderWith({
      "a.json": json({ title: "Fog", text: FOG }),
      "work/.newsmark/x": "",
    });
    const into = (target) => cli(folder, "import", "a.json", "--into", target).stderr;
    into("work/one");
    assert.match(into("work/two"), /as one\/fog-\w+\.news\n.*0 articles; 1 there already/);
    assert.match(into("plain"), /imported 1 article/);
    assert.match(into("plain/inner"), /1 there already/);
  });

  it("are not the empty file that a killed import left", () => {
    const folder = folderWith({ "a.json": json({ text: FOG }) });
    const run = () => cli(folder, "import", "a.json", "--into", "out");
    const file = path.join(folder, run().stdout.trim());
    fs.writeFileSync(file, "");
    assert.match(run().stderr, /imported 1 article/);
    assert.ok(fs.readFileSync(file, "utf8").includes(FOG));
    assert.deepEqual(fs.readdirSync(path.dirname(file)), [path.basename(file)]);
  });
});

describe("an imported folder", () => {
  it("gives what its links lead to, and names files of other kinds", () => {
    const folder = folderWith({
      "far/fog.txt": FOG,
      "far/deep/pier.txt": PIER,
      "in/case_files/ice.txt": "Ice.",
      "in/old.odt": "",
    });
    for (const [link, target] of Object.entries({
      "fog.txt": "../far/fog.txt",
      deep: "../far/deep",
      loop: ".",
    }))
      fs.symlinkSync(target, path.join(folder, "in", link));
    const { status, stderr } = cli(folder, "import", "in", "--into", "out");
    assert.match(stderr, /in\/old\.odt: skipped.*\n.*3 articles; 1 file of another kind left out/);
    assert.equal(status, 0);
  });

  it("names a subfolder that cannot be read, and gives the rest", async () => {
    const files = diskFiles(folderWith({ "in/locked/a.txt": FOG, "in/open/b.txt": PIER }));
    const list = (folder) =>
      folder.endsWith("locked") ? Promise.reject(new Error("denied")) : files.list(folder);
    const [locked, open] = await inputsAt({ ...files, list }, "in", "in");
    assert.deepEqual([locked.name, open.name], ["in/locked", "in/open/b.txt"]);
    await assert.rejects(locked.size(), /denied/);
  });

  // Other systems allow no such names.
  if (process.platform === "linux")
    it("names files and folders whose names are not UTF-8, as annotate does", () => {
      const folder = folderWith({ "in/fog.txt": FOG });
      const at = (name) =>
        Buffer.concat([Buffer.from(`${folder}/in/`), Buffer.from(name, "latin1")]);
      fs.writeFileSync(at("café.txt"), PIER);
      fs.mkdirSync(at("été"));
      for (const args of [
        ["import", "in", "--into", "out"],
        ["annotate", "in"],
      ]) {
        const { status, stdout, stderr } = cli(folder, ...args);
        assert.deepEqual([status, stderr.match(/its name is not UTF-8/g).length], [1, 2]);
        assert.match(stdout, /fog/);
      }
    });
});

describe("an imported table", () => {
  it("loses only the row whose mark is left open", () => {
    const text = fc.array(fc.constantFrom("fog", ' "ice" ', ", ", "\n", "é"), { maxLength: 6 });
    const holds = async (middles, at) => {
      const texts = middles.map((middle, i) => `Story ${i} ${middle.join("")} ends.`);
      const rows = texts.map((one, i) => stringify([[`T${i}`, one, "Courier"]]));
      const damaged = rows.toSpliced(at % (rows.length + 1), 0, 'Open,"It never ends,Courier\n');
      const outcome = await imported({ "a.csv": `title,text,outlet\n${damaged.join("")}` });
      assert.deepEqual(outcome.texts, texts);
      assert.deepEqual(outcome.problems, [
        `a.csv, row ${(at % (rows.length + 1)) + 2}: a quotation mark is left open`,
      ]);
    };
    return fc.assert(fc.asyncProperty(fc.array(text, { maxLength: 5 }), fc.nat(), holds), {
      seed: 20,
      numRuns: 200,
    });
  });

  it("makes no stories of a damaged row's other lines", async () => {
    const { texts, problems } = await imported({
      "a.csv": `text,title,outlet\n"First.\nHe said "no" twice.\nLast.",Bad,Post\n"${FOG}",Fog,Post`,
    });
    assert.deepEqual(texts, [FOG]);
    assert.match(problems.join(), /row 2: .* its 3 lines are not imported/);
  });

  it("has the user name each column that is unknown", async () => {
    const asked = [];
    const answers = { text: "Story", title: "Head", outlet: "Paper" };
    const askColumn = async (_, field, names) => asked.push(`${field}: ${names}`) && answers[field];
    const { stories } = await imported(
      { "a.csv": "Kind,Head,Paper,Date,Story\nArticle,Fog,Post,2021,No ferry." },
      { askColumn },
    );
    assert.deepEqual(asked, [
      "text: Kind,Head,Paper,Story",
      "title: Kind,Head,Paper",
      "outlet: Kind,Paper",
      "author: Kind",
      "url: Kind",
    ]);
    assert.deepEqual([stories[0].title, stories[0].outlet], ["Fog", "Post"]);
    const keyed = await imported({ "a.json": json({ Story: FOG }) }, { askColumn });
    assert.deepEqual(keyed.texts, [FOG]);
  });

  it("has its dates settled by their own column, or says that they are open", async () => {
    const outcome = await imported({
      "us.csv": "date,text\n1/2/21,A.\n3/14/21,B.",
      "uk.csv": "date,text\n1/2/21,C.\n14/3/21,D.",
      "open.csv": "date,text\n1/2/21,E.\nlast week,F.",
    });
    assert.deepEqual(
      outcome.stories.map(({ date }) => date),
      ["2021-01-02", "2021-03-14", "2021-02-01", "2021-03-14", "1/2/21", "last week"],
    );
    assert.match(
      summarise(outcome),
      /1 with a date that could be day .*; 1 with a date that cannot/,
    );
  });
});

describe("an imported file", () => {
  it("gives ninjs's body_xhtml, and every list that its JSON wraps", async () => {
    const wrapped = { monday: [{ body_xhtml: `<p>${FOG}</p>` }], tuesday: [{ text: PIER }] };
    assert.deepEqual((await imported({ "a.json": JSON.stringify(wrapped) })).texts, [FOG, PIER]);
  });

  it("is decoded as its page says, and as the user chose only where that is nothing or false", async () => {
    const page = (head, encoding) =>
      Buffer.from(`<html><head>${head}</head><body><p>Zürich. ${FOG}</p></body></html>`, encoding);
    const utf8 = '<meta charset="utf-8">';
    const decode = (bytes) => Buffer.from(bytes).toString("latin1");
    for (const content of [page(utf8, "utf8"), page("", "latin1"), page(utf8, "latin1")])
      assert.deepEqual((await imported({ "a.html": content }, { decode })).texts, [
        `Zürich. ${FOG}`,
      ]);
  });

  it("gives its name to a transcript", async () => {
    const { stories } = await imported({
      "talks/Harbour Board.vtt": "WEBVTT\n\n00:01.000 --> 00:02.000\n<v Ana Dov>Good morning.",
    });
    assert.match(stories[0].name, /^harbour-board-\w{8}\.news$/);
  });
});
