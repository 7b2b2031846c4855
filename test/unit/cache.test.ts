import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import path from "node:path";
import { setTimeout } from "node:timers/promises";
import { IndexFailure } from "../../src/index/database";
import { inMemory, onDisk } from "../../src/index/storage";
import { diskFiles } from "../../src/service/files";
import { Folder } from "../../src/service/folder";
import { Service } from "../../src/service/service";
import { cli, folderWith, ROOT, SEEDS } from "../support";

const STORY = '"The quarantine at Zzyzxhaven is over," Nora Quist said.';

describe("the command line's cache", () => {
  let folder, home;
  const files = () =>
    fs.readdirSync(home, { recursive: true }).map((name) => path.join(home, name));
  const database = () => files().find((file) => file.endsWith("index.db"));
  const annotate = (...args) => cli(folder, "annotate", ".", ...args);
  const expectFresh = () => {
    const { stdout, stderr, status } = annotate();
    assert.deepEqual([stdout, stderr, status], [annotate("--no-cache").stdout, "", 0]);
  };
  const start = () =>
    spawn(process.execPath, [path.join(ROOT, "dist/cli.js"), "annotate", "."], {
      cwd: folder,
    });
  const usual = process.env.XDG_CACHE_HOME;

  beforeEach(() => {
    folder = folderWith({ ...SEEDS, "a.txt": STORY });
    home = folderWith();
    process.env.XDG_CACHE_HOME = home;
  });
  after(() => (process.env.XDG_CACHE_HOME = usual));

  it("is not written with --no-cache, is the user's alone, and can be cleared", () => {
    annotate("--no-cache");
    assert.deepEqual(files(), []);
    annotate();
    const isShared = (file) => process.platform !== "win32" && fs.statSync(file).mode & 0o077;
    assert.deepEqual([!!database(), files().filter(isShared)], [true, []]);
    assert.equal(cli(folder, "clear-cache").status, 0);
    assert.deepEqual(files(), [path.join(home, "newsmark")]);
  });

  it("follows an edit that keeps the file's size and time", () => {
    const file = path.join(folder, "a.txt");
    fs.utimesSync(file, 1e9, 1e9);
    annotate();
    fs.writeFileSync(file, STORY.replace("Nora", "Dora"));
    fs.utimesSync(file, 1e9, 1e9);
    assert.match(annotate().stdout, /Dora Quist/);
  });

  it("keeps no word of a deleted article, nor the index of a deleted folder", () => {
    const holdsWord = () =>
      files().some(
        (file) => fs.statSync(file).isFile() && /zzyzxhaven/i.test(fs.readFileSync(file, "latin1")),
      );
    annotate();
    assert.ok(holdsWord());
    fs.rmSync(path.join(folder, "a.txt"));
    annotate();
    assert.ok(!holdsWord());
    const first = database();
    fs.rmSync(folder, { recursive: true });
    cli(folderWith({ "b.txt": "It rained." }), "annotate", ".");
    assert.ok(!fs.existsSync(first));
  });

  const DAMAGE = {
    "cut short": (file) => fs.truncateSync(file, 9000),
    "overwritten in its middle": (file) =>
      fs.writeFileSync(file, fs.readFileSync(file).fill(7, 20_000, 90_000)),
    "from another build": (file) => fs.writeFileSync(path.join(file, "../seal"), "other in use"),
    "claimed by a living process": (file) =>
      fs.writeFileSync(path.join(file, `../claim-${process.pid}-x`), ""),
    "impossible to make": () => {
      fs.rmSync(path.join(home, "newsmark"), { recursive: true });
      fs.writeFileSync(path.join(home, "newsmark"), "");
    },
  };
  for (const [name, damage] of Object.entries(DAMAGE)) {
    it(`only costs time when it is ${name}`, () => {
      annotate();
      damage(database());
      expectFresh();
    });
  }

  it("outlives a killed run, and serves three runs at once", async () => {
    for (let i = 0; i < 60; i++)
      fs.writeFileSync(
        path.join(folder, `n${i}.txt`),
        `${Object.values(SEEDS)[i % 3]}\n\nPart ${i}.`,
      );
    const killed = start();
    const logSize = () => fs.statSync(`${database()}-wal`, { throwIfNoEntry: false })?.size ?? 0;
    while (logSize() < 800_000 && killed.exitCode === null) await setTimeout(10);
    killed.kill("SIGKILL");
    assert.deepEqual(await once(killed, "exit"), [null, "SIGKILL"]);
    const outputs = await Promise.all(
      [start(), start(), start()].map(async ({ stdout }) =>
        Buffer.concat(await stdout.toArray()).toString(),
      ),
    );
    assert.deepEqual(outputs, Array(3).fill(annotate("--no-cache").stdout));
  });
});

describe("the service", () => {
  const folderAt = (root, reads = []) =>
    new Folder({
      prefix: "",
      files: {
        ...diskFiles(root),
        stat: async (file) => ({ ...(await diskFiles(root).stat(file)), changed: 0 }),
      },
      decoding: {
        name: "",
        remedy: "",
        decode: (bytes, file) => reads.push(file) && String(bytes),
      },
    });
  async function readWith(storage, folder) {
    const service = new Service({ scripts: path.join(ROOT, "dist"), storage });
    await service.open([folder]);
    await service.settled();
    const result = [service.index.use(({ library }) => library.paths()), service.problems()];
    await service.close();
    return result;
  }

  it("reads only what its index lacks", async () => {
    const [root, store, reads] = [folderWith({ "a.txt": STORY }), folderWith(), []];
    await readWith(() => onDisk(store, "build"), folderAt(root, reads));
    fs.writeFileSync(path.join(root, "b.txt"), STORY);
    assert.deepEqual(await readWith(() => onDisk(store, "build"), folderAt(root, reads)), [
      ["a.txt", "b.txt"],
      [],
    ]);
    assert.deepEqual(reads, ["a.txt", "b.txt"]);
  });

  it("goes on in memory when the disk is full", async () => {
    let opened = 0;
    const small = () => {
      const storage = inMemory();
      const [pages] = storage.database.column("PRAGMA page_count");
      storage.database.exec(`PRAGMA max_page_count = ${pages + 2}`);
      assert.throws(
        () => storage.database.exec("INSERT INTO linked VALUES (zeroblob(99999))"),
        IndexFailure,
      );
      opened++;
      return storage;
    };
    assert.deepEqual(await readWith(small, folderAt(folderWith(SEEDS))), [Object.keys(SEEDS), []]);
    assert.equal(opened, 2);
  });
});
