import assert from "node:assert/strict";
import fc from "fast-check";
import { toAnnotations } from "../../src/formats/export/json";
import { Index } from "../../src/index/index";
import { inMemory } from "../../src/index/storage";
import { QUOTE_ORDERS, SOURCE_KINDS, UNNAMED_KINDS } from "../../src/library/filter";
import { bearerIn } from "../../src/library/linkage/fields";
import { NO_DECISIONS } from "../../src/library/links";
import { entity, MAYOR, naming, person, SAYINGS, story } from "../cast";
import { readingOf } from "../support";

const fairview = (region, latitude) => ({
  ...{ name: "Fairview", kind: "town", region, country: "", countryCode: "US" },
  ...{ latitude, longitude: 0, population: 1 },
});
const [OREGON, TEXAS] = [fairview("Oregon", 45), fairview("Texas", 33)];

const ENTITIES = [
  MAYOR,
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
