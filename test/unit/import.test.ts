import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { Document, Packer, Paragraph } from "docx";
import { strToU8, unzipSync, zipSync } from "fflate";
import { readFrontMatter } from "../../src/engine/text/frontMatter";
import { cli, folderWith } from "../support";

const TEXT = '"The harbour is closed," José Muñoz said.';
const word = (lines) =>
  Packer.toBuffer(
    new Document({ sections: [{ children: lines.map((line) => new Paragraph(line)) }] }),
  );

function importing(files) {
  const folder = folderWith(files);
  const again = () => cli(folder, "import", ...Object.keys(files), "--into", "out");
  const { status, stderr } = again();
  const names = fs.readdirSync(path.join(folder, "out")).sort();
  const stories = names.map((name) => {
    const content = fs.readFileSync(path.join(folder, "out", name), "utf8");
    const { metadata, end } = readFrontMatter(content);
    return { ...metadata, text: content.slice(end).trim() };
  });
  return { folder, status, stderr, names, stories, again };
}

describe("newsmark import", () => {
  const STORY = {
    title: "Fog: port shuts",
    outlet: "Harbour Times",
    date: "2021-03-04",
    author: "Ana Dov",
    url: "https://example.org/fog",
    text: TEXT,
  };
  const { title, outlet, date, author, url } = STORY;

  it("takes trafilatura's JSON", () => {
    assert.deepEqual(
      importing({
        "a.json": JSON.stringify({
          title,
          date,
          author,
          text: TEXT,
          source: url,
          "source-hostname": outlet,
          hostname: "example.org",
        }),
      }).stories,
      [STORY],
    );
  });

  it("takes news-please's JSON Lines, and names the line that it cannot read", () => {
    const line = JSON.stringify({
      title,
      maintext: TEXT,
      text: null,
      authors: [author, "Tom Reed"],
      date_publish: "None",
      source_domain: "example.org",
      url,
    });
    const { status, stderr, stories } = importing({
      "a.jsonl": `{broken\r\n${line}\r\n{"title": "Empty"}\r\n`,
    });
    assert.deepEqual(
      [status, stories],
      [1, [{ title, outlet: "example.org", author: "Ana Dov, Tom Reed", url, text: TEXT }]],
    );
    assert.match(stderr, /a\.jsonl, line 1: .*JSON[^]*a\.jsonl, line 3: it has no text/);
  });

  it("takes a CSV as spreadsheets save it", () => {
    const rows = (delimiter) =>
      [
        ["Title", "Outlet", "Date", "Author", "URL", "Text"],
        [],
        Object.values(STORY).map((cell) => `"${cell.replaceAll('"', '""')}"`),
      ]
        .map((row) => row.join(delimiter))
        .join("\r\n");
    for (const content of [
      rows(","),
      `\uFEFF${rows(";")}`,
      `My clippings\r\n\r\n${rows(";")}`,
      Buffer.from(`\uFEFF${rows("\t")}`, "utf16le"),
    ])
      assert.deepEqual(importing({ "a.csv": content }).stories, [STORY]);
  });

  it("reads the dates that a spreadsheet and pandas write as numbers, and a list that is called JSON Lines", () => {
    const files = {
      "a.csv": "date,text\n44269,Alpha.\n44269.75,Beta.",
      "b.jsonl": JSON.stringify([{ date: 1615680000000, text: "Gamma." }], null, 1),
    };
    assert.deepEqual(
      importing(files).stories.map(({ date }) => date),
      Array(3).fill("2021-03-14"),
    );
  });

  it("says that a file is not valid JSON, or is empty", () => {
    const { stderr } = importing({ "a.json": '[{"text": "Alpha."},\n]', "b.json": "" });
    assert.match(stderr, /a\.json: it is not valid JSON \(.*\)\n.*b\.json: it is empty/);
  });

  it("takes the article from a web page, and runs none of its scripts", () => {
    const filler =
      "The fog came in overnight and did not lift, and the ferries stayed at their berths all day. "
        .repeat(4)
        .trim();
    const head = `<meta charset="windows-1252"><title>${title}</title><link rel="canonical" href="${url}"><meta property="og:site_name" content="${outlet}"><meta name="author" content="${author}"><meta property="article:published_time" content="${date}T09:00:00Z">`;
    const page = `<html><head>${head}</head><body><nav><a href="/">Home</a></nav><article><p>${title}</p><div class="hidden"><p>Subscribe now, to read the latest news in your city.</p></div><p>${filler}</p><p>${TEXT.replace(" said", "\n<b>said</b>")}</p></article><script>document.querySelector("p").textContent = "changed"</script></body></html>`;
    assert.deepEqual(importing({ "a.html": Buffer.from(page, "latin1") }).stories, [
      { ...STORY, text: `${filler}\n\n${TEXT}` },
    ]);
  });

  it("takes a Word file, and each article of a Nexis Uni export", async () => {
    const article = (headline) => [
      headline,
      outlet,
      "March 4, 2021 Thursday",
      "Copyright 2021",
      "Length:\u00a07 words",
      `Byline:\u00a0${author}`,
      "Body",
      TEXT,
      "Classification",
      "Language: ENGLISH",
      "End of Document",
    ];
    const nexis = await word([
      "Date and Time: today",
      "Documents (3)",
      ...article("A"),
      "No body here",
      "End of Document",
      ...article("B"),
    ]);
    const { stories, stderr } = importing({
      "nexis.docx": nexis,
      "plain.docx": await word(["C", TEXT]),
    });
    assert.deepEqual(stories, [
      { title: "A", outlet, date, author, text: TEXT },
      { title: "B", outlet, date, author, text: TEXT },
      { title: "C", text: TEXT },
    ]);
    assert.match(stderr, /nexis\.docx, article 2: it has no 'Body'/);
  });

  it("makes no duplicate and overwrites nothing, even after an edit and a rename", () => {
    const { folder, names, again } = importing({ "a.json": JSON.stringify([STORY, STORY]) });
    const renamed = path.join(folder, "out/mine.news");
    fs.renameSync(path.join(folder, "out", names[0]), renamed);
    fs.appendFileSync(renamed, "My note.");
    assert.match(again().stderr, /imported 0 articles; 2 there already/);
    assert.deepEqual([names.length, fs.readdirSync(path.join(folder, "out"))], [1, ["mine.news"]]);
  });

  it("keeps a title from steering a file elsewhere", () => {
    const { folder, names, stories } = importing({
      "a.json": JSON.stringify({ title: "../../up\n---\nC:\\x", text: TEXT }),
    });
    assert.match(names[0], /^up-c-x-\w{8}\.news$/);
    assert.deepEqual(
      [fs.readdirSync(folder), stories],
      [["a.json", "out"], [{ title: "../../up --- C:\\x", text: TEXT }]],
    );
  });

  it("refuses markup past each limit, and names the limit", () => {
    const nested = (tag, depth) => `${`<${tag}>`.repeat(depth)}Fog${`</${tag}>`.repeat(depth)}`;
    const wordFile = (xml) => zipSync({ "word/document.xml": strToU8(xml) });
    const { stderr, stories } = importing({
      "wide.html": "<br>".repeat(100_001),
      "deep.html": nested("div", 301),
      "nested.html": nested("div", 280).repeat(60),
      "wide.docx": wordFile("<w:p/>".repeat(1_000_001)),
      "deep.docx": wordFile(nested("w:sdt", 301)),
    });
    assert.deepEqual(stories, []);
    for (const cause of [
      /wide\.html: .* limit of 100,000 elements/,
      /deep\.html: .* deeper than the limit of 300/,
      /nested\.html: .* depths add up to more than the limit of 2,000,000/,
      /wide\.docx: .* limit of 1,000,000 elements; download fewer/,
      /deep\.docx: .* deeper than the limit of 300/,
    ])
      assert.match(stderr, cause);
  });

  it("holds no add-in's data against a Word file", async () => {
    const data = Buffer.from(`\uFEFF<list>${"<item>1</item>".repeat(400)}</list>`, "utf16le");
    const file = zipSync({ ...unzipSync(await word([TEXT])), "customXml/item1.xml": data });
    assert.deepEqual(importing({ "a.docx": file }).stories, [{ text: TEXT }]);
  });

  it("goes past a row that is too long for an article, or too long to read", () => {
    const rows = [
      "text",
      "a".repeat(2_100_000),
      "Fog lifts.",
      "b".repeat(10_100_000),
      "Ice melts.",
    ];
    const { stderr, stories } = importing({ "a.csv": rows.join("\n") });
    assert.deepEqual(stories, [{ text: "Fog lifts." }, { text: "Ice melts." }]);
    assert.match(stderr, /row 2: it is 2\.1 MB[^]*row 4: .* limit of 10 MB/);
  });

  it("refuses what is too large unzipped, undecodable or unknown, by name", () => {
    const { status, stderr } = importing({
      "big.docx": zipSync({ "word/document.xml": new Uint8Array(51_000_000) }, { level: 1 }),
      "a.csv": Buffer.from(`text\n${TEXT}`, "latin1"),
      "b.csv": "a,b\n1,2",
      "a.pdf": "",
    });
    assert.equal(status, 1);
    for (const cause of [
      /big\.docx: it unzips to more than the limit/,
      /a\.csv: .*--encoding/,
      /b\.csv: it has no column named text/,
      /a\.pdf: it is not a PDF/,
    ])
      assert.match(stderr, cause);
  });
});
