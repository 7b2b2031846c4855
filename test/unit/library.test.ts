import assert from "node:assert/strict";
import { Library } from "../../src/library/library";
import { needsReview } from "../../src/library/review";
import { citationWith, libraryOf, SEEDS } from "../support";

/** One entity an article, so that these tests do not depend on the tagger. "Name|alias|title". */
function identities(type, names, aliases = []) {
  const articles = names.map((entry, i) => {
    const [name, alias, title] = entry.split("|");
    return {
      path: `${i}.txt`,
      analysis: { entities: [{ type, name, aliases: alias ? [alias] : [], titles: title ? [title] : [] }], quotes: [] },
    };
  });
  return Library.build(articles, aliases).then((library) => articles.map(({ path }) => library.identitiesIn(path)[0]));
}

describe("identity across articles", () => {
  const cases = [
    ["person", ["Park Min-seo", "Park Min Seo", "PARK MINSEO"], 1],
    ["person", ["José Muñoz", "Jose Munoz", "Munoz"], 1],
    ["person", ["Helen M. Strand", "Helen Strand", "H. Strand"], 1],
    ["person", ["Mike Avery", "Michael Avery"], 1],
    ["person", ["Tanaka Yuki|Tanaka", "Yuki Tanaka|Tanaka"], 1],
    ["person", ["Ana Ruiz Soto|Ruiz", "Ana Ruiz"], 1],
    ["person", ["James Martin|Martin", "Martin James|James"], 2],
    ["person", ["John Paul Avery|Avery", "John Paul"], 2],
    ["person", ["Tom Avery", "Tom Avery Jr."], 2],
    ["person", ["Tom Avery Jr.", "Avery"], 2],
    ["person", ["Tom A. Avery||Senator", "Tom B. Avery", "Tom Avery||Senator", "Tom Avery"], 3],
    ["person", ["Tom Avery", "Jill Strand", "Tom Avery Jill Strand|Avery"], 3],
    ["person", ["Tom A. Avery", "Tom B. Avery", "Tom Avery"], 3],
    ["person", ["Tom Avery", "Jill Avery", "Avery", "Avery"], 4],
    ["person", ["Tom Avery||President", "Jill Avery", "Avery||President"], 2],
    ["organization", ["World Health Organization|WHO", "WHO"], 1],
    ["organization", ["U.S. State Department", "Department of State"], 1],
    ["organization", ["Miami University", "University of Miami"], 2],
    ["organization", ["African Bar Association|ABA", "American Bankers Association|ABA", "ABA"], 3],
    ["unnamed", ["a senior official", "a senior official"], 2],
  ];
  for (const [type, names, count] of cases)
    it(`${names.join(" / ")}: ${count}`, async () => assert.equal(new Set(await identities(type, names)).size, count));

  it("keeps two countries' ministries apart", async () => {
    const library = await libraryOf([
      "Kenya's Foreign Ministry said the talks were over.",
      "The Brazilian Foreign Ministry said the talks would go on.",
    ]);
    assert.notEqual(citationWith(library, "were over").speaker, citationWith(library, "go on").speaker);
  });

  it("splits one article off under its own spelling, and merges into one namesake alone", async () => {
    const alias = (from, to, article) => ({ from: { type: "person", name: from }, to: { type: "person", name: to }, article });
    const ids = async (...args) => (await identities("person", ...args)).map(({ id }) => id.slice(7));
    assert.deepEqual(await ids(["Ana Dov", "Ana Dov", "Ana M. Dov"], [alias("Ana M. Dov", "Ana M. Dov", "2.txt")]), [
      "ana-dov",
      "ana-dov",
      "ana-m-dov",
    ]);
    const merged = await ids(
      ["Tom Avery", "Jill Avery", "Avery", "Avery", "Buzz Keller"],
      [alias("Buzz Keller", "Avery"), alias("Avery", "Avery", "2.txt")],
    );
    assert.deepEqual(merged.slice(2), ["avery", "avery~2", "avery"]);
  });

  it("follows renames, merges and splits", async () => {
    const person = (name) => ({ type: "person", name });
    const aliases = [
      { from: person("Tom Avery"), to: person("Thomas J. Avery") },
      { from: person("Buzz Keller"), to: person("Tom Avery") },
      { from: person("Tom Avery"), to: person("Tom Avery (coach)"), article: "2.txt" },
    ];
    const found = await identities("person", ["Tom Avery", "Buzz Keller", "Tom Avery", "Jill Strand"], aliases);
    assert.deepEqual(
      found.map(({ id, corrected }) => [id, corrected]),
      [
        ["person:thomas-j-avery", true],
        ["person:thomas-j-avery", true],
        ["person:tom-avery-coach", true],
        ["person:jill-strand", false],
      ],
    );
  });
});

describe("echoes", () => {
  const WORDS = "The bridge will stay closed until engineers have inspected every cable and every bolt";
  const echoOf = async (texts, words) => {
    const library = await libraryOf(texts);
    return (await library.echoes()).of.get(citationWith(library, words));
  };

  for (const words of ["talking nonsense", "more careful and mature", "aware of the report", "tactical guided weapon"]) {
    it(`finds "${words}" twice in the samples`, async () => {
      const echo = await echoOf(SEEDS, words);
      assert.equal(
        new Set(echo.versions.filter(({ quote }) => quote.spans.some(({ text }) => text.includes(words))).map(({ article }) => article))
          .size,
        2,
      );
    });
  }

  it("groups words that are trimmed, altered or printed without marks", async () => {
    const texts = [
      `"${WORDS}," Nora Quist said.`,
      'Nora Quist said it would "stay closed until engineers have inspected every cable."',
      "Nora Quist said the bridge would stay closed until engineers had inspected every cable.",
    ];
    const { versions, sources, disputed, wordingDiffers } = await echoOf(texts, "every bolt");
    assert.deepEqual([versions.length, sources, disputed, wordingDiffers], [3, 3, false, true]);
  });

  it("takes no stock phrase for an echo", async () => {
    for (const words of [
      "No comment",
      "We take these allegations very seriously",
      "Our thoughts and prayers are with the victims and their families",
    ]) {
      assert.equal(await echoOf([`"${words}," Nora Quist said in Oslo.`, `"${words}," Paul Ferris said in Denver.`], words), undefined);
    }
  });

  it("flags the same words given to different people, for review", async () => {
    const library = await libraryOf([`"${WORDS}," Nora Quist said.`, `"${WORDS}," Paul Ferris said.`]);
    const echoes = await library.echoes();
    assert.equal(echoes.all[0].disputed, true);
    assert.equal(needsReview(library, echoes).length, 2);
  });

  it("suggests, and does not make, the merge of an unnamed source", async () => {
    const { suggestion, versions } = await echoOf([`"${WORDS}," Nora Quist said.`, `"${WORDS}," a port official said.`], "bridge");
    assert.deepEqual([suggestion.unnamed.name, suggestion.named.name], ["a port official", "Nora Quist"]);
    assert.notEqual(versions[0].speaker, versions[1].speaker);
  });

  it("counts reprints of a story as one source", async () => {
    const [, wire, other] = Object.values(SEEDS);
    const echo = await echoOf([wire, `Talks stall\n\n${wire.split("\n\n").slice(0, -3).join("\n\n")}`, other], "talking nonsense");
    assert.deepEqual([new Set(echo.versions.map(({ article }) => article)).size, echo.sources], [3, 2]);
  });
});
