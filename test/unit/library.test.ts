import assert from "node:assert/strict";
import { citationWith, libraryOf, SEEDS } from "../support";

describe("echoes", () => {
  const WORDS =
    "The bridge will stay closed until engineers have inspected every cable and every bolt";
  const echoOf = async (texts, words) => {
    const library = libraryOf(texts);
    const { echo } = citationWith(library, words);
    return echo && { ...echo, versions: library.versions(echo.id).items };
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
            .map(({ article }) => article.path),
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

  it("joins versions that are trimmed at opposite ends", async () => {
    const texts = [
      '"The pier was sound last spring. Nobody warned the harbour board about cracks," Nora Quist said.',
      '"Nobody warned the harbour board about cracks, and the insurers will hear of it," Nora Quist said.',
    ];
    assert.equal((await echoOf(texts, "last spring")).size, 2);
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
    const library = libraryOf([`"${WORDS}," Nora Quist said.`, `"${WORDS}," Paul Ferris said.`]);
    assert.equal(library.echoes().items[0].disputed, true);
    assert.equal(library.tally({ status: "unchecked" }).quotes, 2);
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
    assert.notEqual(versions[0].speaker.id, versions[1].speaker.id);
  });

  it("counts reprints of a story as one source", async () => {
    const [, wire, other] = Object.values(SEEDS);
    const echo = await echoOf(
      [wire, `Talks stall\n\n${wire.split("\n\n").slice(0, -3).join("\n\n")}`, other],
      "talking nonsense",
    );
    assert.deepEqual(
      [new Set(echo.versions.map(({ article }) => article.path)).size, echo.sources],
      [3, 2],
    );
  });
});

it("makes one echo of a quote that very many articles carry", () => {
  const words = "The bridge will stay closed until engineers have inspected every cable and bolt";
  const library = libraryOf(Array(30).fill(`"${words}," Nora Quist said.`));
  assert.deepEqual(
    library.echoes().items.map(({ size }) => size),
    [30],
  );
});
