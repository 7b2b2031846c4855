import assert from "node:assert/strict";
import { rtfRecords } from "../../src/formats/import/rtf";

const HEADER = String.raw`{\rtf1\ansi\ansicpg1252{\fonttbl{\f0\fcharset0 Arial;}{\f1\fcharset204 Arial;}}`;
const recordsIn = (markup) => rtfRecords(Buffer.from(markup, "latin1"));
const textOf = (body) => recordsIn(`${HEADER}${body}}`)[0].read().text;

describe("an RTF file's text", () => {
  it("has its characters, in each font's code page", () =>
    assert.equal(
      textOf(String.raw`It\rquote s \'a33\_5 in {\f1\'ca\'e8\'e5\'e2} and \u321?\'f3d\u378?.`),
      "It’s £3‑5 in Киев and Łódź.",
    ));

  it("has nothing hidden, struck out or deleted, and no header, picture or field code", () => {
    const unseen =
      String.raw`{\info{\author Ida}}{\header Page\par}{\pict ${"0a".repeat(40)}` + "\n}";
    const body = String.raw`We {\v ask }\strike never \strike0 {\deleted can }{\field{\*\fldinst REF a}{\fldrslt sail}}.`;
    assert.equal(textOf(unseen + body), "We sail.");
  });

  it("has TextEdit's paragraphs, and its footnotes at the end", () =>
    assert.equal(
      textOf("It fell to 12.{\\super 3}{\\*\\footnote\\pard See the log.}\\\nIt rose."),
      "It fell to 12.\n\nIt rose.\n\n[End of text]\n\nSee the log.",
    ));

  it("has a table's rows as turns", () => {
    const row = (...cells) => String.raw`\trowd\intbl ${cells.join("\\cell ")}\cell\row`;
    assert.equal(
      textOf(
        row("Speaker", "Text") + row("Ida Brandt", "Why?\\par Why now?") + row("Ana Dov", "Rot."),
      ),
      "[Ida Brandt]: Why? Why now?\n\n[Ana Dov]: Rot.",
    );
  });

  it("is refused where it is no RTF, breaks off or is too deep", () => {
    assert.throws(() => recordsIn("Plain words."), /not an RTF file/);
    assert.throws(() => recordsIn(`${HEADER}We will`), /breaks off/);
    assert.throws(() => textOf("{".repeat(400)), /nested deeper/);
  });
});
