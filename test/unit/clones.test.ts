import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import fc from "fast-check";
import { correctionNotices } from "../../src/cli/corrections";
import { AnchorText } from "../../src/engine/corrections/anchors";
import { sketchOf } from "../../src/engine/text/sketch";
import {
  CORRECTIONS_FOLDER,
  correctionPath,
  readCorrection,
  writeCorrection,
} from "../../src/formats/correctionFile";
import { toAnnotations } from "../../src/formats/export/json";
import { assign } from "../../src/library/corrections/assignment";
import { disagreementsIn, entriesFor } from "../../src/library/corrections/decisions";
import { removalOf, stamp } from "../../src/library/corrections/entries";
import { readLedger } from "../../src/library/corrections/ledger";
import { movesBy, movesSeen } from "../../src/library/corrections/moves";
import { referTo } from "../../src/library/corrections/similarity";
import { Index } from "../../src/index/index";
import { NO_DECISIONS } from "../../src/library/links";
import { analyse, folderWith } from "../support";

const PEOPLE = ["Nora Quist", "Paul Ferris", "Ida Brandt"].map((name) => ({
  type: "person",
  name,
}));
const QUOTES = ["The harbour is closed until the fog lifts,", "We will appeal against the order,"];
const SCENES = {
  fog: "Fog shut the port on Monday, and the ferries stayed at their berths all day while a long queue of lorries formed on the coast road.",
  strike:
    "Dockers walked out at dawn over pay and night shifts, leaving cranes idle above three container ships that were due to sail by noon.",
};

/** A file's first line is its identity, which no sketch sees: it has no words. */
const storyOf = (serial, scene) =>
  `${"=".repeat(serial)}\n\n${SCENES[scene]}\n\n"${QUOTES[0]}" Nora Quist said.\n\n"${QUOTES[1]}" Paul Ferris said.\n\n${SCENES[scene].split(" ").reverse().join(" ")}\n`;

/** A working copy, handled as the editor would handle it. `world` has what the test alone knows. */
class Clone {
  constructor(root, world) {
    Object.assign(this, { root, world });
  }
  git(...args) {
    const env = {
      ...process.env,
      GIT_CONFIG_GLOBAL: path.join(this.root, "none"),
      GIT_CONFIG_NOSYSTEM: "1",
    };
    return execFileSync(
      "git",
      ["-c", "user.name=Test", "-c", "user.email=test@example.org", ...args],
      {
        cwd: this.root,
        env,
        stdio: "pipe",
      },
    );
  }
  files() {
    const names = fs
      .readdirSync(this.root, { recursive: true })
      .filter((name) => name.endsWith(".txt"));
    return names.map((name) => name.replaceAll(path.sep, "/")).sort();
  }
  read = (name) => fs.readFileSync(path.join(this.root, name), "utf8");
  serialOf = (name) => this.read(name).indexOf("\n");
  write(name, text) {
    fs.mkdirSync(path.dirname(path.join(this.root, name)), { recursive: true });
    fs.writeFileSync(path.join(this.root, name), text);
  }
  state() {
    const store = path.join(this.root, CORRECTIONS_FOLDER);
    const entries = (fs.existsSync(store) ? fs.readdirSync(store) : []).map((name) =>
      readCorrection(name, this.read(`${CORRECTIONS_FOLDER}/${name}`)),
    );
    const sketches = new Map(this.files().map((name) => [name, sketchOf(this.read(name))]));
    const ledger = readLedger(entries);
    return { entries, sketches, ledger, assignment: assign(ledger, sketches) };
  }
  add(added) {
    const entries = stamp(added, this.state().entries, ++this.world.clock * 1000);
    for (const entry of entries) this.write(correctionPath(entry.id), writeCorrection(entry));
    return entries;
  }
  decide(name, words, decision) {
    const { sketches, assignment } = this.state();
    const [text, start] = [new AnchorText(this.read(name)), this.read(name).indexOf(words)];
    const anchors = [text.anchor({ start, end: start + words.length })];
    const [ref] = referTo([{ path: name, sketch: sketches.get(name) }], sketches);
    for (const { id } of this.add(
      entriesFor(
        { kind: "quote", anchors, ...decision },
        ref,
        text,
        assignment.byPath.get(name) ?? [],
      ),
    ))
      this.world.madeIn.set(id, { serial: this.serialOf(name), words });
  }
  rename(from, to, inEditor) {
    const { ledger, assignment } = this.state();
    this.write(to, this.read(from));
    fs.rmSync(path.join(this.root, from));
    if (inEditor)
      this.add(movesBy((name) => (name === from ? to : name), ledger.corrections, assignment));
  }
  look() {
    const { ledger, assignment, sketches } = this.state();
    this.add(movesSeen(ledger.corrections, assignment, sketches));
  }
  /** It throws on a conflict. */
  pull(other) {
    for (const clone of [this, other]) {
      clone.git("add", "--all");
      clone.git("commit", "--allow-empty", "--message", "Work");
    }
    this.git(
      "pull",
      "--no-rebase",
      "--no-edit",
      "--strategy-option",
      "no-renames",
      other.root,
      "main",
    );
  }
  async annotate() {
    const { assignment } = this.state();
    const articles = this.files().map((name) => ({
      path: name,
      text: this.read(name),
      analysis: analyse(this.read(name), { corrections: assignment.byPath.get(name) }),
    }));
    const { library } = Index.of(articles, { ...NO_DECISIONS, aliases: assignment.aliases });
    return {
      library,
      json: toAnnotations(library),
      notices: correctionNotices(assignment, library),
    };
  }
}

