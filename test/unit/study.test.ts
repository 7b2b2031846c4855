import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import Ajv from "ajv";
import { AnchorText } from "../../src/engine/corrections/anchors";
import { FIRST_CODEBOOK, readCodebook } from "../../src/formats/codebookFile";
import { toAnnotations } from "../../src/formats/export/json";
import { agreementJson, methodOf } from "../../src/formats/studyText";
import { framed } from "../../src/library/filter";
import { intervalOf } from "../../src/library/study/accuracy";
import { codesOf } from "../../src/library/study/codes";
import { inDrawnOrder, lotsFor, ticketsIn } from "../../src/library/study/sample";
import { Links } from "../../src/pages/html";
import { reportPage } from "../../src/pages/report";
import { code, CODEBOOK, orderFor, serviceOn, STUDY } from "../study";
import { cli, folderWith, libraryOf, ROOT } from "../support";

describe("a codebook", () => {
  it("keeps its values as text and in order, however it is saved", () => {
    const text = "variables:\n  a:\n    values:\n      2: x\n      no: true\n      01:\n";
    for (const saved of [text, text.replaceAll("\n", "\r\n"), text.replaceAll("\n", "\r")])
      assert.deepEqual(readCodebook(saved)[0].values, [
        { value: "2", definition: "x" },
        { value: "no", definition: "true" },
        { value: "01", definition: "" },
      ]);
    assert.equal(readCodebook(FIRST_CODEBOOK)[0].values.length, 3);
  });

  for (const [fault, text, message] of [
    ["nothing in it", "", /line 1: it needs 'variables:'/],
    ["a misspelt field", CODEBOOK.replace("question", "qestion"), /line 3: 'qestion' is not known/],
    ["a value twice", CODEBOOK.replace("neither", "For"), /line 7: 'For' is there twice/],
    ["a list of values", "variables:\n  a:\n    values:\n      - x\n", /line 3: 'a' needs/],
    ["a colon in a definition", CODEBOOK.replace("Hostile", "As in: no"), /line 10: .*quotation/],
    ["a tab", CODEBOOK.replace("  tone", "\ttone"), /line 8: /],
  ])
    it(`with ${fault} is named with its line`, () =>
      assert.throws(() => readCodebook(text), message));
});

describe("a sample", function () {
  this.timeout(120_000);
  const story = (n) =>
    `"We counted ${n} boats in the harbour," said Nora Quist.\n\n"I saw only ${n} gulls," said Tomas Berg.\n`;
  const stories = (length) => Array.from({ length }, (_, n) => story(n + 2));
  const idsIn = (library, filter) => library.quotes(framed(filter)).items.map(({ id }) => id);

  it("has lots that no release changes", () => {
    const [ticket] = ticketsIn("Fog stops the ferry", [{ spans: [{ text: "We cannot sail," }] }]);
    assert.deepEqual([ticket, lotsFor("1")(ticket)], [734900597, 387117274]);
  });

  it("gives every quote an even chance", () => {
    const quotes = Array.from({ length: 10 }, () => ({ spans: [{ text: "No comment." }] }));
    const tickets = ticketsIn("Fog stops the ferry", quotes);
    const wins = tickets.map(() => 0);
    for (let seed = 0; seed < 10_000; seed++) {
      const lots = tickets.map(lotsFor(String(seed)));
      wins[lots.indexOf(Math.min(...lots))]++;
    }
    assert.ok(
      wins.every((times) => Math.abs(times - 1000) < 120),
      String(wins),
    );
  });

  it("depends on the seed and the filter, and loses a quote only to a new one", () => {
    const [few, more] = [libraryOf(stories(8)), libraryOf(stories(12))];
    const sample = { size: 5, seed: "7" };
    const before = idsIn(few, { sample });
    assert.equal(before.length, 5);
    assert.deepEqual(
      idsIn(libraryOf(stories(8).map((one) => one.replaceAll("\n", "\r\n"))), { sample }),
      before,
    );
    assert.notDeepEqual(idsIn(few, { sample: { ...sample, seed: "8" } }), before);
    const old = idsIn(more, { sample }).filter((id) => parseInt(id) < 8);
    assert.ok(old.length && old.every((id) => before.includes(id)));
    assert.deepEqual(
      idsIn(few, { words: "gulls", sample }).map((id) => id.slice(-2)),
      Array(5).fill("#2"),
    );
    const narrowed = few.tally({ ...framed({ sample }), words: "gulls" });
    assert.equal(narrowed.quotes, before.filter((id) => id.endsWith("#2")).length);
  });

  it("is the same whatever the files are called", () => {
    const drawnFrom = (texts) =>
      libraryOf(texts)
        .quotes({ sample: { size: 5, seed: "7" } })
        .items.map(({ quote }) => quote.statement)
        .sort();
    assert.deepEqual(drawnFrom(stories(8).reverse()), drawnFrom(stories(8)));
  });

  it("draws copies of an article one by one", () => {
    const quotes = Array.from({ length: 200 }, (_, i) => ({ ticket: (i % 100) * 7919 }));
    const tickets = inDrawnOrder(quotes, "1").map(({ ticket }) => ticket);
    assert.ok(new Set(tickets.slice(0, 20)).size > 15);
  });

  it("has Wilson's interval", () => {
    const rounded = (...counts) => intervalOf(...counts).map((end) => end.toFixed(4));
    assert.deepEqual(rounded(81, 263), ["0.2553", "0.3662"]);
    assert.deepEqual(rounded(0, 20), ["0.0000", "0.1611"]);
  });
});

