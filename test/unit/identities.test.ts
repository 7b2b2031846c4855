import assert from "node:assert/strict";
import fc from "fast-check";
import { hash } from "../../src/engine/text/words";
import { presentForms } from "../../src/formats/firstCorrections";
import { Index } from "../../src/index/index";
import { namesFor } from "../../src/library/categories";
import { NO_DECISIONS } from "../../src/library/links";
import { citationWith, libraryOf, readingOf } from "../support";

/**
 * So that these tests do not depend on the tagger, an article is "Name|alias|title|other,names",
 * and its first entity is looked at.
 */
function articleOf(type, entry, path) {
  const [name, alias, title, company] = entry.split("|");
  const entity = (own) => ({ aliases: [], titles: [], ...own });
  const others = (company?.split(",") ?? []).map((other) =>
    entity({ type: "organization", name: other }),
  );
  const entities = [
    entity({ type, name, aliases: alias ? [alias] : [], titles: title ? [title] : [] }),
    ...others,
  ];
  return readingOf(path, `Story ${path[0]}`, entities);
}

function linked(articles, aliases = [], categories = []) {
  const index = Index.of(articles, { ...NO_DECISIONS, aliases, categories });
  const { library } = index;
  const found = new Map(
    articles.map(({ path }) => [
      path,
      { identity: library.article(path).identities[0], reason: library.reasonJoined(path, 0) },
    ]),
  );
  const merges = library
    .likelyMerges()
    .items.map(({ from, into }) => `${from.name} → ${into.name}`);
  index.storage.close();
  return {
    membershipIn: (path) => found.get(path),
    identityIn: (path) => found.get(path).identity,
    merges,
  };
}

const build = (type, entries, aliases) =>
  linked(
    entries.map((entry, i) => articleOf(type, entry, `${i}.txt`)),
    aliases,
  );

async function identities(type, entries, aliases) {
  const library = build(type, entries, aliases);
  return entries.map((_, i) => library.identityIn(`${i}.txt`));
}

/** A letter for each article; the same letter means the same identity. */
const pattern = (found) =>
  found
    .map((identity) => "abcdefgh"[[...new Set(found.map(({ id }) => id))].indexOf(identity.id)])
    .join("");

const person = (name) => ({ type: "person", name });

