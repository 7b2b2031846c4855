import assert from "node:assert/strict";
import fc from "fast-check";
import { readCorrection, writeCorrection } from "../../src/formats/correctionFile";
import { describeEntry } from "../../src/formats/correctionText";
import { Index } from "../../src/index/index";
import { inMemory } from "../../src/index/storage";
import { settleAliases } from "../../src/library/aliases";
import { namesFor } from "../../src/library/categories";
import { NO_DECISIONS } from "../../src/library/links";
import { Planner } from "../../src/service/planner";
import { readingOf } from "../support";

const entity = (type, name, ...titles) => ({ type, name, aliases: [], titles });
const PEOPLE = {
  governor: [entity("person", "Ed Marsh", "Governor"), entity("organization", "Acme")],
  striker: [entity("person", "Ed Marsh", "striker"), entity("organization", "Bolt")],
  priest: [entity("person", "Ed Marsh", "priest"), entity("organization", "Cobb")],
  clerk: [entity("person", "Ida Brandt")],
};
const WHO = Object.keys(PEOPLE);

/** A folder in which one of three bearers of a name has most of the articles. */
class Folder {
  index = new Index(inMemory(), 4);
  aliases = [];
  categories = [];

  constructor(governors = 30, others = WHO.slice(1)) {
    for (let i = 0; i < governors; i++) this.add("governor", i);
    for (const who of others) this.add(who, 0);
  }
  add = (who, i) => this.index.put(readingOf(`${who}${i}.txt`, `${who} ${i}`, PEOPLE[who]));
  /** Its corrections no longer apply. */
  delete(who, i) {
    this.index.remove(`${who}${i}.txt`);
    this.aliases = this.aliases.filter(({ article }) => article !== `${who}${i}.txt`);
  }
  categorize(who, value) {
    const rows = namesFor(this.identity(who)).map((speaker) => ({
      speaker,
      category: "job",
      value,
    }));
    this.categories = [...this.categories, ...rows];
  }
  identity(who, i = 0) {
    const aliases = settleAliases(this.aliases).standing;
    this.index.decide({ ...NO_DECISIONS, aliases, categories: this.categories });
    this.index.link();
    return this.index.library.article(`${who}${i}.txt`).identities[0];
  }
  /** As one step. It gives how many corrections that takes. */
  ask(...requests) {
    const planner = new Planner(this.index.library, settleAliases(this.aliases).standing);
    const plans = requests.map((request) => planner.plan(request));
    const [added, withdrawn] = ["added", "withdrawn"].map((key) =>
      plans.flatMap((plan) => plan[key] ?? []),
    );
    this.aliases = settleAliases([
      ...this.aliases.filter((one) => !withdrawn.includes(one)),
      ...added,
    ]).standing;
    return added.length;
  }
  rename = (who, name) => this.ask({ rename: this.identity(who).id, name });
  merge = (who, into) => this.ask({ merge: this.identity(who).id, into: this.identity(into).id });
  /** Each one's name, and in how many articles. */
  shown = () =>
    WHO.map((who) => this.identity(who))
      .map(({ id, name }) => `${name} ${this.index.library.countsOf(id).articles}`)
      .join(", ");
}

