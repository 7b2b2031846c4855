import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import fc from "fast-check";
import { Engine } from "../../src/engine/engine";
import { wordKeys } from "../../src/engine/text/words";
import { analyse, resources, ROOT, SEEDS } from "../support";

/** Names and speakers, without what a way of saving may change. */
function summary({ entities, mentions, quotes }) {
  const words = (text) => wordKeys(text).join(" ");
  return [
    ...entities.map(
      ({ type, name, aliases }) => `${type} ${[name, ...aliases].map(words).join(" = ")}`,
    ),
    mentions.map(({ entity }) => entity).join(" "),
    ...quotes.map(
      ({ kind, statement, speaker, furniture }) =>
        `${furniture ?? kind} ${words(entities[speaker]?.name ?? "unknown")}: ${words(statement)}`,
    ),
  ];
}

function assertSpansSelectTheirText(text, { mentions, quotes, furniture }) {
  for (const span of [
    ...mentions,
    ...furniture,
    ...quotes.flatMap(({ spans, cue, source, hedge, relay }) => [
      ...spans,
      cue,
      source,
      hedge,
      relay,
    ]),
  ].filter(Boolean)) {
    assert.ok(span.start < span.end);
    assert.equal(text.slice(span.start, span.end), span.text);
  }
}

const wrap = (width) => (text) =>
  text.replace(new RegExp(`(?![^\\n]{1,${width}}$)([^\\n]{1,${width}}) `, "gm"), "$1\n");
const marks = (open, close) => (text) =>
  text.replace(/(?<=^|\s)["“]/gm, open).replace(/["”]/g, close);
let line = 0;

const VARIANTS = {
  "Windows line ends": (text) => text.replaceAll("\n", "\r\n"),
  "mixed line ends": (text) =>
    text.replace(/\n\n/g, () => ["\r\n\n", "\r\r", "\n\r\n"][line++ % 3]),
  "no blank lines": (text) => text.replaceAll("\n\n", "\n"),
  "hard wraps at 72": wrap(72),
  "hard wraps at 100": wrap(100),
  "no-break and doubled spaces": (text) =>
    text.replaceAll(" Jong", "\u00a0Jong").replaceAll(". ", ".  "),
  "straight marks": (text) => marks('"', '"')(text).replace(/[‘’]/g, "'"),
  "curly marks": (text) => marks("“", "”")(text).replace(/(?<=\w)'/g, "’"),
  "single marks": marks("‘", "’"),
  "angle marks": marks("«", "»"),
  "a headline in capitals": (text) =>
    text.replace(/^Putin.*/, (headline) => headline.toUpperCase()),
  "HTML entities": (text) =>
    text.replace(/["'“”‘’]/g, (mark) => (mark === '"' ? "&quot;" : `&#${mark.charCodeAt(0)};`)),
  "an e-mail's marks": (text) => wrap(72)(text).replace(/^/gm, "> "),
  "double spacing": (text) => wrap(72)(text).replaceAll("\n", "\n\n"),
  "hyphens at line ends": (text) =>
    wrap(72)(text).replace(/(?<!\n)\n(neg|den|Pom|dip)(\w+)/g, " $1-\n$2"),
  "page breaks": (text) =>
    wrap(72)(text).replace(
      /((?:.+\n){3})(?=\p{Ll})/gu,
      "$1\nPage 1 of 9\n\fhttps://example.org/story\n\n",
    ),
  "front matter on top": (text) => `---\ntitle: Talks in Paris, says Ana Dov\n---\n\n${text}`,
};

describe("the samples", () => {
  for (const [name, text] of Object.entries(SEEDS)) {
    it(`${name} reads as in its snapshot (UPDATE_SNAPSHOTS=1 rewrites it)`, () => {
      const [file, found] = [
        path.join(ROOT, "test/snapshots", name.replace(/txt$/, "snap")),
        `${summary(analyse(text)).join("\n")}\n`,
      ];
      if (process.env.UPDATE_SNAPSHOTS) fs.writeFileSync(file, found);
      assert.equal(found, fs.readFileSync(file, "utf8"));
    });
  }

  for (const [variant, resave] of Object.entries(VARIANTS)) {
    it(`give the same names and speakers with ${variant}`, () => {
      assert.ok(Object.values(SEEDS).some((text) => resave(text) !== text));
      for (const text of Object.values(SEEDS)) {
        const saved = resave(text);
        const analysis = analyse(saved);
        assert.deepEqual(summary(analysis), summary(analyse(text)));
        assertSpansSelectTheirText(saved, analysis);
      }
    });
  }
});

it("gives the same with decomposed accents", () => {
  const text = '"We are ready," José Muñoz said in São Paulo.';
  assert.deepEqual(summary(analyse(text.normalize("NFD"))), summary(analyse(text)));
});

describe("the tagger", () => {
  it("tags only the changed paragraph again, with the result of a fresh run", () => {
    const loaded = resources();
    let passages = 0;
    const engine = new Engine({
      ...loaded,
      model: { ...loaded.model, tagger: (features) => (passages++, loaded.model.tagger(features)) },
    });
    const text = Object.values(SEEDS)[1];
    const edited = text.replace("on Friday.", "on Friday, Ana Dov said.");
    engine.analyse({ text });
    passages = 0;
    assert.deepEqual(
      engine.analyse({ text: edited }),
      new Engine(loaded).analyse({ text: edited }),
    );
    assert.equal(passages, 1);
  });
});

it("gives what a fresh engine gives, after any edits", () => {
  const edit = fc.record({
    at: fc.nat(),
    removed: fc.nat(40),
    added: fc.constantFrom("", " also", " Ana Dov", '"', "\n\n", ", he said."),
  });
  const agrees = (edits) => {
    let text = Object.values(SEEDS)[1].slice(0, 1200);
    for (const { at, removed, added } of edits) {
      analyse(text);
      const start = at % text.length;
      text = text.slice(0, start) + added + text.slice(start + removed);
    }
    const fresh = new Engine(resources()).analyse({ text });
    assert.equal(JSON.stringify(analyse(text)), JSON.stringify(fresh));
  };
  fc.assert(fc.property(fc.array(edit, { minLength: 2, maxLength: 6 }), agrees), {
    seed: 7,
    numRuns: 8,
  });
});

it("analyses any jumble of news without throwing, and every span selects its own text", async () => {
  const pieces = [
    '"',
    "“",
    "”",
    "'",
    "‘",
    "’",
    ",",
    ".",
    " ",
    " ",
    " ",
    "\n",
    "\n\n",
    "\r\n",
    "😀",
    "(",
    ")",
    "-",
    "'s",
    " said ",
    " told ",
    " he ",
    " who ",
    " the official ",
    "Ana Dov",
    " Jr.",
    " Paris",
    " NATO ",
    " we won ",
    " not ",
    "&quot;",
    "&#x1F600;",
    "-\n",
    "\f",
    "\n> ",
    "\nDOV: ",
    "\nQ: ",
    "\n[0:04] Bo Li: ",
    " — ",
    ":",
  ];
  const jumble = fc
    .array(fc.constantFrom(...pieces), { maxLength: 50, size: "max" })
    .map((parts) => parts.join(""));
  await fc.assert(
    fc.asyncProperty(jumble, fc.boolean(), async (text, markdown) =>
      assertSpansSelectTheirText(text, analyse(text, { markdown })),
    ),
    { seed: 2, numRuns: 400 },
  );
});
