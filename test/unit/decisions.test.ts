import assert from "node:assert/strict";
import fc from "fast-check";
import { AnchorText } from "../../src/engine/corrections/anchors";
import { sketchOf } from "../../src/engine/text/sketch";
import { readCorrection, writeCorrection } from "../../src/formats/correctionFile";
import { Index } from "../../src/index/index";
import { assign, correctionsDigest } from "../../src/library/corrections/assignment";
import { entriesFor } from "../../src/library/corrections/decisions";
import { stamp } from "../../src/library/corrections/entries";
import { Steps } from "../../src/library/corrections/history";
import { readLedger } from "../../src/library/corrections/ledger";
import { changesFor } from "../../src/library/corrections/plans";
import { referTo } from "../../src/library/corrections/similarity";
import { speakerFor } from "../../src/library/corrections/speakerChoice";
import { NO_DECISIONS } from "../../src/library/links";
import { Planner } from "../../src/service/planner";
import { analyse, citationWith } from "../support";

const [NORA, PAUL, IDA] = ["Nora Quist", "Paul Ferris", "Ida Brandt"];
/** The last of each article ends it. */
const QUOTES = [
  ["fog.txt", NORA, "The harbour is closed until the fog lifts"],
  ["fog.txt", PAUL, "We will appeal"],
  ["pay.txt", PAUL, "The dockers have waited two years for a rise"],
  ["pay.txt", IDA, "Talks will resume as soon as the cranes move"],
  ["cup.txt", NORA, "I scored twice in the second half"],
  ["ice.txt", IDA, "Nobody should walk on the lake"],
].map(([path, speaker, words]) => ({ path, speaker, words }));
const PATHS = [...new Set(QUOTES.map(({ path }) => path))];
const ADDED = ["Rain fell.", "It was a cold day.", "The roads were empty."];

const textOf = (path, edits) =>
  QUOTES.filter((quote) => quote.path === path)
    .map(({ speaker, words }, i) => {
      const added = ADDED.slice(0, edits % (ADDED.length + 1));
      const lead = [
        `The ${path.slice(0, 3)} was in the news for day ${i + 1} of the week.`,
        ...added,
      ];
      return `${lead.join(" ")}\n\n${speaker} said: "${words}."\n`;
    })
    .join("\n");

const analyses = new Map();

/** The product, as a user meets it: decisions go in, and the library says who said what. */
class Desk {
  texts = new Map(PATHS.map((path) => [path, textOf(path, 0)]));
  entries = [];
  steps = new Steps(this, () => "a step");

  constructor() {
    this.read();
  }
  ledgerOf = () => readLedger(this.entries);
  add(_, entries) {
    const added = stamp(entries, this.entries, 0);
    this.entries.push(...added.map((one) => readCorrection(one.id, writeCorrection(one))));
    return added;
  }
  read() {
    this.sketches = new Map([...this.texts].map(([path, text]) => [path, sketchOf(text)]));
    this.assignment = assign(this.ledgerOf(), this.sketches);
    const readings = [...this.texts].map(([path, text]) => {
      const corrections = this.assignment.byPath.get(path) ?? [];
      const key = text + correctionsDigest(corrections);
      if (!analyses.has(key)) analyses.set(key, analyse(text, { corrections }));
      return { path, text, analysis: analyses.get(key) };
    });
    this.index?.storage.close();
    this.index = Index.of(readings, { ...NO_DECISIONS, aliases: this.assignment.aliases });
  }
  citation = (quote) => citationWith(this.index.library, QUOTES[quote]?.words ?? quote);
  speakerOf = (quote) => this.citation(quote).speaker;
  refOf = (path) => referTo([{ path, sketch: this.sketches.get(path) }], this.sketches)[0];
  commit(planned, entries = []) {
    const stored = this.ledgerOf()
      .corrections.filter(({ kind }) => kind === "identity")
      .map((one) => ({ ...one, folder: "root", article: one.article?.path }));
    this.steps.apply([
      ...entries.map((entry) => ({ folder: "root", entry })),
      ...changesFor(planned, stored, { folderOf: () => "root", refOf: this.refOf }),
    ]);
    this.read();
  }
  planner = () => new Planner(this.index.library, this.assignment.aliases);
  ask = (request) => this.commit(this.planner().plan(request));

