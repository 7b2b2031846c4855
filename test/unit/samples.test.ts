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
    ...mentions.map(({ text, entity }) => `${entities[entity].type} ${words(text)} = ${words(entities[entity].name)}`),
    ...quotes.map(
      ({ kind, spans, speaker, furniture }) =>
        `${furniture ?? kind} ${words(entities[speaker]?.name ?? "unknown")}: ${spans.map(({ text }) => words(text)).join(" … ")}`,
    ),
  ];
}

function assertSpansSelectTheirText(text, { mentions, quotes, furniture }) {
  for (const span of [
    ...mentions,
    ...furniture,
    ...quotes.flatMap(({ spans, cue, source, hedge, relay }) => [...spans, cue, source, hedge, relay]),
  ].filter(Boolean)) {
    assert.ok(span.start < span.end);
    assert.equal(text.slice(span.start, span.end), span.text);
  }
}

const wrap = (width) => (text) => text.replace(new RegExp(`(?![^\\n]{1,${width}}$)([^\\n]{1,${width}}) `, "gm"), "$1\n");
const marks = (open, close) => (text) => text.replace(/(?<=^|\s)["“]/gm, open).replace(/["”]/g, close);
let line = 0;

const VARIANTS = {
  "Windows line ends": (text) => text.replaceAll("\n", "\r\n"),
  "mixed line ends": (text) => text.replace(/\n\n/g, () => ["\r\n\n", "\r\r", "\n\r\n"][line++ % 3]),
  "no blank lines": (text) => text.replaceAll("\n\n", "\n"),
  "hard wraps at 72": wrap(72),
  "hard wraps at 100": wrap(100),
  "no-break and doubled spaces": (text) => text.replaceAll(" Jong", "\u00a0Jong").replaceAll(". ", ".  "),
  "straight marks": (text) => marks('"', '"')(text).replace(/[‘’]/g, "'"),
  "curly marks": (text) => marks("“", "”")(text).replace(/(?<=\w)'/g, "’"),
  "single marks": marks("‘", "’"),
  "angle marks": marks("«", "»"),
  "a headline in capitals": (text) => text.replace(/^Putin.*/, (headline) => headline.toUpperCase()),
  "front matter on top": (text) => `---\ntitle: Talks in Paris, says Ana Dov\n---\n\n${text}`,
};

describe("the samples", () => {
  for (const [name, text] of Object.entries(SEEDS)) {
    it(`${name} reads as in its snapshot (UPDATE_SNAPSHOTS=1 rewrites it)`, async () => {
      const [file, found] = [
        path.join(ROOT, "test/snapshots", name.replace(/txt$/, "snap")),
        `${summary(await analyse(text)).join("\n")}\n`,
      ];
      if (process.env.UPDATE_SNAPSHOTS) fs.writeFileSync(file, found);
      assert.equal(found, fs.readFileSync(file, "utf8"));
    });
  }

  for (const [variant, resave] of Object.entries(VARIANTS)) {
    it(`give the same names and speakers with ${variant}`, async () => {
      assert.ok(Object.values(SEEDS).some((text) => resave(text) !== text));
      for (const text of Object.values(SEEDS)) {
        const saved = resave(text);
        const analysis = await analyse(saved);
        assert.deepEqual(summary(analysis), summary(await analyse(text)));
        assertSpansSelectTheirText(saved, analysis);
      }
    });
  }
});

it("gives the same with decomposed accents", async () => {
  const text = '"We are ready," José Muñoz said in São Paulo.';
  assert.deepEqual(summary(await analyse(text.normalize("NFD"))), summary(await analyse(text)));
});

describe("the tagger", () => {
  it("tags only the changed paragraph again, with the result of a fresh run", async () => {
    const loaded = await resources();
    let passages = 0;
    const engine = new Engine({
      ...loaded,
      network: (features, lengths) => ((passages += lengths.length), loaded.network(features, lengths)),
    });
    const text = Object.values(SEEDS)[1];
    const edited = text.replace("on Friday.", "on Friday, Ana Dov said.");
    await engine.analyse({ text });
    passages = 0;
    assert.deepEqual(await engine.analyse({ text: edited }), await new Engine(loaded).analyse({ text: edited }));
    assert.equal(passages, 1);
  });

  it("gives a passage the same probabilities whatever shares its batch", async () => {
    const { network } = await resources();
    const features = (passages) =>
      Int32Array.from({ length: 30 * passages * 8 }, (_, i) =>
        i % 8 > 5 ? 0 : (Math.floor(i / 8 / passages) * 131 + (i % (8 * passages)) * 977) % 5000,
      );
    const [alone, together] = [await network(features(1), Int32Array.of(12)), await network(features(3), Int32Array.of(12, 30, 21))];
    for (let token = 0; token < 12; token++)
      assert.deepEqual(together.slice(token * 66, token * 66 + 22), alone.slice(token * 22, token * 22 + 22));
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
  ];
  const jumble = fc.array(fc.constantFrom(...pieces), { maxLength: 50, size: "max" }).map((parts) => parts.join(""));
  await fc.assert(
    fc.asyncProperty(jumble, fc.boolean(), async (text, markdown) => assertSpansSelectTheirText(text, await analyse(text, { markdown }))),
    { seed: 2, numRuns: 400 },
  );
});
