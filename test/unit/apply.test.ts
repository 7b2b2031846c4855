import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { parse } from "csv-parse/sync";
import { stringify } from "csv-stringify/sync";
import { readCategoryTable } from "../../src/formats/decisionTables";
import { readEditedTable } from "../../src/formats/editedTable";
import { FORMATS } from "../../src/formats/export/exports";
import { valueMeant } from "../../src/service/editedRows";
import { code, serviceOn, STUDY } from "../study";
import { cli, folderWith } from "../support";

/** As Excel saves it where a comma is the decimal mark. */
const saved = (rows) =>
  stringify(rows, { header: true, bom: true, delimiter: ";", record_delimiter: "windows" });
const rowWith = (rows, words) => rows.find((row) => (row.quote ?? row.name).includes(words));

describe("applying an edited table", function () {
  this.timeout(180_000);
  let folder, service;
  const exported = async (format = "csv", options = {}) => {
    await service.settled();
    const text = await service.withLibrary((library) =>
      [...FORMATS.get(format).write(library, options)].join(""),
    );
    return parse(text, { bom: true, columns: true });
  };
  const apply = (rows, coder) => service.applyTable(readEditedTable(saved(rows)), coder);
  const stored = () => fs.readdirSync(path.join(folder, ".newsmark"), { recursive: true }).length;
  const applyTwice = async (rows, coder) => {
    const first = await apply(rows, coder);
    const files = stored();
    const second = await apply(rows, coder);
    assert.deepEqual([second.changed, second.problems, stored()], [[], first.problems, files]);
    return first;
  };
  beforeEach(async () => {
    folder = folderWith(STUDY);
    service = await serviceOn(folder);
  });
  afterEach(() => service.close());

  it("stores speakers, categories and codes once, by words and not by number", async () => {
    const rows = (await exported()).reverse();
    assert.deepEqual((await apply(rows, "Ana")).changed, []);
    rowWith(rows, "island needs").speaker = "Olaf Rye";
    rowWith(rows, "Nobody has").speaker = "moen";
    Object.assign(rowWith(rows, "cannot sail"), {
      categories: "sector: state",
      "code:stance": " Against",
      "code:tone": "'-1",
    });
    fs.writeFileSync(
      path.join(folder, "ferry.txt"),
      `"Stay at home today," said Eva Lund.\n\n${STUDY["ferry.txt"]}`,
    );
    await service.refresh();
    assert.deepEqual((await applyTwice(rows, "Ana")).problems, []);
    const after = await exported();
    const cells = (words, ...columns) => columns.map((name) => rowWith(after, words)[name]);
    assert.deepEqual(cells("island needs", "speaker", "status"), ["Olaf Rye", "corrected"]);
    assert.deepEqual(cells("Nobody has", "speaker"), ["Ida Moen"]);
    assert.deepEqual(
      cells("cannot sail", "categories", "code:stance", "code:tone", "coded_by", "status"),
      ["sector: state", "against", "'-1", "Ana", "automatic"],
    );
  });

  it("takes a speaker that was copied with its id, and leaves a newer correction alone", async () => {
    const [old, rows] = [await exported(), await exported()];
    const { speaker, speaker_id } = rowWith(rows, "bridge would");
    Object.assign(rowWith(rows, "Nobody has"), { speaker, speaker_id });
    assert.equal((await applyTwice(rows)).changed.length, 1);
    const { changed, passedOver } = await apply(old);
    assert.deepEqual([changed, passedOver.length], [[], 1]);
  });

  it("names each row that it cannot place, and stores the rest", async () => {
    const rows = await exported();
    rows[0].quote = "Words that nobody said";
    rows[1].path = "gone.txt";
    rows[2]["code:stance"] = "maybe";
    rows[3]["code:stance"] = "for";
    rows[3].categories = "sector: trade";
    rows[4].categories = "sector: state";
    const { changed, problems } = await applyTwice(rows, "Ana");
    assert.deepEqual(
      changed.map(({ row, kind }) => [row, kind]),
      [[5, "code"]],
    );
    assert.deepEqual(
      problems.map(({ row, text }) => `${row} ${text}`),
      [
        "2 bridge.txt has no quote with these words",
        "3 there is no article 'gone.txt'",
        "4 the codebook has no value 'maybe' for stance",
        "6 it has sector: state, for Tomas Berg, but row 5 has sector: trade, for Tomas Berg",
      ],
    );
  });

  it("never takes one coder's codes for another's", async () => {
    await code(service, "cannot sail", "Ana", "against");
    assert.deepEqual((await apply(await exported(), "Bo")).changed, []);
    const blind = await exported("csv", { coder: "Bo" });
    assert.ok(blind.every((row) => !row["code:stance"] && !row.coded_by));
    rowWith(blind, "cannot sail")["code:stance"] = "against";
    await applyTwice(blind, "Bo");
    assert.equal(rowWith(await exported(), "cannot sail").coded_by, "Ana; Bo");
  });

  it("lets no code that came with an old table replace a newer one, or pass as another's", async () => {
    await code(service, "cannot sail", "Ana", "for");
    const old = await exported();
    await code(service, "cannot sail", "Ana", "against");
    await code(service, "cannot sail", "Bo", "neither");
    for (const coder of ["Ana", "Bo", "Cy"]) {
      const { changed, passedOver } = await apply(old, coder);
      assert.deepEqual([changed, passedOver.length], [[], 1], coder);
    }
    rowWith(old, "cannot sail")["code:stance"] = "neither";
    assert.equal((await applyTwice(old, "Ana")).changed.length, 1);
  });

  it("changes a category from one of a speaker's rows, and no old table changes it back", async () => {
    const typed = async (categories) => {
      const rows = await exported();
      rowWith(rows, "island needs").categories = categories;
      const { changed, problems } = await applyTwice(rows);
      assert.deepEqual([changed.length, problems], [1, []]);
    };
    await typed("sector: trade");
    const old = [await exported(), await exported("speakers")];
    await typed("sector: retail");
    for (const rows of old) assert.deepEqual((await apply(rows)).changed, []);
  });

  it("knows a numbered value that a spreadsheet has rewritten", () => {
    const meant = ["1", "2,5", "3", "x"].map((cell) => valueMeant(cell, ["01", "2.50", "X"]));
    assert.deepEqual(meant, ["01", "2.50", "3", "X"]);
  });

  it("renames and categorizes from a CSV of speakers", async () => {
    const rows = (await exported("speakers")).map((row) => ({ ...row, "category:sector": "" }));
    Object.assign(rowWith(rows, "Berg"), { name: "Thomas Bergh", "category:sector": "trade" });
    assert.deepEqual((await applyTwice(rows)).problems, []);
    const [first] = await exported("speakers");
    assert.deepEqual([first.name, first["category:sector"]], ["Thomas Bergh", "trade"]);
  });

  it("does not make one person of two by a name that passes between their rows", async () => {
    const rows = await exported("speakers");
    const [berg, moen] = ["Berg", "Moen"].map((words) => rowWith(rows, words));
    const names = async () => (await exported("speakers")).map(({ name }) => name);
    const [before, bergs] = [await names(), berg.name];
    [berg.name, moen.name] = [moen.name, berg.name];
    assert.equal((await applyTwice(rows)).problems.length, 2);
    assert.deepEqual(await names(), before);
    berg.name = "Una Pell";
    assert.deepEqual((await applyTwice(rows)).problems, [
      {
        row: rows.indexOf(moen) + 2,
        text: `row 2 renames ${bergs}; use that name in a later table`,
      },
    ]);
    assert.deepEqual(await names(), before.with(0, "Una Pell"));
  });

  describe("whose speaker has a namesake", () => {
    const governor = (n) =>
      `Governor Ed Marsh spoke about the budget at the Senate on Monday.\n\n"We will cut taxes by ${n} percent this year," Governor Marsh said.\n`;
    const ARTICLES = {
      "governor1.txt": governor(1),
      "governor2.txt": governor(2),
      "striker.txt": `Bolton striker Ed Marsh scored twice against Arsenal on Saturday.\n\n"It was the best goal of my life," the striker Ed Marsh said.\n`,
    };
    const rowOf = async (role) =>
      (await exported("speakers")).find(({ roles }) => roles.startsWith(role));
    const rename = async (role, name) => service.identify({ rename: (await rowOf(role)).id, name });
    const shown = async () =>
      (await exported("speakers")).map((row) => `${row.name} ${row.quotes} ${row.categories}`);
    beforeEach(async () => {
      await service.close();
      folder = folderWith({ ...ARTICLES, ".newsmark/corrections/.keep": "" });
      service = await serviceOn(folder);
    });

    for (const [role, expected] of [
      ["Governor", ["Ted Marsh 2 side: red", "Ed Marsh 1 "]],
      ["striker", ["Ed Marsh 2 ", "Ted Marsh 1 side: red"]],
    ]) {
      it(`gives a category to the ${role} who has been renamed since, and not to the other`, async () => {
        const row = { ...(await rowOf(role)), "category:side": "red" };
        await rename(role, "Ted Marsh");
        assert.deepEqual((await applyTwice([row])).problems, []);
        assert.deepEqual(await shown(), expected);
      });

      it(`gives the ${role} the shared name back, twice over`, async () => {
        await rename(role, "Ted Marsh");
        const row = { ...(await rowOf(role)), name: "Ed Marsh", "category:side": "red" };
        assert.deepEqual((await applyTwice([row])).problems, []);
        assert.deepEqual(
          await shown(),
          expected.map((line) => line.replace("Ted", "Ed")),
        );
      });
    }

    it("imports a category for the one who has been renamed since", async () => {
      const row = { ...(await rowOf("Governor")), "category:side": "red" };
      await rename("Governor", "Ted Marsh");
      const importedFor = async (rows) => {
        await service.settled();
        const { decisions } = await service.questions.categorized(readCategoryTable(saved(rows)));
        return decisions.map(({ speaker }) => speaker.name);
      };
      assert.deepEqual(await importedFor([row]), ["Ted Marsh"]);
      assert.deepEqual(await importedFor([{ ...row, roles: "" }]), []);
    });

    it("gives no category to the other when the speaker's articles are gone", async () => {
      const row = { ...(await rowOf("striker")), roles: "", "category:side": "red" };
      fs.rmSync(path.join(folder, "striker.txt"));
      await service.refresh();
      assert.equal((await applyTwice([row])).problems.length, 1);
      assert.deepEqual(await shown(), ["Ed Marsh 2 "]);
    });

    it("does not rename the other, who has come to have the id", async () => {
      const row = { ...(await rowOf("Governor")), name: "Ted Marsh" };
      for (const n of [1, 2]) fs.rmSync(path.join(folder, `governor${n}.txt`));
      await service.refresh();
      assert.equal((await rowOf("striker")).id, row.id);
      assert.match((await applyTwice([row])).problems[0].text, /now has other roles/);
      assert.deepEqual(await shown(), ["Ed Marsh 1 "]);
    });

    it("gives the shared name to a third, twice over", async () => {
      fs.writeFileSync(path.join(folder, "third.txt"), '"The fog has lifted," Ida Brandt said.');
      await service.refresh();
      const row = (await exported("speakers")).find(({ name }) => name === "Ida Brandt");
      const edited = { ...row, name: "Ed Marsh", "category:side": "red" };
      assert.deepEqual((await applyTwice([edited])).problems, []);
      assert.deepEqual((await shown()).sort(), [
        "Ed Marsh 1 ",
        "Ed Marsh 1 side: red",
        "Ed Marsh 2 ",
      ]);
    });
  });

  it("does not say on the command line that it has kept what it could not write", async () => {
    const rows = await exported("speakers");
    rowWith(rows, "Berg").name = "Thomas Bergh";
    fs.writeFileSync(path.join(folder, "edited.csv"), saved(rows));
    fs.writeFileSync(path.join(folder, ".newsmark/corrections"), "in the way");
    const { status, stderr } = cli(folder, "apply", "edited.csv", ".");
    assert.match(`${status} ${stderr}`, /^1 [^]*cannot be written to/);
    assert.doesNotMatch(stderr, /kept|stored/);
  });

  it("has a dry run on the command line, which wants a coder for codes", async () => {
    const rows = await exported();
    rows[0]["code:stance"] = "for";
    fs.writeFileSync(path.join(folder, "edited.csv"), saved(rows));
    const run = (...flags) => cli(folder, "apply", "edited.csv", ".", ...flags);
    const [nameless, dry] = [run(), run("--coder", "Ana", "--dry-run")];
    assert.match(`${nameless.status} ${nameless.stderr}`, /^1 .*edited.csv, row 2: .*--coder/);
    assert.match(`${dry.status} ${dry.stdout}`, /^0 row 2: stance: for, for /);
    assert.equal(stored(), 1);
    assert.match(run("--coder", "Ana").stderr, /stored 0 speakers, 0 categories and 1 code/);
    assert.match(
      cli(folder, "quotes", ".", "--code", "Stance=FOR").stdout,
      /^Ida Moen.*: 1 quote[^]*stance: for\n\n$/,
    );
  });
});
