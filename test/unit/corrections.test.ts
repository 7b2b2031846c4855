import assert from "node:assert/strict";
import fc from "fast-check";
import { AnchorText } from "../../src/engine/corrections/anchors";
import { narrow } from "../../src/webview/choices";
import { analyse, SEEDS } from "../support";

const spanOf = (text, words, from = 0) => ({
  start: text.indexOf(words, from),
  end: text.indexOf(words, from) + words.length,
});
const anchorOf = (text, words, from) => new AnchorText(text).anchor(spanOf(text, words, from));
const [, second] = Object.values(SEEDS);

describe("anchors", () => {
  const paragraphs = second.split("\n\n");
  const target = fc
    .nat(paragraphs.length - 2)
    .chain((index) =>
      fc.tuple(
        fc.constant(index),
        fc.constantFrom(
          ...[...paragraphs[index].matchAll(/Pompeo|Kim|North Korea\b|\bthe \w+ \w+/g)],
        ),
      ),
    );
  const edits = fc.array(
    fc.tuple(
      fc.constantFrom("delete", "insert", "reword", "rewrap"),
      fc.nat(paragraphs.length - 1),
    ),
    {
      maxLength: 6,
    },
  );

  /**
   * Applies edits to every paragraph but the anchor's, and gives the new text with that paragraph's
   * offset.
   */
  function edit(changes, own, ownText) {
    const parts = paragraphs.map((text, index) => (index === own ? ownText : text));
    for (const [kind, index] of changes.filter(([, index]) => index !== own)) {
      parts[index] = {
        delete: "",
        insert: `Pompeo met Kim. ${parts[index]}`,
        reword: parts[index].replace(/\bthe\b/g, "a"),
        rewrap: parts[index].replaceAll(", ", ",\r\n"),
      }[kind];
    }
    return [
      parts.join("\r\n"),
      parts.slice(0, own).reduce((offset, part) => offset + part.length + 2, 0),
    ];
  }
  const anchorAt = (own, { index, 0: words }) =>
    anchorOf(second, words, second.indexOf(paragraphs[own]) + index);

  it("follow their words through edits elsewhere and new line ends", () => {
    const follows = ([own, match], changes) => {
      const [text, offset] = edit(changes, own, paragraphs[own]);
      assert.deepEqual(new AnchorText(text).find(anchorAt(own, match)), {
        start: offset + match.index,
        end: offset + match.index + match[0].length,
      });
    };
    fc.assert(fc.property(target, edits, follows), { seed: 3, numRuns: 300 });
  });

  it("never jump to other words when their own are gone", () => {
    const staysPut = ([own, match], changes) => {
      const without =
        paragraphs[own].slice(0, match.index) +
        "someone" +
        paragraphs[own].slice(match.index + match[0].length);
      assert.equal(
        new AnchorText(edit(changes, own, without)[0]).find(anchorAt(own, match)),
        undefined,
      );
    };
    fc.assert(fc.property(target, edits, staysPut), { seed: 4, numRuns: 300 });
  });

  const LONG = "We will not discuss the matter any further today,";
  const SCENE = "The council met on Monday night and the vote was put off again.";

  it("do not take short words in another setting for their own", () => {
    const anchor = anchorOf('The vote was put off. "No comment," said the mayor.', "No comment,");
    const text = 'The vote was put off. It rained. Bo Li shouted: "No comment," and left.';
    assert.equal(new AnchorText(text).find(anchor), undefined);
  });

  it("find long words that occur once in any setting", () => {
    const anchor = anchorOf(`The vote was put off. "${LONG}" said the mayor. It rained.`, LONG);
    const text = `Bo Li shouted: "${LONG}" and left.`;
    assert.deepEqual(new AnchorText(text).find(anchor), spanOf(text, LONG));
  });

  it("do not pass from a repeat of long words to the first, when the repeat is deleted", () => {
    const first = `"${LONG}" said the mayor. ${SCENE}`;
    const anchor = anchorOf(`${first}\n\n"${LONG}"`, LONG, first.length);
    assert.equal(new AnchorText(first).find(anchor), undefined);
  });

  it("hold at either end of an article when a sentence is added beside them", () => {
    for (const words of [LONG, "It is over,"])
      for (const textWith of [
        (added) => `${SCENE}${added}\n\n"${words}"\n`,
        (added) => `${SCENE}${added}\n\n"${words}" she said.\n`,
        (added) => `"${words}"\n\n${added}${SCENE}\n`,
      ]) {
        const [anchor, text] = [anchorOf(textWith(""), words), textWith(" Rain fell. ")];
        // Earlier releases asked for two words of context even of long words.
        for (const needs of [anchor.needs, Math.max(2, anchor.needs)])
          assert.deepEqual(new AnchorText(text).find({ ...anchor, needs }), spanOf(text, words));
      }
  });

  it("find what they were made for, in any text", () => {
    const texts = fc
      .array(fc.constantFrom("a ", "b ", "é", "e\u0301", "½", "ﬁ", "ΟΣ", "😀", '"', "\n", ". "), {
        minLength: 1,
        maxLength: 40,
      })
      .map((parts) => parts.join(""));
    const findsItself = (text, start, length) => {
      const anchors = new AnchorText(text);
      const span = {
        start: start % text.length,
        end: Math.min(text.length, (start % text.length) + length),
      };
      const anchor = anchors.anchor(span);
      const found = anchor && anchors.find(anchor);
      assert.ok(!anchor || (found.start < span.end && span.start < found.end));
    };
    fc.assert(fc.property(texts, fc.nat(), fc.integer({ min: 1, max: 9 }), findsItself), {
      seed: 5,
      numRuns: 1000,
    });
  });
});

