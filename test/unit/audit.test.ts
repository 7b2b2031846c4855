import assert from "node:assert/strict";
import { parse } from "csv-parse/sync";
import { decodeHTML } from "entities";
import { readCategoryTable, readDetailsTable } from "../../src/formats/decisionTables";
import { readDate, typedDate } from "../../src/library/dates";
import { FROM_NAMES } from "../../src/library/pathDetails";
import { Links } from "../../src/pages/html";
import { reportPage } from "../../src/pages/report";
import { speakerPage } from "../../src/pages/speaker";
import { cli, folderWith, libraryOf } from "../support";

const dated = (date, outlet, body = "It rained.") =>
  `---\ndate: ${date}\noutlet: ${outlet}\n---\n${body}`;
const said = (words, name = "Mayor Nora Quist") => `"${words}," ${name} said.\n\n`;
const published = (...args) =>
  libraryOf(...args)
    .heads()
    .map((head) => head.published);

describe("dates", () => {
  it("are read no more exactly than they are written", () => {
    const table = {
      "March 9, 2021": "2021-03-09",
      "9th of Sept. 2021": "2021-09-09",
      "2021-03-09T23:30:00-05:00": "2021-03-09",
      "Spring 2021": "2021",
      "May 2021": "2021-05",
      "25/03/2021": "2021-03-25",
      "06/03/2021": "2021",
      "30 February 2021": undefined,
    };
    for (const [written, iso] of Object.entries(table))
      assert.equal(readDate(written), iso, written);
  });

  it("come from a dateline or a byline, and not from the story or a copyright", () =>
    assert.deepEqual(
      published([
        "OSLO - 4 May 2021: The pier is closed.",
        "Bergen, June 2 2021 (NTB) - The pier is closed.",
        "Pier shuts\n\nBy Ana Dov | July 3, 2021\n\nThe pier is closed.",
        "On Monday, May 4, 2021, the pier was closed.",
        "The pier is closed.\n\nCopyright 2024 Coast Courier. All rights reserved.",
      ]),
      ["2021-05-04", "2021-06-02", "2021-07-03", undefined, undefined],
    ));

  it("in figures are settled by the folder's other dates, or by the setting", () => {
    const texts = (...dates) => dates.map((date) => dated(date, "x"));
    assert.equal(published(texts("06/03/2021", "25/03/2021", "26/03/2021"))[0], "2021-03-06");
    assert.equal(published(texts("06/03/2021", "25/03/2021", "03/26/2021"))[0], "2021");
    assert.equal(published(texts("06/03/2021"), { dateOrder: "month-first" })[0], "2021-06-03");
    assert.throws(() => typedDate("06/03/2021"), /day first or month first/);
  });
});

describe("outlets", () => {
  it("are one under their usual names, and the user can merge others", () => {
    const texts = [
      "AP",
      "Associated Press",
      "apnews.com",
      "Coast Courier",
      "coastcourier.co.uk",
      "The Beacon",
    ].map((outlet) => dated("2021", outlet));
    assert.deepEqual(libraryOf(texts).publishers(), [
      "Associated Press",
      "Coast Courier",
      "The Beacon",
    ]);
    assert.equal(
      libraryOf(texts, { outletMerges: [{ from: "The Beacon", to: "Coast Courier" }] }).publishers()
        .length,
      2,
    );
  });

  it("are not taken from an abbreviation", () =>
    assert.deepEqual(
      libraryOf(["Chief Financial Officer (CFO) Ana Dov resigned on Monday."]).publishers(),
      [],
    ));

  it("and dates can be read from paths", () => {
    assert.deepEqual(FROM_NAMES.folderOutlets.read("in/2021/Coast_Courier/a.txt", "in/"), {
      outlet: "Coast Courier",
    });
    assert.deepEqual(FROM_NAMES.fileOutlets.read("2021-03-09_Beacon_pier.txt"), {
      outlet: "Beacon",
    });
    assert.deepEqual(
      ["2021/03/09/a.txt", "a_20210309.txt", "story-1984.txt"].map(
        (path) => FROM_NAMES.dates.read(path)?.date,
      ),
      ["2021-03-09", "2021-03-09", undefined],
    );
  });
});

it("a table's faults are named", () => {
  assert.throws(() => readDetailsTable("file,when\na.txt,2021"), /'outlet' or a 'date' column/);
  assert.throws(
    () => readDetailsTable("path,date\na.txt,2021\nb.txt,soon"),
    /row 3: 'soon' is not a date/,
  );
  assert.deepEqual(
    readCategoryTable(
      "name,id,source_kind,roles,quotes,category:party\nAna Dov,,named,mayor,4,Red",
    ),
    [{ name: "Ana Dov", id: undefined, roles: "mayor", values: [["party", "Red"]] }],
  );
});

