import assert from "node:assert/strict";
import { analyse, checks } from "../support";

describe("names", () => {
  checks({
    "without title or possessive":
      "{plain Prime Minister} {person Amara Okonjo}'s visit to {place Kenya} was hosted by the {organization World Bank}.",
    "in a dateline and a credit":
      "{place OTTAWA} ({organization Reuters}) - The bill passed.\n\n(Reporting by {person Liam Tessier}; Editing by {person Grace Whitford})",
    "without a party tag": "Rep. {person Steve Avery}, {plain D-}Md., voted for the bill.",
    "with a hyphen": "The award went to director {person Park Min-seo} on Sunday.",
    "a person who shares a place's name": "Jill Houston won the race. {person Houston}, 24, trains in {place Denver}.",
    "a body with a place in its name": "She teaches at {organization Ohio State University} in Columbus.",
    "in a headline in capitals": "{person OKONJO} {plain VISITS} {place KENYA}\n\nAmara Okonjo arrived in Kenya on Monday.",
  });

  it("groups an article's spellings, and keeps the titles", () => {
    const { entities } = analyse(
      "Health Minister Léa Fournier met the World Health Organization (WHO) in the U.S. on Monday. Fournier thanked the WHO.\n\nLea Fournier, a former surgeon, left the United States on Friday.",
    );
    assert.deepEqual(
      entities.map(({ name, aliases, titles }) => [name, aliases, titles]),
      [
        ["Léa Fournier", ["Fournier", "Lea Fournier"], ["Health Minister", "former surgeon"]],
        ["World Health Organization", ["WHO"], []],
        ["United States", ["U.S."], []],
      ],
    );
  });
});

describe("places", () => {
  const cases = [
    ["The summit opened in Paris on Monday.", "Paris", "Île-de-France, France"],
    ["The storm hit Paris, Texas, on Monday.", "Paris", "Texas, United States"],
    ["Protests spread across Georgia, and Tbilisi was closed.", "Georgia", "Georgia"],
    ["Voters in Georgia queued in Atlanta and Savannah.", "Georgia", "Georgia, United States"],
    ["The ship crossed the Black Sea on Monday.", "Black Sea", ""],
    ["The fire broke out in Zarnovale, Ohio, on Monday.", "Zarnovale", undefined],
    ["The fire broke out in Fairview on Monday.", "Fairview", undefined],
  ];
  for (const [text, name, where] of cases) {
    it(text, () => {
      const { mentions, entities } = analyse(text);
      const { place } = entities[mentions.find((mention) => mention.text === name).entity];
      assert.equal(place && [place.region, place.country].filter(Boolean).join(", "), where);
    });
  }
});
