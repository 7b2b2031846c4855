import assert from "node:assert/strict";
import * as docx from "docx";
import { strToU8, zipSync } from "fflate";
import { wordRecords } from "../../src/formats/import/word";
import { wordPart } from "../../src/formats/import/wordXml";
import { check } from "../support";

const run = (text) => `<w:r><w:t>${text}</w:t></w:r>`;
const document = (body) => `<w:document><w:body>${body}</w:body></w:document>`;
const textsIn = (body) => wordPart(document(body)).paragraphs.map(({ text }) => text);

const written = async (children, rest = {}) =>
  wordRecords(
    await docx.Packer.toBuffer(new docx.Document({ sections: [{ children }], ...rest })),
  )[0].read().text;
const paragraph = (...runs) =>
  new docx.Paragraph({
    children: runs.map((one) => (one instanceof docx.Run ? one : new docx.TextRun(one))),
  });
const table = (rows) =>
  new docx.Table({
    rows: rows.map(
      (cells) =>
        new docx.TableRow({
          children: cells.map((cell) => new docx.TableCell({ children: [paragraph(cell)] })),
        }),
    ),
  });

describe("a Word file's text", () => {
  it("is what stands after its tracked changes", () => {
    const changes =
      `${run("We ")}<w:del><w:r><w:delText>can</w:delText><w:br/></w:r></w:del>` +
      `<w:moveFrom>${run("today ")}</w:moveFrom><w:ins>${run("cannot")}</w:ins>` +
      `${run(" sail ")}<w:moveTo>${run("today")}</w:moveTo>`;
    assert.deepEqual(textsIn(`<w:p>${changes}</w:p>`), ["We cannot sail today"]);
  });

  it("has a text box once, a table's cells, and a field's words without its code", () => {
    const box = `<w:txbxContent><w:p>${run("Boxed")}</w:p></w:txbxContent>`;
    const renderings = `<mc:Choice>${box}</mc:Choice><mc:Fallback>${box}</mc:Fallback>`;
    const field = `<w:r><w:instrText>HYPERLINK x</w:instrText></w:r>${run("Fog &amp; ice")}`;
    assert.deepEqual(
      textsIn(
        `<w:p>${run("Before")}${renderings}${run(" after")}</w:p>` +
          `<w:tbl><w:tr><w:tc><w:p>${field}</w:p></w:tc></w:tr></w:tbl>`,
      ),
      ["Before after", "Boxed", "Fog & ice"],
    );
  });

  it("has the characters that Word writes as elements", () => {
    const degrees = '<w:sym w:font="Symbol" w:char="F0B0"/>';
    assert.deepEqual(textsIn(`<w:p>${run("4")}<w:r>${degrees}<w:tab/></w:r>${run("C")}</w:p>`), [
      "4°\tC",
    ]);
  });

  it("has nothing hidden or struck out, be it by a style", async () => {
    const characterStyles = [
      { id: "Secret", name: "Secret", run: { vanish: true } },
      { id: "Aside", name: "Aside", basedOn: "Secret" },
    ];
    const runs = [
      { text: "We will ", strike: false },
      { text: "never ", strike: true, doubleStrike: false },
      { text: "ever ", doubleStrike: true },
      { text: "ask the lawyers ", vanish: true },
      { text: "perhaps ", style: "Aside" },
      "sail.",
    ];
    assert.equal(
      await written([paragraph(...runs)], { styles: { characterStyles } }),
      "We will sail.",
    );
  });

  it("is not struck out by its paragraph's mark, or by formatting that it once had", () => {
    const struck = "<w:rPr><w:strike/></w:rPr>";
    const once = `<w:r><w:rPr><w:rPrChange>${struck}</w:rPrChange></w:rPr><w:t> lifts.</w:t></w:r>`;
    assert.deepEqual(textsIn(`<w:p><w:pPr>${struck}</w:pPr>${run("Fog")}${once}</w:p>`), [
      "Fog lifts.",
    ]);
  });

  it("has no words of a field within another's code", () => {
    const [begin, separate, end] = ["begin", "separate", "end"].map(
      (step) => `<w:r><w:fldChar w:fldCharType="${step}"/></w:r>`,
    );
    const inner = begin + separate + run("yes") + end;
    const outer = begin + inner + separate + run("closed") + end;
    assert.deepEqual(textsIn(`<w:p>${run("It is ")}${outer}${run(".")}</w:p>`), ["It is closed."]);
  });

  it("drops typed note marks, and keeps a power apart from its figure", async () => {
    const up = (text) => ({ text, superScript: true });
    const runs = ["It fell to 12.", up("3"), " Some 10", up("6"), " m", up("2"), " sank."];
    assert.equal(await written([paragraph(...runs)]), "It fell to 12. Some 10⁶ m² sank.");
  });

  it("is followed by the notes that it refers to, which are not the last speaker's", async () => {
    const footnotes = {
      1: { children: [paragraph("It was ten.")] },
      2: { children: [paragraph("Unused.")] },
    };
    const text = await written(
      [
        paragraph("Ida Brandt: How many are rotten?"),
        paragraph("Ana Dov: I counted nine", new docx.FootnoteReferenceRun(1), " of them."),
        paragraph("Ida Brandt: Are you sure?"),
        paragraph("Ana Dov: I am sure."),
      ],
      { footnotes },
    );
    assert.match(text, /nine of them.*I am sure\.\n\n\[End of text\]\n\nIt was ten\.$/s);
    check(text.replace("I am sure", "{@Ana Dov: $&}").replace("It was ten", "{@nobody: $&}"));
  });

  it("has a table's rows as turns, with a header or without", async () => {
    const rows = [
      ["00:05", "Ida Brandt", "How bad is the damage that you found?"],
      ["00:09", "Ana Dov", "We have lost the whole deck."],
      ["00:15", "Ida Brandt", "Can you mend it?"],
      ["00:21", "Ana Dov", "I think that we can."],
    ];
    for (const cells of [
      [["Time", "Speaker", "Text"], ...rows],
      rows,
      rows.map((row) => row.slice(1)),
    ]) {
      const text = await written([table(cells)]);
      check(
        text
          .replace("Can you mend it", "{@Ida Brandt: $&}")
          .replace("We have lost", "{@Ana Dov: $&}"),
      );
    }
  });

  it("does not have its first turn taken for a headline", async () => {
    const turns = ["Ida Brandt: Why?", "Ana Dov: Rot.", "Ida Brandt: Where?"];
    assert.equal(await written(turns.map((turn) => paragraph(turn))), turns.join("\n\n"));
  });

  it("is found under any name and prefix", () => {
    const file = zipSync({
      "_rels/.rels": strToU8(
        '<Relationships><Relationship Type="x/officeDocument" Target="/word/document2.xml"/></Relationships>',
      ),
      "word/document2.xml": strToU8(document(`<w:p>${run("Fog.")}</w:p>`).replaceAll("w:", "n0:")),
    });
    assert.equal(wordRecords(file)[0].read().text, "Fog.");
  });
});
