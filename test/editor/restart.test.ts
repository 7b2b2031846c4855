import assert from "node:assert/strict";
import { eventually, expectArticles, expectSpeakers, features, run } from "./support";

describe("a second start", () => {
  it("has the corrections of the first", () =>
    expectSpeakers("two/a.txt", ["Nora Quist confirmed"]));

  it("has its articles from the index, and reads none again", async () => {
    await expectArticles(4);
    assert.equal((await features()).workspace.status.revision, 0);
  });

  it("reads them all again once the cache is cleared", async () => {
    await run("clearCache");
    const { workspace } = await features();
    await eventually(() => assert.ok(workspace.status.revision > 4));
    await expectSpeakers("two/a.txt", ["Nora Quist confirmed"]);
  });
});
