import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { cacheFolder } from "../../src/disk/cache";
import { eventually, expectArticles, expectSpeakers, features, run } from "./support";

/** Each is encrypted anew when it is made, so no two have the same bytes. */
function storedReadings() {
  const name = fs.readdirSync(cacheFolder()).find((one) => one.startsWith("readings-"));
  const folder = path.join(cacheFolder(), name);
  return fs.readdirSync(folder).map((file) => fs.readFileSync(path.join(folder, file), "base64"));
}

describe("a second start", () => {
  it("has the corrections of the first", () =>
    expectSpeakers("two/a.txt", ["Nora Quist confirmed"]));

  it("has its articles from the index, and reads none again", async () => {
    await expectArticles(4);
    assert.equal((await features()).workspace.status.revision, 0);
  });

  it("reads them all again once the cache is cleared", async () => {
    const before = storedReadings();
    await run("clearCache");
    await eventually(() => assert.ok(storedReadings().length >= 4));
    assert.ok(!storedReadings().some((reading) => before.includes(reading)));
    await expectArticles(4);
    assert.ok((await features()).workspace.status.revision > 0);
    await expectSpeakers("two/a.txt", ["Nora Quist confirmed"]);
  });
});
