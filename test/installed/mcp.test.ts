import assert from "node:assert/strict";
import { execSync, spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { setTimeout } from "node:timers/promises";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { AnchorText } from "../../src/engine/corrections/anchors";
import { sketchOf } from "../../src/engine/text/sketch";
import { writeCorrection } from "../../src/formats/correctionFile";
import { FOG, INVENTED, NEWS, said, SECRET } from "../assistant";
import { folderWith, ROOT, SEEDS } from "../support";

describe("newsmark mcp, installed, with the SDK's client", function () {
  this.timeout(240_000);
  const home = folderWith({ "package.json": "{}", "secret.txt": said(SECRET) });
  const program = path.join(home, "node_modules/newsmark/dist/cli.js");
  const cache = folderWith();
  const folder = folderWith(NEWS);
  const filesIn = (root) =>
    fs
      .readdirSync(root, { recursive: true })
      .filter((name) => fs.statSync(path.join(root, name)).isFile())
      .sort();
  const write = (name, text) => {
    fs.mkdirSync(path.dirname(path.join(folder, name)), { recursive: true });
    fs.writeFileSync(path.join(folder, name), text);
  };
  const errors = [];
  let client;

  async function connect(...args) {
    const own = new Client({ name: "test", version: "1" });
    own.onerror = (error) => errors.push(error);
    const env = { XDG_CACHE_HOME: cache };
    const server = { command: process.execPath, args: [program, "mcp", ...args], env };
    await own.connect(new StdioClientTransport({ ...server, stderr: "ignore" }));
    // The client then checks each result against its schema.
    await own.listTools();
    return own;
  }

  /** It asks again while the answer is partial. */
  async function call(name, input = {}) {
    for (;;) {
      const { content, structuredContent } = await client.callTool({ name, arguments: input });
      assert.ok(structuredContent, content[0].text);
      assert.deepEqual(JSON.parse(content[0].text), structuredContent);
      if (!structuredContent.partial) return structuredContent;
    }
  }
  const found = async (search) =>
    (await call("search_quotes", { search })).results.map((one) => `${one.path} ${one.speaker}`);

  before(async () => {
    const shell = (command) => execSync(command, { cwd: home, encoding: "utf8", stdio: "pipe" });
    const tarball = shell(`npm pack --silent --ignore-scripts "${ROOT}"`).trim().split("\n").at(-1);
    shell(`npm install --offline ./${tarball}`);
    fs.symlinkSync(path.join(home, "secret.txt"), path.join(folder, "link.txt"));
    client = await connect(folder);
  });
  after(() => client.close());
  afterEach(() => assert.deepEqual(errors, []));

  it("has four read-only tools, with schemas", async () => {
    const { tools } = await client.listTools();
    assert.deepEqual(
      tools.map(({ name }) => name),
      ["list_speakers", "search_quotes", "find_quotation", "check_quotes"],
    );
    for (const { annotations, outputSchema } of tools)
      assert.ok(annotations.readOnlyHint && outputSchema.properties.results);
  });

  it("answers each, and goes on after a wrong argument", async () => {
    const wrong = await client.callTool({ name: "search_quotes", arguments: { since: "soon" } });
    assert.ok(wrong.isError);
    assert.match(wrong.content[0].text, /since.*write it as 2021-03-09/);
    const [speaker] = (await call("list_speakers")).results;
    assert.deepEqual([speaker.name, speaker.quotes], ["Nora Quist", 2]);
    assert.deepEqual(await found("fog"), ["fog.news Nora Quist"]);
    const words = "the harbour is shut until the fog lifts";
    const [quotation] = (await call("find_quotation", { words })).results;
    assert.deepEqual([quotation.text, quotation.differs, quotation.line], [FOG, true, 8]);
    const [quote] = (await call("check_quotes", { text: said(FOG, "Helen Strand") })).results;
    assert.equal(quote.verdict, "other-speaker");
  });

  it("follows no link, and stores nothing of a text", async () => {
    const before = [filesIn(folder), filesIn(cache)];
    const { results } = await call("check_quotes", {
      text: `${said(SECRET)}\n\n${said(INVENTED)}`,
    });
    assert.deepEqual(
      results.map(({ verdict }) => verdict),
      ["not-found", "not-found"],
    );
    assert.deepEqual([filesIn(folder), filesIn(cache)], before);
    assert.deepEqual(await found("painting"), []);
  });

  it("follows files that are made, changed, moved and deleted", async () => {
    fs.mkdirSync(path.join(folder, "new/deep"), { recursive: true });
    assert.deepEqual(await found("tide"), []);
    write("new/deep/tide.txt", said("The tide came in late tonight"));
    assert.deepEqual(await found("tide"), ["new/deep/tide.txt Nora Quist"]);
    write("new/deep/tide.txt", said("The tide came in late tonight", "Tom Reed"));
    assert.deepEqual(await found("tide"), ["new/deep/tide.txt Tom Reed"]);
    fs.renameSync(path.join(folder, "new"), path.join(folder, "old"));
    assert.deepEqual(await found("tide"), ["old/deep/tide.txt Tom Reed"]);
    fs.rmSync(path.join(folder, "old"), { recursive: true });
    assert.deepEqual(await found("tide"), []);
  });

  it("follows a new correction, and writes nothing when its article moves", async () => {
    const text = NEWS["fog.news"];
    const start = text.indexOf(FOG);
    const correction = writeCorrection({
      made: "2026-01-01T00:00:00Z",
      kind: "quote",
      article: { path: "fog.news", sketch: sketchOf(text), lookalikes: [] },
      anchors: [new AnchorText(text).anchor({ start, end: start + FOG.length + 1 })],
      verdict: "corrected",
      speaker: { type: "person", name: "Tom Reed" },
    });
    write(".newsmark/corrections/a.json", correction);
    assert.deepEqual(await found("fog"), ["fog.news Tom Reed"]);
    fs.renameSync(path.join(folder, "fog.news"), path.join(folder, "mist.news"));
    const before = filesIn(folder);
    assert.deepEqual(await found("fog"), ["mist.news Tom Reed"]);
    await setTimeout(500);
    assert.deepEqual(filesIn(folder), before);
  });

  it("answers in part while it reads, and stops when its input ends", async () => {
    const texts = Object.values(SEEDS);
    const many = Array.from({ length: 600 }, (_, i) => [
      `${i}.txt`,
      texts[i % texts.length].replace(/^(?=.)/gm, `On day ${i}, it rained. `),
    ]);
    const large = folderWith(Object.fromEntries(many));
    const early = await connect(large, "--jobs", "1", "--no-cache");
    try {
      const { structuredContent } = await early.callTool({ name: "list_speakers" });
      assert.equal(structuredContent.partial, true);
      assert.match(structuredContent.notices[0], /still being read/);
    } finally {
      await early.close();
    }
    const run = (given) =>
      spawnSync(process.execPath, [program, "mcp", given], {
        input: "",
        encoding: "utf8",
        timeout: 60_000,
      });
    const [ended, missing] = [run(large), run("missing")];
    assert.deepEqual([ended.status, ended.stdout, missing.status, missing.stdout], [0, "", 1, ""]);
    assert.equal(ended.stderr, "");
    assert.match(missing.stderr, /missing: there is no such folder/);
  });
});
