import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { Document, Packer, Paragraph } from "docx";
import { find } from "../../src/service/queries";
import { cli, folderWith, libraryOf, ROOT } from "../support";

const INTERVIEW = `[00:01:00] Tomas Reed: How will people cross?
[00:01:05] Marit Olden: The ferry will sail twice as often until the autumn.
[00:02:00] Tomas Reed: And after that?
[00:02:02] Marit Olden: We will see.
`;
const by = (words, name = "Marit Olden") => `“${words},” ${name} said.`;

describe("newsmark check", () => {
  it("gives the sample draft its verdicts, the most urgent first, and exits with 3", () => {
    const { stdout, status } = cli(
      path.join(ROOT, "media/sample-draft"),
      "check",
      "draft.txt",
      "--against",
      ".",
    );
    assert.deepEqual(
      [
        status,
        stdout
          .match(/^draft\.txt:\d+:\d+: [\w-]+/gm)
          .map((line) => line.replace(/draft.txt|:\d+: /g, "")),
      ],
      [
        3,
        [
          ":7altered",
          ":9altered",
          ":11other-speaker",
          ":13not-found",
          ":5verbatim",
          ":15verbatim",
          ":3paraphrase",
          ":7paraphrase",
          ":15note",
        ],
      ],
    );
  });

  it("takes Word files, never a draft or its copy as the source, and exits with 0 or 1 otherwise", async () => {
    const word = (line) =>
      Packer.toBuffer(new Document({ sections: [{ children: [new Paragraph(line)] }] }));
    const draft = `🚢 ${by("The ferry will sail twice as often")}`;
    const folder = folderWith({
      "draft.docx": await word(draft),
      "in/talk.txt": INTERVIEW,
      "own/draft.txt": draft,
      "own/copy.txt": draft,
    });
    const result = cli(folder, "check", "draft.docx", "--against", "in", "--format", "json");
    const [{ path: own, start, end, verdict, match }] = JSON.parse(result.stdout).quotes;
    assert.deepEqual(
      [result.status, own, start, end, verdict, match.path],
      [0, "draft.docx", 3, 38, "verbatim", "in/talk.txt"],
    );
    assert.match(cli(folder, "check", "own/draft.txt", "--against", "own").stdout, /not-found/);
    assert.equal(cli(folder, "check", "none.txt", "--against", "in").status, 1);
  });

  it("writes one page, in which the draft's words stay text", () => {
    const folder = folderWith({
      "draft.txt": by("The ferry <script>x</script> will sail twice as often"),
      "talk.txt": INTERVIEW,
    });
    cli(
      folder,
      "check",
      "draft.txt",
      "--against",
      "talk.txt",
      "--format",
      "html",
      "--output",
      "check.html",
    );
    const page = fs.readFileSync(path.join(folder, "check.html"), "utf8");
    assert.deepEqual(
      [page.includes("<script"), /Altered[^]*&#60;script/.test(page)],
      [false, true],
    );
  });
});

describe("finding a quotation", () => {
  const WORDS = "The bridge will stay closed until engineers have inspected every cable";
  const texts = [
    ["2021-04-09", WORDS],
    ["2021-02-01", `${WORDS} and every bolt`],
    ["2021-01-01", "The bridge is a fine sight"],
  ].map(([date, words]) => `---\ndate: ${date}\n---\n${by(words, "Nora Quist")}`);

  it("gives the real words, their speaker, and the articles earliest first", () => {
    const [first, ...rest] = find(
      libraryOf(texts),
      "the bridge will remain shut until experts have inspected every cable",
    );
    assert.deepEqual(
      [first.match.speaker, first.carriers.map(({ article }) => article.path), rest],
      ["Nora Quist", ["1.txt", "0.txt"], []],
    );
  });

  it("says so when nothing is close", () => {
    const { status, stdout, stderr } = cli(
      folderWith({ "a.txt": texts[0] }),
      "find",
      "the ferry is a national treasure",
      ".",
    );
    assert.deepEqual([status, stdout, /nothing .* is close/.test(stderr)], [3, "", true]);
  });
});
