import assert from "node:assert/strict";
import fc from "fast-check";
import { toAnnotations } from "../../src/formats/export/json";
import { Index } from "../../src/index/index";
import { inMemory } from "../../src/index/storage";
import { QUOTE_ORDERS, SOURCE_KINDS, UNNAMED_KINDS } from "../../src/library/filter";
import { bearerIn } from "../../src/library/linkage/fields";
import { NO_DECISIONS } from "../../src/library/links";
import { readingOf } from "../support";

const entity = (type, name, more = {}) => ({ type, name, aliases: [], titles: [], ...more });
const person = (name, ...titles) => entity("person", name, { titles });
const fairview = (region, latitude) => ({
  ...{ name: "Fairview", kind: "town", region, country: "", countryCode: "US" },
  ...{ latitude, longitude: 0, population: 1 },
});
const [OREGON, TEXAS] = [fairview("Oregon", 45), fairview("Texas", 33)];

const ENTITIES = [
  entity("person", "Nora Quist", { aliases: ["Quist"], titles: ["Mayor"] }),
  ...["Nora Quist", "Nora J. Quist", "Nora B. Quist", "Ida Quist", "Quist", "Nora"].map((name) =>
    person(name),
  ),
  ...[person("Nora Quist", "striker"), person("Quist", "Mayor"), person("Paul Ferris")],
  ...[person("Ted Roake", "Senator"), person("Theodore Roake"), person("Roake")],
  entity("organization", "Harbour Board", { aliases: ["HB"] }),
  entity("organization", "Herring Buyers", { aliases: ["HB"] }),
  ...["HB", "Acme", "Bolt"].map((name) => entity("organization", name)),
  ...[OREGON, TEXAS].map((place) => entity("place", "Fairview", { place })),
  entity("place", "Fairview", { possiblePlaces: [OREGON, TEXAS] }),
  entity("unnamed", "an official", { unnamedKind: "withheld" }),
];
const SAYINGS = [
  "The harbour is closed until the fog has lifted from the sound and every boat comes home safe",
  "The harbour is closed until the fog has lifted from the sound",
  "the fog has lifted from the sound and every boat comes home",
  "every boat comes home",
  "Fares must fall",
];
const story = (seed, length = 60) => Array.from({ length }, (_, i) => `w${seed}x${i}`).join(" ");
const STORIES = [
  story(1),
  `${story(1)} and more`,
  `${story(1, 50)} ${story(2, 10)}`,
  story(2),
  story(3),
  "Brief",
];
const METADATA = [
  {},
  { outlet: "Coast Courier", date: "25/03/2021" },
  { outlet: "coastcourier.com", date: "26/03/2021" },
  { outlet: "The Coast Courier", date: "04/03/2021" },
  { outlet: "Varn Post", date: "03/27/2021" },
];
const PATHS = [..."abcdefghij"].map((name, i) => `${i < 8 ? "" : "old/"}${name}.txt`);

const naming = (name, type = "person") => ({ type, name });
const category = (id, name, value) => ({
  speaker: { id, ...naming(name) },
  category: "party",
  value,
});
const DECISIONS = [
  ["aliases", { from: naming("Nora Quist"), to: naming("Ana Dov") }],
  ["aliases", { from: naming("Ana Dov"), to: naming("Paul Ferris") }],
  ["aliases", { from: naming("Ted Roake"), to: naming("Acme", "organization") }],
  ["aliases", { from: naming("Ida Quist"), to: naming("an official", "unnamed") }],
  [
    "aliases",
    { from: naming("an official", "unnamed"), to: naming("Ida Quist"), article: "a.txt" },
  ],
  [
    "aliases",
    { from: naming("Nora Quist"), to: { ...naming("Nora Quist"), serial: 2 }, article: "b.txt" },
  ],
  [
    "aliases",
    { from: bearerIn("sport", naming("Nora Quist")), to: { ...naming("Nora Quist"), serial: 2 } },
  ],
  ["categories", category("person:nora-quist~sport", "Nora Quist", "Green")],
  ["aliases", { from: naming("Quist"), to: naming("Quist"), article: "c.txt" }],
  [
    "aliases",
    {
      from: naming("Crazy Paul Ferris"),
      to: naming("Roake"),
      forms: { from: ["Crazy Paul Ferris", "Paul Ferris"], to: ["Roake"] },
    },
  ],
  ["categories", category("person:paul-ferris", "Paul Ferris", "Blue")],
  ["categories", category("person:nora-quist", "Nora Quist", "Red")],
  ["details", { path: "a.txt", outlet: "Varn Post", date: "2019" }],
  ["details", { path: "old/", date: "05/06/2020" }],
  ["outletMerges", { from: "Varn Post", to: "Coast Courier" }],
];

