import assert from "node:assert/strict";
import { sketchOf } from "../../src/engine/text/sketch";
import { assign } from "../../src/library/corrections/assignment";
import { settlement } from "../../src/library/corrections/decisions";
import { removalOf, stamp } from "../../src/library/corrections/entries";
import { Steps } from "../../src/library/corrections/history";
import { readLedger } from "../../src/library/corrections/ledger";
import { movesBy, movesSeen } from "../../src/library/corrections/moves";
import { referTo } from "../../src/library/corrections/similarity";
import { SEEDS } from "../support";

const [first, second, third] = Object.values(SEEDS);
const sketches = (files) =>
  new Map(Object.entries(files).map(([name, text]) => [name, sketchOf(text)]));
const person = (name) => ({ type: "person", name });
const at = (day) => `2026-01-0${day}T00:00:00.000Z`;
const merge = (id, day, from, to, supersedes) => ({
  id,
  made: at(day),
  kind: "identity",
  from: person(from),
  to: person(to),
  supersedes,
});

/** One correction for each of these paths, with the path as its id. */
const correctionsIn = (files, ...paths) =>
  referTo(
    paths.map((one) => ({ path: one, sketch: sketchOf(files[one]) })),
    sketches(files),
  ).map((article) => ({ id: article.path, made: at(1), kind: "name", article }));

function whereIs(id, entries, files) {
  const { pathOf, lost } = assign(readLedger(entries), sketches(files));
  return (
    pathOf.get(id) ??
    lost.find(({ corrections }) => corrections.some((one) => one.id === id)).candidates
  );
}

describe("a correction's article", () => {
  const edited = `New headline\n\n${second.split("\n\n").slice(2).join("\n\n").replaceAll("Friday", "Saturday")}`;
  const alone = { "a.txt": second };
  const withReprint = { "in/a.txt": second, "in/b.txt": second };
  const cases = {
    "is found after a move and an edit together": [
      alone,
      { "b.txt": first, "new/c.txt": edited },
      "new/c.txt",
    ],
    "is found when another file has taken its name": [
      alone,
      { "a.txt": first, "b.txt": second },
      "b.txt",
    ],
    "is not another report of the story": [alone, { "b.txt": first, "c.txt": third }, []],
    "is not a reprint that was there already": [withReprint, { "in/b.txt": second }, []],
    "is not that reprint in a renamed folder": [withReprint, { "out/b.txt": second }, []],
    "keeps its name in a renamed folder, though the reprint is more like it": [
      withReprint,
      { "out/a.txt": edited, "out/b.txt": second },
      "out/a.txt",
    ],
    "is told from a reprint of the same name by its folder": [
      { "in/x/a.txt": second, "in/b/a.txt": second },
      { "out/b/a.txt": second, "out/x/a.txt": second },
      "out/x/a.txt",
    ],
    "is asked for where it and its reprint both have new names": [
      withReprint,
      { "c.txt": second, "d.txt": edited },
      ["c.txt", "d.txt"],
    ],
    "is asked for where one file is left of the two": [withReprint, { "c.txt": second }, ["c.txt"]],
    "is asked for where two new files fit equally": [
      alone,
      { "b.txt": second, "c.txt": second },
      ["b.txt", "c.txt"],
    ],
  };
  for (const copy of [
    "tale copy.txt",
    "tale copy 2.txt",
    "tale - Copy.txt",
    "tale (1).txt",
    "Copy of tale.txt",
  ])
    cases[`is not "${copy}"`] = [alone, { [copy]: second, "tale.txt": second }, "tale.txt"];
  for (const [title, [before, after, expected]] of Object.entries(cases)) {
    const [own] = Object.keys(before);
    it(title, () => assert.deepEqual(whereIs(own, correctionsIn(before, own), after), expected));
  }

  it("goes where its neighbours went", () => {
    const entries = correctionsIn(
      { "x/a.txt": second, "x/b.txt": first, "y/a.txt": second },
      "x/a.txt",
      "x/b.txt",
    );
    assert.equal(
      whereIs("x/a.txt", entries, { "p/a.txt": second, "q/a.txt": second, "q/b.txt": first }),
      "q/a.txt",
    );
  });

  it("stays where it was seen to move when copies are made, one under its old name", () => {
    const entries = correctionsIn(alone, "a.txt");
    const moved = sketches({ "z.txt": second });
    const moves = stamp(movesSeen(entries, assign(readLedger(entries), moved), moved), entries, 0);
    assert.equal(
      whereIs("a.txt", [...entries, ...moves], {
        "a.txt": second,
        "b.txt": second,
        "z.txt": second,
      }),
      "z.txt",
    );
  });

  it("follows a known rename, takes a colleague's correction along, and still knows its renamed reprint", () => {
    const entries = correctionsIn(withReprint, "in/a.txt");
    const rename = (one) => ({ "in/a.txt": "y.txt", "in/b.txt": "x.txt" })[one] ?? one;
    const moves = stamp(
      movesBy(rename, entries, assign(readLedger(entries), sketches(withReprint))),
      entries,
      0,
    );
    const all = [...entries, ...moves, { ...entries[0], id: "theirs" }];
    const after = { "x.txt": second, "y.txt": second };
    assert.deepEqual(
      [whereIs("in/a.txt", all, after), whereIs("theirs", all, after)],
      ["y.txt", "y.txt"],
    );
    assert.deepEqual(whereIs("in/a.txt", all, { "x.txt": second }), []);
  });
});

