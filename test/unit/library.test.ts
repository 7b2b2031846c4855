import assert from "node:assert/strict";
import fc from "fast-check";
import { toAnnotations } from "../../src/formats/json";
import { Library } from "../../src/library/library";
import { sorted } from "../../src/library/pace";
import { needsReview } from "../../src/library/review";
import { SharedKeys } from "../../src/library/sharedKeys";
import { analyse, citationWith, libraryOf, SEEDS } from "../support";

describe("echoes", () => {
  const WORDS =
    "The bridge will stay closed until engineers have inspected every cable and every bolt";
  const echoOf = async (texts, words) => {
    const library = await libraryOf(texts);
    return (await library.echoes()).of.get(citationWith(library, words));
  };

  for (const words of [
    "talking nonsense",
    "more careful and mature",
    "aware of the report",
    "tactical guided weapon",
  ]) {
    it(`finds "${words}" twice in the samples`, async () => {
      const echo = await echoOf(SEEDS, words);
      assert.equal(
        new Set(
          echo.versions
            .filter(({ quote }) => quote.spans.some(({ text }) => text.includes(words)))
            .map(({ article }) => article),
        ).size,
        2,
      );
    });
  }

  it("groups words that are trimmed, altered or printed without marks", async () => {
    const texts = [
      `"${WORDS}," Nora Quist said.`,
      'Nora Quist said it would "stay closed until engineers have inspected every cable."',
      "Nora Quist said the bridge would stay closed until engineers had inspected every cable.",
    ];
    const { versions, sources, disputed, wordingDiffers } = await echoOf(texts, "every bolt");
    assert.deepEqual([versions.length, sources, disputed, wordingDiffers], [3, 3, false, true]);
  });

  it("takes no stock phrase for an echo", async () => {
    for (const words of [
      "No comment",
      "We take these allegations very seriously",
      "Our thoughts and prayers are with the victims and their families",
    ]) {
      assert.equal(
        await echoOf(
          [`"${words}," Nora Quist said in Oslo.`, `"${words}," Paul Ferris said in Denver.`],
          words,
        ),
        undefined,
      );
    }
  });

  it("flags the same words given to different people, for review", async () => {
    const library = await libraryOf([
      `"${WORDS}," Nora Quist said.`,
      `"${WORDS}," Paul Ferris said.`,
    ]);
    const echoes = await library.echoes();
    assert.equal(echoes.all[0].disputed, true);
    assert.equal((await needsReview(library, echoes)).length, 2);
  });

  it("suggests, and does not make, the merge of an unnamed source", async () => {
    const { suggestion, versions } = await echoOf(
      [`"${WORDS}," Nora Quist said.`, `"${WORDS}," a port official said.`],
      "bridge",
    );
    assert.deepEqual(
      [suggestion.unnamed.name, suggestion.named.name],
      ["a port official", "Nora Quist"],
    );
    assert.notEqual(versions[0].speaker, versions[1].speaker);
  });

  it("counts reprints of a story as one source", async () => {
    const [, wire, other] = Object.values(SEEDS);
    const echo = await echoOf(
      [wire, `Talks stall\n\n${wire.split("\n\n").slice(0, -3).join("\n\n")}`, other],
      "talking nonsense",
    );
    assert.deepEqual(
      [new Set(echo.versions.map(({ article }) => article)).size, echo.sources],
      [3, 2],
    );
  });
});

describe("an updated library", () => {
  const passages = [
    '"The harbour is closed until the fog has lifted from the sound," Nora Quist said.',
    "Quist said the harbour is closed.",
    "Nora J. Quist is in Oslo.",
    '"It will open on Friday," she said.',
    "The fog stayed.",
  ];
  const exported = async (library) => toAnnotations(library, await library.echoes());
  const alias = {
    from: { type: "person", name: "Nora Quist" },
    to: { type: "person", name: "Ida Brandt" },
  };

  it("is that of a fresh run after any edits, renames, deletions and aliases", async () => {
    const path = fc.constantFrom("a.txt", "b.txt", "c.txt");
    const action = fc.constantFrom("write", "append", "append", "rename", "delete", "alias");
    const agrees = async (steps) => {
      const files = new Map();
      const write = (name, text) => files.set(name, { path: name, text, analysis: analyse(text) });
      let [library, aliases] = [Library.empty, []];
      for (const [step, name, other, passage] of steps) {
        const { text = "" } = files.get(name) ?? {};
        if (step === "rename" || step === "delete") files.delete(name);
        if (step === "alias") aliases = aliases.length ? [] : [alias];
        else if (step === "rename") write(other, text);
        else if (step !== "delete")
          write(name, step === "append" ? `${text}\n\n${passage}` : passage);
        library = await library.updated(files.values(), aliases);
        assert.deepEqual(
          await exported(library),
          await exported(await Library.build(files.values(), aliases)),
        );
        for (const { article } of library.identities.flatMap(({ members }) => members))
          assert.equal(article, files.get(article.path));
      }
    };
    const steps = fc.array(fc.tuple(action, path, path, fc.constantFrom(...passages)), {
      minLength: 12,
      maxLength: 20,
    });
    await fc.assert(fc.asyncProperty(steps, agrees), { seed: 7, numRuns: 25 });
  });

  it("keeps the identities that an edit leaves alone, and is itself where nothing changed", async () => {
    const library = await libraryOf([passages[0], "Paul Ferris is in Leeds."]);
    const [first, second] = library.articles;
    const edited = await library.updated(
      [{ ...first, analysis: analyse(`${passages[0]} ${passages[4]}`) }, second],
      [],
    );
    assert.equal(edited.identitiesIn(second.path)[0], library.identitiesIn(second.path)[0]);
    assert.equal(await library.updated([second, first], []), library);
  });
});

it("sorts a long list in slices just as in one go", async () => {
  const items = Array.from({ length: 10_000 }, (_, i) => [(i * 7919) % 101, i]);
  const compare = (a, b) => a[0] - b[0];
  assert.deepEqual(await sorted(items, compare), items.toSorted(compare));
});

it("lists an item's earlier peers by the keys they share, and only a few for a common key", () => {
  const index = new SharedKeys(20);
  assert.deepEqual(
    [index.add("a", [1, 1]), index.add("b", [1, -2]), index.add("c", [-2, 1, 3])],
    [[], ["a"], ["b", "a"]],
  );
  for (const item of ["d", "e", "f"]) index.add(item, [1]);
  assert.deepEqual(index.add("g", [1]), ["a", "b", "c", "f"]);
});
