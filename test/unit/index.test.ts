import assert from "node:assert/strict";
import fc from "fast-check";
import { toAnnotations } from "../../src/formats/export/json";
import { Index, linkStored } from "../../src/index/index";
import { inMemory } from "../../src/index/storage";
import { SOURCE_KINDS } from "../../src/library/filter";
import { NO_DECISIONS } from "../../src/library/links";
import { analyse } from "../support";

const PASSAGES = [
  '"The harbour is closed until the fog has lifted from the sound," Nora Quist said.',
  '"The harbour is closed until the fog has lifted from the sound," a port official said.',
  "Quist said the harbour is closed.",
  "Nora J. Quist is in Oslo.",
  '"It will open on Friday," she said.',
  '"Fares must fall," Paul Ferris and Ida Brandt said.',
  "The fog stayed.",
];
const DECIDED = {
  ...NO_DECISIONS,
  aliases: [
    { from: { type: "person", name: "Nora Quist" }, to: { type: "person", name: "Ida Brandt" } },
  ],
  categories: [
    {
      speaker: { id: "person:paul-ferris", type: "person", name: "Paul Ferris" },
      category: "party",
      value: "Blue",
    },
  ],
  details: [{ path: "a.txt", outlet: "Coast Courier", date: "2021" }],
};

/** All that a front end could show. */
const shown = ({ library }) => ({
  annotations: toAnnotations(library),
  speakers: SOURCE_KINDS.map((kind) => library.speakers({}, [kind])),
  names: library.identities().items.toSorted((a, b) => a.identity.id.localeCompare(b.identity.id)),
  found: [library.quotes({ words: "harbour quist" }), library.pathsMatching("fog", 9).sort()],
  categories: library.categories(),
  merges: library.likelyMerges(),
});

describe("an index that is updated an article at a time", () => {
  const path = fc.constantFrom("a.txt", "b.txt", "c.txt");
  const action = fc.constantFrom("write", "append", "append", "rename", "delete", "decide");
  const step = fc.tuple(action, path, path, fc.constantFrom(...PASSAGES), fc.boolean());

  it("equals a fresh one after any changes, even those made while it is being linked", () => {
    const agrees = (steps) => {
      const [index, files] = [new Index(inMemory(), true), new Map()];
      let decisions = NO_DECISIONS;
      const write = (name, text) => {
        files.set(name, {
          path: name,
          text,
          analysis: analyse(text),
          stamp: "",
          recipe: "",
        });
        index.put(files.get(name), decisions);
      };
      for (const [kind, name, other, passage, isDuringLinking] of steps) {
        const stale = isDuringLinking && [linkStored(index.outlines(), decisions), decisions];
        const { text = "" } = files.get(name) ?? {};
        if (kind === "rename" || kind === "delete") {
          files.delete(name);
          index.remove(name);
        }
        if (kind === "decide") decisions = decisions === DECIDED ? NO_DECISIONS : DECIDED;
        else if (kind === "rename") write(other, text);
        else if (kind !== "delete")
          write(name, kind === "append" ? `${text}\n\n${passage}` : passage);
        index.showAliases(decisions.aliases);
        if (stale) index.applyLinks(...stale);
        // Before it is linked again, it already has every article, and no row that leads nowhere.
        assert.equal(shown(index).annotations.articles.length, files.size);

        if (!index.isLinkedWith(decisions))
          index.applyLinks(linkStored(index.outlines(), decisions), decisions);
        for (const edited of index.editedPaths()) index.updateSearch(edited);
        const fresh = Index.of(files.values(), decisions);
        assert.deepEqual(shown(index), shown(fresh));
        fresh.storage.close();
      }
      index.storage.close();
    };
    fc.assert(fc.property(fc.array(step, { minLength: 12, maxLength: 20 }), agrees), {
      seed: 7,
      numRuns: 20,
    });
  });

  it("shows a rename, a merge and a split before it is linked, and their undoing", () => {
    const texts = [PASSAGES[0], PASSAGES[0], '"Fares must fall," Paul Ferris said.'];
    const index = Index.of(
      texts.map((text, i) => ({ path: `${i}.txt`, text, analysis: analyse(text) })),
    );
    const person = (name) => ({ type: "person", name });
    const rowsWith = (...aliases) => {
      index.showAliases(aliases);
      const { items } = index.library.speakers({}, ["named"]);
      return items.map(({ speaker, quotes }) => `${speaker.id} ${quotes}`).join(", ");
    };
    const from = person("Nora Quist");
    const asFound = rowsWith();
    assert.equal(asFound, "person:nora-quist 2, person:paul-ferris 1");
    assert.equal(
      rowsWith({ from, to: person("Ana Dov") }),
      "person:ana-dov 2, person:paul-ferris 1",
    );
    assert.equal(rowsWith({ from, to: person("Paul Ferris") }), "person:paul-ferris 3");
    assert.equal(
      rowsWith({ from, to: person("Ana Dov"), article: "1.txt" }),
      "person:ana-dov 1, person:nora-quist 1, person:paul-ferris 1",
    );
    assert.equal(rowsWith(), asFound);
    assert.ok(!index.isLinkedWith(NO_DECISIONS));
    index.storage.close();
  });
});
