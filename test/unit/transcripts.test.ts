/** A transcript's turns, whatever its layout, and none where there is no transcript. */
import assert from "node:assert/strict";
import { findLabels } from "../../src/engine/text/labels";
import { analyse } from "../support";

const TALK = [
  [
    "Tom Avery",
    "Will the dam hold through the winter, do you think, or should we be packing our bags?",
  ],
  [
    "Una Pell",
    "I think it will. Here is why: we measure it every day, and it has not moved at all-",
  ],
  ["Tom Avery", "Yeah"],
  ["Una Pell", "not since I first walked across it."],
  ["Piet Molen", "My cellar has been wet since March."],
  ["Tom Avery", "What do you say to that?"],
  ["Una Pell", "I will come and look at 10:30 tomorrow."],
].map(([name, words], i) => ({ name, words, time: `00:0${i}:15` }));

const wrap = (text, width) => text.match(new RegExp(`\\S.{0,${width}}(?=\\s|$)`, "g"));
const each = (write, joint) => TALK.map(write).join(joint);

function turnsIn(text) {
  const { quotes, entities } = analyse(text);
  return quotes.map(({ speaker, statement }) => [entities[speaker]?.name, statement.slice(1, -1)]);
}

describe("a transcript's turns", () => {
  const LAYOUTS = {
    "names in lower case": each(({ name, words }) => `${name.toLowerCase()}: ${words}`, "\n"),
    "family names first": each(
      ({ name, words }) => `${name.split(" ").reverse().join(", ")}: ${words}`,
      "\n",
    ),
    "pronouns and employers": each(
      ({ name, words }) => `${name} (they/them) | Dam Trust: ${words}`,
      "\n",
    ),
    "full stops, hard-wrapped": each(
      ({ name, words }) => wrap(`${name.toUpperCase()}.  ${words}`, 50).join("\n"),
      "\n",
    ),
    "names on lines of their own": each(({ name, words }) => `${name}\n\n${words}`, "\n\n"),
    "times after the names": each(
      ({ name, words, time }) => `${name}  ${time}\r\n${words}`,
      "\r\n\r\n",
    ),
    "times above the names": each(({ name, words, time }) => `${time}\n${name}\n${words}`, "\n"),
    dashes: each(({ name, words }) => `${name} — ${words}`, "\n"),
    tabs: each(({ name, words, time }) => `${time}\t${name}\t${words}`, "\n"),
    "a chat's brackets": each(({ name, words, time }) => `[${time}] <${name}> ${words}`, "\n"),
    "offices, and their holders in brackets": each(
      ({ name, words }) => `The Minister for Dams (${name})\n${words}`,
      "\n\n",
    ),
    "roles under the names": each(
      ({ name, words }) => `${name}\nChief Engineer, Dam Trust\n${words}`,
      "\n\n",
    ),
    fields: each(
      ({ name, words, time }) => `Time: ${time}\nSpeaker: ${name}\nText: ${words}`,
      "\n",
    ),
    "voice tags": each(
      ({ name, words, time }, i) => `c7-${i}/0\n${time}.0 --> ${time}.9\n<v ${name}>${words}</v>`,
      "\n\n",
    ),
    "a date on top": `May 4, 2024, 10:02AM\n\n${each(({ name, words, time }) => `${name}  ${time}\n${words}`, "\n\n")}`,
    "a time on every line": TALK.flatMap(({ name, words }) => wrap(`${name}: ${words}`, 40))
      .map((line, i) => `0:${10 + i} ${line}`)
      .join("\n"),
    "numbered lines": TALK.flatMap(({ name, words }) => wrap(`${name.toUpperCase()}: ${words}`, 40))
      .map((line, i) => `${String((i % 5) + 1).padStart(2)}  ${line}`)
      .map((line, i) => (i && i % 5 === 0 ? `Hearing of 4 May\n${line}` : line))
      .join("\n"),
  };
  const WANTED = TALK.map(({ name, words }) => [name, words]);
  for (const [layout, text] of Object.entries(LAYOUTS))
    it(`are found with ${layout}`, () => assert.deepEqual(turnsIn(text), WANTED));

  it("never give a label that cannot be read to the speaker before", () => {
    const text = `${LAYOUTS["names in lower case"]}\n+1 202-555-0142: I live below the dam.`;
    assert.deepEqual(turnsIn(text).slice(-2), [
      WANTED.at(-1),
      ["+1 202-555-0142", "I live below the dam."],
    ]);
  });

  it("never give a voice that is only marked as new to the speaker before", () => {
    const talks = [LAYOUTS["names in lower case"], "[00:00:01] Una Pell: It will hold."];
    for (const talk of [...talks, "Tom Avery: The dam is old.\nUna Pell: It will hold."])
      for (const joint of ["\n", " "])
        assert.deepEqual(turnsIn(`${talk}${joint}>> It will not.`).at(-1), [
          undefined,
          "It will not.",
        ]);
  });

  it("are found in a short recording in which nobody says I or you", () => {
    const turns = [
      ["Tom Avery", "The first item is the dam."],
      ["Una Pell", "The wall has not moved since the survey in March."],
      ["Piet Molen", "The cellars have been wet since then."],
    ];
    const cues = turns.map(
      ([name, words], i) => `${i + 1}\n00:00:0${i}.100 --> 00:00:0${i}.900\n${name}: ${words}`,
    );
    assert.deepEqual(turnsIn(`WEBVTT\n\n${cues.join("\n\n")}`), turns);
  });

  it("are found for someone whose surname could head a note", () => {
    const text =
      "NED PRICE: Who is first?\nUNA PELL: May I?\nPRICE: You may.\nPELL: Is it safe?\nPRICE: I hope so.";
    assert.deepEqual(turnsIn(text).at(-1), ["Ned Price", "I hope so."]);
  });

  it("keep a time that is a turn's first word", () => {
    const text = `${LAYOUTS["names in lower case"]}\ntom avery: 10:30 suits me.`;
    assert.deepEqual(turnsIn(text).at(-1), ["Tom Avery", "10:30 suits me."]);
  });

  it("give each witness's answers to that witness, and the questions to counsel", () => {
    const examination = (witness, answer) =>
      `${witness}, having been duly sworn, testified as follows:\n\nBY MR. AVERY:\n\nQ. What did you see?\n\nA. ${answer}\n\n`;
    const text =
      examination("Una Pell", "I saw a crack.") + examination("Piet Molen", "I saw nothing.");
    assert.deepEqual(
      turnsIn(text).filter(([, words]) => /^(What|I saw)/.test(words)),
      [
        ["Avery", "What did you see?"],
        ["Una Pell", "I saw a crack."],
        ["Avery", "What did you see?"],
        ["Piet Molen", "I saw nothing."],
      ],
    );
  });

  it("do not take a Mr and a Ms of one surname for one person", () => {
    const { quotes } = analyse(
      "MR. PELL: Will you sign?\nMS. PELL: I will not.\nMR. PELL: Why?\nMS. PELL: You know why.",
    );
    assert.notEqual(quotes[0].speaker, quotes[1].speaker);
  });

  it("are taken as an importer states them, without the times within them", () =>
    assert.deepEqual(turnsIn("[00:00:01] una pell: It will [00:00:06] hold."), [
      ["Una Pell", "It will hold."],
    ]));

  const NO_TRANSCRIPTS = {
    "a form's fields":
      "Height: 40 metres.\nOwner: The county.\nHeight: 12 metres.\nOwner: A trust.\n".repeat(2),
    "a live report": ["14:12 Tom Avery", "12:40 Una Pell", "11:30 Tom Avery", "09:00 Una Pell"]
      .map((head) => `${head}\n\nWe will bring you more soon.`)
      .join("\n\n"),
    "talk with no labels": "Yeah\nI think we should go\nOkay\nAre you sure?\n".repeat(4),
    "captions' sounds": "[Music]\nI think we should go\n[Applause]\nAre you sure?\n".repeat(4),
    "a reporter's lead-ins": 'She said: "I like it."\n\nShe added: "We all do."\n\n'.repeat(3),
  };
  for (const [what, text] of Object.entries(NO_TRANSCRIPTS))
    it(`are not invented in ${what}`, () =>
      assert.deepEqual(
        findLabels(text).filter(({ isSure }) => isSure),
        [],
      ));
});
