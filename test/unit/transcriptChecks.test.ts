/** Drafts checked against transcripts. */
import assert from "node:assert/strict";
import { sourcesIn } from "../../src/index/sources";
import { checkDraft } from "../../src/library/check/draft";
import { analyse, libraryOf } from "../support";

function checked(words, source) {
  const text = `“${words},” Una Pell said.`;
  const library = libraryOf({ "source.txt": source });
  const draft = { path: "draft.txt", text, analysis: analyse(text) };
  return checkDraft(draft, (admits) => sourcesIn(library, { admits })).quotes[0];
}

describe("a transcript as a source", () => {
  const HEARING = [
    "MR. AVERY: What did you find",
    "when you went down?",
    "MS. PELL: I found that the",
    "gates were stuck, and I counted",
    "cracks along the whole wall.",
    "MR. AVERY: Did you report it?",
    "MS. PELL: I did, that night.",
    "MR. AVERY: Thank you.",
  ]
    .map((line, i) => `${i + 1}  ${line}`)
    .join("\n");

  it("has no line numbers among its words", () => {
    assert.equal(checked("I counted cracks along the whole wall", HEARING).verdict, "verbatim");
    assert.equal(checked("I counted 5 cracks along the whole wall", HEARING).verdict, "altered");
  });

  it("is cited at the last time before the words", () => {
    const talk = "[00:00:01] Una Pell: It will hold. [00:00:36] We measure the wall every day.";
    assert.equal(checked("We measure the wall every day", talk).match.time, "00:00:36");
  });
});