describe("colleagues' entries", () => {
  const outcome = (entries) => {
    const { aliases, disagreements } = assign(readLedger(entries), new Map());
    return [
      aliases.map(({ from, to }) => `${from.name}>${to.name}`),
      disagreements.map(({ applied, overruled }) => `${applied.id} over ${overruled.id}`),
    ];
  };

  it("that merge two people in opposite directions leave one, and a disagreement that can be settled either way", () => {
    const entries = [merge("b", 2, "B", "A"), merge("a", 1, "A", "B")];
    assert.deepEqual(outcome(entries), [["B>A"], ["b over a"]]);
    const [disagreement] = assign(readLedger(entries), new Map()).disagreements;
    assert.deepEqual(
      outcome([
        ...entries,
        ...stamp([settlement(disagreement, disagreement.overruled)], entries, 0),
      ]),
      [["A>B"], []],
    );
  });

  it("that decide alike do not disagree", () =>
    assert.deepEqual(outcome([merge("a", 1, "A", "B"), merge("b", 2, "A", "B")]), [["A>B"], []]));

  it("that change and remove one correction go by the later", () => {
    const removal = (day) => ({ id: "r", made: at(day), kind: "removal", supersedes: ["a"] });
    const entries = [merge("a", 1, "A", "B"), merge("c", 3, "A", "C", ["a"])];
    assert.deepEqual(outcome([...entries, removal(2)]), [["A>C"], ["c over r"]]);
    assert.deepEqual(outcome([...entries, removal(4)]), [[], ["r over c"]]);
  });

  it("are outranked by an answer, though their clock is fast", () => {
    const theirs = { ...merge("a", 1, "A", "B"), made: "2099-01-01T00:00:00.000Z" };
    assert.deepEqual(
      outcome([theirs, ...stamp([merge("", 1, "B", "A")], [theirs], Date.now())])[0],
      ["B>A"],
    );
  });

  const storeWith = (entries) => {
    const add = (_, more) => {
      const added = stamp(more, entries, 0);
      entries.push(...added);
      return added;
    };
    const steps = new Steps({ ledgerOf: () => readLedger(entries), add }, () => "it");
    const apply = (entry) => steps.apply([{ folder: "", entry }]).effects[0].added;
    return { steps, apply, add };
  };

  it("can be taken back step by step, but not once someone else has changed them", () => {
    const entries = [];
    const { steps, apply, add } = storeWith(entries);
    const [made] = apply(merge("", 1, "A", "B"));
    apply(removalOf(apply(merge("", 1, "A", "C", [made.id]))));
    const states = [1, 2, 3].map(() => steps.reverse("undo") && outcome(entries));
    assert.deepEqual(states, [
      [["A>C"], []],
      [["A>B"], []],
      [[], []],
    ]);
    const [redone] = steps.reverse("redo").effects[0].added;
    add("", [merge("", 1, "A", "D", [redone.id])]);
    assert.throws(() => steps.reverse("undo"), /since been changed/);
  });

  it("keep their order when a removal is undone", () => {
    const entries = [merge("a", 1, "A", "B"), merge("b", 2, "A", "C")];
    const { steps, apply } = storeWith(entries);
    apply(removalOf([entries[0]]));
    steps.reverse("undo");
    assert.deepEqual(outcome(entries)[0], ["A>C"]);
  });

  it("disagree again when a choice between a change and a removal is undone", () => {
    for (const day of [2, 4])
      for (const side of ["applied", "overruled"]) {
        const removal = { id: "r", made: at(day), kind: "removal", supersedes: ["a"] };
        const entries = [merge("a", 1, "A", "B"), merge("c", 3, "A", "C", ["a"]), removal];
        const { steps, apply } = storeWith(entries);
        const state = () => [outcome(entries)[0], outcome(entries)[1].length];
        const before = state();
        const [disagreement] = readLedger(entries).disagreements;
        apply(settlement(disagreement, disagreement[side]));
        const settled = state();
        const states = ["undo", "redo", "undo"].map((way) => steps.reverse(way) && state());
        assert.deepEqual([settled[1], ...states], [0, before, settled, before]);
      }
  });
});
