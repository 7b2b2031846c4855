import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { writeCorrection } from "../../src/formats/correctionFile";
import { cli, folderWith } from "../support";

const INVENTED = "The council has never been prouder of its swimming pool";
const SAID = "The diving board will be back by the summer";
const PROSE = `The town's swimming pool reopened on Monday after a winter of repairs to its roof.
Swimmers queued in the rain from seven o'clock, and many had brought their own towels.`;
const DRAFT = `Pool reopens\n\n${PROSE}\n\n“${INVENTED},” Marit Olden said.\n\n“${SAID},” she added.\n`;
const TALK = `Tomas Reed: And the board?\n\nMarit Olden: ${SAID}.\n\nTomas Reed: Will it?\n\nMarit Olden: Yes, I promise.\n`;

function check(folder, ...sources) {
  const { stdout, status } = cli(
    folder,
    "check",
    "pool.txt",
    "-f",
    "json",
    "--against",
    ...sources,
  );
  const { quotes, omitted } = JSON.parse(stdout);
  return {
    status,
    verdicts: quotes.map(({ verdict }) => verdict),
    omitted: omitted.map(({ source, kind }) => `${source} ${kind}`),
  };
}

describe("a draft's own work", () => {
  it("is no source: its versions, other drafts and its results are left out, and named", () => {
    const quote = `“${INVENTED},” Marit Olden said.`;
    const folder = folderWith({
      "pool.txt": DRAFT,
      "talk.txt": TALK,
      "monday.txt": DRAFT.replace("Pool reopens", "Splash").replace("in the rain ", ""),
      "old/pool (2).txt": `Notes\n\n${quote}\n`,
      "start.txt": `Pool reopens\n\n${quote}\n`,
      "sidebar.txt": `A word from the top\n\nMarit Olden said: “${INVENTED}.”\n`,
      ".newsmark/corrections/a.json": writeCorrection({
        made: "2026-01-01T00:00:00Z",
        kind: "sources",
        draft: "sidebar.txt",
        sources: ["talk.txt"],
      }),
    });
    const results = (format) =>
      cli(folder, "check", "pool.txt", "-a", "talk.txt", "-f", format).stdout;
    fs.writeFileSync(path.join(folder, "results.html"), results("html"));
    fs.writeFileSync(path.join(folder, "results.txt"), results("text"));
    fs.writeFileSync(path.join(folder, "results.json"), results("json"));
    assert.deepEqual(check(folder, ".", "results.json"), {
      status: 3,
      verdicts: ["not-found", "verbatim"],
      omitted: [
        "monday.txt version",
        "old/pool (2).txt version",
        "results.html results",
        "results.json results",
        "results.txt results",
        "sidebar.txt draft",
        "start.txt version",
      ],
    });
  });

  it("does not include another's story with the same quotes, or the wire story behind it", () => {
    const folder = folderWith({
      "pool.txt": DRAFT,
      "rival.txt": `Bathers return\n\nAfter months without a swim, the town has its baths back.\n\n“${INVENTED},” Marit Olden said.\n`,
      "wire.txt": `---\noutlet: Northern Wire\n---\n${DRAFT}`,
    });
    assert.deepEqual(check(folder, "."), {
      status: 0,
      verdicts: ["verbatim", "verbatim"],
      omitted: [],
    });
  });

  it("is not where Find says that words were printed, and nor is front matter shown", () => {
    const story = `“${SAID},” Marit Olden said.\n`;
    const folder = folderWith({
      "drafts/pool.txt": story,
      "paper.txt": `---\noutlet: Harbour Times\n---\n${story}`,
    });
    const [{ match, articles }, ...rest] = JSON.parse(
      cli(folder, "find", SAID, ".", "-f", "json").stdout,
    ).quotations;
    assert.deepEqual(
      [articles.map((one) => one.path), match.before, rest],
      [["paper.txt"], "“", []],
    );
  });
});

it("a missing source is named, in place of the quotes that were not found without it", () => {
  const folder = folderWith({ "pool.txt": DRAFT, "talk.txt": TALK });
  const { stdout, status } = cli(folder, "check", "pool.txt", "--against", "talk.txt", "gone.vtt");
  assert.match(stdout, /warning: The source gone.vtt is missing.*1 quote could not be checked/);
  assert.deepEqual([status, stdout.includes("not-found")], [1, false]);
});
