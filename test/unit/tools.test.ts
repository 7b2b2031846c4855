import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { contributes } from "../../package.json";
import { languageModelTools } from "../../scripts/schemas";
import { Facade } from "../../src/service/facade";
import { TOOLS, useTool } from "../../src/tools/tools";
import { FOG, INVENTED, NEWS, said, SECRET } from "../assistant";
import { folderWith, ROOT } from "../support";

describe("the assistants' tools", () => {
  const filler = (from) =>
    Array.from({ length: 25 }, (_, i) => `We looked at berth ${from + i} again.`).join(" ");
  const turns = Array.from({ length: 40 }, (_, i) =>
    i % 2 ? `OLA BERG: And then what happened?` : `IVY MOSS: ${filler(1000 * i)}`,
  );
  const talk = [...turns, `IVY MOSS: ${filler(1)} The walrus ate the cable. ${filler(500)}`];
  const outside = folderWith({ "secret.txt": said(SECRET, "Spymaster Nora Quist") });
  const folder = folderWith({
    ...NEWS,
    "talk.txt": talk.join("\n\n"),
    "pier-draft.txt": said(INVENTED),
  });
  let service;
  const use = async (name, input = {}) => {
    const result = await useTool(service, name, input);
    assert.deepEqual(TOOLS.find((tool) => tool.name === name).output.parse(result), result);
    return result as Record<string, never>;
  };
  const results = async (name, input, field) =>
    (await use(name, input)).results.map((one) => one[field]);

  before(async () => {
    fs.symlinkSync(path.join(outside, "secret.txt"), path.join(folder, "link.txt"));
    fs.symlinkSync(outside, path.join(folder, "linked"));
    service = new Facade({ scripts: path.join(ROOT, "dist"), isLive: true });
    await service.open([{ id: folder, prefix: "", diskPath: folder, encoding: "utf8" }]);
    await service.revisit(["linked"]);
    await service.setDocument("//untitled/Untitled-1", { text: said(SECRET, "Tom Reed") });
    await service.settled();
  });
  after(() => service.close());

  it("are in the manifest as they are defined; `npm run schemas` writes that", () =>
    assert.deepEqual(
      contributes.languageModelTools,
      JSON.parse(JSON.stringify(languageModelTools)),
    ));

  it("give a quote with its sentence, speaker and place", async () => {
    const [{ confidence, ...quote }] = (await use("search_quotes", { search: "fog" })).results;
    assert.ok(confidence > 0.5 && confidence <= 1);
    assert.match(quote.text, new RegExp(`^.${FOG}..?$`));
    assert.match(quote.sentence, /lifts,. said harbour master Nora Quist\.$/);
    assert.deepEqual(
      [quote.speaker, quote.outlet, quote.date, quote.path, quote.line, quote.shortened],
      ["Nora Quist", "Harbour Times", "2021-03-09", "fog.news", 8, false],
    );
  });

  it("take the command line's filters", async () => {
    const paths = (input) => results("search_quotes", { speaker: "quist", ...input }, "path");
    assert.deepEqual(await paths({ no_reprints: true, anonymous: false }), [
      "town/fares.news",
      "fog.news",
    ]);
    assert.deepEqual(await paths({ until: 2021, kind: "direct, mixed" }), ["fog.news"]);
    assert.deepEqual(await paths({ outlet: "town crier" }), ["town/fares.news"]);
    assert.equal((await paths({ sample: 1 })).length, 1);
    const { total, notices } = await use("search_quotes", { speaker: "Zed" });
    assert.deepEqual([total, notices.at(-1)], [0, "no speaker is named 'Zed'"]);
  });

  it("say how to mend a wrong argument", async () => {
    for (const [name, input, remedy] of [
      ["search_quotes", { since: "last week" }, /write it as 2021-03-09[^]*since/],
      ["search_quotes", { query: "fog" }, /no argument 'query'. Choose from speaker, search/],
      ["search_quotes", { kind: "loud" }, /Choose from direct, mixed, indirect/],
      ["list_speakers", { limit: 500 }, /<=50[^]*limit/],
      ["find_quotation", { words: "fog" }, /give from 2 to 300 words/],
      ["check_quotes", { text: "a".repeat(100_001) }, /100,000 characters at most/],
    ])
      await assert.rejects(use(name, input), remedy);
  });

  it("keep the part of a long turn that was looked for, and say that it is cut", async () => {
    const [quote] = (await use("search_quotes", { search: "berth walrus" })).results;
    assert.match(quote.text, /^….*The walrus ate the cable.*…$/);
    assert.ok(quote.shortened && quote.text.length < 610);
    const [found] = (await use("find_quotation", { words: "the walrus ate a cable" })).results;
    assert.match(found.sentence, /The walrus ate the cable/);
    assert.ok(JSON.stringify(found).length < 2000);
  });

  it("end a page when it is full, and give each quote once", async () => {
    const lines = [];
    let pages = 0;
    for (let offset = 0; offset !== null; pages++) {
      const page = await use("search_quotes", { speaker: "moss", limit: 50, offset });
      assert.ok(JSON.stringify(page).length < 17_000);
      lines.push(...page.results.map(({ line }) => line));
      offset = page.next_offset;
    }
    assert.ok(pages > 1);
    assert.deepEqual(
      lines,
      Array.from({ length: 21 }, (_, i) => 4 * i + 1),
    );
    const beyond = await use("search_quotes", { speaker: "moss", offset: 99 });
    assert.deepEqual([beyond.total, beyond.next_offset, beyond.results], [21, null, []]);
  });

  it("give verdicts, with the faults first", async () => {
    const text = [
      said(FOG),
      said("Fares will rise this year", "Helen Strand"),
      said("Nobody has asked the sailors what they think", "Helen Strand"),
    ].join("\n\n");
    const { faults, results: verdicts } = await use("check_quotes", { text });
    assert.equal(faults, 2);
    assert.deepEqual(
      verdicts.map(({ verdict, line, source }) => [verdict, line, source.speaker]),
      [
        ["altered", 3, "Helen Strand"],
        ["other-speaker", 5, "Nora Quist"],
        ["verbatim", 1, "Nora Quist"],
      ],
    );
    assert.deepEqual(await results("check_quotes", { text: `"${FOG}."` }, "speaker_checked"), [
      false,
    ]);
    assert.match((await use("check_quotes", { text: "It rained." })).notices.at(-1), /no quote/);
  });

  it("never let a text vouch for itself", async () => {
    const text = said("Seagulls have taken over the whole ticket office");
    for (let round = 0; round < 2; round++)
      assert.deepEqual(await results("check_quotes", { text }, "verdict"), ["not-found"]);
    assert.equal((await use("search_quotes", { search: "seagulls" })).total, 0);
    const saved = await use("check_quotes", { text: NEWS["fog.news"] });
    assert.equal(saved.results[0].verdict, "not-found");
    assert.match(saved.left_out[0], /fog.news was left out/);
  });

  it("show nothing of drafts, links or documents from elsewhere", async () => {
    assert.equal((await service.questions.tally({ words: "painting" })).quotes, 3);
    for (const words of [SECRET, INVENTED]) {
      assert.equal((await use("search_quotes", { search: words })).total, 0);
      assert.equal((await use("find_quotation", { words })).total, 0);
      const [quote] = (await use("check_quotes", { text: `On Friday: ${said(words)}` })).results;
      assert.deepEqual([quote.verdict, quote.nearest], ["not-found", null]);
    }
    const speakers = await use("list_speakers");
    assert.doesNotMatch(JSON.stringify(speakers), /Reed|spymaster/i);
    const { quotes, articles } = speakers.results.find(({ name }) => name === "Nora Quist");
    assert.deepEqual([quotes, articles], [2, 2]);
  });

  it("count no draft or link in their notices", async () => {
    const input = { speaker: "quist", since: 2021, sample: 3 };
    const dated = (await use("search_quotes", input)).notices;
    assert.doesNotMatch(String(dated), /date is missing/);
    const { total, notices } = await use("search_quotes", { speaker: "quist", sample: 3 });
    assert.equal(total, 2);
    assert.match(String(notices), /the sample has only 2 quotes/);
  });

  it("show when the files have changed between two pages, and only then", async () => {
    const revisionAt = async (offset) =>
      (await use("search_quotes", { limit: 1, offset })).revision;
    const first = await revisionAt(0);
    await use("check_quotes", { text: said(INVENTED) });
    assert.equal(await revisionAt(1), first);
    fs.writeFileSync(path.join(folder, "new.txt"), said("The crane is mended at last"));
    await service.revisit(["new.txt"]);
    assert.notEqual(await revisionAt(2), first);
  });

  it("say that they are partial until every file is read", async () => {
    service.pause(true);
    fs.writeFileSync(path.join(folder, "late.txt"), said("The tide came in late tonight"));
    await service.revisit(["late.txt"]);
    const early = await use("search_quotes", { search: "tide" });
    service.pause(false);
    await service.settled();
    const late = await use("search_quotes", { search: "tide" });
    assert.deepEqual([early.partial, early.total, late.partial, late.total], [true, 0, false, 1]);
  });
});
