import assert from "node:assert/strict";
import { Index } from "../../src/index/index";
import { inMemory } from "../../src/index/storage";
import { NO_DECISIONS } from "../../src/library/links";
import { entity, MAYOR, naming, person, SAYINGS, story } from "../cast";
import { readingOf } from "../support";

describe("a change to a linked index", () => {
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