describe("a speaker in many articles who has namesakes in few", () => {
  const stories = {
    "is renamed": [
      [["rename", "governor", "Ted Marsh"]],
      "Ted Marsh 30, Ed Marsh 1, Ed Marsh 1, Ida Brandt 1",
    ],
    "is renamed twice": [
      [
        ["rename", "governor", "Ted Marsh"],
        ["rename", "governor", "Ned Marsh"],
      ],
      "Ned Marsh 30, Ed Marsh 1, Ed Marsh 1, Ida Brandt 1",
    ],
    "is renamed, and renamed back": [
      [
        ["rename", "governor", "Ted Marsh"],
        ["rename", "governor", "Ed Marsh"],
      ],
      "Ed Marsh 30, Ed Marsh 1, Ed Marsh 1, Ida Brandt 1",
    ],
    "is renamed, and then a namesake is": [
      [
        ["rename", "governor", "Ted Marsh"],
        ["rename", "striker", "Eddie Marsh"],
      ],
      "Ted Marsh 30, Eddie Marsh 1, Ed Marsh 1, Ida Brandt 1",
    ],
    "is merged into someone else": [
      [["merge", "governor", "clerk"]],
      "Ida Brandt 31, Ed Marsh 1, Ed Marsh 1, Ida Brandt 31",
    ],
    "takes in someone else": [
      [["merge", "clerk", "governor"]],
      "Ed Marsh 31, Ed Marsh 1, Ed Marsh 1, Ed Marsh 31",
    ],
    "takes in a namesake": [
      [["merge", "striker", "governor"]],
      "Ed Marsh 31, Ed Marsh 31, Ed Marsh 1, Ida Brandt 1",
    ],
    "is merged into a namesake": [
      [["merge", "governor", "striker"]],
      "Ed Marsh 31, Ed Marsh 31, Ed Marsh 1, Ida Brandt 1",
    ],
    "takes in both namesakes, and is renamed": [
      [
        ["merge", "striker", "governor"],
        ["merge", "priest", "governor"],
        ["rename", "governor", "Ted Marsh"],
      ],
      "Ted Marsh 32, Ted Marsh 32, Ted Marsh 32, Ida Brandt 1",
    ],
  };
  for (const [title, [actions, expected]] of Object.entries(stories))
    it(`${title}, by a few corrections that later articles follow`, () => {
      const folder = new Folder();
      for (const [action, ...args] of actions) assert.ok(folder[action](...args) <= 6);
      assert.equal(folder.shown(), expected);
      for (const who of WHO) folder.add(who, 99);
      for (const who of WHO) assert.equal(folder.identity(who, 99).id, folder.identity(who).id);
      folder.index.storage.close();
    });

  it("takes in two people in one step", () => {
    const folder = new Folder();
    const into = folder.identity("governor").id;
    folder.ask(...["striker", "clerk"].map((who) => ({ merge: folder.identity(who).id, into })));
    assert.equal(folder.shown(), "Ed Marsh 32, Ed Marsh 32, Ed Marsh 1, Ed Marsh 32");
    folder.index.storage.close();
  });

  it("is renamed in one step with a namesake", () => {
    const folder = new Folder();
    const [striker, governor] = ["striker", "governor"].map((who) => folder.identity(who).id);
    folder.ask({ rename: striker, name: "Eddie Marsh" }, { rename: governor, name: "Ted Marsh" });
    assert.equal(folder.shown(), "Ted Marsh 30, Eddie Marsh 1, Ed Marsh 1, Ida Brandt 1");
    folder.index.storage.close();
  });

  it("does not get the articles of a namesake who comes to be in more", () => {
    const folder = new Folder(5);
    folder.rename("governor", "Ted Marsh");
    for (let i = 1; i < 40; i++) folder.add("striker", i);
    assert.equal(folder.shown(), "Ted Marsh 5, Ed Marsh 40, Ed Marsh 1, Ida Brandt 1");
    folder.index.storage.close();
  });

  it("gives neither name nor category to a namesake's later article that is left alone", () => {
    const folder = new Folder(2, ["striker"]);
    folder.categorize("governor", "politics");
    folder.rename("governor", "Ted Marsh");
    folder.add("striker", 1);
    for (const [who, i] of [
      ["striker", 0],
      ["governor", 0],
      ["governor", 1],
    ])
      folder.delete(who, i);
    const { name, categories } = folder.identity("striker", 1);
    assert.deepEqual([name, categories], ["Ed Marsh", undefined]);
    folder.index.storage.close();
  });

  it("keeps its category when a namesake comes to be in more articles, and so does he", () => {
    const folder = new Folder(2, ["striker"]);
    const jobs = () => ["governor", "striker"].map((who) => folder.identity(who).categories?.job);
    folder.categorize("governor", "politics");
    folder.categorize("striker", "football");
    for (const i of [1, 2, 3]) folder.add("striker", i);
    assert.deepEqual(jobs(), ["politics", "football"]);
    folder.rename("governor", "Ted Marsh");
    assert.deepEqual(jobs(), ["politics", "football"]);
    folder.index.storage.close();
  });

  it("leaves its category to no later bearer of its name, and takes none of theirs", () => {
    const folder = new Folder(2, ["clerk"]);
    const jobs = () => ["governor", "clerk"].map((who) => folder.identity(who).categories?.job);
    folder.categorize("governor", "politics");
    folder.rename("governor", "Ted Marsh");
    folder.rename("clerk", "Ed Marsh");
    assert.deepEqual(jobs(), ["politics", undefined]);
    folder.categorize("clerk", "office");
    folder.rename("clerk", "Una Pell");
    assert.deepEqual(jobs(), ["politics", "office"]);
    const rows = folder.categories;
    const file = writeCorrection({ kind: "categories", made: "2026-01-01T00:00:00Z", rows });
    assert.deepEqual([JSON.parse(file).version, readCorrection("a.json", file).rows], [3, rows]);
    folder.index.storage.close();
  });

  it("keeps a category that it got before any namesake was in the articles", () => {
    const folder = new Folder(1, []);
    folder.categorize("governor", "politics");
    for (const i of [0, 1]) folder.add("striker", i);
    assert.deepEqual(
      ["governor", "striker"].map((who) => folder.identity(who).categories),
      [{ job: "politics" }, undefined],
    );
    folder.index.storage.close();
  });

  it("leaves its id to no namesake, so the same request is not carried out on another", () => {
    const folder = new Folder(2);
    const request = { rename: folder.identity("governor").id, name: "Ted Marsh" };
    folder.ask(request);
    folder.shown();
    assert.throws(() => folder.ask(request), /no longer in the articles/);
    folder.index.storage.close();
  });

  it("is not taken for the one namesake when split back out of a merge", () => {
    const folder = new Folder(3, ["striker", "clerk"]);
    folder.merge("governor", "clerk");
    folder.ask({ split: folder.identity("clerk").id, paths: ["governor0.txt"], name: "Ed Marsh" });
    assert.notEqual(folder.identity("governor").id, folder.identity("striker").id);
    assert.equal(folder.identity("governor").name, "Ed Marsh");
    folder.index.storage.close();
  });

  it("is renamed without a namesake who mostly goes by a longer name", () => {
    const folder = new Folder(3, ["striker"]);
    const longer = [entity("person", "Ed J. Marsh", "striker"), PEOPLE.striker[1]];
    for (const i of [1, 2]) folder.index.put(readingOf(`striker${i}.txt`, `striker ${i}`, longer));
    assert.equal(folder.identity("striker").name, "Ed J. Marsh");
    folder.rename("governor", "Ted Marsh");
    assert.equal(folder.identity("striker").name, "Ed J. Marsh");
    folder.index.storage.close();
  });

  it("is kept from the namesakes when two colleagues' steps are put together", () => {
    const [ours, theirs] = [new Folder(6), new Folder(6)];
    ours.rename("governor", "Ted Marsh");
    theirs.merge("clerk", "governor");
    ours.aliases = [...theirs.aliases, ...ours.aliases];
    assert.equal(settleAliases(ours.aliases).overruled.length, 1);
    assert.equal(ours.shown(), "Ted Marsh 6, Ed Marsh 1, Ed Marsh 1, Ed Marsh 1");
    for (const folder of [ours, theirs]) folder.index.storage.close();
  });

  it("is renamed by corrections that can be told apart, in words and on disk", () => {
    const folder = new Folder(2, ["striker"]);
    folder.rename("governor", "Ted Marsh");
    assert.deepEqual(
      folder.aliases.map((alias) => describeEntry({ ...alias, kind: "identity" })),
      [
        "Ed Marsh is Ted Marsh",
        "Ed Marsh is one particular Ed Marsh",
        "Ed Marsh (sport) is one particular Ed Marsh",
      ],
    );
    const files = folder.aliases.map(({ from, to }) =>
      writeCorrection({ kind: "identity", id: "a", made: "2026-01-01T00:00:00Z", from, to }),
    );
    assert.deepEqual(
      files.map((file) => JSON.parse(file).version),
      [2, 3, 3],
      "release 0.2 would take a bearer for the bare name",
    );
    assert.deepEqual(readCorrection("a.json", files[2]).from, {
      type: "person",
      name: "Ed Marsh",
      career: "sport",
    });
    folder.rename("striker", "Eddie Marsh");
    assert.equal(
      describeEntry({ ...folder.aliases.at(-1), kind: "identity" }),
      "Ed Marsh (a namesake) is Eddie Marsh",
    );
    folder.index.storage.close();
  });
});

