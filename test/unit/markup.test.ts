import assert from "node:assert/strict";
import fc from "fast-check";
import { fromMarkdown } from "mdast-util-from-markdown";
import { commandLink, escapeMarkdown } from "../../src/extension/markup";

it("article text in a hover or a link stays text", () => {
  const texts = fc
    .array(fc.constantFrom(..."*_`[]()<>#!&\\|~-=.:1a", "a b", "&amp;", "<img src=x>", "](command:x)", "http://a.b"), { minLength: 1 })
    .map((parts) => parts.join(""));
  const inline = (markdown) => fromMarkdown(markdown).children.flatMap(({ children }) => children);
  fc.assert(
    fc.property(texts, (text) => {
      assert.deepEqual(
        inline(escapeMarkdown(text)).map(({ type, value }) => [type, value]),
        [["text", text]],
      );
      const [link, ...rest] = inline(commandLink(text, "copyQuote", { path: text }));
      assert.deepEqual(
        [rest, link.children[0].value, JSON.parse(decodeURIComponent(link.url.slice("command:newsmark.copyQuote?".length)))],
        [[], text, [{ path: text }]],
      );
    }),
    { seed: 6, numRuns: 300 },
  );
});
