import assert from "node:assert/strict";
import { csv } from "../../src/formats/export/csv";
import { toAnnotations } from "../../src/formats/export/json";
import { speakers } from "../../src/formats/export/speakers";
import { Index } from "../../src/index/index";
import { Links } from "../../src/pages/html";
import { reportPage } from "../../src/pages/report";
import { analyse, cli, folderWith, SEEDS } from "../support";

const plain = (page) => page.replace(/<[^>]*>/g, " ").replace(/\s+/g, " ");

describe("anonymous sources", () => {
  const text = `---\noutlet: Harbour Times\n---\n
"The ferry will not sail again," a senior official said.\n
"We hope that it will," said Nora Quist.\n`;
  let library;
  before(() => {
    const found = analyse(text);
    const entities = found.entities.map((entity) =>
      entity.type === "unnamed" ? { ...entity, anonymous: true } : entity,
    );
    library = Index.of([{ path: "a.txt", text, analysis: { ...found, entities } }]).library;
  });

  it("are marked in the exports, and nobody else is", () => {
    const marks = toAnnotations(library).entities.map(({ type, anonymous }) => [type, anonymous]);
    assert.deepEqual(marks.sort().reverse(), [
      ["unnamed", true],
      ["person", undefined],
    ]);
    for (const format of [csv, speakers]) {
      const rows = [...format.write(library, {})].filter((row) => /,true\b/.test(row));
      assert.deepEqual(
        rows.map((row) => row.includes("senior official")),
        [true],
      );
    }
  });

  it("have a filter, and a share of each outlet in the report", () => {
    assert.equal(library.tally({ anonymous: true }).quotes, 1);
    const report = plain(reportPage(library, {}, "", new Links(false)));
    assert.match(report, /Share Harbour Times 1 2 50\.0%/);
  });
});

describe("reprints", function () {
  this.timeout(120_000);
  it("are stated in the report, and left out on request", () => {
    const [story] = Object.values(SEEDS);
    const folder = folderWith({ "a.txt": story, "b.txt": `${story}\n` });
    const quotes = analyse(story).quotes.filter(({ furniture }) => !furniture).length;
    const report = (...flags) => plain(cli(folder, "report", ".", ...flags).stdout);
    assert.match(report(), RegExp(`Reprints are counted: ${quotes} quotes in 1 article`));
    assert.match(
      report("--no-reprints"),
      RegExp(` ${quotes} quotes in 1 article: no reprints. Reprints are left out: ${quotes} `),
    );
  });
});