const ACTIONS = {
  confirm: (clone, name, n) =>
    clone.decide(name, QUOTES[n % 2], { verdict: "confirmed", speaker: PEOPLE[n % 2] }),
  setSpeaker: (clone, name, n) =>
    clone.decide(name, QUOTES[n % 2], { verdict: "corrected", speaker: PEOPLE[n % 3] }),
  reject: (clone, name, n) => clone.decide(name, QUOTES[n % 2], { verdict: "rejected" }),
  note: (clone, name, n) => clone.decide(name, QUOTES[n % 2], { note: n % 5 ? `Note ${n}` : "" }),
  merge: (clone, _, n) =>
    clone.add([{ kind: "identity", from: PEOPLE[n % 2], to: PEOPLE[1 - (n % 2)] }]),
  remove: (clone, _, n) =>
    clone.add(
      clone
        .state()
        .ledger.corrections.slice(n % 3, (n % 3) + 1)
        .map((one) => removalOf([one])),
    ),
  look: (clone) => clone.look(),
  copy(clone, name, n, owned) {
    const serial = ++clone.world.serials;
    clone.write(
      n % 2 ? `copies/${serial}.txt` : name.replace(".txt", ` (${serial}).txt`),
      clone.read(name).replace(/^=+/, "=".repeat(serial)),
    );
    owned.add(serial);
  },
};
/** Only its owner changes an article, since git would have two such changes to resolve. */
const CHANGES = {
  edit: (clone, name, n) => clone.write(name, `${clone.read(name)}\nUpdate ${n} followed.\n`),
  reword: (clone, name) =>
    clone.write(name, clone.read(name).replace("Paul Ferris said", "Paul Ferris told reporters")),
  renameInEditor: (clone, name) => clone.rename(name, `story${++clone.world.clock}.txt`, true),
  renameOutside: (clone, name) => clone.rename(name, `tale${++clone.world.clock}.txt`, false),
  moveOutside: (clone, name) =>
    clone.rename(name, `in${++clone.world.clock}/${path.basename(name)}`, false),
};

function twoClones() {
  const world = { clock: 0, serials: 3, madeIn: new Map() };
  const files = {
    "fog.txt": storyOf(1, "fog"),
    "reprint.txt": storyOf(2, "fog"),
    "strike.txt": storyOf(3, "strike"),
  };
  const [ours, theirs] = [new Clone(folderWith(files), world), new Clone(folderWith(), world)];
  ours.git("init", "--initial-branch", "main");
  ours.git("add", "--all");
  ours.git("commit", "--message", "Articles");
  theirs.git("clone", ours.root, ".");
  return [ours, theirs];
}

