import assert from "node:assert/strict";
import { eventually, expectSpeakers } from "./support";

describe("a second start", () => {
  it("has the corrections of the first", () =>
    expectSpeakers("two/a.txt", ["Nora Quist confirmed"]));

  it("reads from the cache, and reads again what was in its damaged part", async () => {
    const { articles } = await eventually(
      (library) => (assert.equal(library.articles.length, 4), library),
    );
    assert.deepEqual(articles[0].analysis.metadata, { outlet: "YONHAP News" });
    assert.ok(
      articles.slice(1).some(({ analysis }) => analysis.metadata.author === "from the cache"),
    );
  });
});
