import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { buildSync } from "esbuild";
import { diskFiles } from "../../src/disk/files";
import { Facade } from "../../src/service/facade";
import { startThread } from "../../src/worker/threads";
import { cli, folderWith, ROOT, SEEDS } from "../support";

const STORY = '"The quarantine is over," Nora Quist said.';
const person = (name) => ({ type: "person", name });
const RENAME = { kind: "identity", from: person("Nora Quist"), to: person("Ida Brandt") };

const orderFor = (root) => ({ id: root, prefix: "", diskPath: root, encoding: "utf8", remedy: "" });
const speakers = async (facade) =>
  (await facade.questions.quotes({})).items.map(({ speaker }) => speaker.name);
const databaseOf = (facade) => facade.service.index.use(({ storage }) => storage.database);

async function withFacade(root, work, { order, ...options } = {}) {
  const cache = { user: "command", root, selection: "" };
  const facade = new Facade({ scripts: path.join(ROOT, "dist"), cache, ...options });
  try {
    await facade.open([{ ...orderFor(root), ...order }]);
    await facade.settled();
    return await work(facade);
  } finally {
    await facade.close();
  }
}

describe("the façade", () => {
  it("reads only the files that its index lacks", async () => {
    const [root, reads] = [folderWith({ "a.txt": STORY }), []];
    const files = diskFiles(root);
    const editor = {
      async onFile(_, action, [file]) {
        const answer = await files[action](file);
        if (action === "read") reads.push(file);
        return action === "stat" ? { ...answer, changed: 0 } : answer;
      },
    };
    const paths = () =>
      withFacade(root, (facade) => facade.questions.paths(), {
        editor,
        order: { diskPath: undefined },
      });
    await paths();
    fs.writeFileSync(path.join(root, "b.txt"), STORY);
    assert.deepEqual([await paths(), reads], Array(2).fill(["a.txt", "b.txt"]));
  });

  it("plans each of two quick renames on the outcome of the one before", () =>
    withFacade(folderWith({ "a.txt": STORY }), async (facade) => {
      await Promise.all([
        facade.identify({ rename: "person:nora-quist", name: "Ida Brandt" }),
        facade.identify({ rename: "person:ida-brandt", name: "Una Pell" }),
      ]);
      await facade.applied();
      assert.deepEqual(await speakers(facade), ["Una Pell"]);
    }));

  it("refuses to rename someone whom no folder's article names", () =>
    withFacade(folderWith({ "a.txt": "Rain fell." }), async (facade) => {
      await facade.setDocument("//untitled/Untitled-1", { text: STORY, isUnsaved: true });
      const renaming = facade.identify({ rename: "person:nora-quist", name: "Ida Brandt" });
      await assert.rejects(renaming, /kept in the article's workspace folder/);
      assert.deepEqual(facade.corrections().assignments, []);
    }));

  it("gives a source outside the library the name that the user gave its speaker", () => {
    const call = "WEBVTT\n\n00:00:01.000 --> 00:00:04.000\n<v Speaker 2>The quarantine is over.\n";
    const root = folderWith({ "draft.txt": STORY, "call.vtt": call });
    return withFacade(root, async (facade) => {
      const agreementWith = async (source) => {
        await facade.settled();
        const { quotes } = await facade.check({ prefix: "", path: "draft.txt", sources: [source] });
        return quotes[0].speakers;
      };
      assert.equal(await agreementWith("call.vtt"), "unchecked");
      const entry = {
        kind: "identity",
        article: facade.referTo(["call.vtt"]).get("call.vtt"),
        from: { type: "unnamed", name: "Speaker 2" },
        to: person("Nora Quist"),
      };
      await facade.correct([{ folder: root, entry }]);
      assert.equal(await agreementWith("call.vtt"), "same");
      fs.renameSync(path.join(root, "call.vtt"), path.join(root, "port.vtt"));
      await facade.followRename("call.vtt", "port.vtt");
      assert.equal(await agreementWith("port.vtt"), "same");
      assert.deepEqual(facade.corrections().assignments[0].lost, []);
    });
  });

  it("calls a source missing that is an article, but cannot be read", () =>
    withFacade(folderWith({ "draft.txt": STORY, "notes.txt": "\0" }), async (facade) => {
      const order = { prefix: "", path: "draft.txt", sources: ["notes.txt"] };
      const { quotes, omissions } = await facade.check(order);
      assert.deepEqual(
        [quotes[0].awaitsSource, omissions],
        [true, [{ path: "notes.txt", kind: "missing" }]],
      );
    }));

  it("checks a draft against each choice of sources, though both are asked for at once", () => {
    const files = { "draft.txt": `At last. ${STORY}`, "a.md": STORY, "b.md": "It rained." };
    return withFacade(folderWith({ ...files, "c.md": "\0" }), async (facade) => {
      const against = async (...sources) => {
        const { quotes, problems } = await facade.check({ prefix: "", path: "draft.txt", sources });
        return [quotes[0].verdict, problems.length];
      };
      assert.deepEqual(await Promise.all([against("c.md", "a.md"), against("b.md")]), [
        ["verbatim", 1],
        ["not-found", 0],
      ]);
    });
  });

  it("reads a draft's sources again in another encoding", () => {
    const source = Buffer.from(`Café. ${STORY}`, "latin1");
    const root = folderWith({ "draft.txt": `At last. ${STORY}`, "a.md": source });
    return withFacade(root, async (facade) => {
      const verdict = async () =>
        (await facade.check({ prefix: "", path: "draft.txt", sources: ["a.md"] })).quotes[0]
          .verdict;
      assert.equal(await verdict(), "not-found");
      await facade.open([{ ...orderFor(root), encoding: "latin1" }]);
      await facade.settled();
      assert.equal(await verdict(), "verbatim");
    });
  });

  it("forgets that a folder could not be listed, once it can be or has gone", () => {
    const root = folderWith({ "in/a.txt": STORY, "old/2020/b.txt": STORY });
    const locked = new Set(["in/", "old/2020/"]);
    const editor = {
      onFile: (_, action, [file]) =>
        locked.has(file) ? Promise.reject(new Error("locked")) : diskFiles(root)[action](file),
    };
    const work = async (facade) => {
      const problemsAfter = async (...changed) => {
        await facade.revisit(changed);
        await facade.settled();
        return facade.problems().map(([name]) => name);
      };
      assert.deepEqual(await problemsAfter("in"), ["in/", "old/2020/"]);
      locked.clear();
      fs.rmSync(path.join(root, "old"), { recursive: true });
      assert.deepEqual(
        [await problemsAfter("in"), await problemsAfter("old")],
        [["old/2020/"], []],
      );
    };
    return withFacade(root, work, { editor, order: { diskPath: undefined } });
  });

  it("follows articles and corrections when it is refreshed, and says while it is reading", () => {
    const root = folderWith({ "a.txt": STORY, "b.txt": STORY });
    return withFacade(root, async (facade) => {
      fs.rmSync(path.join(root, "b.txt"));
      fs.writeFileSync(path.join(root, "c.txt"), '"It rained all day," Paul Ferris said.');
      const file = JSON.stringify({ version: 2, made: "2026-01-01T00:00:00Z", ...RENAME });
      await diskFiles(root).write(".newsmark/corrections/a.json", Buffer.from(file));
      await facade.refresh();
      assert.equal(facade.status().isSettled, false);
      await facade.settled();
      assert.deepEqual(
        [facade.status().isSettled, await speakers(facade)],
        [true, ["Ida Brandt", "Paul Ferris"]],
      );
    });
  });

  it("stores, undoes and redoes a correction, and keeps one that cannot be written", () => {
    const root = folderWith({ "a.txt": STORY, ".newsmark": "in the way" });
    return withFacade(root, async (facade) => {
      const state = async () => {
        await facade.settled();
        const { stores, standing } = facade.corrections();
        return [...(await speakers(facade)), stores[0].unsaved.length, standing];
      };
      await assert.rejects(facade.correct([{ folder: root, entry: RENAME }]), /cannot be written/);
      assert.deepEqual(await state(), ["Ida Brandt", 1, [1]]);
      fs.rmSync(path.join(root, ".newsmark"));
      await facade.reverse("undo");
      assert.deepEqual(await state(), ["Nora Quist", 0, []]);
      await facade.reverse("redo");
      assert.deepEqual(await state(), ["Ida Brandt", 0, [1]]);
      assert.equal(fs.readdirSync(path.join(root, ".newsmark/corrections")).length, 3);
    });
  });

  it("starts a new index when its own can grow no more", () => {
    const root = folderWith({ "a.txt": STORY });
    return withFacade(root, async (facade) => {
      const full = databaseOf(facade);
      full.exec("PRAGMA max_page_count = 1");
      for (const [name, text] of Object.entries(SEEDS))
        fs.writeFileSync(path.join(root, name), text);
      await facade.refresh();
      await facade.settled();
      assert.deepEqual([await facade.questions.size(), facade.problems()], [4, []]);
      assert.notEqual(databaseOf(facade), full);
    });
  });

  it("finishes an export, whole, though the cache is cleared during it", () =>
    withFacade(folderWith({ "a.txt": STORY }), async (facade) => {
      const target = path.join(folderWith(), "quotes.json");
      const exporting = facade.export({ format: "json", target });
      facade.clearCache();
      await exporting;
      assert.equal(JSON.parse(fs.readFileSync(target, "utf8")).articles.length, 1);
    }));

  it("gets over damage again once the cache has been cleared", () =>
    withFacade(folderWith({ "a.txt": STORY }), async (facade) => {
      for (let round = 0; round < 3; round++) {
        databaseOf(facade).exec("UPDATE contents SET text = x'07'");
        assert.equal(await facade.questions.text("a.txt"), STORY);
        facade.clearCache();
        await facade.settled();
      }
    }));

  it("does not take the analysis of plain text for that of the same text as Markdown", () =>
    withFacade(folderWith(), async (facade) => {
      const text = `${STORY} [Pier](https://example.org/pier)`;
      await facade.setDocument("a.txt", { text });
      const { analysis } = await facade.questions.article("a.txt");
      const known = { analysis: { ...analysis, metadata: { title: "Plain" } }, corrections: "" };
      await facade.setDocument("a.txt", { text, markdown: true, known });
      assert.notEqual((await facade.questions.head("a.txt")).title, "Plain");
    }));

  it("keeps its index through a very long search, and a faulty statement", () =>
    withFacade(folderWith({ "a.txt": STORY }), async (facade) => {
      const database = databaseOf(facade);
      const search = (length) =>
        facade.questions.quotes({ words: Array.from({ length }, (_, i) => `w${i}`).join(" ") });
      assert.equal((await search(1000)).total, 0);
      await assert.rejects(
        facade.withLibrary(() => database.all("SELEKT")),
        /syntax/,
      );
      assert.equal(databaseOf(facade), database);
    }));

  it("gives each item once, and whole, where damage shows half way", () =>
    withFacade(folderWith({ "a.txt": STORY, "b.txt": "It rained." }), async (facade) => {
      const damaged = databaseOf(facade);
      damaged.exec(`UPDATE contents SET text = x'07'
        WHERE article = (SELECT id FROM articles WHERE path = 'b.txt')`);
      const texts = [];
      const textsOf = function* (library) {
        for (const one of library.paths()) yield library.text(one);
      };
      for await (const text of facade.each(textsOf)) texts.push(text);
      assert.deepEqual(texts, [STORY, "It rained."]);
      assert.notEqual(databaseOf(facade), damaged);
    }));
});

describe("a command that meets damage half way", () => {
  const COMMANDS = {
    annotate: ["annotate", "."],
    "a brat export": ["annotate", ".", "--format", "brat", "--output", "../brat"],
    quotes: ["quotes", "."],
    report: ["report", "."],
    check: ["check", "../draft.txt", "--against", "."],
    find: ["find", "the quarantine is over", "."],
  };
  for (const [name, args] of Object.entries(COMMANDS))
    it(`says and writes everything once: ${name}`, async () => {
      const home = folderWith({ "news/a.txt": STORY, "draft.txt": `At last. ${STORY}` });
      const [root, brat] = [path.join(home, "news"), path.join(home, "brat")];
      const outcome = () => {
        const { stdout, stderr, status } = cli(root, ...args);
        const written = fs.existsSync(brat) && fs.readFileSync(path.join(brat, "a.ann"), "utf8");
        fs.rmSync(brat, { recursive: true, force: true });
        return { stdout, stderr, status, written };
      };
      const sound = outcome();
      assert.equal(sound.status, 0);
      await withFacade(root, (facade) =>
        facade.service.index.use(({ storage }) => {
          storage.unseal();
          storage.database.exec("UPDATE contents SET text = x'07'");
        }),
      );
      assert.deepEqual(outcome(), sound);
    });
});

/** A script that can import the project's modules. */
function bundled(contents) {
  const outfile = path.join(folderWith(), "script.js");
  buildSync({ stdin: { contents, resolveDir: ROOT }, bundle: true, platform: "node", outfile });
  const sqlite = "node-sqlite3-wasm.wasm";
  fs.copyFileSync(path.join(ROOT, "dist", sqlite), path.join(outfile, "..", sqlite));
  return outfile;
}

it("an error keeps its codes between threads", async () => {
  const script = bundled(`require("./src/worker/threads").serve(require("node:fs/promises"));`);
  const thread = startThread(script);
  const { code, errno } = await fs.promises.stat(`${script}x`).catch((error) => error);
  await assert.rejects(thread.remote.stat(`${script}x`), { code, errno }).finally(thread.stop);
});

it("standard output goes on from where an attempt failed, unless what is out was wrong", () => {
  const script = bundled(`
    const { rewindOutput, writeChunks } = require("./src/cli/output");
    function* blocks(letters) {
      for (const letter of letters) {
        if (letter === "!") throw new Error("damage");
        yield letter.repeat(1e5);
      }
    }
    writeChunks(blocks("ab!")).catch(() => {
      rewindOutput();
      return writeChunks(blocks(process.argv[2]));
    });`);
  const run = (letters) => {
    const { stdout, status } = spawnSync(process.execPath, [script, letters], { encoding: "utf8" });
    return [stdout.replace(/(.)\1{99999}/g, "$1"), status];
  };
  assert.deepEqual(
    [run("abc"), run("axc")],
    [
      ["abc", 0],
      ["ab", 1],
    ],
  );
});