describe("namesakes", () => {
  /** Each action is checked against who the user takes each of `cast` to be. */
  function play(cast, governors, actions) {
    const folder = new Folder(governors, cast.slice(1));
    const people = new Map(cast.map((who) => [who, { name: PEOPLE[who][0].name }]));
    const latest = new Map(cast.map((who) => [who, 0]));
    actions.forEach(([action, ...picks], turn) => {
      const [who, whom] = picks.map((pick) => cast[pick % cast.length]);
      const [person, other] = [who, whom].map((one) => people.get(one));
      if (action === "rename" || action === "renameBack") {
        const name =
          action === "rename" ? `Una Pell${"abcdefghijklmnop"[turn]}` : PEOPLE[who][0].name;
        folder.rename(who, name);
        person.name = name;
      } else if (action === "merge" && person !== other) {
        folder.merge(who, whom);
        for (const one of cast) if (people.get(one) === person) people.set(one, other);
        if (person.job > (other.job ?? "")) other.job = person.job;
      } else if (action === "categorize") {
        person.job = String(100 + turn);
        folder.categorize(who, person.job);
      } else if (action === "add") {
        // The governor stays in the most articles.
        for (const one of [who, "governor"]) folder.add(one, 100 + turn);
        latest.set(who, 100 + turn);
      }
      const found = cast.map((one) => folder.identity(one));
      const wanted = cast.map((one) => people.get(one));
      assert.deepEqual(
        found.map(({ id, name, categories }) => [
          name,
          categories?.job,
          found.findIndex((one) => one.id === id),
        ]),
        wanted.map((one) => [one.name, one.job, wanted.indexOf(one)]),
      );
      assert.deepEqual(
        cast.map((one) => folder.identity(one, latest.get(one))),
        found,
      );
    });
    folder.index.storage.close();
  }

  it("keep their own articles and categories through any renames and merges", () => {
    const cast = fc.constantFrom(
      WHO,
      WHO.filter((who) => who !== "priest"),
    );
    const kind = fc.constantFrom("rename", "renameBack", "merge", "categorize", "add");
    const actions = fc.array(fc.tuple(kind, fc.nat(11), fc.nat(11)), { maxLength: 8, size: "max" });
    fc.assert(fc.property(cast, fc.constantFrom(2, 12), actions, play), {
      seed: 23,
      numRuns: Number(process.env.NEWSMARK_RUNS ?? 20),
    });
  });
});