/** All that a front end could show. */
function shown({ library }) {
  const names = library.identities().items;
  return {
    annotations: toAnnotations(library),
    speakers: SOURCE_KINDS.map((kind) => library.speakers({}, [kind])),
    names: names.map((one) => [one, library.appearances(one.identity.id)]),
    found: [library.quotes({ words: "harbour quist" }), library.pathsMatching("fog", 99).sort()],
    orders: QUOTE_ORDERS.map((order) => library.quotes({}, { order }).items.map(({ id }) => id)),
    unnamed: library.unnamedTallies({}, UNNAMED_KINDS),
    echoes: library.echoes(),
    categories: library.categories(),
    merges: library.likelyMerges(),
  };
}

/** The totals that are kept must equal those that a filter which passes everything has counted. */
function assertTotalsHold({ library }) {
  const [kept, counted] = [{}, { kinds: ["direct"] }].map((filter) => [
    SOURCE_KINDS.map((kind) => library.speakers(filter, [kind])),
    [...library.unnamedTallies(filter, UNNAMED_KINDS)]
      .map(([kind, { quotes, articles }]) => [kind, quotes, articles])
      .sort(),
  ]);
  assert.deepEqual(kept, counted);
}

function reading(path, { story: words, entities, sayings, metadata }) {
  const said = sayings.map(([speaker, saying]) => [
    speaker < entities.length ? speaker : null,
    saying,
  ]);
  return readingOf(path, words, entities, said, metadata);
}

describe("an index that is updated an article at a time", () => {
  const one = (values) => fc.constantFrom(...values);
  const parts = {
    story: one(STORIES),
    entities: fc.shuffledSubarray(ENTITIES, { maxLength: 7 }),
    sayings: fc.array(fc.tuple(fc.nat(3), one(SAYINGS)), { maxLength: 3 }),
    metadata: one(METADATA),
  };
  const step = fc.record({
    action: one([
      "write",
      "write",
      "write",
      "edit",
      "edit",
      "add",
      "copy",
      "move",
      "delete",
      "decide",
      "decide",
    ]),
    path: one(PATHS),
    other: one(PATHS),
    article: fc.record(parts),
    part: one(Object.keys(parts)),
    decision: one(DECISIONS),
    /** How far it is linked before the next change. */
    linking: one(["none", "shown", "all", "all"]),
  });

  function agrees(sampleSize, steps) {
    const [index, files, decided] = [new Index(inMemory(), sampleSize), new Map(), new Set()];
    const decisions = () => {
      const all = structuredClone(NO_DECISIONS);
      for (const [kind, decision] of decided) all[kind].push(decision);
      return all;
    };
    const write = (path, article) => {
      files.set(path, article);
      index.put(reading(path, article));
    };
    for (const { action, path, other, article, part, decision, linking } of steps) {
      const before = files.get(path) ?? article;
      if (action === "move" || action === "delete") {
        files.delete(path);
        index.remove(path);
      }
      if (action === "move" || action === "copy") write(other, before);
      if (action === "write") write(path, article);
      if (action === "edit") write(path, { ...before, [part]: article[part] });
      if (action === "add")
        write(path, {
          ...before,
          entities: [...new Set([...article.entities.slice(0, 1), ...before.entities])],
        });
      if (action === "decide" && !decided.delete(decision)) decided.add(decision);
      index.decide(decisions());
      // With work still waiting, it already has every article, and no row that leads nowhere.
      if (linking === "shown") assert.equal(shown(index).annotations.articles.length, files.size);
      if (linking !== "all") continue;

      assert.ok(index.link());
      for (const edited of index.editedPaths()) index.updateSearch(edited);
      const fresh = new Index(inMemory(), sampleSize);
      fresh.decide(decisions());
      for (const name of [...files.keys()].sort().reverse())
        fresh.put(reading(name, files.get(name)));
      fresh.link();
      assert.deepEqual(shown(index), shown(fresh));
      fresh.storage.close();
      assertTotalsHold(index);
    }
    for (const path of files.keys()) index.remove(path);
    index.link();
    assert.deepEqual(tablesWithRows(index), []);
    index.storage.close();
  }

  const tablesWithRows = ({ storage: { database } }) =>
    database
      .column(
        "SELECT name FROM pragma_table_list WHERE type = 'table' AND name NOT LIKE 'sqlite%' AND name != 'linked'",
      )
      .filter((table) => database.first(`SELECT 1 FROM ${table} LIMIT 1`));

  // With samples of one or two, these few articles take every turn that a large folder's do.
  it("equals a fresh one after any changes, and keeps nothing of what has gone", () => {
    const steps = fc.array(step, { minLength: 30, maxLength: 40 });
    fc.assert(fc.property(one([1, 2, 200]), steps, agrees), {
      seed: 7,
      numRuns: Number(process.env.NEWSMARK_RUNS ?? 6),
    });
  });
});