  rename = (quote, name) => this.ask({ rename: this.speakerOf(quote).id, name });
  merge = (quote, into) =>
    this.ask({ merge: this.speakerOf(quote).id, into: this.speakerOf(into).id });
  split = (quote, name) =>
    this.ask({ split: this.speakerOf(quote).id, paths: [QUOTES[quote].path], name });
  /** To a name that is typed, or to the speaker of another quote. */
  setSpeaker(quote, whom) {
    const { path } = QUOTES[quote];
    const picked = typeof whom === "string" ? undefined : this.speakerOf(whom);
    const choice = picked ? speakerFor(picked) : { type: "person", name: whom, written: whom };
    const { byPath } = this.assignment;
    const planned = this.planner().choose(path, choice, picked?.id);
    const text = new AnchorText(this.texts.get(path));
    const anchors = this.citation(quote).quote.spans.map((span) => text.anchor(span));
    const decision = { kind: "quote", anchors, verdict: "corrected", speaker: planned.speaker };
    this.commit(planned.plan, entriesFor(decision, this.refOf(path), text, byPath.get(path) ?? []));
  }
  write(path, text) {
    this.texts.set(path, text);
    this.read();
  }
  reverse(direction) {
    this.steps.reverse(direction);
    this.read();
  }
  /** Each quote's speaker, with the first quote that is the same person's. */
  shown() {
    const speakers = QUOTES.map((_, quote) => this.speakerOf(quote));
    return speakers.map(({ id, name }) => `${name} ${speakers.findIndex((one) => one.id === id)}`);
  }
}

/**
 * What the user asked for. An article has `parts`, each a person under the name that it prints,
 * and each quote is one part's. No two people have one name.
 */
class Model {
  state = {
    parts: QUOTES.map(({ path, speaker }) => ({ path, printed: speaker, person: speaker })),
    partOf: QUOTES.map((_, quote) => quote),
  };
  stacks = { undo: [], redo: [] };

  /** A part that the article does not print lasts as long as it has a quote. */
  parts = () =>
    this.state.parts.filter((_, i) => i < QUOTES.length || this.state.partOf.includes(i));
  speakerOf = (quote) => this.state.parts[this.state.partOf[quote]].person;
  partsOf = (person, path) =>
    this.parts().filter((part) => part.person === person && (!path || part.path === path));
  step() {
    this.stacks = { undo: [...this.stacks.undo, structuredClone(this.state)], redo: [] };
  }
  rename(quote, name) {
    this.step();
    for (const part of this.partsOf(this.speakerOf(quote))) part.person = name;
  }
  merge = (quote, into) => this.rename(quote, this.speakerOf(into));
  split(quote, name) {
    this.step();
    const there = this.partsOf(this.speakerOf(quote), QUOTES[quote].path);
    const called = there.filter(({ printed }) => printed === name);
    for (const part of called.length ? called : there) part.person = name;
  }
  setSpeaker(quote, whom) {
    const [{ path }, { parts, partOf }] = [QUOTES[quote], this.state];
    const person = typeof whom === "string" ? whom : this.speakerOf(whom);
    this.step();
    const [own = { path, person }] = this.partsOf(person, path);
    if (!parts.includes(own)) parts.push(own);
    partOf[quote] = parts.indexOf(own);
  }
  reverse(direction) {
    if (!this.stacks[direction].length) return;
    this.stacks[direction === "undo" ? "redo" : "undo"].push(this.state);
    this.state = this.stacks[direction].pop();
  }
  shown() {
    const speakers = QUOTES.map((_, quote) => this.speakerOf(quote));
    return speakers.map((name) => `${name} ${speakers.indexOf(name)}`);
  }
}

/** Which of an article's names for one person a quote hangs on is not for the user to know. */
const isAmbiguous = (model, person, path) => model.partsOf(person, path).length > 1;

/** Whether the editor would offer an action, and the model can say what it must do. */
function isPossible(model, [action, quote, whom]) {
  if (action === "merge") return model.speakerOf(quote) !== model.speakerOf(whom);
  if (action === "setSpeaker") {
    const person = typeof whom === "string" ? whom : model.speakerOf(whom);
    return !isAmbiguous(model, person, QUOTES[quote].path);
  }
  if (action !== "split") return true;
  const person = model.speakerOf(quote);
  const there = model.partsOf(person, QUOTES[quote].path);
  const isPlain = there.length === 1 || there.every(({ printed }) => printed);
  return whom !== person && model.partsOf(person).length > 1 && isPlain;
}

/** Gives the actions that were taken. */
function play(actions) {
  const [desk, model] = [new Desk(), new Model()];
  assert.deepEqual(desk.shown(), model.shown());
  const taken = [];
  for (const action of actions) {
    if (!isPossible(model, action)) continue;
    const [name, ...args] = action;
    if (name === "edit") desk.write(args[0], textOf(...args));
    else for (const side of [desk, model]) side[name](...args);
    taken.push(name);
    assert.deepEqual(desk.shown(), model.shown());
    assert.deepEqual(desk.assignment.disagreements, []);
  }
  return { desk, taken };
}

