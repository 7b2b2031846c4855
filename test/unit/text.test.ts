import assert from "node:assert/strict";
import fc from "fast-check";
import { SortedTable } from "../../src/engine/sortedTable";
import { readPage, spanOf } from "../../src/engine/text/page";
import { isArticlePath } from "../../src/formats/articlePath";
import { analyse } from "../support";

const read = (text, markdown = false) =>
  readPage(text, { markdown, usualForm: (word) => word, rankOf: () => Infinity });
const slice = (text, { start, end }) => text.slice(start, end);

describe("quotation marks", () => {
  const quoted = (text) =>
    read(text).paragraphs.flatMap(({ quotations }) =>
      quotations.map((run) => slice(text, spanOf(read(text), run))),
    );
  const cases = {
    'He said "no" and “never”.': ["no", "never"],
    'She said "it rained.” Then “it stopped."': ["it rained.", "it stopped."],
    "‘The nurses’ rota isn’t ready,’ he said.": ["The nurses’ rota isn’t ready,"],
    "He called them 'cowards' in the vote.": ["cowards"],
    "In the '90s, rock 'n' roll wasn't the teachers' idea.": [],
    'A 12" record sold. "Good," he said.': ["Good,"],
    "“She told me ‘stop’ twice,” he said.": ["She told me ‘stop’ twice,"],
    '"She told me "stop" twice," he said.': ['She told me "stop" twice,'],
    "«Too late,» he said, and ``too little.''": ["Too late,", "too little."],
    "“It began.\n\n“It ended,” he said.": ["It began.", "It ended,"],
    "“It began.\n\nIt ended,” he said.": ["It began.", "It ended,"],
    "“It is over,' he said.": ["It is over,"],
  };
  for (const [text, expected] of Object.entries(cases))
    it(JSON.stringify(text), () => assert.deepEqual(quoted(text), expected));
});

describe("paragraphs", () => {
  const counts = {
    "The council met on Monday to discuss the\nbudget for the coming year with Mayor\nAna Dov, who had asked for the meeting.\n\nIt lasted an hour.": 2,
    'The council met on Monday.\n"It was short," Ana Dov said.\nIt lasted an hour.': 3,
    "Council meets\nThe council met on Monday to discuss the\nbudget for the coming year.": 2,
    "One.\r\n \r\nTwo.\rThree.": 3,
  };
  for (const [text, count] of Object.entries(counts))
    it(JSON.stringify(text), () => assert.equal(read(text).paragraphs.length, count));
});

describe("page furniture", () => {
  const kinds = {
    "By Ana Dov and Tom Reed": "byline",
    "READ MORE: Mayor says 'never again'": "teaser",
    "Photo: Tom Reed": "credit",
    "Tom Reed in Oslo contributed to this story.": "credit",
    "Mayor Ana Dov speaks at a rally in Leeds, March 3, 2021.": "caption",
    "Workers clear snow. (AP Photo/Tom Reed)": "caption",
    "Sign up for our morning newsletter": "footer",
    "By Monday, the river had fallen.": undefined,
    "More than 300 people came.": undefined,
    "Related charges were dropped on March 3, 2021.": undefined,
    "Rep. Nora Quist (R) said the plough was late.": undefined,
    'Mayor Tom Avery (L) told reporters: "We have no salt left."': undefined,
    '"Dozens of staff contributed to this report," Una Pell said.': undefined,
    "This story was made up, Una Pell said.": undefined,
    '"Follow us on the march," Una Pell told the crowd.': undefined,
  };
  for (const [line, kind] of Object.entries(kinds))
    it(line, () =>
      assert.equal(analyse(`The snow fell all night.\n\n${line}`).furniture[0]?.kind, kind),
    );
});