describe("two clones", () => {
  it("combine a note and a confirmation of a shared correction, and list two different speakers", async () => {
    const [ours, theirs] = twoClones();
    for (const words of QUOTES)
      ours.decide("strike.txt", words, { verdict: "corrected", speaker: PEOPLE[2] });
    theirs.pull(ours);
    ours.decide("strike.txt", QUOTES[0], { note: "On tape" });
    theirs.decide("strike.txt", QUOTES[0], { verdict: "confirmed", speaker: PEOPLE[2] });
    ours.decide("strike.txt", QUOTES[1], { verdict: "corrected", speaker: PEOPLE[1] });
    theirs.decide("strike.txt", QUOTES[1], { verdict: "corrected", speaker: PEOPLE[0] });
    ours.pull(theirs);
    const { json, notices } = await ours.annotate();
    assert.deepEqual(
      json.articles[2].quotes.map(({ speaker, status, note }) => [speaker, status, note]),
      [
        ["person:ida-brandt", "confirmed", "On tape"],
        ["person:nora-quist", "corrected", undefined],
      ],
    );
    assert.match(
      notices.join("\n"),
      /^strike\.txt: two corrections disagree.*set to Nora Quist.*not the other.*set to Paul Ferris\)$/,
    );
  });

  it("list one's Not a Quote against the other's note, but not against a note that was seen", async () => {
    const [ours, theirs] = twoClones();
    ours.decide("strike.txt", QUOTES[0], { note: "Seen" });
    ours.decide("strike.txt", QUOTES[0], { verdict: "rejected" });
    ours.decide("strike.txt", QUOTES[1], { verdict: "rejected" });
    theirs.decide("strike.txt", QUOTES[1], { note: "On tape" });
    ours.pull(theirs);
    assert.match(
      (await ours.annotate()).notices.join("\n"),
      /^strike\.txt: two corrections disagree.*appeal.*not a quote.*note: On tape\)$/,
    );
  });

  it("never conflict, end alike, and have every correction on its own words or listed, whatever each does", async () => {
    const counts = { applied: 0, moved: 0, lost: 0, overruled: 0 };
    const holds = async (steps) => {
      const clones = twoClones();
      const owned = [new Set([1, 3]), new Set([2])];
      for (const [who, action, n] of steps) {
        const clone = clones[who];
        const names = clone
          .files()
          .filter((name) => !CHANGES[action] || owned[who].has(clone.serialOf(name)));
        if (action === "pull") clone.pull(clones[1 - who]);
        else
          (ACTIONS[action] ?? CHANGES[action])(
            clone,
            names[(n >> 2) % names.length],
            n,
            owned[who],
          );
      }
      const [ours, theirs] = clones;
      ours.pull(theirs);
      theirs.pull(ours);
      assert.equal(
        String(ours.git("log", "--diff-filter=MDR", "--oneline", "--", ".newsmark")),
        "",
      );
      const [{ library, json, notices }, other] = [await ours.annotate(), await theirs.annotate()];
      assert.deepEqual([json, notices], [other.json, other.notices]);

      const { ledger, assignment } = ours.state();
      for (const { id, article, verdict, speaker, note } of ledger.corrections.filter(
        ({ kind }) => kind === "quote",
      )) {
        const [{ serial, words }, name] = [ours.world.madeIn.get(id), assignment.pathOf.get(id)];
        if (!name) {
          assert.ok(
            notices.some(
              (notice) => notice.startsWith(`${article.path}: `) && notice.includes("could be"),
            ),
          );
          counts.lost++;
          continue;
        }
        assert.equal(ours.serialOf(name), serial, `${id} has gone to ${name}`);
        const { placements, quotes, entities } = library.article(name).analysis;
        const [{ start, end }] = placements.find((placement) => placement.id === id).spans;
        assert.equal(ours.read(name).slice(start, end), words);
        const quote = quotes.find(({ spans }) => spans[0].start === start);
        if (
          disagreementsIn(assignment.byPath.get(name), placements).some(
            ({ overruled }) => overruled.id === id,
          )
        )
          counts.overruled++;
        else if (verdict) assert.equal(quote && entities[quote.speaker].name, speaker?.name);
        else if (quote) assert.equal(quote.note, note);
        counts[["fog.txt", "reprint.txt", "strike.txt"].includes(name) ? "applied" : "moved"]++;
      }
    };
    const action = fc.constantFrom(
      ...Object.keys(ACTIONS),
      ...Object.keys(CHANGES),
      "setSpeaker",
      "setSpeaker",
      "pull",
    );
    const steps = fc.array(fc.tuple(fc.nat(1), action, fc.nat(999)), {
      minLength: 16,
      maxLength: 24,
    });
    await fc.assert(fc.asyncProperty(steps, holds), {
      seed: 11,
      numRuns: Number(process.env.NEWSMARK_RUNS ?? 25),
      endOnFailure: true,
    });
    for (const [outcome, count] of Object.entries(counts))
      assert.ok(count > 0, `no correction was ${outcome}`);
  });
});
