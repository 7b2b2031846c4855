/** The importers that we wrote: database downloads, captions, PDFs and the fields of news APIs. */
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import fc from "fast-check";
import { KINDS } from "../../src/formats/import/kinds";
import { pdf } from "../pdf";
import { cli, folderWith } from "../support";

const stories = async (kind, content, columns) =>
  (
    await KINDS[kind].read(Buffer.from(content, kind === "pdf" ? "latin1" : "utf8"), {
      remedy: "",
      columns,
    })
  ).map((record) => record.read());
const facts = ({ title, outlet, date, text }) => [
  title,
  outlet,
  date,
  text.replace(/\s+/g, " ").trim(),
];

const BODY = "The pier was closed on Monday after cracks were found.";
const nexis = (number, title) => `
                              ${number} of 2 DOCUMENTS

                              Coast Courier

                          March 9, 2021 Tuesday

${title}

BYLINE: Ana Dov

SECTION: NEWS; Pg. 3

LENGTH: 10 words

${BODY}

LOAD-DATE: March 10, 2021

LANGUAGE: ENGLISH

                         Copyright 2021 Coast Courier
`;
const NEXIS = nexis(1, "Pier shuts") + nexis(2, "Pier stays shut");
const RULE = "_".repeat(60);
const PROQUEST = `${RULE}

Pier shuts

Author: Dov, Ana

Publication info: Coast Courier ; Skarne [Skarne]09 Mar 2021: 3.

Full text: ${BODY}

Title: Pier shuts

Publication title: Coast Courier

Publication date: Mar 9, 2021

ProQuest document ID: 1

${RULE}
`;
const SRT =
  "1\r\n00:00:01,000 --> 00:00:03,000\r\nNora Quist: <i>The pier</i> is\r\n\r\n2\r\n00:00:03,000 --> 00:00:04,000\r\nclosed.\r\n\r\n3\r\n00:01:03,000 --> 00:01:04,000\r\n>> Why?\r\n";

describe("an import", () => {
  it("reads classic Nexis text", async () => {
    assert.deepEqual((await stories("txt", NEXIS)).map(facts), [
      ["Pier shuts", "Coast Courier", "2021-03-09", BODY],
      ["Pier stays shut", "Coast Courier", "2021-03-09", BODY],
    ]);
  });

  it("reads ProQuest text", async () =>
    assert.deepEqual((await stories("txt", PROQUEST)).map(facts), [
      ["Pier shuts", "Coast Courier", "2021-03-09", BODY],
    ]));

  it("reads captions as turns with times", async () =>
    assert.equal(
      (await stories("srt", SRT))[0].text,
      "[00:00:01] Nora Quist: The pier is closed.\n\n[00:01:03] Unknown: Why?",
    ));

  it("reads a list inside a wrapper, with nested fields and HTML as the body", async () => {
    const results = [
      {
        webTitle: "Pier shuts",
        webPublicationDate: "2021-03-09",
        fields: { body: "<p>One &amp; two.</p><p>Three.</p>" },
      },
    ];
    const [{ title, text }] = await stories("json", JSON.stringify({ response: { results } }));
    assert.deepEqual([title, text], ["Pier shuts", "One & two.\n\nThree."]);
  });

  it("reads a PDF's columns in order, drops its running heads, and refuses a scan", async () => {
    const column = (x, name) =>
      Array.from({ length: 12 }, (_, i) => [
        x,
        700 - 12 * i,
        `${name}${i} and some more words of the story`,
      ]);
    const page = (number, left, right) => [
      [50, 780, "Coast Courier weekly"],
      ...column(320, right),
      ...column(50, left),
      [290, 20, `Page ${number}`],
    ];
    const [{ title = "", text }] = await stories(
      "pdf",
      pdf([page(1, "alpha", "beta"), page(2, "gamma", "delta"), page(3, "eta", "theta")]),
    );
    assert.deepEqual((title + text).match(/\b[a-z]+0\b|Page \d|weekly/g), [
      "alpha0",
      "beta0",
      "gamma0",
      "delta0",
      "eta0",
      "theta0",
    ]);
    await assert.rejects(stories("pdf", pdf([[]])), /scan/);
  });

  it("takes a folder, and the same story from two files once", () => {
    const story = { title: "Pier shuts", text: BODY, url: "https://example.org/pier" };
    const folder = folderWith({
      "in/a.json": JSON.stringify(story),
      "in/deep/b.csv": `url,text\n${story.url}?utm_source=x,${BODY} More.`,
    });
    assert.equal(cli(folder, "import", "in", "--into", "out").status, 0);
    assert.equal(fs.readdirSync(path.join(folder, "out")).length, 1);
  });

  it("refuses a page with too many elements, or too deep", async () => {
    await assert.rejects(stories("html", "<p><b>a</b> word</p>".repeat(60_000)), /elements/);
    await assert.rejects(stories("html", `${"<div>".repeat(30_000)}${BODY}`), /deep/);
  });

  it("meets damaged files with a plain error or a story, and never with a crash", async () => {
    const samples = [
      ["txt", NEXIS],
      ["txt", PROQUEST],
      ["srt", SRT],
      ["json", '{"articles":[{"title":"a","body":["b",{"c":null}],"source":{"name":"d"}}]}'],
      ["csv", 'title,text\n"a","b\nc"\n'],
      [
        "html",
        `<div class="article enArticle"><div id="hd">Pier</div><div>9 March 2021</div><p class="articleParagraph">${BODY}</p></div>`,
      ],
    ];
    const edit = fc.tuple(
      fc.nat(999),
      fc.nat(60),
      fc.constantFrom("", "\n", "\n\n", ":", '"', "<", "[", "{", "null", RULE, "1 of 1 DOCUMENTS"),
    );
    const holds = async ([kind, sample], edits) => {
      const damaged = edits.reduce(
        (text, [at, cut, put]) =>
          text.slice(0, at % (text.length + 1)) + put + text.slice((at % (text.length + 1)) + cut),
        sample,
      );
      const outcome = await stories(kind, damaged).catch((error) => error);
      if (outcome instanceof Error)
        assert.ok(!(outcome instanceof TypeError || outcome instanceof RangeError), outcome.stack);
      else for (const { text } of outcome) assert.equal(typeof text, "string");
    };
    await fc.assert(
      fc.asyncProperty(fc.constantFrom(...samples), fc.array(edit, { maxLength: 4 }), holds),
      { seed: 17, numRuns: 1500 },
    );
  });
});
