import assert from "node:assert/strict";
import fc from "fast-check";
import { sentenceOf } from "../../src/engine/quotes/wording";
import { readPage, runOf } from "../../src/engine/text/page";
import { oneLine } from "../../src/engine/text/words";
import { quoteHover } from "../../src/extension/hoverText";
import { toAnnotations } from "../../src/formats/export/json";
import { citationText } from "../../src/formats/plainText";
import { briefLineOf, canBeCutShort, lineOf } from "../../src/library/sentences";
import { Links } from "../../src/pages/html";
import { speakerPage } from "../../src/pages/speaker";
import { comparisonPage } from "../../src/pages/versions";
import { citationWith, libraryOf, SEEDS } from "../support";

const pageOf = (text) => readPage(text, { usualForm: (word) => word, rankOf: () => Infinity });

/** A paraphrase with its [words], <cue> and {source} marked by hand, so that no model is asked. */
function citationOf(marked) {
  const plain = (text) => text.replace(/[[\]<>{}]/g, "");
  const page = pageOf(plain(marked));
  const runsOf = (pattern) =>
    Array.from(marked.matchAll(pattern), ({ index, 0: words }) => {
      const start = plain(marked.slice(0, index)).length;
      return runOf(page, { start, end: start + plain(words).length });
    });
  const [[cue], [source]] = [runsOf(/<.*?>/gs), runsOf(/\{.*?\}/gs)];
  const sentence = sentenceOf(page, { runs: runsOf(/\[.*?\]/gs), cue, source }, "indirect");
  return { quote: { kind: "indirect", statement: sentence.text, sentence } };
}

function shown(marked) {
  const citation = citationOf(marked);
  const line = lineOf(citation).map(({ text, isReported }) => (isReported ? `*${text}*` : text));
  return { statement: citation.quote.statement, line: line.join(""), row: briefLineOf(citation) };
}

