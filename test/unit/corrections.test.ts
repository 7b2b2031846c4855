import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import Ajv from "ajv";
import fc from "fast-check";
import schema from "../../schemas/correction.schema.json";
import { AnchorText } from "../../src/engine/corrections/anchors";
import { sketchOf } from "../../src/engine/text/sketch";
import { readCorrection, writeCorrection } from "../../src/formats/correctionFile";
import { assign, homeOf } from "../../src/library/corrections";
import { analyse, cli, folderWith, ROOT, SEEDS } from "../support";

const spanOf = (text, words, from = 0) => ({ start: text.indexOf(words, from), end: text.indexOf(words, from) + words.length });
const anchorOf = (text, words, from) => new AnchorText(text).anchor(spanOf(text, words, from));
const [first, second, third] = Object.values(SEEDS);

describe("anchors", () => {
  const paragraphs = second.split("\n\n");
  const target = fc
    .nat(paragraphs.length - 2)
    .chain((index) =>
      fc.tuple(fc.constant(index), fc.constantFrom(...[...paragraphs[index].matchAll(/Pompeo|Kim|North Korea\b|\bthe \w+ \w+/g)])),
    );
  const edits = fc.array(fc.tuple(fc.constantFrom("delete", "insert", "reword", "rewrap"), fc.nat(paragraphs.length - 1)), {
    maxLength: 6,
  });

  /** Applies edits to every paragraph but the anchor's, and gives the new text with that paragraph's offset. */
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
    return [parts.join("\r\n"), parts.slice(0, own).reduce((offset, part) => offset + part.length + 2, 0)];
  }
  const anchorAt = (own, { index, 0: words }) => anchorOf(second, words, second.indexOf(paragraphs[own]) + index);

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
      const without = paragraphs[own].slice(0, match.index) + "someone" + paragraphs[own].slice(match.index + match[0].length);
      assert.equal(new AnchorText(edit(changes, own, without)[0]).find(anchorAt(own, match)), undefined);
    };
    fc.assert(fc.property(target, edits, staysPut), { seed: 4, numRuns: 300 });
  });

  it("do not move to the same words in another setting", () => {
    for (const words of ["No comment,", "We will not discuss the matter any further today,"]) {
      const anchor = anchorOf(`The vote was put off. "${words}" said the mayor. It rained.`, words);
      assert.equal(new AnchorText(`The vote was put off. It rained. Bo Li shouted: "${words}" and left.`).find(anchor), undefined);
    }
  });

  it("find what they were made for, in any text", () => {
    const texts = fc
      .array(fc.constantFrom("a ", "b ", "é", "e\u0301", "½", "ﬁ", "ΟΣ", "😀", '"', "\n", ". "), { minLength: 1, maxLength: 40 })
      .map((parts) => parts.join(""));
    const findsItself = (text, start, length) => {
      const anchors = new AnchorText(text);
      const span = { start: start % text.length, end: Math.min(text.length, (start % text.length) + length) };
      const anchor = anchors.anchor(span);
      const found = anchor && anchors.find(anchor);
      assert.ok(!anchor || (found.start < span.end && span.start < found.end));
    };
    fc.assert(fc.property(texts, fc.nat(), fc.integer({ min: 1, max: 9 }), findsItself), { seed: 5, numRuns: 1000 });
  });
});

describe("a correction", () => {
  const speakers = ({ quotes, entities }) => quotes.map(({ speaker, status }) => `${entities[speaker]?.name} ${status}`);

  it("that marks a missed name gives the quote beside it a speaker", () => {
    const text = '"The show goes on," little owl said.';
    const speakerOf = ({ quotes, entities }) => entities[quotes[0].speaker];
    assert.notEqual(speakerOf(analyse(text))?.type, "person");
    const corrections = [{ id: "a", kind: "name", anchor: anchorOf(text, "little owl"), type: "person", scope: "here" }];
    const { type, name } = speakerOf(analyse(text, { corrections }));
    assert.deepEqual([type, name], ["person", "little owl"]);
  });

  it("of a speaker carries on to the paragraph that continues it", () => {
    const text = 'Peter Lang met David Marsh.\n\n"We agreed on a plan," he said.\n\n"It starts in May and it will run for two years."';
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
      assert.deepEqual(speakers(analyse(text, { corrections })), [`${name} corrected`, `${name} automatic`]);
    }
  });

  it("of a speaker takes the article's fuller name only where that is the same person's", () => {
    const text = 'The town honoured Karl Otto Brandt on Monday.\n\n"It was a long time coming," he said.';
    const chosen = (name) => {
      const anchors = [anchorOf(text, "It was a long time coming,")];
      return speakers(
        analyse(text, { corrections: [{ id: "a", kind: "quote", anchors, verdict: "corrected", speaker: { type: "person", name } }] }),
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
        { ...quote, id: "a", verdict: "corrected", speaker: { type: "person", name: "Ida Brandt" } },
        { ...quote, id: "b", note: "On tape" },
      ],
    });
    assert.deepEqual([speakers(analysis), analysis.quotes[0].note], [["Ida Brandt corrected"], "On tape"]);
  });

  it("is unmatched while its words are gone", () => {
    const text = '"We are full," Helen Strand said.';
    const corrections = [{ id: "a", kind: "quote", anchors: [anchorOf(text, "We are full,")], verdict: "rejected" }];
    const [gone, back] = [analyse(text.replace("full", "open"), { corrections }), analyse(text, { corrections })];
    assert.deepEqual([gone.unmatched, gone.quotes.length, back.unmatched, back.quotes.length], [["a"], 1, [], 0]);
  });
});

