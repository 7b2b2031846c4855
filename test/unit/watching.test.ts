import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { setTimeout } from "node:timers/promises";
import { Watcher } from "../../src/cli/watching";
import { folderWith } from "../support";

describe("watching a served folder", function () {
  this.timeout(30_000);
  let root, watcher, refreshes, failure;

  beforeEach(() => {
    root = folderWith({ "news/fog.txt": "Fog.", ".newsmark/study/a.json": "" });
    // A folder's watcher hears nothing of a write through another name of the same file.
    fs.linkSync(path.join(root, "news/fog.txt"), path.join(root, "alias"));
    refreshes = 0;
    failure = undefined;
    const refresh = async () => {
      refreshes++;
      if (failure) throw failure;
    };
    watcher = new Watcher({ root, paths: ["news/"], service: { refresh } } as never, 20);
  });
  afterEach(() => watcher.close());

  it("leaves the service alone while nothing changes, however long that is", async () => {
    await watcher.catchUp();
    await setTimeout(500);
    await watcher.catchUp();
    const before = refreshes;
    await setTimeout(200);
    await watcher.catchUp();
    assert.equal(refreshes, before);
  });

  for (const [what, name] of [
    ["a change that is not reported", "alias"],
    ["an ignore file above the folder", ".gitignore"],
    ["a coder's answer", ".newsmark/study/b.json"],
  ])
    it(`finds ${what}`, async () => {
      await watcher.catchUp();
      await setTimeout(500);
      const before = refreshes;
      fs.writeFileSync(path.join(root, name), "Thick fog.");
      for (let tries = 0; tries < 500 && refreshes === before; tries++) {
        await setTimeout(20);
        await watcher.catchUp();
      }
      assert.ok(refreshes > before);
    });

  it("tries again at the next call after a failure", async () => {
    failure = new Error("The drive is away.");
    await assert.rejects(watcher.catchUp(), failure);
    failure = undefined;
    await watcher.catchUp();
  });

  it("does not start again for a call that is under way when it closes", async () => {
    const call = watcher.catchUp();
    watcher.close();
    await call;
    assert.equal(refreshes, 0);
  });
});
