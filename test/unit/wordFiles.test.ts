import assert from "node:assert/strict";
import { strToU8, zipSync } from "fflate";
import { wordRecords } from "../../src/formats/import/word";
import { wordParagraphs } from "../../src/formats/import/wordXml";

const run = (text) => `<w:r><w:t>${text}</w:t></w:r>`;
const document = (body) => `<w:document><w:body>${body}</w:body></w:document>`;
const textsIn = (body) => wordParagraphs(document(body)).map(({ text }) => text);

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
    assert.deepEqual(textsIn(`<w:p>${run("4")}${degrees}<w:tab/>${run("C")}</w:p>`), ["4° C"]);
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