describe("a correction's article", () => {
  const sketches = (files) => new Map(Object.entries(files).map(([name, text]) => [name, sketchOf(text)]));
  const whereAfter = (before, after) =>
    assign([{ id: "a", made: "", kind: "name", article: homeOf("a.txt", sketchOf(second), sketches(before)) }], sketches(after)).pathOf.get(
      "a",
    );
  const edited = `New headline\n\n${second.split("\n\n").slice(2).join("\n\n").replaceAll("Friday", "Saturday")}`;

  it("is found after a move and an edit together", () =>
    assert.equal(whereAfter({ "a.txt": second }, { "b.txt": first, "new/c.txt": edited }), "new/c.txt"));
  it("is found when another file has taken its name", () =>
    assert.equal(whereAfter({ "a.txt": second }, { "a.txt": first, "b.txt": second }), "b.txt"));
  it("is not another report of the story", () =>
    assert.equal(whereAfter({ "a.txt": second }, { "b.txt": first, "c.txt": third }), undefined));
  it("is not a reprint that was there already", () =>
    assert.equal(whereAfter({ "a.txt": second, "b.txt": second }, { "b.txt": second }), undefined));
});

describe("stored corrections", () => {
  const FIXTURE = path.join(ROOT, "test/fixtures/corrections-v1");
  const STORE = path.join(FIXTURE, ".newsmark/corrections");

  it("of version 1 open, whole", () => {
    const { status, stdout, stderr } = cli(FIXTURE, "annotate", "stories");
    assert.deepEqual([status, stderr], [0, ""]);
    const { articles, entities } = JSON.parse(stdout);
    assert.deepEqual(
      articles[0].quotes.map(({ spans, speaker, status, note }) => [spans[0].text, speaker, status === "automatic" ? note : status]),
      [
        ["The harbour is closed,", "person:nora-j-quist", "confirmed"],
        ["We will appeal,", "person:paul-ferris", "corrected"],
        ["Nobody was hurt,", "person:ida-brandt", "Check the recording"],
      ],
    );
    assert.deepEqual(
      articles[0].mentions.filter(({ status }) => status === "corrected").map(({ text, type }) => [text, type]),
      [["Seagull", "organization"]],
    );
    assert.ok(!entities.some(({ name }) => name === "Oslo"));
  });

  it("match their schema, and are written back byte for byte", () => {
    const validate = new Ajv({ validateFormats: false }).compile(schema);
    assert.equal(fs.readdirSync(STORE).length, 8);
    for (const name of fs.readdirSync(STORE)) {
      const text = fs.readFileSync(path.join(STORE, name), "utf8");
      assert.ok(validate(JSON.parse(text)), name);
      assert.equal(writeCorrection(readCorrection(name, text)), text);
    }
  });

  it("that cannot be used are named with their causes, and the articles are still done", () => {
    const files = {
      "cut.json": '{"version": 1,',
      "conflict.json": "<<<<<<< HEAD\n{}\n=======\n{}\n>>>>>>> b\n",
      "new.json": '{"version": 2}',
      "odd.json": '{"version": 1, "kind": "quote"}',
    };
    const folder = folderWith({
      "a.txt": first,
      ...Object.fromEntries(Object.entries(files).map(([name, text]) => [`.newsmark/corrections/${name}`, text])),
    });
    const { status, stdout, stderr } = cli(folder, "annotate", ".");
    assert.deepEqual([status, JSON.parse(stdout).articles.length], [1, 1]);
    for (const cause of [
      /cut\.json: .*JSON/,
      /conflict\.json: .*conflict markers/,
      /new\.json: .*newer Newsmark/,
      /odd\.json: .*'made' is missing/,
    ])
      assert.match(stderr, cause);
  });
});
