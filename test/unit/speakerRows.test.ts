import assert from "node:assert/strict";
import { analyse } from "../support";

/** The last quote of a text, with its speakers' names. */
function lastOf(text) {
  const { quotes, entities } = analyse(text);
  const quote = quotes.at(-1);
  const names = [quote.speaker, ...(quote.coSpeakers ?? [])].map((i) => entities[i]?.name);
  return { ...quote, names };
}

describe("a line's speakers", () => {
  const cases = {
    'Sen. Una Paul opened the hearing.\n\nPaul and Tom Avery toured the dam.\n\n"It is sound," Paul said.':
      ["Una Paul"],
    "Una Pell is the principal. Tom Avery is her deputy.\n\nThe move would need a waiver from the state, Pell and Avery said.":
      ["Una Pell", "Tom Avery"],
    "The suspect, of Dayton, Ohio, allegedly told police she was in town visiting friends.": [
      "the suspect",
    ],
    [`The chamber's director is Una Banks. Ms Banks joined it in May. "We are glad," Una Banks said.\n\nBanks also announced that the chamber was redesigning its website.`]:
      ["Una Banks"],
  };
  for (const [text, names] of Object.entries(cases))
    it(JSON.stringify(text), () => assert.deepEqual(lastOf(text).names, names));

  it("are all among the article's entities", () => {
    const { quotes, entities } = analyse(
      "Both the Quebec and Manitoba governments have also announced grants to help young tenants.\n\nThe Quebec government opened a clinic in May.",
    );
    const joined = quotes.flatMap(({ coSpeakers = [] }) => coSpeakers);
    assert.ok(quotes.length);
    assert.ok(joined.every((index) => entities[index]));
  });
});

describe("a role", () => {
  const cases = {
    "Ned Lorne, spokesman for Gov. Pell, confirmed that the dam would close on Friday.":
      "spokesman for Gov. Pell",
    'Ned Lorne, flood director for Harlan County, was dismayed. "It is late," Lorne said.':
      "flood director",
    'Mayor of Leeds, Ned Lorne, said: "The dam is sound."': "Mayor",
    'The board denied a request from Pct. 4 Constable Ned Lorne. "It is late," Lorne said.':
      "Constable",
  };
  for (const [text, role] of Object.entries(cases))
    it(`is no fragment in: ${text}`, () => assert.equal(lastOf(text).role, role));
});