describe("identity across articles", () => {
  const people = [
    [["Park Min-seo", "Park Min Seo", "PARK MINSEO"], "aaa"],
    [["José Muñoz", "Jose Munoz"], "aa"],
    [["Helen M. Strand", "Helen Strand", "H. Strand"], "aaa"],
    [["Mike Avery", "Michael Avery"], "aa"],
    [["Tanaka Yuki|Tanaka", "Yuki Tanaka|Tanaka"], "aa"],
    [["Ana Ruiz Soto|Ruiz", "Ana Ruiz"], "aa"],
    [["Ana Ruiz Soto||Governor", "Ana Ruiz||Gov.", "Ana Soto Lima"], "aab"],
    [["James Martin|Martin", "Martin James|James"], "ab"],
    [["John Paul Avery|Avery", "John Paul"], "ab"],
    [["Tom Avery", "Jill Strand", "Tom Avery Jill Strand|Avery"], "abc"],
    [["Tom A. Avery", "Tom B. Avery", "Tom Avery"], "abc"],
    [["Tom A. Avery||Senator", "Tom B. Avery", "Tom Avery||Senator"], "aba"],
    [["Tom B. Avery", "Tom A. B. Avery"], "ab"],
    [["Tom Avery", "Tom Avery Jr."], "ab"],
    [["Tom Avery Jr.|Avery", "Avery"], "ab"],
    [["Tom Avery||Judge", "Thomas R. Avery Jr.||Judge"], "aa"],
    [["Ted Roake||Senator", "Theodore Roake||Sen."], "aa"],
    [["Ted Roake||Senator", "Theodore Roake||coach"], "ab"],
    [["Bill Roake||Senator", "Robert Roake||Senator"], "ab"],
    [["Paul Roake||Judge", "Paula Roake||Judge"], "ab"],
    [["Ed Marsh||Gov.", "Ed Marsh||goalkeeper", "Ed Marsh||Sen."], "aba"],
    [["Ed Marsh||Gov.|Acme,Bolt", "Ed Marsh||Capt.|Acme,Bolt"], "aa"],
    [["Ed Marsh||Gov.|Acme", "Ed Marsh||Capt.|Bolt", "Ed Marsh|||Bolt"], "abb"],
    [["Tom Avery", "Jill Avery", "Avery", "Avery"], "abcd"],
    [["Tom Avery||President", "Jill Avery", "Avery||President"], "aba"],
    [["Tom Avery||President", "Jill Avery||Vice President", "Avery||Vice President"], "abb"],
    [["Tom Avery|Avery||Acme", "Jill Avery|Avery||Bolt", "Avery|||Bolt"], "abb"],
    [["Tom Avery|Avery|Senator", "Avery||striker"], "ab"],
    [["Tom Avery|Avery", "Tom Avery|Avery", "Tom Avery|Avery", "Jill Avery", "Avery"], "aaaba"],
    [
      ["Jill Avery||first lady|Acme", "Avery||President|Acme", "Avery||President", "Avery|||Acme"],
      "abbb",
    ],
  ];
  const others = [
    ["organization", ["World Health Organization|WHO", "WHO"], "aa"],
    ["organization", ["U.S. State Department", "Department of State"], "aa"],
    ["organization", ["Miami University", "University of Miami"], "ab"],
    [
      "organization",
      ["African Bar Association|ABA", "American Bankers Association|ABA", "ABA"],
      "abc",
    ],
    ["unnamed", ["a senior official", "a senior official"], "ab"],
  ];
  for (const [type, entries, expected] of [...people.map((one) => ["person", ...one]), ...others])
    it(`${entries.join(" / ")}: ${expected}`, async () =>
      assert.equal(pattern(await identities(type, entries)), expected));

  it("keeps an acronym that only one article of many spells out", () => {
    const entries = ["Biased Harbour Network|BHN", "BHN", "BHN", "BHN", "BHN"];
    assert.equal(build("organization", entries).identityIn("1.txt").name, "BHN");
    assert.equal(
      build("organization", entries.slice(0, 2)).identityIn("1.txt").name,
      "Biased Harbour Network",
    );
  });

  it("does not part a well-known person by one article's figure of speech", () => {
    const entries = ["Ana Dov||Governor", "Ana Dov||Captain", ...Array(6).fill("Ana Dov")];
    const outlines = entries.map((entry, i) => articleOf("person", entry, `${i}.txt`));
    for (const i of [1, 2, 3]) outlines[i].analysis.entities[0].titles.push("Secretary");
    const { identityIn } = linked(outlines);
    assert.equal(new Set(outlines.map(({ path }) => identityIn(path).id)).size, 1);
  });

  it("gives a lone surname to its usual bearer, and not to one who is only named beside them", () => {
    const couple = articleOf("person", "Jill Avery|Avery||Acme,Bolt,Cobb", "0.txt");
    couple.analysis.entities.push({ ...person("Tom Avery"), aliases: [], titles: [] });
    const others = [...Array(3).fill("Tom Avery|Avery||Dunn"), "Avery|||Acme,Bolt,Cobb"];
    const { identityIn } = linked([
      couple,
      ...others.map((entry, i) => articleOf("person", entry, `${i + 1}.txt`)),
    ]);
    assert.equal(identityIn("4.txt").name, "Tom Avery");
  });

  it("takes an article's two lone names for the person who has both", () => {
    const halves = articleOf("person", "Avery", "0.txt");
    halves.analysis.entities.push({ ...person("Jill"), aliases: [], titles: [] });
    const { identityIn } = linked([halves, articleOf("person", "Jill Avery", "1.txt")]);
    assert.equal(identityIn("0.txt").name, "Jill Avery");
  });

  it("says why it joined, and suggests what it nearly did", async () => {
    const library = build("person", [
      "Tom Avery|Avery|Mayor|Acme",
      "Avery||Mayor|Acme",
      "Avery",
      "Ted Roake",
      "Ted Roake",
      "Theodore Roake",
    ]);
    assert.equal(library.membershipIn("1.txt").reason, "also called mayor; also named beside Acme");
    assert.deepEqual(library.merges, ["Theodore Roake → Ted Roake", "Avery → Tom Avery"]);
  });

  it("keeps other people's ids when an article is added", async () => {
    const entry = fc.tuple(
      fc.constantFrom("person", "unnamed"),
      fc.constantFrom("Avery", "Strand", "Ed Marsh", "Bo Lind"),
    );
    const keepsIds = async (entries, [type, name], path) => {
      const articles = entries.map(([own, one], i) => articleOf(own, one, `${i + 1}.txt`));
      const [before, after] = [
        linked(articles),
        linked([...articles, articleOf(type, name, path)]),
      ];
      for (const article of articles)
        assert.equal(after.identityIn(article.path).id, before.identityIn(article.path).id);
    };
    await fc.assert(
      fc.asyncProperty(
        fc.array(entry, { maxLength: 6 }),
        entry,
        fc.constantFrom("0.txt", "9.txt"),
        keepsIds,
      ),
      { seed: 12, numRuns: 40 },
    );
  });

  it("gives the same names and ids whatever the files are called", () => {
    const entry = fc.oneof(
      fc.tuple(fc.constant("unnamed"), fc.constantFrom("an official", "a lawyer")),
      fc.tuple(
        fc.constant("person"),
        fc.constantFrom(
          ...["John F. Kelly", "John Kelly||Gov.", "John Kelly||striker", "John Kelly||Sen."],
          ...["Kelly", "Kelly||Gov.", "José Muñoz", "Jose Munoz"],
        ),
      ),
    );
    const isUnmoved = (entries) => {
      const articles = entries.map(([type, one], i) => articleOf(type, one, `${i}.txt`));
      const renamed = articles.map((article, i) => ({ ...article, path: `${9 - i}.txt` }));
      const [before, after] = [articles, renamed].map((all) => {
        const { identityIn } = linked(all);
        return all.map(({ path }) => identityIn(path)).map((one) => [one.id, one.name, one.titles]);
      });
      assert.deepEqual(after, before);
    };
    fc.assert(fc.property(fc.array(entry, { maxLength: 6 }), isUnmoved), { seed: 13, numRuns: 40 });
  });

  it("keeps an unnamed source's category through an edit or a rename", () => {
    const article = articleOf("unnamed", "an official", "a.txt");
    const source = linked([article]).identityIn("a.txt");
    assert.equal(source.idByPath, `unnamed:an-official~${hash("a.txt").toString(36)}`);
    const categories = namesFor(source).map((speaker) => ({ speaker, category: "a", value: "b" }));
    for (const change of [{ path: "b.txt" }, { text: "Another story" }]) {
      const changed = { ...article, ...change };
      const { identityIn } = linked([changed], [], categories);
      assert.deepEqual(identityIn(changed.path).categories, { a: "b" });
    }
  });

  it("keeps two countries' ministries apart", async () => {
    const library = libraryOf([
      "Kenya's Foreign Ministry said the talks were over.",
      "The Brazilian Foreign Ministry said the talks would go on.",
    ]);
    assert.notEqual(
      citationWith(library, "were over").speaker.id,
      citationWith(library, "go on").speaker.id,
    );
  });

  it("locates a town by another article that keeps the same company", async () => {
    const story = "Mayor Nora Quist opened the new Acme Corporation plant in Fairview";
    const library = libraryOf([
      `${story} on Monday.`,
      `${story}, Oregon, on Monday.`,
      "A fire broke out in Fairview on Monday.",
    ]);
    const regionIn = (path) =>
      library.article(path).identities.find(({ name }) => name === "Fairview").place?.region;
    assert.deepEqual(["0.txt", "2.txt"].map(regionIn), ["Oregon", undefined]);
  });
});

