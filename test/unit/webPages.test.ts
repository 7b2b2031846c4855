import assert from "node:assert/strict";
import { pageRecords } from "../../src/formats/import/webPage";

const HEADLINE = "Fog stops the ferry";
const prose = (i) =>
  `On day ${i} the fog came in overnight, did not lift, and kept the ferries at their berths until ${i} o'clock.`;
const PROSE = [1, 2, 3, 4, 5, 6].map(prose);
const paragraphs = (texts) => texts.map((text) => `<p>${text}</p>`).join("");
const meta = (name, content) => `<meta property="${name}" content="${content}">`;
const storyOf = (head, body) =>
  pageRecords(`<html><head>${head}</head><body>${body}</body></html>`)[0].read();
const ARTICLE = `<article><h1>${HEADLINE}</h1>${paragraphs(PROSE)}</article>`;

describe("a web page's headline", () => {
  it("is its heading, and no title that has the site's name on it", () => {
    const site = meta("og:site_name", "Harbour Times");
    for (const head of [
      "<title>Ferry latest | Harbour Times</title>",
      `<title>Harbour Times: ${HEADLINE}</title>`,
      meta("og:title", `Varn Online - ${HEADLINE}`),
      meta("og:title", "Ferry latest | News | Varn Online"),
      site + meta("og:title", "Ferry latest - Harbour Times - Local"),
      site + meta("og:title", "Harbour Times"),
      site + meta("og:title", `Harbour Times: ${HEADLINE}`),
      site + meta("og:title", "Ferry latest (Harbour Times)"),
    ])
      assert.equal(storyOf(head, `<h1><a href="/">Varn</a></h1>${ARTICLE}`).title, HEADLINE, head);
  });

  it("is not a masthead, where the story has no heading", () => {
    const body = `<h1>Harbour Times</h1><div>${paragraphs(PROSE)}</div>`;
    const site = meta("og:site_name", "Harbour Times");
    for (const head of [
      `${site}<title>Harbour Times | ${HEADLINE}</title>`,
      `<title>${HEADLINE} | Harbour Times</title>`,
    ])
      assert.equal(storyOf(head, body).title, HEADLINE, head);
  });

  it("is not its outlet too", () => {
    const head = `<link rel="canonical" href="https://varn.example/fog">${meta("og:site_name", HEADLINE)}${meta("og:title", HEADLINE)}`;
    const { title, outlet } = storyOf(head, ARTICLE);
    assert.deepEqual([title, outlet], [HEADLINE, "varn.example"]);
  });
});

describe("a web page's body", () => {
  const textOf = (body) => storyOf("", `<article>${body}</article>`).text.split("\n\n");

  it("keeps a paragraph with many links, and a subheading, but no teaser", () => {
    const linked =
      'The <a href="/a">harbour board</a> met <a href="/b">the council</a> about it last week.';
    const blocks = [
      ...PROSE.slice(0, 3).map((text) => `<p>${text}</p>`),
      `<p>${linked}</p>`,
      '<p><a href="/c">Read more about the ten best ferries of the year</a></p>',
      "<h3>No end in sight</h3>",
      ...PROSE.slice(3).map((text) => `<p>${text}</p>`),
    ];
    assert.deepEqual(textOf(blocks.map((block) => `<div><div>${block}</div></div>`).join("")), [
      ...PROSE.slice(0, 3),
      "The harbour board met the council about it last week.",
      "No end in sight",
      ...PROSE.slice(3),
    ]);
  });

  it("keeps what subscribers and wide screens see, and has each paragraph once", () => {
    const body =
      `${paragraphs(PROSE.slice(0, 3))}<p>${PROSE[3]}<button>Share</button></p>` +
      `<p class="subscriber-only">${PROSE[4]}</p><p class="hidden md:block">${PROSE[5]}</p>`;
    assert.deepEqual(textOf(body), PROSE);
  });
});
