import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import path from "node:path";
import { mock } from "node:test";
import { setTimeout } from "node:timers/promises";
import { ownName } from "../../src/disk/processes";
import { Readings } from "../../src/worker/readings";
import { analyse, cli, folderWith, ROOT, SEEDS } from "../support";

const STORY = '"The quarantine at Zzyzxhaven is over," Nora Quist said.';

describe("the command line's cache", () => {
  let folder, home;
  const files = () =>
    fs.readdirSync(home, { recursive: true }).map((name) => path.join(home, name));
  const database = () => files().find((file) => file.endsWith("index.db"));
  const databases = () => files().filter((file) => file.endsWith("index.db"));
  const readings = () => files().filter((file) => /readings-\w+.\w{32}$/.test(file));
  /** A reading that is written again gets another nonce. */
  const contents = () => readings().map((file) => fs.readFileSync(file, "base64"));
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

  it("does not take a file as it is written for the same file converted", async () => {
    fs.writeFileSync(path.join(folder, "page.html"), `<p>${STORY.replace("is", "<i>is</i>")}</p>`);
    // A file is not known by its times until it is two seconds old.
    await setTimeout(2100);
    const check = (...args) => cli(folder, "check", "a.txt", "--against", "page.html", ...args);
    const quotes = () => cli(folder, "quotes", "page.html").stdout;
    const asWritten = quotes();
    assert.match(asWritten, /<i>/);
    assert.deepEqual([check().stdout, quotes()], [check("--no-cache").stdout, asWritten]);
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

  it("keeps a folder's index when one of its files is asked about", () => {
    annotate();
    const [file, before] = [database(), fs.readFileSync(database())];
    assert.match(cli(folder, "quotes", "a.txt").stdout, /Nora Quist/);
    assert.ok(fs.readFileSync(file).equals(before));
  });

  it("reads nothing again after a rename, a move, a copy or a new release", () => {
    annotate();
    const [before, index] = [contents(), database()];
    assert.equal(before.length, 4);
    fs.renameSync(path.join(folder, "a.txt"), path.join(folder, "b.txt"));
    const moved = path.join(folderWith(), "moved");
    fs.renameSync(folder, moved);
    folder = moved;
    expectFresh();
    assert.deepEqual(databases(), [index]);
    fs.writeFileSync(path.join(index, "../seal"), "another build");
    expectFresh();
    folder = folderWith({ "c.txt": STORY });
    expectFresh();
    assert.deepEqual(contents(), before);
  });

  it("gives a second process an index on disk, and gets over a claim that has lapsed", () => {
    annotate();
    const first = database();
    const claim = path.join(first, "..", ownName("claim"));
    fs.writeFileSync(claim, "");
    for (const file of readings()) fs.rmSync(file);
    expectFresh();
    // With no reading made, the second index can only be a copy of the first.
    assert.deepEqual([databases().length, readings()], [2, []]);
    assert.equal(cli(folder, "clear-cache").status, 1);
    fs.utimesSync(claim, 1e9, 1e9);
    assert.equal(cli(folder, "clear-cache").status, 0);
    assert.deepEqual(databases(), []);
  });

  it("heeds the claim of a process on another machine, and drops the copy once it has gone", () => {
    annotate();
    const first = database();
    // No process here has this id.
    const claim = path.join(first, "..", `claim-${2 ** 30}-00000000-0123456789abcdef`);
    fs.writeFileSync(claim, "");
    annotate();
    assert.deepEqual([fs.existsSync(claim), databases().length], [true, 2]);
    fs.rmSync(claim);
    annotate();
    assert.equal(databases().length, 1);
  });

  it("sweeps away what a killed export left here, but not what another machine is writing", () => {
    const killed = ownName(".newsmark").replace(String(process.pid), String(2 ** 30));
    const elsewhere = `.newsmark-${2 ** 30}-00000000-0123456789abcdef`;
    const out = folderWith({ [killed]: "", [elsewhere]: "" });
    annotate("--output", path.join(out, "a.json"));
    assert.deepEqual(fs.readdirSync(out).sort(), [elsewhere, "a.json"]);
  });

  it("drops what has not been used for a month", () => {
    annotate();
    const old = [path.dirname(database()), path.join(home, "newsmark/readings-0123456789abcdef")];
    fs.mkdirSync(old[1]);
    for (const entry of [...old, path.dirname(readings()[0])]) fs.utimesSync(entry, 1e9, 1e9);
    cli(folderWith({ "b.txt": STORY }), "annotate", ".");
    assert.deepEqual([old.filter(fs.existsSync), readings().length], [[], 4]);
  });

  const DAMAGE = {
    "garbled in its readings": (file) => {
      fs.rmSync(file);
      readings().forEach((one, i) => fs.truncateSync(one, 20 * i));
    },
    "cut short": (file) => fs.truncateSync(file, 9000),
    "overwritten in its middle": (file) =>
      fs.writeFileSync(file, fs.readFileSync(file).fill(7, 20_000, 90_000)),
    "from another build": (file) => fs.writeFileSync(path.join(file, "../seal"), "other in use"),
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
    while (readings().length < 45 && killed.exitCode === null) await setTimeout(10);
    killed.kill("SIGKILL");
    assert.deepEqual(await once(killed, "exit"), [null, "SIGKILL"]);
    assert.ok(fs.statSync(`${database()}-wal`).size > 0, "it was killed with its index in use");
    const outputs = await Promise.all(
      [start(), start(), start()].map(async ({ stdout }) =>
        Buffer.concat(await stdout.toArray()).toString(),
      ),
    );
    assert.deepEqual(outputs, Array(3).fill(annotate("--no-cache").stdout));
  });
});

describe("the store of readings", () => {
  const subject = (text) => ({ text, recipe: "" });

  it("gives a reading for the same text and recipe alone", () => {
    const store = new Readings(folderWith());
    const analysis = JSON.parse(JSON.stringify(analyse(STORY)));
    store.keep(subject(STORY), analysis);
    assert.deepEqual(
      [subject(STORY), subject(`${STORY} `), { text: STORY, recipe: "x" }].map((one) =>
        store.find(one),
      ),
      [analysis, undefined, undefined],
    );
  });

  it("gives a reading though it is read-only", () => {
    const store = new Readings(folderWith());
    store.keep(subject("a"), { text: "a" });
    const utimes = mock.method(fs, "utimesSync", () => assert.fail("read-only file system"));
    const found = store.find(subject("a"));
    utimes.mock.restore();
    assert.deepEqual([found?.text, utimes.mock.callCount()], ["a", 1]);
  });

  it("drops those longest unused once it is full", async () => {
    const folder = folderWith();
    const store = new Readings(folder, 3);
    for (const text of "abc") store.keep(subject(text), { text });
    for (const name of fs.readdirSync(folder)) fs.utimesSync(path.join(folder, name), 1e9, 1e9);
    store.find(subject("a"));
    store.keep(subject(""), { text: "" });
    await store.prune();
    assert.deepEqual(
      ["a", "b", "c", ""].flatMap((text) => store.find(subject(text))?.text ?? []),
      ["a", ""],
    );
  });
});
