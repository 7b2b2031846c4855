import assert from "node:assert/strict";
import { describeFinding, summariseCheck } from "../../src/formats/checkText";
import { sourcesIn } from "../../src/index/sources";
import { checkDraft } from "../../src/library/check/draft";
import { spokenWords } from "../../src/library/check/spoken";
import { analyse, libraryOf } from "../support";

const FILLER = Array.from({ length: 30 }, (_, i) => `Berth ${i} was painted in spring.`).join(" ");
const INTERVIEW = `[00:01:00] Tomas Reed: Why is the bridge closed?
[00:01:05] Marit Olden: We, we found cracks in, um, ten of the cables, and I will not let a single child cross it before Henrik signs the report. I do not think the county has treated us fairly.
[00:02:00] Tomas Reed: Right.
[00:02:02] Marit Olden: Repairs will cost $1.5 million, or twenty-five per cent of our budget (laughs) for the w- whole year.
[00:03:00] Tomas Reed: And what about the harbour?
[00:03:10] Henrik Brask: ${FILLER} Safety is the only thing that matters to this council.
[00:05:00] Marit Olden: Safety is the only thing that matters to this council. The ferry will sail twice as often until the autumn.
[00:06:00] Speaker 2: Nobody asked the fishermen what they wanted from the council.
`;
const SOURCES = {
  "interview.txt": INTERVIEW,
  "recogniser.txt":
    "so yeah uh we dont expect the lock gates to open before twenty twenty seven and thats the honest truth of it",
  "printed.txt":
    '"The tunnel is a dream," said Una Pell, the engineer in charge, "and dreams are expensive things to dig."',
  "captions.txt":
    "[00:00:01] Ida Brandt: We met the divers on the quay, you know, and we, we went through it all. Nobody on the board is saying “the lock should be sold to the county”.\n\n[00:00:09] Unknown: We dredged the channel.\n\n[00:00:12] Unknown: You silted it up again.\n",
  "cues.txt":
    "1\n00:00:01,000 --> 00:00:03,000\nThe lighthouse keeper retired\n\n2\n00:00:03,000 --> 00:00:05,000\nafter forty winters on the rock.\n",
};

let library;
function checked(draft, options) {
  library ??= libraryOf(SOURCES);
  return checkDraft(
    { path: "draft.txt", text: draft, analysis: analyse(draft) },
    (admits) => sourcesIn(library, { admits }),
    options,
  );
}
const by = (words, name = "Marit Olden") => `“${words},” ${name} said.`;
function verdictOn(draft) {
  const [{ verdict, differences, speakers, elsewhere }] = checked(draft).quotes;
  const stake = verdict === "altered" && differences.find((one) => one.stake)?.stake;
  const isStitched = elsewhere || differences.some(({ kind }) => kind === "stitched");
  return [
    verdict,
    isStitched ? "stitched" : stake,
    verdict === "verbatim" && speakers === "unchecked" && "unchecked",
  ]
    .filter(Boolean)
    .join(" ");
}

