/** Drafts checked against transcripts. */
import assert from "node:assert/strict";
import { writeCorrection } from "../../src/formats/correctionFile";
import { KINDS } from "../../src/formats/import/kinds";
import { sourcesIn } from "../../src/index/sources";
import { checkDraft } from "../../src/library/check/draft";
import { analyse, cli, folderWith, libraryOf } from "../support";

const by = (words, speaker = "Una Pell") => `“${words},” ${speaker} said.\n\n`;

function checked(words, source, speaker?: string) {
  const text = by(words, speaker);
  const draft = { path: "draft.txt", text, analysis: analyse(text) };
  const library = libraryOf({ "source.txt": source });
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

  it("has no running head among its words, even one glued to a page's number", () => {
    const source = "I counted cracks along\nPage 1 of 9Hearing of 4 May\nthe whole wall.";
    assert.equal(checked("I counted cracks along the whole wall", source).verdict, "verbatim");
  });

  it("is cited at the last time before the words", () => {
    const talk = "[00:00:01] Una Pell: It will hold. [00:00:36] We measure the wall every day.";
    assert.equal(checked("We measure the wall every day", talk).match.time, "00:00:36");
  });
});

describe("a view that a speaker gives", () => {
  const WORDS = "the wall has moved since March";
  const verdictAfter = (frame) => checked(WORDS, `[00:00:01] Una Pell: ${frame} ${WORDS}.`).verdict;

  for (const frame of ["I think", "Let me just say that", "I can tell you", "It is fair to say"])
    it(`is their own after "${frame}"`, () => assert.equal(verdictAfter(frame), "verbatim"));

  for (const frame of ["Far be it from me to say", "Critics say", "I used to think", "Suppose"])
    it(`is not vouched for after "${frame}"`, () => assert.equal(verdictAfter(frame), "altered"));

  it("is another speaker's before it is trimmed", () => {
    const source = `[00:00:01] Tom Avery: Critics say ${WORDS}.`;
    assert.equal(checked(WORDS, source).verdict, "other-speaker");
  });

  it("is not in doubt for a reporter's cue", () =>
    assert.equal(checked(WORDS, `Una Pell said that “${WORDS}”.`).verdict, "verbatim"));
});

describe("two speakers with like names", () => {
  const WORDS = "We measure the wall every day";
  const said = (name, other) => `[00:00:01] ${name}: ${WORDS}.\n\n[00:00:05] ${other}: I doubt it.`;

  it("are not taken for one whose name is misspelt", () => {
    assert.equal(checked(WORDS, said("Una Bell", "Una Pell")).verdict, "other-speaker");
    assert.equal(checked(WORDS, said("Una Pell", "Una Bell")).speakers, "same");
  });

  it("leave a surname alone unconfirmed", () => {
    assert.equal(checked(WORDS, said("Una Pell", "Tom Pell"), "Pell").speakers, "unchecked");
    assert.equal(checked(WORDS, said("Una Pell", "Tom Avery"), "Pell").speakers, "same");
  });
});

describe("talk without names", () => {
  const WORDS = "We measure the wall every day";
  const TALK = ["Will it hold, do you think?", `${WORDS}.`, "And do you trust it?", "I do."];
  const talk = (write) => [...TALK, ...TALK].map(write).join("\n");
  const labelsIn = (source) => checked(WORDS, source).match.namelessTalk?.labels;

  it("is noticed where labels cannot be read, or are missing", () => {
    const tagged = talk((words, i) => `<turn by=${i % 2 ? "Pell" : "Avery"}>${words}</turn>`);
    assert.deepEqual(labelsIn(tagged), []);
    assert.deepEqual(labelsIn(talk((words, i) => `0:${10 + i}\n${words}`)), []);
  });

  it("is not seen in a statement, or in a transcript with names", () => {
    assert.equal(labelsIn(`${WORDS}.\nI trust it.\nYou can too.`), undefined);
    assert.equal(labelsIn(talk((words, i) => `${i % 2 ? "PELL" : "AVERY"}: ${words}`)), undefined);
  });

  it("is not made into one quote across a new voice", () => {
    const source = `[00:00:01] Unknown: ${WORDS}.\n\n[00:00:04] Unknown: It has not moved at all.`;
    assert.equal(checked(`${WORDS}. It has not moved at all`, source).verdict, "altered");
  });

  const FILES = {
    "draft.txt": by(WORDS) + by("Will it hold, do you think"),
    "call.srt": TALK.map(
      (words, i) =>
        `${i + 1}\n00:00:0${i},000 --> 00:00:0${i + 1},000\nSpeaker ${(i % 2) + 1}: ${words}\n`,
    ).join("\n"),
  };
  const run = (files) =>
    cli(folderWith(files), "check", "draft.txt", "--against", "call.srt", "--format", "json");

  it("gets one warning", () => {
    const { stdout, stderr } = run(FILES);
    assert.match(stderr, /^newsmark: warning: call.srt .*\(Speaker 1, Speaker 2\).*\n$/);
    assert.deepEqual(
      JSON.parse(stdout).warnings.map(({ source }) => source),
      ["call.srt"],
    );
  });

  it("confirms a speaker whom the user has named, and no other", () => {
    const naming = writeCorrection({
      made: "2026-01-01T00:00:00Z",
      kind: "identity",
      article: { path: "call.srt", sketch: [], lookalikes: [] },
      from: { type: "unnamed", name: "Speaker 2" },
      to: { type: "person", name: "Una Pell" },
    });
    const { stdout, stderr } = run({ ...FILES, ".newsmark/corrections/a.json": naming });
    assert.equal(stderr, "");
    assert.deepEqual(
      JSON.parse(stdout).quotes.map(({ speakerChecked }) => speakerChecked),
      [true, false],
    );
  });
});

describe("a live blog's page", () => {
  const POSTS = [
    ["11:30", "<p>Una Pell said:</p><blockquote><p>It will hold.</p></blockquote>"],
    ["10:15", `<p>${"The water is still rising, and the road is shut. ".repeat(15)}</p>`],
    ["09:00", "<p>Good morning.</p>"],
  ].map(
    ([time, body]) =>
      `<article><header><time>${time}</time></header>${body}<button>Share</button></article>`,
  );

  it("keeps every post, under its time", async () => {
    const page = `<html><head><title>Flood: live</title></head><body>${POSTS.join("")}</body></html>`;
    const [record] = await KINDS.html.read(Buffer.from(page), { remedy: "" });
    assert.match(
      record.read().text,
      /^11:30\n\nUna Pell said:\n\n> It will hold.\n\n10:15\n\nThe water.*\n\n09:00\n\nGood morning.$/,
    );
  });
});
