import assert from "node:assert/strict";
import { citationText } from "../../src/formats/plainText";
import { analyse, checks, citationWith, libraryOf } from "../support";

describe("a statement", () => {
  const cases = {
    '"The dam is sound," Una Pell said. "It was checked in May."': [
      "“The dam is sound.” “It was checked in May.”",
    ],
    '"The dam," Una Pell said, "is sound."': ["“The dam,” “is sound.”"],
    '"The dam is sound.\n\n"It was checked in May," Una Pell said.': [
      "“The dam is sound. It was checked in May.”",
    ],
    'The leak was so bad that when Una Pell left, she told the board, "Drain it now."': [
      "“Drain it now.”",
    ],
    "The flood claimed the lives of three hikers.": [],
  };
  for (const [text, expected] of Object.entries(cases))
    it(JSON.stringify(text), () =>
      assert.deepEqual(
        analyse(text).quotes.map(({ statement }) => statement),
        expected,
      ),
    );

  it("that ends in a date is no caption", () => {
    const [quote] = analyse(
      "The strike is over.\n\nUna Pell said wage talks resumed on May 4, 2022.",
    ).quotes;
    assert.deepEqual(
      [quote.statement, quote.furniture],
      ["Una Pell said wage talks resumed on May 4, 2022.", undefined],
    );
  });

  it("made jointly is listed under each speaker, and cited with both", async () => {
    const library = libraryOf([
      '"The vote must wait," Sens. Una Pell and Tom Avery said in a letter.',
    ]);
    assert.deepEqual(
      library.speakers({}, ["named"]).items.map(({ speaker }) => speaker.name),
      ["Tom Avery", "Una Pell"],
    );
    assert.match(
      citationText(citationWith(library, "must wait")),
      /^“The vote must wait\.” — Una Pell and Tom Avery\b/,
    );
  });

  it("is cited with the role that its own article gives", async () => {
    const library = libraryOf([
      '"I will serve," Judge Una Pell said.',
      '"I have served," Senator Una Pell said.',
      "Senator Una Pell left.",
    ]);
    assert.match(citationText(citationWith(library, "will serve")), /— Una Pell, Judge\./);
  });
});

describe("speech without marks", () => {
  checks({
    "a broadcast, whose turns run over paragraphs and skip stage directions":
      "TOM AVERY, ANCHOR: {@Tom Avery: Will the dam hold?}\n\nDR. UNA PELL, HYDROLOGIST: {@Una Pell: It will.}\n\n{@nobody: (CROSSTALK)}\n\n{@Una Pell: We measure it daily.}\n\nAVERY: {@Tom Avery: Thank you.}",
    "turns on single lines":
      "Una Pell: {@Una Pell: The dam will hold.}\nTom Avery: {@Tom Avery: How do you know?}\nUna Pell: {@Una Pell: We measure it.}",
    "a recorder's numbered speakers":
      "Speaker 1  00:03\n{@unnamed: so is it safe}\n\nUna Pell  00:07\n{@Una Pell: yes I think so}",
    "an excerpt, which ends at its last label":
      "The two clashed on Sunday.\n\nPELL: {@Pell: You never read it.}\n\nAVERY: {@Avery: I read every page.}\n\n" +
      "The debate went on.\n\n".repeat(12) +
      "{@nobody: The vote is on Friday.}",
    "an interview":
      "Una Pell has run the dam for ten years.\n\nQ. {@unnamed: Is it safe?}\n\nA. {@Una Pell: Safer than ever.}",
    "an interview whose introduction reads like an editor's note":
      "Una Pell built the dam in 2009. This conversation has been condensed and edited.\n\nQ: Is it safe?\n\nA: {@Una Pell: Safer than ever.}",
    "an interview with two guests":
      "Una Pell and Tom Avery run the dam.\n\nQ: Is it safe?\n\nA: {@unnamed: Safer than ever.}",
    "an embedded post":
      "The reply came at noon.\n\n{@Una Pell: The dam is fine, so go home.} pic.twitter.com/abc — Una Pell (@upell) May 4, 2022",
    "a block quotation":
      "Una Pell wrote to staff:\n\n> {@Una Pell: The dam is sound.}\n>\n> {@Una Pell: Go home.}\n\n{@nobody: The staff stayed all night anyway.}",
    "a signed quotation": '"{@Una Pell: The dam has never been safer.}" — Chief Engineer Una Pell',
    "a labelled quotation":
      'Statement from Mayor Tom Avery:\n\n"{@Tom Avery: The town is ready for anything.}"',
    "no fact box":
      "Dam tours resume\n\nWhat: {@nobody: A guided walk.}\n\nWho: {@nobody: Anyone over ten.}\n\nCORRECTION: {@nobody: Tours are free.}",
    "no round-up":
      "PELL: {@nobody: Una Pell has not said how she will vote.}\n\nAVERY: {@nobody: Tom Avery is against it.}",
  });

  it("has each turn's time as written", () => {
    const { quotes } = analyse("[00:14:02] Una Pell: It will hold.\n[00:14:09] Tom Avery: Good.");
    assert.deepEqual(
      quotes.map(({ kind, time }) => `${kind} ${time}`),
      ["direct 00:14:02", "direct 00:14:09"],
    );
  });
});

describe("pasted text", () => {
  checks({
    "wire copy, whose paragraphs are indented":
      '   Chief engineer Una\nPell was calm. "{@Una Pell: It will hold}," she\nsaid.\n   Others were less\nsure.',
    "a lost paragraph break within a quotation":
      '"It will hold," Una Pell said. "I am sure of it. "{@Una Pell: Go home now.}" Tom Avery disagreed.',
  });

  for (const card of [
    " Una Marie PellFerry is late again Avery says 'no' to the bridge MORE",
    "Una (Unie) Pell'No' to the bridge, says Avery MORE",
    " Una Marie Pell Ferry is late again MORE",
    " Una Marie PellMORE",
  ])
    it(`reads past the pop-up card:${card}`, () => {
      const text = `Sen. Una Pell${card} (D-Ohio) said that the dam will hold.\n\n"I trust Una Pell${card} on this," Tom Reed said.`;
      const { quotes, entities } = analyse(text);
      assert.deepEqual(
        quotes.map(({ speaker, statement }) => [entities[speaker].name, statement]),
        [
          ["Una Pell", "Sen. Una Pell (D-Ohio) said that the dam will hold."],
          ["Tom Reed", "“I trust Una Pell on this.”"],
        ],
      );
      assert.deepEqual(
        quotes[1].spans.map(({ start, end }) => text.slice(start, end)),
        ["I trust Una Pell", "on this,"],
      );
    });

  it("keeps a compound's hyphen, and drops a broken word's", () => {
    const text =
      '"The engineers found that the dam is perfectly well-\nbuilt and that the repairs would be quite unneces-\nsary," Una Pell said.';
    assert.match(analyse(text).quotes[0].statement, /well-built and .* unnecessary\.”$/);
  });
});