describe("a quote's verdict", () => {
  const TABLE = {
    verbatim: {
      "a dropped um and stutter, and figures for words": by("We found cracks in 10 of the cables"),
      "other marks and case": '"WE FOUND CRACKS IN TEN OF THE CABLES", Marit Olden said.',
      "a shown cut": by("We found cracks … and I will not let a single child cross it"),
      "a shown cut in full stops": by(
        "We found cracks. . . and I will not let a single child cross it",
      ),
      "an insertion in brackets": by(
        "I will not let a single child cross [the bridge] before Henrik [Brask] signs the report",
      ),
      "a changed capital in brackets": by("[T]he ferry will sail twice as often"),
      "money and shares in other forms": by(
        "Repairs will cost 1,500,000 dollars, or 25% of our budget for the whole year",
      ),
      "a run across an interruption": by(
        "I do not think the county has treated us fairly. Repairs will cost $1.5 million",
      ),
      "a run across the source's own attribution": by(
        "The tunnel is a dream, and dreams are expensive things to dig",
        "Una Pell",
      ),
      "a split by the draft's attribution":
        "“We found cracks in ten of the cables,” Marit Olden said, “and I will not let a single child cross it.”",
      "a sentence that two speakers said, from the first": by(
        "Safety is the only thing that matters to this council",
        "Henrik Brask",
      ),
      "a sentence that two speakers said, from the second": by(
        "Safety is the only thing that matters to this council",
      ),
      "a surname for the full name": by("The ferry will sail twice as often", "Olden"),
      "two words from the right speaker":
        "Marit Olden said the town had not been “treated us” well by the county.",
    },
    "verbatim unchecked": {
      "a recogniser's transcript": by(
        "We don’t expect the lock gates to open before 2027, and that’s the honest truth",
      ),
      "a run across caption cues": by("The lighthouse keeper retired after 40 winters on the rock"),
      "words of a Speaker 2": by("Nobody asked the fishermen what they wanted"),
    },
    altered: {
      "a changed word": by("The ferry will run twice as often until the autumn"),
      "a changed last word": by("The ferry will sail twice as often until the winter"),
      "an added word": by("The ferry will certainly sail twice as often"),
      "a silent cut": by("The ferry will sail twice until the autumn"),
    },
    "altered number": {
      "a changed number": by("We found cracks in two of the cables"),
      "a changed currency amount": by("Repairs will cost $15 million, or 25% of our budget"),
    },
    "altered name": {
      "a changed name": by("I will not let a single child cross it before Tomas signs the report"),
    },
    "altered negation": {
      "a dropped not": by("I will let a single child cross it before Henrik signs the report"),
      "a shown cut that drops a not": by(
        "I will … let a single child cross it before Henrik signs the report",
      ),
      "words in marks that a speaker disowns": by(
        "The lock should be sold to the county",
        "Ida Brandt",
      ),
      "a start trimmed just after a not": by("The county has treated us fairly"),
    },
    "altered stitched": {
      "two passages that lie apart": by(
        "We found cracks in ten of the cables. The ferry will sail twice as often until the autumn",
      ),
      "a question run into its answer": by(
        "Why is the bridge closed? We found cracks in ten of the cables",
      ),
      "the same, with an ellipsis": by(
        "We found cracks in ten of the cables … the ferry will sail twice as often until the autumn",
      ),
    },
    "other-speaker": {
      "someone else's words": by(
        "The ferry will sail twice as often until the autumn",
        "Henrik Brask",
      ),
    },
    "not-found": {
      "invented words": by("This council has never been prouder of its swimming pool"),
      "two words from someone else":
        "Ida Brandt said the fault lay with the “lock gates” at the weir.",
    },
  };
  for (const [expected, drafts] of Object.entries(TABLE))
    for (const [name, draft] of Object.entries(drafts))
      it(`is ${expected} for ${name}`, () => assert.equal(verdictOn(draft), expected));

  it("has a passage that takes in a trimmed denial and a changed last word", () =>
    assert.equal(
      checked(by("The county has treated us badly")).quotes[0].match.wording,
      "not think the county has treated us fairly",
    ));

  it("has the passage, its speaker and its time", () => {
    const [{ match }] = checked(by("The ferry will run twice as often")).quotes;
    assert.deepEqual(
      [match.text, match.speaker, match.time, match.after.slice(0, 10)],
      ["The ferry will sail twice as often", "Marit Olden", "00:05:00", " until the"],
    );
  });
});

describe("a tidied quote", () => {
  const draft = by("We met the divers on the quay and we went through it all", "Ida Brandt");

  it("is verbatim and says so, and is a fault where the desk is strict", () => {
    const [[lenient], [strict]] = [false, true].map((strict) => checked(draft, { strict }).quotes);
    assert.deepEqual([lenient.verdict, strict.verdict], ["verbatim", "altered"]);
    assert.match(describeFinding(lenient), /tidied of “you know”, “we”/);
    assert.match(describeFinding(strict), /“you know” is tidied away/);
  });

  it("is counted apart from one whose speaker was not checked", () =>
    assert.equal(
      summariseCheck([checked(`${draft}\n\n${by("Nobody asked the fishermen what they wanted")}`)]),
      "2 quotes: 1 confirmed (1 tidied), 1 verbatim with the speaker not checked; 0 notes",
    ));
});