describe("a correction", () => {
  const speakers = ({ quotes, entities }) =>
    quotes.map(({ speaker, status }) => `${entities[speaker]?.name} ${status}`);

  it("that marks a missed name gives the quote beside it a speaker", () => {
    const text = '"The show goes on," little owl said.';
    const speakerOf = ({ quotes, entities }) => entities[quotes[0].speaker];
    assert.notEqual(speakerOf(analyse(text))?.type, "person");
    const corrections = [
      {
        id: "a",
        kind: "name",
        anchor: anchorOf(text, "little owl"),
        type: "person",
        scope: "here",
      },
    ];
    const { type, name } = speakerOf(analyse(text, { corrections }));
    assert.deepEqual([type, name], ["person", "little owl"]);
  });

  it("of a speaker carries on to the paragraph that continues it", () => {
    const text =
      'Peter Lang met David Marsh.\n\n"We agreed on a plan," he said.\n\n"It starts in May and it will run for two years."';
    for (const name of ["Peter Lang", "David Marsh"]) {
      const corrections = [
        {
          id: "a",
          kind: "quote",
          anchors: [anchorOf(text, "We agreed on a plan,")],
          verdict: "corrected",
          speaker: { type: "person", name },
        },
      ];
      assert.deepEqual(speakers(analyse(text, { corrections })), [
        `${name} corrected`,
        `${name} automatic`,
      ]);
    }
  });

  it("of a speaker takes the article's fuller name only where that is the same person's", () => {
    const text =
      'The town honoured Karl Otto Brandt on Monday.\n\n"It was a long time coming," he said.';
    const chosen = (name) => {
      const anchors = [anchorOf(text, "It was a long time coming,")];
      return speakers(
        analyse(text, {
          corrections: [
            {
              id: "a",
              kind: "quote",
              anchors,
              verdict: "corrected",
              speaker: { type: "person", name },
            },
          ],
        }),
      );
    };
    assert.deepEqual(["Brandt", "Karl Brandt", "Karl Otto"].flatMap(chosen), [
      "Karl Otto Brandt corrected",
      "Karl Otto Brandt corrected",
      "Karl Otto corrected",
    ]);
  });

  it("holds where the model draws the span differently", () => {
    const text = "Helen Strand said the clinic needs more staff.";
    const corrections = [
      {
        id: "a",
        kind: "quote",
        anchors: [anchorOf(text, "clinic needs more")],
        verdict: "confirmed",
        speaker: { type: "person", name: "Helen Strand" },
      },
    ];
    assert.deepEqual(speakers(analyse(text, { corrections })), ["Helen Strand confirmed"]);
  });

  it("adds to a colleague's on the same words", () => {
    const text = '"We are full," Helen Strand said.';
    const quote = { kind: "quote", anchors: [anchorOf(text, "We are full,")] };
    const analysis = analyse(text, {
      corrections: [
        {
          ...quote,
          id: "a",
          verdict: "corrected",
          speaker: { type: "person", name: "Ida Brandt" },
        },
        { ...quote, id: "b", note: "On tape" },
      ],
    });
    assert.deepEqual(
      [speakers(analysis), analysis.quotes[0].note],
      [["Ida Brandt corrected"], "On tape"],
    );
  });

  it("is unmatched while its words are gone", () => {
    const text = '"We are full," Helen Strand said.';
    const corrections = [
      { id: "a", kind: "quote", anchors: [anchorOf(text, "We are full,")], verdict: "rejected" },
    ];
    const [gone, back] = [
      analyse(text.replace("full", "open"), { corrections }),
      analyse(text, { corrections }),
    ];
    assert.deepEqual([gone.placements, gone.quotes.length], [[{ id: "a", spans: [] }], 1]);
    assert.deepEqual(
      [back.placements, back.quotes.length],
      [[{ id: "a", spans: [spanOf(text, "We are full,")] }], 0],
    );
  });

  it("that adds a note does not bring back a quote that a colleague rejected", () => {
    const text = '"We are full," Helen Strand said.';
    const quote = { kind: "quote", anchors: [anchorOf(text, "We are full,")] };
    const corrections = [
      { ...quote, id: "a", verdict: "rejected" },
      { ...quote, id: "b", note: "On tape" },
    ];
    assert.deepEqual(analyse(text, { corrections }).quotes, []);
  });

  it("of a speaker stays that person when the article gains a relative's full name", () => {
    const text = 'Greta Brandt opened the fair.\n\n"It was a long time coming," Brandt said.';
    const anchors = [anchorOf(text, "It was a long time coming,")];
    const chosen = (name) => {
      const speaker = { type: "person", name, written: "Brandt" };
      return speakers(
        analyse(text, {
          corrections: [{ id: "a", kind: "quote", anchors, verdict: "confirmed", speaker }],
        }),
      );
    };
    assert.deepEqual(["Brandt", "Karl Brandt"].flatMap(chosen), [
      "Brandt confirmed",
      "Karl Brandt confirmed",
    ]);
  });

  it("that confirms a quote changes no other", () => {
    const doubtful =
      'Peter Lang met David Marsh and an aide.\n\n"We agreed," he said.\n\n"It starts in May."\n\n"It is cheap," the aide said.\n\n"And it is quick."';
    for (const text of [...Object.values(SEEDS), doubtful]) {
      const [before, anchorText] = [analyse(text), new AnchorText(text)];
      before.quotes.forEach(({ spans, speaker }, confirmed) => {
        const { type, name } = before.entities[speaker] ?? {};
        const anchors = spans.map((span) => anchorText.anchor(span));
        const choice = name ? { type, name, written: name } : null;
        const after = analyse(text, {
          corrections: [{ id: "a", kind: "quote", anchors, verdict: "confirmed", speaker: choice }],
        });
        const expected = before.quotes.map((quote, i) =>
          i === confirmed ? { ...quote, status: "confirmed", confidence: 1 } : quote,
        );
        assert.deepEqual([after.quotes, after.entities], [expected, before.entities]);
      });
    }
  });
});

describe("typing a speaker's name", () => {
  const known = ["Ann Leeson", "Ann M. Lee", "Tom Avery Jr.", "Bo Lindt", "Bo Lind"].map(
    (label) => ({ label, description: "known" }),
  );
  const cases = {
    "Bo Lind": "Bo Lind, known",
    "bo lind": "Bo Lind, known",
    "Ann Lee": "Ann M. Lee, known",
    "Tom Avery": "Tom Avery, new person",
    "Bo Lin": "Bo Lindt, known",
    "Bo Lin ": "Bo Lin, new person",
    "Ann Lees": "Ann Leeson, known",
    "ann lees": "Ann Leeson, known",
    Tom: "Tom Avery Jr., known",
  };
  for (const [typed, expected] of Object.entries(cases))
    it(`"${typed}" picks ${expected}`, () => {
      const [{ label, description }] = narrow(known, typed);
      assert.equal(`${label}, ${description}`, expected);
    });
});