describe("the latest decision wins", () => {
  const COACH = `${NORA} (coach)`;
  const stories = {
    "a merge, and a split back out": [
      ["merge", 0, 3],
      ["split", 4, NORA],
      ["split", 0, NORA],
    ],
    "a merge within one article, and a split back out": [
      ["merge", 0, 1],
      ["split", 0, NORA],
    ],
    "a rename to the surname, and back": [
      ["rename", 0, "Quist"],
      ["rename", 0, NORA],
    ],
    "a split, a merge and the split again": [
      ["split", 4, COACH],
      ["merge", 4, 0],
      ["split", 4, COACH],
    ],
    "a split, and Set Speaker to the first bearer": [
      ["split", 4, COACH],
      ["setSpeaker", 4, 0],
    ],
    "a merge, and its name typed for a new speaker": [
      ["merge", 0, 3],
      ["setSpeaker", 2, NORA],
    ],
    "Set Speaker on the last quote, and an edit above": [
      ["setSpeaker", 1, 3],
      ["edit", "fog.txt", 2],
    ],
  };
  for (const [title, actions] of Object.entries(stories))
    it(`after ${title}`, () => assert.equal(play(actions).taken.length, actions.length));

  it("in articles that come later, too", () => {
    const later = (...actions) => {
      const { desk } = play(actions);
      desk.write("new.txt", `${NORA} said: "Spring has come early."`);
      return desk.speakerOf("Spring").id === desk.speakerOf(4).id && desk.speakerOf("Spring").name;
    };
    assert.deepEqual(
      [
        later(["rename", 0, "Quist"], ["rename", 0, NORA]),
        later(["rename", 0, "Quist"], ["rename", 0, "Eleanor Quist"]),
        later(["merge", 0, 3]),
        later(["merge", 0, 3], ["split", 0, NORA], ["split", 4, NORA]),
      ],
      [NORA, "Eleanor Quist", IDA, NORA],
    );
  });

  describe("and Set Speaker moves no other quote", () => {
    const deskWithMarshes = () => {
      const desk = new Desk();
      const governor = "Governor Ed Marsh told the State Senate in Albany";
      desk.write("a.txt", `${governor}: "The budget will pass."`);
      desk.write("b.txt", `${governor}: "Every bridge will be mended."`);
      desk.write("c.txt", 'Arsenal striker Ed Marsh said at Wembley: "My knee is fine."');
      return desk;
    };

    it("where the speaker's new name is like someone else's", () => {
      const desk = deskWithMarshes();
      const names = () => [1, 5, "budget", "knee"].map((quote) => desk.speakerOf(quote).name);
      desk.rename(5, "Eddie Marsh");
      desk.setSpeaker(1, 5);
      assert.deepEqual(names(), ["Eddie Marsh", "Eddie Marsh", "Ed Marsh", "Ed Marsh"]);
      desk.rename(5, IDA);
      assert.deepEqual(names(), [IDA, IDA, "Ed Marsh", "Ed Marsh"]);
    });

    it("where the speaker has taken in a namesake", () => {
      const desk = deskWithMarshes();
      desk.merge(5, "knee");
      desk.merge("knee", "budget");
      desk.setSpeaker(1, 5);
      const ids = [1, "budget", "knee"].map((quote) => desk.speakerOf(quote).id);
      assert.deepEqual(ids, Array(3).fill("person:ed-marsh"));
    });
  });

  it("whatever merges, renames, splits, speakers, edits, undos and redos came before", () => {
    const quote = fc.nat(QUOTES.length - 1);
    const name = fc.constantFrom(NORA, PAUL, IDA, COACH, "Quist", "Una Pell");
    const actionOf = (title, ...args) => fc.tuple(fc.constant(title), ...args);
    const action = fc.oneof(
      actionOf("rename", quote, name),
      actionOf("merge", quote, quote),
      actionOf("split", quote, name),
      actionOf("setSpeaker", quote, fc.oneof(quote, name)),
      actionOf("edit", fc.constantFrom(...PATHS), fc.nat(ADDED.length)),
      actionOf("reverse", fc.constantFrom("undo", "undo", "redo")),
    );
    const kinds = new Set();
    const holds = (actions) => play(actions).taken.forEach((kind) => kinds.add(kind));
    fc.assert(fc.property(fc.array(action, { maxLength: 16, size: "max" }), holds), {
      seed: 20,
      numRuns: Number(process.env.NEWSMARK_RUNS ?? 60),
    });
    assert.equal(kinds.size, 6);
  });
});