describe("an article's label", () => {
  it("comes from front matter, as people type it", () => {
    const text =
      "---\r\nTitle: Flood: the #1 risk\r\nsitename: 'Dale Post'\r\ndate: 2021-03-04\r\n---\r\nLEEDS (PA) — It rained.";
    assert.deepEqual(analyse(text).metadata, {
      title: "Flood: the #1 risk",
      outlet: "Dale Post",
      date: "2021-03-04",
    });
  });
  it("comes from the headline, byline, date and dateline", () => {
    const text =
      "River floods town\n\nBy Ana Dov\n\nMarch 4th, 2021\n\nLEEDS, England (Reuters) - It rained.";
    assert.deepEqual(analyse(text).metadata, {
      title: "River floods town",
      outlet: "Reuters",
      date: "2021-03-04",
      author: "Ana Dov",
    });
  });
  it("takes the outlet from a copyright line", () =>
    assert.deepEqual(analyse("It rained.\n\n© 2021 Dale Post. All rights reserved.").metadata, {
      outlet: "Dale Post",
    }));
});

describe("what is not prose", () => {
  const words = (text, markdown) =>
    read(text, markdown)
      .tokens.map((token) => token.text)
      .join(" ");
  it("front matter", () =>
    assert.equal(words("---\nauthor: Ana Dov\n---\nIt rained."), "It rained ."));
  it("Markdown's syntax, link targets and code", () => {
    assert.equal(
      words(
        '# Rain\n\n"**It [rained](Ana_Dov.md "Leeds")**," `Tom Reed` said.\n\n```\nOslo\n```',
        true,
      ),
      "Rain “ It rained , ” said .",
    );
  });
});

it("reads any text without throwing, and its tokens and quotations are in order", () => {
  const pieces = [
    ..."\"“”'‘’«»`.,?- \n\r\t\u00a0\u0301\ud83d*[]()#>",
    "---\n",
    "a: b\n",
    "\n\n",
    "'s",
    "U.S.",
    "word",
    "Word",
    "WORD",
    "9",
    "😀",
    "http://a.b",
    "ß",
    "ŉ",
  ];
  const anyText = fc
    .array(fc.constantFrom(...pieces), { maxLength: 80, size: "max" })
    .map((parts) => parts.join(""));
  fc.assert(
    fc.property(anyText, fc.boolean(), (text, markdown) => {
      const page = read(text, markdown);
      page.tokens.forEach((token, i) =>
        assert.ok(
          (page.tokens[i - 1]?.end ?? 0) <= token.start &&
            /^\S+$/.test(slice(page.prose.text, token)),
        ),
      );
      for (const { from, to, quotations } of page.paragraphs)
        quotations.forEach((one, i) =>
          assert.ok(
            (quotations[i - 1]?.to ?? from) <= one.from && one.from < one.to && one.to <= to,
          ),
        );
    }),
    { seed: 1, numRuns: 1500 },
  );
});

it("finds in a sorted table just what a search of every line finds", () => {
  const key = fc.string({
    unit: fc.constantFrom("a", "b", " ", "é", "ｓ", "🚢"),
    minLength: 1,
    maxLength: 3,
  });
  const agrees = (rows, wanted, ending) => {
    const sorted = rows.toSorted((a, b) =>
      Buffer.from(a.join("\t")).compare(Buffer.from(b.join("\t"))),
    );
    const table = new SortedTable(
      Buffer.from(sorted.map((row) => row.join("\t")).join("\n") + ending),
    );
    assert.deepEqual(
      table.get(wanted),
      sorted.flatMap(([one, value]) => (one === wanted ? [value] : [])),
    );
    assert.equal(
      table.hasKeyStartingWith(wanted),
      rows.some(([one]) => one.startsWith(wanted)),
    );
  };
  fc.assert(
    fc.property(
      fc.array(fc.tuple(key, key), { maxLength: 60, size: "max" }),
      key,
      fc.constantFrom("", "\n"),
      agrees,
    ),
    {
      seed: 7,
      numRuns: 300,
    },
  );
});

it("tells articles from a project's own files by name, however many digits that has", () => {
  const digits = "1".repeat(200);
  const names = [
    `notice_${digits}_en.txt`,
    "changes-at-the-top.txt",
    `NOTICE-${digits}.txt`,
    "LICENSE-Apache-2.0.txt",
  ];
  assert.deepEqual(
    names.map((name) => isArticlePath(name, false)),
    [true, true, false, false],
  );
});