describe("a settlement", () => {
  it("lapses once the coders agree", () => {
    const codeWhen = (value) =>
      codesOf([
        { coder: "Ana", variable: "stance", value: "for" },
        { coder: "Ana", variable: "stance", value: "neither", settles: true },
        { coder: "Bo", variable: "stance", value },
      ]).get("stance");
    assert.deepEqual([codeWhen("against"), codeWhen("for")], ["neither", "for"]);
  });
});

describe("a study", function () {
  this.timeout(180_000);
  let folder, service;
  const file = (name) => path.join(folder, name);
  const codes = async () => {
    await service.refresh();
    await service.settled();
    const { articles } = await service.withLibrary(toAnnotations);
    const coded = articles.flatMap(({ quotes }) => quotes).filter((quote) => quote.codes);
    return Object.fromEntries(
      coded.map((one) => [one.spans[0].text.split(" ", 2).join(" "), one.codes.stance]),
    );
  };
  beforeEach(async () => {
    folder = folderWith(STUDY);
    service = await serviceOn(folder);
  });
  afterEach(() => service.close());

  it("keeps a code through a change of mind, an undo, an edit and a move", async () => {
    await code(service, "cannot sail", "Ana", "for");
    await code(service, "cannot sail", "ana", "against");
    assert.deepEqual(await codes(), { "We cannot": "against" });
    await service.reverse("undo");
    fs.rmSync(file("ferry.txt"));
    fs.writeFileSync(
      file("port.txt"),
      `"Stay at home today," said Eva Lund.\n\n${STUDY["ferry.txt"]}`,
    );
    assert.deepEqual(await codes(), { "We cannot": "for" });
    await code(service, "cannot sail", "Ana", "");
    assert.deepEqual(await codes(), {});
  });

  it("stores codes by their schema, where an older release does not look", async () => {
    await code(service, "cannot sail", "Ana", "for");
    assert.ok(!fs.existsSync(file(".newsmark/corrections")));
    const [name] = fs.readdirSync(file(".newsmark/study"));
    const read = (at) => JSON.parse(fs.readFileSync(at, "utf8"));
    const schema = read(path.join(ROOT, "schemas/correction.schema.json"));
    assert.ok(
      new Ajv({ validateFormats: false }).validate(schema, read(file(`.newsmark/study/${name}`))),
    );
  });

  it("loses nothing to a codebook that is cut down or broken", async () => {
    await code(service, "cannot sail", "Ana", "against");
    fs.writeFileSync(file(".newsmark/codebook.yaml"), CODEBOOK.replace(/.*against.*\n/, ""));
    assert.deepEqual(await codes(), { "We cannot": "against" });
    assert.match(
      await service.withLibrary((library) => reportPage(library, {}, "", new Links(false))),
      /against <small>no longer in the codebook/,
    );
    fs.writeFileSync(file(".newsmark/codebook.yaml"), "variables:\n  stance: 3\n");
    assert.deepEqual(await codes(), { "We cannot": "against" });
    assert.match(service.corrections().stores[0].damaged.join(), /codebook.yaml,line 2: /);
  });

  it("merges two clones' codes, and settling changes no figure", async () => {
    const clone = folderWith(STUDY);
    const other = await serviceOn(clone);
    const answers = [
      ["cannot sail", "against", "against"],
      ["island needs", "for", "for"],
      ["bridge would", "neither", "against"],
    ];
    for (const [words, first, second] of answers) {
      await code(service, words, "Ana", first);
      await code(other, words, "Bo", second);
    }
    await other.close();
    fs.cpSync(path.join(clone, ".newsmark"), file(".newsmark"), { recursive: true });
    assert.deepEqual(await codes(), {
      "A bridge": undefined,
      "We cannot": "against",
      "The island": "for",
    });
    const stance = async () =>
      (await service.withLibrary((library) => agreementJson(library, {}))).variables[0];
    const { disagreements, ...figures } = await stance();
    assert.deepEqual([figures.quotes, figures.kappa.toFixed(3)], [3, "0.500"]);
    assert.deepEqual(
      disagreements.map(({ values }) => values),
      [{ Ana: "neither", Bo: "against" }],
    );
    const { tally, codingWorklist, settlingWorklist } = service.questions;
    const against = { name: "stance", value: "against" };
    const tallies = [against, { ...against, coder: "Bo" }, { ...against, value: "" }].map((one) =>
      tally({ code: one }),
    );
    assert.deepEqual(
      (await Promise.all(tallies)).map(({ quotes }) => quotes),
      [1, 2, 3],
    );
    assert.deepEqual(
      [(await codingWorklist({}, "Bo")).total, (await settlingWorklist({})).total],
      [7, 1],
    );

    await code(service, "bridge would", "Ana", "against", { settles: true });
    assert.equal((await codes())["A bridge"], "against");
    assert.deepEqual(await stance(), {
      ...figures,
      disagreements: [{ ...disagreements[0], settled: "against" }],
    });
    assert.match(
      cli(folder, "agreement", ".").stdout,
      /^stance: 2 coders agreed on 66\.7% of 3 quotes \(Cohen's kappa 0\.500/,
    );
  });

  it("judges a sample on what the model said before any correction", async () => {
    const filter = framed({ sample: { size: 5, seed: "3" } });
    const { draw } = await service.questions.sampleWorklist(filter.sample);
    const review = async (words, verdict, name) => {
      const order = await orderFor(service, words);
      const { analysis } = await service.questions.article(order.path);
      const text = new AnchorText(await service.questions.text(order.path));
      const anchors = analysis.quotes[order.number].spans.map((span) => text.anchor(span));
      const sampled = await service.sampled({ ...order, draw });
      const speaker = name && { type: "person", name, written: name };
      const entry = { kind: "quote", article: sampled.entry.article, anchors, verdict, speaker };
      await service.correct([{ folder, entry }, sampled]);
      await service.settled();
    };
    const method = () => service.withLibrary((library) => methodOf(library, filter));
    assert.match(await method(), /5 quotes was drawn, with the seed 3\. Accuracy .* not measured/);
    await review("cannot sail", "confirmed", "Nora Quist");
    await review("island needs", "corrected", "Olaf Rye");
    // The model gave this "he" to Berg, whatever the card says after the last correction.
    await review("shelves will", "confirmed", "Olaf Rye");
    await review("bridge would", "rejected");
    assert.equal((await service.questions.sampleWorklist(filter.sample)).total, 1);
    assert.match(
      await method(),
      /4 of a random sample of 5 quotes .* 1 of 4 were real .* 25\.0% \(95% Wilson interval 4\.6% to 69\.9%\).* wrong speaker \(2\), under none \(0\), or not quotes \(1\)\. .*cannot count the quotes that Newsmark missed/,
    );
    await service.reverse("undo");
    await service.settled();
    assert.match(await method(), /1 of 3 were real/);
  });
});
