import assert from "node:assert/strict";
import fc from "fast-check";
import { fromMarkdown } from "mdast-util-from-markdown";
import { commandLink, escapeMarkdown } from "../../src/extension/markup";
import { Links } from "../../src/pages/html";
import { versionList } from "../../src/pages/versions";
import { libraryOf } from "../support";

it("article text in a hover or a link stays text", () => {
  const texts = fc
    .array(
      fc.constantFrom(
        ..."*_`[]()<>#!&\\|~-=.:1a",
        "a b",
        "&amp;",
        "<img src=x>",
        "](command:x)",
        "http://a.b",
      ),
      { minLength: 1 },
    )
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
        [
          rest,
          link.children[0].value,
          JSON.parse(decodeURIComponent(link.url.slice("command:newsmark.copyQuote?".length))),
        ],
        [[], text, [{ path: text }]],
      );
    }),
    { seed: 6, numRuns: 300 },
  );
});

it("strikes out a word that a version replaces at its end, and shows the rest as trimmed", async () => {
  const library = libraryOf([
    '"We will not reopen this bridge until every cable has been replaced," Helen Strand said. "Safety comes first."',
    '"We will not reopen this bridge until every cable has been checked," Helen Strand said.',
  ]);
  const [echo] = library.echoes().items;
  const { markup } = versionList(echo, library.versions(echo.id).items, new Links(false));
  assert.match(
    markup,
    /been <del>replaced\.<\/del> <ins>checked\.<\/ins> <span [^>]*>\[…\]<\/span>/,
  );
});
