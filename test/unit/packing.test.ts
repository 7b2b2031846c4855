import assert from "node:assert/strict";
import { toAnnotations } from "../../src/formats/json";
import { Library } from "../../src/library/library";
import { pack, unpack } from "../../src/worker/packing";
import { analyse, AWKWARD, SEEDS } from "../support";

const plain = (data) => JSON.parse(JSON.stringify(data));
const stored = (analysis) => unpack(plain(pack(analysis)));

describe("a packed analysis", () => {
  const texts = [AWKWARD, ...Object.values(SEEDS)];

  it("has every field of the analysis and of its quotes", () => {
    const fieldsOf = (copy, original) =>
      Object.fromEntries(Object.keys(original).map((field) => [field, copy[field]]));
    for (const analysis of texts.map((text) => analyse(text))) {
      const copy = stored(analysis);
      const quotes = copy.quotes.map((quote, i) => fieldsOf(quote, analysis.quotes[i]));
      assert.deepEqual(plain({ ...fieldsOf(copy, analysis), quotes }), plain(analysis));
    }
  });

  it("gives the same export, among more articles than are kept open", async () => {
    const exported = async (form) => {
      const articles = Array.from({ length: 20 }, (_, i) => ({
        path: `${i}.txt`,
        analysis: form(analyse(texts[i % texts.length])),
      }));
      const library = await Library.build(articles);
      return plain(toAnnotations(library, await library.echoes()));
    };
    assert.deepEqual(await exported(stored), await exported(plain));
  });
});