describe("a change to a linked index", () => {
  const MAYOR = ENTITIES[0];
  const folder = (count, entitiesFor, sampleSize) => {
    const index = new Index(inMemory(), sampleSize);
    for (let i = 0; i < count; i++) index.put(readingOf(`${i}.txt`, story(i), entitiesFor(i)));
    index.link();
    return index;
  };
  const rowsOf = ({ library }) =>
    library.speakers({}, ["named"]).items.map(({ speaker, quotes }) => `${speaker.name} ${quotes}`);

  function statementsDuring({ storage: { database } }, work) {
    const prepared = database.prepared.bind(database);
    let statements = 0;
    database.prepared = (sql) => {
      statements++;
      return prepared(sql);
    };
    work();
    return statements;
  }

  it("takes no more statements in a folder ten times as large", () => {
    const statementsIn = (count) => {
      const index = folder(count, (i) => [person(`Ana ${"Dov".padEnd(4 + i, "a")}`), MAYOR], 5);
      const statements = statementsDuring(index, () => {
        index.put(readingOf("0.txt", story(0), [person("Paul Ferris"), MAYOR]));
        index.decide({
          ...NO_DECISIONS,
          aliases: [{ from: naming("Nora Quist"), to: naming("Ida Brandt") }],
        });
        index.link();
      });
      assert.equal(index.library.countsOf("person:ida-brandt").articles, count);
      index.storage.close();
      return statements;
    };
    assert.ok(statementsIn(200) <= statementsIn(20));
  });

  it("leaves alone the articles that share only standing text with an edited one", () => {
    const text = (i) => `${story(i)} ${story("footer", 10)}`;
    const statementsIn = (count) => {
      const index = Index.of([
        ...Array.from({ length: count }, (_, i) => readingOf(`${i}.txt`, text(i), [], [])),
        readingOf("copy.txt", text(0), [], []),
      ]);
      const originalAfter = (edited) => {
        index.put(readingOf("0.txt", edited, [], []));
        return index.library.head("copy.txt").reprintOf;
      };
      const statements = statementsDuring(index, () =>
        assert.equal(originalAfter(text(0).replace("w0x7 w0x8 w0x9", "and so on")), "0.txt"),
      );
      assert.equal(originalAfter(text("other")), undefined);
      assert.equal(originalAfter(text(0)), "0.txt");
      index.storage.close();
      return statements;
    };
    assert.ok(statementsIn(200) <= statementsIn(20));
  });

  it("names the many strangers of one lone name in linear time", () => {
    const statementsFor = (count) => {
      const index = new Index();
      const strangers = Array.from({ length: count }, () => person("Quist"));
      index.put(readingOf("a.txt", story(0), strangers));
      const statements = statementsDuring(index, () => index.link());
      assert.equal(index.library.identities().total, count);
      index.storage.close();
      return statements;
    };
    assert.ok(statementsFor(80) <= 4 * statementsFor(20));
  });

  it("judges each bearer of a lone name where its sample is not of one mind", () => {
    const clubs = [entity("organization", "Acme"), entity("organization", "Bolt")];
    const people = ["Nora Quist", "Ida Quist"].map((name) =>
      entity("person", name, { aliases: ["Quist"] }),
    );
    const entitiesFor = (i) =>
      i < 40 ? [i < 10 ? people[i % 2] : person("Quist"), clubs[i % 2]] : [];
    const index = new Index(inMemory(), 8);
    for (let i = 0; i < 200; i++)
      index.put(readingOf(`${i}.txt`, story(i), entitiesFor(i), i < 40 ? undefined : []));
    assert.deepEqual(rowsOf(index), ["Ida Quist 20", "Nora Quist 20"]);
    index.storage.close();
  });

  it("settles an echo's dispute when its speakers are merged, and reopens it on undo", () => {
    const speakers = [person("Nora Quist"), person("Nora Quist"), person("Paul Ferris")];
    const index = Index.of(
      speakers.map((one, i) => readingOf(`${i}.txt`, story(i), [one], [[0, SAYINGS[0]]])),
    );
    const isDisputedWith = (...aliases) => {
      index.decide({ ...NO_DECISIONS, aliases });
      index.link();
      return index.library.echoes().items[0].disputed;
    };
    const merge = { from: naming("Paul Ferris"), to: naming("Nora Quist") };
    assert.deepEqual(
      [isDisputedWith(), isDisputedWith(merge), isDisputedWith()],
      [true, false, true],
    );
    index.storage.close();
  });

  it("joins a few shared words into an echo when their speakers are merged, and parts them on undo", () => {
    const said = {
      "Nora Quist": "We want calm until every boat comes home safe",
      "Paul Ferris": "every boat comes home safe, whatever insurers decide",
    };
    const index = Index.of(
      Object.entries(said).map(([name, words], i) =>
        readingOf(`${i}.txt`, story(i), [person(name)], [[0, words]]),
      ),
    );
    const echoesWith = (...aliases) => {
      index.decide({ ...NO_DECISIONS, aliases });
      index.link();
      return index.library.echoes().total;
    };
    const merge = { from: naming("Paul Ferris"), to: naming("Nora Quist") };
    assert.deepEqual([echoesWith(), echoesWith(merge), echoesWith()], [0, 1, 0]);
    index.storage.close();
  });

  it("keeps the unnamed sources of an article's copies apart, however small the sample", () => {
    const index = new Index(inMemory(), 1);
    const official = entity("unnamed", "an official", { unnamedKind: "withheld" });
    for (const path of ["a.txt", "b.txt"]) index.put(readingOf(path, story(1), [official]));
    assert.equal(index.library.speakers({}, ["withheld"]).total, 2);
    index.storage.close();
  });

  it("loses no earlier change, and leaves nothing, when it fails half way", () => {
    const index = folder(1, () => [person("Nora Quist")]);
    index.put(readingOf("0.txt", story(0), [person("Ida Brandt")], [[0, "Fares must fall"]]));
    const broken = readingOf("1.txt", story(1), [{ type: "person", name: "Paul Ferris" }], []);
    assert.throws(() => index.put(broken), TypeError);
    assert.deepEqual([index.library.paths(), rowsOf(index)], [["0.txt"], ["Ida Brandt 1"]]);
    assert.equal(index.library.quotes({ words: "fares" }).total, 1);
    index.storage.close();
  });

  it("shows a rename, a merge and a split at once, and their undoing", () => {
    const index = folder(3, (i) => [person(i < 2 ? "Nora Quist" : "Paul Ferris")]);
    const rowsWith = (...aliases) => {
      index.decide({ ...NO_DECISIONS, aliases });
      return rowsOf(index).join(", ");
    };
    const from = naming("Nora Quist");
    assert.equal(rowsWith({ from, to: naming("Ana Dov") }), "Ana Dov 2, Paul Ferris 1");
    assert.equal(rowsWith({ from, to: naming("Paul Ferris") }), "Paul Ferris 3");
    assert.equal(
      rowsWith({ from, to: naming("Ana Dov"), article: "1.txt" }),
      "Ana Dov 1, Nora Quist 1, Paul Ferris 1",
    );
    assert.equal(rowsWith(), "Nora Quist 2, Paul Ferris 1");
    index.storage.close();
  });
});