describe("renames, merges and splits", () => {
  const alias = (from, to, article) => ({ from: person(from), to: person(to), article });
  const names = async (...args) => {
    const found = await identities("person", ...args);
    return [pattern(found), ...new Set(found.map(({ name }) => name))];
  };

  it("split one article off under its own spelling, and merge into one namesake alone", async () => {
    const split = await names(
      ["Ana Dov", "Ana Dov", "Ana M. Dov"],
      [alias("Ana M. Dov", "Ana M. Dov", "2.txt")],
    );
    assert.deepEqual(split, ["aab", "Ana Dov", "Ana M. Dov"]);
    const merge = [alias("Buzz Keller", "Avery"), alias("Avery", "Avery", "2.txt")];
    assert.equal(
      (await names(["Tom Avery", "Jill Avery", "Avery", "Avery", "Buzz Keller"], merge))[0],
      "abcdc",
    );
  });

  it("follow on from each other", async () => {
    const aliases = [
      alias("Tom Avery", "Thomas J. Avery"),
      alias("Buzz Keller", "Tom Avery"),
      alias("Tom Avery", "Tom Avery (coach)", "2.txt"),
    ];
    const found = await identities(
      "person",
      ["Tom Avery", "Buzz Keller", "Tom Avery", "Jill Strand"],
      aliases,
    );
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

  const folder = ["Ana Dov|Dov|Senator", "Ana Dov", "Dov||Senator", "Dov||Senator", "Buzz Keller"];
  const stored = {
    "of a name with its party tag into the clean one": [
      [["Ana Dov (D-Ohio", "Ana Dov"]],
      ["aaaab", "Ana Dov", "Buzz Keller"],
    ],
    "of the clean name into the one with a tag": [
      [["Ana Dov", "Ana Dov (D-Ohio"]],
      ["aaaab", "Ana Dov", "Buzz Keller"],
    ],
    "of someone else into a name with its state": [
      [["Buzz Keller", "Ana Dov of Ohio"]],
      ["aaaaa", "Ana Dov"],
    ],
    "that renamed a name with an epithet": [
      [["Crazy Ana Dov", "Anna Dov"]],
      ["aaaab", "Anna Dov", "Buzz Keller"],
    ],
    "of two surname rows into each other": [
      [
        ["Dov", "Dov", "2.txt"],
        ["Dov", "Dov", "3.txt"],
      ],
      ["aaaab", "Ana Dov", "Buzz Keller"],
    ],
    "that split someone off by their state": [
      [["Ana Dov", "Ana Dov of Ohio", "1.txt"]],
      ["abaac", "Ana Dov", "Ana Dov of Ohio", "Buzz Keller"],
    ],
  };
  for (const [title, [aliases, expected]] of Object.entries(stored))
    it(`in format 1, ${title}, reach the person meant`, async () =>
      assert.deepEqual(
        await names(
          folder,
          aliases.map((one) => ({ ...alias(...one), forms: presentForms(alias(...one)) })),
        ),
        expected,
      ));
});