describe("one quote made of two voices", () => {
  const TABLE = {
    "one word of another's": by("The ferry will sail twice as often until the autumn. Nobody"),
    "an ellipsis": by("The ferry will sail twice as often … nobody asked the fishermen"),
    "a she-said":
      "“The ferry will sail twice as often until the autumn,” Marit Olden said. “Nobody asked the fishermen.”",
    "two voices that captions do not name": by("We dredged the channel. You silted it up again"),
  };
  for (const [name, draft] of Object.entries(TABLE))
    it(`is serious, with ${name}`, () => {
      const [{ verdict, differences }] = checked(draft).quotes;
      assert.deepEqual(
        [verdict, differences.find(({ stake }) => stake)?.stake],
        ["altered", "speaker"],
      );
    });
});

describe("a paraphrase", () => {
  const traced = (draft) => {
    const { quotes, paraphrases, notes } = checked(draft);
    assert.deepEqual([quotes.length, paraphrases.length], [0, 1]);
    return { ...paraphrases[0], notes: notes.map(({ start, end }) => draft.slice(start, end)) };
  };

  it("has its speaker's closest passage, and a note on each figure that is not in it", () => {
    const { closest, isSpeakerChecked, notes } = traced(
      "Marit Olden said the repairs would cost $1.5m, or 35 percent of the budget.",
    );
    assert.deepEqual([closest.time, isSpeakerChecked, notes], ["00:02:02", true, ["35"]]);
  });

  it("never rests on another person's words", () => {
    const { closest, notes } = traced(
      "Tomas Reed said the repairs would cost $1.5m of the budget.",
    );
    assert.deepEqual([closest, notes], [undefined, ["$1.5m"]]);
  });

  it("says where the passage's speaker is open", () => {
    const { closest, isSpeakerChecked } = traced("Una Pell said the fishermen were never asked.");
    assert.deepEqual([closest.time, isSpeakerChecked], ["00:06:00", false]);
  });
});

it("numbers are read as they are spoken", () =>
  assert.equal(
    spokenWords("two hundred and five, a thousand, three point five million, one, two, the 2nd")
      .map(({ key }) => key)
      .join(" "),
    "205 1000 3500000 1 2 the 2th",
  ));

describe("notes on a draft", () => {
  const TABLE = {
    spelling: [
      "Nora Quist shut the pier. The mayor, Norah Quist, left.",
      "Nora Quist met Paul Quist.",
    ],
    introduction: [
      '"It is shut," Quist said.\n\nMayor Nora Quist left at noon.',
      'Quist says pier is shut\n\n"It is shut," Mayor Nora Quist said.',
    ],
    titles: [
      "Sen. Una Pell voted no. Later, Rep. Una Pell left.",
      "Former Rep. Una Pell won. Sen. Una Pell thanked her staff.",
    ],
    "no-speaker": [
      "The pier closed on Monday.\n\n“We have waited long enough for this to be mended.”\n\nWork starts in May.",
      "Una Pell was angry.\n\n“We have waited long enough for this to be mended.”",
    ],
    "unclosed-mark": [
      "Una Pell said, “We have waited long enough.\n\nWork starts in May.",
      "Una Pell said, “We have waited.\n\n“We will wait no more.”",
    ],
  };
  for (const [rule, [faulty, sound]] of Object.entries(TABLE)) {
    it(`${rule} is made, is not made on a near miss, and can be turned off`, () => {
      const rules = (...args) => checked(...args).notes.map((note) => note.rule);
      assert.deepEqual(
        [rules(faulty), rules(sound), rules(faulty, { rulesOff: [rule] })],
        [[rule], [], []],
      );
    });
  }
});