const BRIDGE = "The bridge will stay closed until engineers have inspected every cable";
const TEXTS = {
  "a.txt": dated("2021-02-01", "AP", said(BRIDGE) + "Quist said the ferry would run more often."),
  "b.txt": dated(
    "2021-04-09",
    "<b>Beacon</b>",
    said(BRIDGE) +
      said("Fares <i>will</i> rise", "Paul Ferris") +
      said("We are worried", "a port official"),
  ),
  "c.txt": dated("2021", "apnews.com", said("A new bridge costs too much")),
  "d.txt":
    said("The bridge is a sorry sight") +
    said("The vote must wait", "Sens. Una Pell and Tom Avery"),
};

describe("filters on the command line", () => {
  const folder = folderWith(TEXTS);
  const rows = (format, ...args) =>
    parse(cli(folder, "annotate", ".", "-f", format, ...args).stdout, { bom: true, columns: true });

  it("combine", () => {
    const paths = (...args) =>
      rows("csv", ...args)
        .map((row) => row.path)
        .join();
    assert.equal(paths("--search", "bridge", "--outlet", "associated press"), "a.txt,c.txt");
    assert.equal(paths("--search", '"bridge will"', "--until", "2021-03"), "a.txt");
    assert.equal(paths("--speaker", "quist", "--kind", "indirect"), "a.txt");
  });

  it("count the articles that a date leaves out", () => {
    const { stdout, stderr } = cli(
      folder,
      "quotes",
      ".",
      "--search",
      "bridge",
      "--since",
      "2021-03",
    );
    assert.match(stdout, /^Nora Quist \(Mayor\): 1 quote in 1 article/);
    assert.match(stderr, /2 articles left out/);
  });

  it("are refused where they make no sense", () => {
    const usages = [
      ["--since", "06/03/2021", "-f", "csv"],
      ["--kind", "loud", "-f", "csv"],
      ["--search", "x"],
      ["--brief-echoes"],
    ];
    assert.deepEqual(
      usages.map((args) => cli(folder, "annotate", ".", ...args).status),
      [2, 2, 2, 2],
    );
  });

  it("give a row a speaker", () => {
    const { name, roles, quotes, direct, indirect, articles, outlets, last_date } =
      rows("speakers")[0];
    assert.deepEqual(
      [name, roles, quotes, direct, indirect, articles, outlets, last_date],
      ["Nora Quist", "Mayor", "5", "4", "1", "4", "Associated Press; <b>Beacon</b>", "2021-04-09"],
    );
  });
});

it("JSON Lines can list only each line's own versions, and suggests that for a large echo", () => {
  const folder = folderWith(
    Object.fromEntries(Array.from({ length: 101 }, (_, i) => [`${i}.txt`, said(BRIDGE)])),
  );
  const run = (...args) => cli(folder, "annotate", ".", "-f", "jsonl", ...args);
  const echoOf = ({ stdout }) => JSON.parse(stdout.split("\n")[1]).echoes[0];
  const [full, brief] = [run(), run("--brief-echoes")];
  assert.match(full.stderr, /101 versions.*--brief-echoes/);
  assert.deepEqual(
    [echoOf(full).quotes.length, brief.stderr, echoOf(brief)],
    [101, "", { ...echoOf(full), size: 101, quotes: ["1.txt#1"] }],
  );
});

describe("the pages", () => {
  const categories = [
    {
      speaker: { id: "person:nora-quist", type: "person", name: "Nora Quist" },
      category: "<u>sector</u>",
      value: "town",
    },
  ];

  it("have figures that equal the lists that they lead to, under any filter", () => {
    const library = libraryOf(TEXTS, { categories });
    for (const filter of [
      {},
      { words: "bridge" },
      { kinds: ["direct"] },
      { since: "2021-02-01", until: "2021-06" },
    ]) {
      const markup =
        reportPage(library, filter, "", new Links(true)) +
        speakerPage(library, "person:nora-quist", new Links(true));
      const figures = [
        ...markup.matchAll(
          /data-target="([^"]*filter[^"]*)"(?: aria-label="[^"]*: (\d+)(?: quotes?)?"|>(\d+) quotes?)/g,
        ),
      ];
      assert.ok(figures.length > 10);
      for (const [, target, labelled, written] of figures)
        assert.equal(
          library.quotes(JSON.parse(decodeHTML(target)).filter).total,
          Number(labelled ?? written),
          decodeHTML(target),
        );
      assert.doesNotMatch(markup, /<[biu]>/);
    }
  });

  it("do not say who was first unless the dates show it", () => {
    const pageFor = (date) =>
      speakerPage(
        libraryOf([dated("2021-02-01", "AP", said(BRIDGE)), dated(date, "Beacon", said(BRIDGE))]),
        "person:nora-quist",
        new Links(false),
      );
    assert.deepEqual(
      ["2021-02-02", "2021-02-01", "2021"].map((date) =>
        pageFor(date).includes("First printed in"),
      ),
      [true, false, false],
    );
  });
});
