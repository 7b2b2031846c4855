/** Files that state their turns: captions, a recogniser's JSON and tables. */
import assert from "node:assert/strict";
import { KINDS } from "../../src/formats/import/kinds";

const imported = async (kind, content) =>
  (await KINDS[kind].read(Buffer.from(content), { remedy: "" }))[0].read().text;

describe("a recorder's file", () => {
  const FILES = {
    "two voices in a cue, and times without zeros": [
      "vtt",
      "WEBVTT\n\nNOTE not spoken\n\n0:4:7.5 --> 0:4:9.0\n<v Pell, Una>It will hold.</v> <v Tom Avery>Good.</v>\n",
      "[00:04:07] Una Pell: It will hold.\n\n[00:04:07] Tom Avery: Good.",
    ],
    "a blank line before a cue's words": [
      "srt",
      "1\n00:00:01,000 --> 00:00:02,000\n\nUna Pell: It will\n \n2\n00:00:06,000 --> 00:00:07,000\nhold.\n",
      "[00:00:01] Una Pell: It will [00:00:06] hold.",
    ],
    "lines that roll": [
      "sbv",
      "0:00:00.0,0:00:04.0\nit will\n\n0:00:04.0,0:00:08.0\nit will\nhold all\n\n0:00:08.0,0:00:09.0\nhold all\nwinter\n",
      "[00:00:00] Speaker: it will [00:00:04] hold all [00:00:08] winter",
    ],
    "names in brackets": [
      "srt",
      [
        "[Tom Avery] Will it hold?",
        "[Una Pell] I think",
        "it will.",
        "[Tom Avery] Do you?",
        "[Una Pell] Yes.",
      ]
        .map((line, i) => `${i + 1}\n00:00:0${i},000 --> 00:00:0${i + 1},000\n${line}\n`)
        .join("\n"),
      "[00:00:00] Tom Avery: Will it hold?\n\n[00:00:01] Una Pell: I think it will.\n\n" +
        "[00:00:03] Tom Avery: Do you?\n\n[00:00:04] Una Pell: Yes.",
    ],
    "a segment on each line": [
      "jsonl",
      '{"speaker":0,"start":1.5,"text":"It will hold."}\n{"speaker":1,"start":3,"text":"Good."}\n',
      "[00:00:01] Speaker 0: It will hold.\n\n[00:00:03] Speaker 1: Good.",
    ],
    "WhisperX's segments": [
      "json",
      JSON.stringify({
        segments: [
          { start: 1.2, end: 2, text: " It will", speaker: "SPEAKER_00" },
          { start: 2, end: 3, text: " hold.", speaker: "SPEAKER_00" },
          { start: 64.5, end: 65, text: " Good." },
        ],
      }),
      "[00:00:01] SPEAKER_00: It will hold.\n\n[00:01:04] Unknown: Good.",
    ],
    "a table of speakers": [
      "csv",
      "Speaker,Text\nUna Pell,It will hold.\nTom Avery,Good.\n",
      "[Una Pell]: It will hold.\n\n[Tom Avery]: Good.",
    ],
  };
  for (const [what, [kind, content, wanted]] of Object.entries(FILES))
    it(`is read with ${what}`, async () => assert.equal(await imported(kind, content), wanted));

  it("is not a table of dated speeches", async () => {
    const table =
      "Date,Speaker,Text\n2024-05-04,Una Pell,It will hold.\n2024-06-01,Tom Avery,Good.\n";
    assert.equal(await imported("csv", table), "It will hold.");
  });
});