describe("a paraphrase", () => {
  for (const marked of [
    "[The dam is sound], {Una Pell} <said>.",
    "{Pell} <denied> [that the dam was leaking].",
    "Nor did {he} <acknowledge> [that the dam was leaking].",
    "[The dam is leaking], a claim that {Pell} <denied>.",
    "[The dam is sound], {Pell} <said>, but only in summer.",
    "[The dam], {Pell} <said>, [is sound].",
    "{Pell} <said> [the dam was] not [sound].",
    'Hale criticised the referee, who {he} <said> [was "out of his depth."]',
    '"It held. We were lucky," {Pell} said, <adding> [that repairs were due].',
  ])
    it(`is its whole sentence in: ${marked}`, () =>
      assert.equal(
        shown(`It rained. ${marked} It held.`).statement,
        marked.replace(/[[\]<>{}]/g, ""),
      ));

  it("keeps a sign that its span left off, and takes no hyphen for one", () => {
    assert.equal(
      shown("{Pell} <said> $[2.5 million] was lost.").line,
      "Pell said *$2.5 million* was lost.",
    );
    assert.equal(shown("{Pell} <said> -[5 was too cold].").line, "Pell said *-5 was too cold*.");
    assert.equal(
      shown("−$[5 is the balance], {Pell} <said>.").line,
      "*−$5 is the balance*, Pell said.",
    );
    assert.equal(shown("{Pell} <said> non-[members pay].").line, "Pell said non-*members pay*.");
  });

  it("starts in a row at its verb, unless words before that may turn it round", () => {
    const rows = {
      "{Pell} <denied> [that it leaked].": "denied that it leaked.",
      "On Monday, {Pell}, the mayor, <said> [it held].": "said it held.",
      "{Pell} never <said> [it held].": "Pell never said it held.",
      "Neither Avery nor {Pell} <said> [it held].": "Neither Avery nor Pell said it held.",
      "OSLO (AP) — [The dam held], {Pell} <said> on Monday.": "The dam held, Pell said on Monday.",
    };
    for (const [marked, row] of Object.entries(rows)) assert.equal(shown(marked).row, row);
  });

  it("is never cut short where the reporter has the last word", () => {
    assert.ok(canBeCutShort(citationOf("{Pell} <denied> [that the dam leaks].")));
    assert.ok(!canBeCutShort(citationOf("[The dam leaks], a claim that {Pell} <denied>.")));
    assert.ok(!canBeCutShort(citationOf("{Pell} <said> [the dam held], which is false.")));
  });

  it("is always one unbroken stretch of the article, wherever a model puts its parts", () => {
    const text = Object.values(SEEDS)[0];
    const page = pageOf(text);
    const whole = oneLine(page.prose.text);
    const starts = fc.integer({ min: 0, max: page.tokens.length - 30 });
    const steps = fc.array(fc.integer({ min: 1, max: 4 }), { minLength: 7, maxLength: 7 });
    const property = fc.property(starts, steps, fc.nat(3), (start, lengths, turn) => {
      const edges = lengths.reduce((all, length) => [...all, all.at(-1) + length], [start]);
      const runs = [0, 2, 4, 6].map((i) => ({ from: edges[i], to: edges[i + 1] }));
      const [cue, source] = runs.splice(turn, 2);
      const sentence = sentenceOf(page, { runs, cue, source }, "indirect");
      const quote = { kind: "indirect", statement: sentence.text };
      const citation = { quote: { ...quote, sentence } };
      const line = lineOf(citation).map((stretch) => stretch.text);
      assert.equal(line.join(""), sentence.text);
      for (const shownText of [sentence.text, briefLineOf(citation)])
        assert.ok(whole.includes(shownText), shownText);
    });
    fc.assert(property, { seed: 21, numRuns: 500 });
  });

  it("keeps a source that looks like a dateline", () =>
    assert.equal(
      shown("{NASA} - which built it - <said> [the probe was lost].").statement,
      "NASA - which built it - said the probe was lost.",
    ));

  describe("on its way to a reader", () => {
    const SENTENCE = "Una Pell said the <old> dam at Kettle Creek was inspected twice last spring.";
    let library;
    before(() => {
      const wrapped = SENTENCE.replace(" was", "\r\nwas");
      library = libraryOf([`It rained. ${wrapped}`, `Roads flooded overnight.\n\n${SENTENCE}`]);
    });

    it("is exported with its sentence", () => {
      const [first] = toAnnotations(library).articles;
      assert.deepEqual(
        first.quotes.map(({ sentence }) => sentence),
        [SENTENCE],
      );
    });

    it("is copied as its sentence", () =>
      assert.match(
        citationText(citationWith(library, "inspected")),
        /^Una Pell said \*the <old> dam .* spring\.?\*\.? — Una Pell \(paraphrase\)/,
      ));

    it("is emphasised in its hover, as text", () =>
      assert.match(
        quoteHover(citationWith(library, "inspected"), []),
        /^Una Pell said \*\*the \S+old\S+ dam .* spring\S*\*\*/m,
      ));

    it("is emphasised on the pages, as text", () => {
      const words = citationWith(library, "inspected").quote.spans[0].text;
      for (const page of [
        speakerPage(library, "person:una-pell", new Links(false)),
        comparisonPage(library, { path: "0.txt", words }, new Links(false)),
      ])
        assert.match(page, /Una Pell said <strong>the &#60;old&#62; dam/);
    });
  });
});

describe("a direct quote", () => {
  it("keeps its first sign, and is exported with all its sentences", () => {
    const text = '"$5 million is missing," Una Pell said. "We want it back."';
    const [quote] = toAnnotations(libraryOf([`It rained. ${text}`])).articles[0].quotes;
    assert.deepEqual(
      [quote.statement, quote.sentence],
      ["“$5 million is missing.” “We want it back.”", text],
    );
  });
});
