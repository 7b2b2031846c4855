import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { readPdf } from "../../src/formats/import/pdf";
import { pdf } from "../pdf";
import { cli, folderWith } from "../support";

/** Each letter is 6 wide at size 10. */
const COURIER = "<< /Type /Font /Subtype /Type1 /BaseFont /Courier >>";

async function textOf(pages, options = {}) {
  const { title, text } = await readPdf(
    Buffer.from(pdf(pages, { font: COURIER, ...options }), "latin1"),
  );
  return [title, text].filter(Boolean).join("\n").replace(/\n+/g, "\n");
}
const stack = (x, top, lines, step = 12) => lines.map((line, i) => [x, top - step * i, line]);
const SMALL = { size: 6 };
const PROSE = [
  "The divers found rot in nine of the piles and",
  "told the board of it on the same afternoon.",
];

describe("a PDF's text", () => {
  it("has no note marks, keeps its powers, and runs over the page past its footnotes", async () => {
    const first = [
      [50, 700, "It fell to 12."],
      [134, 704, "3", SMALL],
      [144, 700, "Some 10"],
      [186, 704, "6", SMALL],
      [196, 700, "tonnes of the deck were"],
      [50, 103, "3", { size: 5 }],
      [56, 100, "See the log.", { size: 8 }],
    ];
    assert.equal(
      await textOf([first, [[50, 700, "lifted by the storm."]]]),
      "It fell to 12. Some 10⁶ tonnes of the deck were lifted by the storm.\n[End of text]\n³ See the log.",
    );
  });

  it("has each label before its passage, at whatever height a table sets it", async () => {
    const passages = [
      ["Can you tell us what state the pier", "is in, and when the ferry will", "use it again?"],
      ["The new piles are on a barge, and", "we will start driving them when", "I say so."],
    ];
    for (const drop of [0, 12, 18, 24]) {
      const page = ["Ida Brandt", "Ana Dov"].flatMap((name, i) => [
        [50, 700 - 50 * i - drop, name],
        ...stack(150, 700 - 50 * i, passages[i]),
      ]);
      assert.equal(
        await textOf([page]),
        `Ida Brandt\t${passages[0].join(" ")}\nAna Dov\t${passages[1].join(" ")}`,
      );
    }
  });

  it("joins a label's lines, and leaves a turn's end on the next page with its speaker", async () => {
    const page = [
      ...stack(150, 700, [...PROSE, ...PROSE]),
      ...stack(50, 676, ["Piet van der", "Molen:"]),
    ];
    assert.equal(
      await textOf([page]),
      `${PROSE.join(" ")}\nPiet van der Molen:\t${PROSE.join(" ")}`,
    );
  });

  it("gives words to nobody where their labels cannot be placed", async () => {
    const page = [
      ...stack(50, 694, ["Ida Brandt:", "Ana Dov:"], 24),
      ...stack(150, 700, [...PROSE, ...PROSE]),
    ];
    assert.match(await textOf([page]), /Ana Dov:\nUnknown:\tThe divers/);
  });

  it("has no line numbers, but keeps the figures that start a line, and a list's numbers", async () => {
    const lines = [
      "Q. What did you count?",
      "A. I counted",
      "14 bolts.",
      "MR. HALE:  Objection.",
      "A. Yes.",
    ];
    const numbered = (own) =>
      own.flatMap((line, i) => [
        [i < 9 ? 56 : 50, 700 - 20 * i, `${i + 1}`],
        [80, 700 - 20 * i, line],
      ]);
    const text = await textOf([numbered([...lines, ...lines]), numbered(lines)]);
    assert.equal(
      text.replace(/\s/g, " "),
      [...lines, ...lines, ...lines].join(" ").replaceAll("  ", " "),
    );
    assert.equal(text.match(/^(Q\.|A\.|MR\.)/gm)?.length, 12);
    assert.match(await textOf([numbered(lines)]), /^1\tQ\./);
  });

  it("keeps a name that opens every page, and drops a running head far from the edge", async () => {
    const page = (number) => [
      [50, 690, `Inquiry, day ${number}`],
      ...stack(50, 660, ["Ana Dov", ...PROSE, "Ana Dov", ...PROSE, `${"Yes. ".repeat(number)}`]),
    ];
    const text = await textOf([1, 2, 3].map(page));
    assert.deepEqual([text.match(/Ana Dov/g)?.length, text.match(/Inquiry/g)], [6, null]);
  });

  it("is read on a page that is turned any way", async () => {
    const places = {
      90: (i) => [100 + 12 * i, 50],
      180: (i) => [550, 100 + 12 * i],
      270: (i) => [500 - 12 * i, 700],
    };
    for (const [turn, place] of Object.entries(places)) {
      const page = PROSE.map((line, i) => [...place(i), line, { degrees: Number(turn) }]);
      for (const rotate of [0, turn])
        assert.equal(await textOf([page], { rotate }), PROSE.join(" "));
    }
  });

  it("has no watermark, slanting or level, and has a sideways stamp after it", async () => {
    const marks = [
      [100, 600, "DRAFT", { size: 80, degrees: 45 }],
      [60, 680, "SECRET", { size: 60 }],
      [30, 300, "Filed in May", { degrees: 90 }],
    ];
    assert.equal(
      await textOf([[...marks, ...stack(50, 700, PROSE)]]),
      `${PROSE.join(" ")}\n[End of text]\nFiled in May`,
    );
  });

  it("has letters once that are printed twice, and twice that are written twice", async () => {
    const line = "All 1100 bills fall.";
    const letters = Array.from(line).flatMap((letter, i) =>
      [0, 0.3].map((shift) => [50 + 6 * i + shift, 700, letter]),
    );
    const again = [
      [50, 700, line],
      [50.3, 700.2, line],
      [74.3, 700, "1100"],
    ];
    for (const page of [letters, again]) assert.equal(await textOf([page]), line);
  });

  it("has a drop capital on its word", async () => {
    const page = [...stack(70, 700, [PROSE[0].slice(1), PROSE[1]]), [50, 688, "T", { size: 30 }]];
    assert.equal(await textOf([page]), PROSE.join(" "));
  });

  it("is read from a font that needs a CMap", () => {
    const system = "/CIDSystemInfo << /Registry (Adobe) /Ordering (Japan1) /Supplement 2 >>";
    const descendant = `<< /Type /Font /Subtype /CIDFontType0 /BaseFont /HeiseiMin-W3 ${system} /FontDescriptor << /FontName /HeiseiMin-W3 /Flags 6 >> >>`;
    const font = `<< /Type /Font /Subtype /Type0 /BaseFont /HeiseiMin-W3 /Encoding /UniJIS-UCS2-H /DescendantFonts [${descendant}] >>`;
    const words = Buffer.from("Rates hold, 日本 said.", "utf16le").swap16().toString("latin1");
    const folder = folderWith({
      "bank.pdf": Buffer.from(pdf([[[50, 700, words]]], { font }), "latin1"),
    });
    const made = cli(folder, "import", "bank.pdf", "--into", "out").stdout.trim();
    assert.match(fs.readFileSync(path.resolve(folder, made), "utf8"), /Rates hold, 日本 said\./);
  });
});
