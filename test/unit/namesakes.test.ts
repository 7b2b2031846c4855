import assert from "node:assert/strict";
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

  constructor(governors = 30) {
    for (let i = 0; i < governors; i++) this.add("governor", i);
    for (const who of WHO.slice(1)) this.add(who, 0);
  }
  add = (who, i) => this.index.put(readingOf(`${who}${i}.txt`, `${who} ${i}`, PEOPLE[who]));
  identity(who, i = 0) {
    const aliases = settleAliases(this.aliases).standing;
    this.index.decide({ ...NO_DECISIONS, aliases, categories: this.categories });
    this.index.link();
    return this.index.library.article(`${who}${i}.txt`).identities[0];
  }
  /** As one step. It gives how many corrections that takes. */
  ask(...requests) {
    const planner = new Planner(this.index.library, settleAliases(this.aliases).standing);
    const added = requests.flatMap((request) => planner.plan(request).added);
    this.aliases.push(...added);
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
      for (const [action, ...args] of actions) assert.ok(folder[action](...args) <= 4);
      assert.equal(folder.shown(), expected);
      for (const who of WHO) folder.add(who, 99);
      for (const who of WHO) assert.equal(folder.identity(who, 99).id, folder.identity(who).id);
      folder.index.storage.close();
    });

  it("keeps their category when renamed, as the namesakes keep theirs", () => {
    const folder = new Folder();
    folder.categories = WHO.flatMap((who) =>
      namesFor(folder.identity(who)).map((speaker) => ({ speaker, category: "job", value: who })),
    );
    folder.rename("governor", "Ted Marsh");
    assert.deepEqual(
      WHO.map((who) => folder.identity(who).categories?.job),
      WHO,
    );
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

  it("is renamed article by article where the lead is small", () => {
    const folder = new Folder(3);
    assert.equal(folder.rename("governor", "Ted Marsh"), 3);
    assert.equal(folder.shown(), "Ted Marsh 3, Ed Marsh 1, Ed Marsh 1, Ida Brandt 1");
    folder.index.storage.close();
  });
});
