import assert from "node:assert/strict";
import { analyse, checks } from "../support";

describe("names", () => {
  checks({
    "without title or possessive":
      "{plain Prime Minister} {person Amara Okonjo}'s visit to {place Kenya} was hosted by the {organization World Bank}.",
    "in a dateline and a credit":
      "{place OTTAWA} ({organization Reuters}) - The bill passed.\n\n(Reporting by {person Liam Tessier})",
    "where a caption runs into the story":
      "Mayor {person Una Pell} Pell said that the ferry is late.",
    "without a party tag": "Rep. {person Steve Avery}, {plain D-}Md., voted for the bill.",
    "with a hyphen": "The award went to director {person Park Min-seo} on Sunday.",
    "a person who shares a place's name":
      "Jill Houston won the race. {person Houston}, 24, trains in {place Denver}.",
    "a body with a place in its name":
      "She teaches at {organization Ohio State University} in Columbus.",
    "in a headline in capitals":
      "{person OKONJO} {plain VISITS} {place KENYA}\n\nAmara Okonjo arrived in Kenya on Monday.",
  });

  checks({
    "without a foreign honorific":
      "Finance Minister {plain Smt} {person Kavya Rathod} and {plain Alhaji} {person Musa Bello} signed it.",
    "without a state": "Senator {person Dale K. Morrow} {plain of} {place New Mexico} voted no.",
    "with small words in a place's":
      "They sailed from {place Rio de Janeiro} to {place Stoke-on-Trent}.",
    "without a title that is someone's surname":
      "Dan Judge was a witness. The panel then heard {plain Judge} {person Garrity}, who denied it.",
    "without the letters after it":
      "The prize went to {person Harriet Loam} {plain MBE}, chair of the trust, and to {person Otto Vane III}.",
    "without those letters where the line looks like a label":
      '{person Harriet Loam} {plain MBE}, chair of the trust, said: "We are glad."',
    "with a given name that looks like a title":
      '"The alarm works," {person Wildier Esparza} said.',
    "but no storm": "Hurricane {plain Florence} reached {place Virginia} on Friday.",
    "but no direction in an adjective": "The {plain South} Korean team won in {place Seoul}.",
  });

  checks({
    "a husband's words are not his wife's":
      'Ruth Pembry opened the shop.\n\n"{@Pembry: I only carry the boxes}," Mr. Pembry said.\n\n"{@Ruth Pembry: He does more}," Mrs. Pembry said.',
    "a wife who is brought in beside her husband has his surname":
      'The shop is run by Carol and Derek Hathersley. "{@Carol Hathersley: Trade is slow}," Mrs Hathersley said.',
    "an unnamed source is not whoever speaks next":
      '"{@unnamed: The line will close}," an adviser said.\n\n"We hope not," said Ida Brandt.',
    "titles part two people of one surname":
      'Professor Ida Thole was stopped by Inspector Nora Thole.\n\n"{@Nora Thole: The road was shut}," Inspector Thole said.\n\n"{@Ida Thole: I saw no sign}," Prof Thole said.',
    "middle initials part a father from his son":
      'Former Mayor Owen H.T. Garrity opened the hall.\n\n"{@Owen T. Garrity: My father built it}," Owen T. Garrity said.',
    "a father is not his son, who has no given name":
      'Garrity Jr. came too.\n\n"{@Garrity: I have heard worse}," Mayor Garrity said.',
    "a jibe does not lengthen a name":
      'The crowd chanted "Slippery Tom Garrity."\n\nTom Garrity shrugged. "{@Tom Garrity: I have heard worse}," Garrity said.',
    "nor does a headline's epithet":
      'Doomed Garrity loses the vote\n\nThe council voted on Monday. "{@Garrity: I have heard worse}," Garrity said.',
  });

  const posts = {
    '"It is late," said Una Pell, a hydrologist at Ohio State University.': [
      "hydrologist",
      "Ohio State University",
    ],
    '"It is late," said Una Pell of the World Health Organization.': [
      undefined,
      "World Health Organization",
    ],
    '"It is late," said parish council Chair Una Pell.': ["parish council Chair", undefined],
    'Secretary of State Una Pell arrived. "It is late," she said.': [
      "Secretary of State",
      undefined,
    ],
    '"It is late," said Work and Pensions Secretary Una Pell.': [
      "Work and Pensions Secretary",
      undefined,
    ],
    'Tom Avery and Vice President Una Pell arrived. "It is late," Pell said.': [
      "Vice President",
      undefined,
    ],
    'He and Minority Leader Una Pell arrived. "It is late," Pell said.': [
      "Minority Leader",
      undefined,
    ],
    '"It is late," editor in chief Una Pell said.': ["editor in chief", undefined],
    'Una Pell, Senator Tom Avery and others arrived. "It is late," Pell said.': [
      undefined,
      undefined,
    ],
  };
  for (const [text, expected] of Object.entries(posts))
    it(`gives the role and affiliation in: ${text}`, () => {
      const [{ role, affiliation }] = analyse(text).quotes;
      assert.deepEqual([role, affiliation], expected);
    });

  const kinds = {
    "A senior official": "withheld",
    "Two people familiar with the talks": "withheld",
    Critics: "group",
    Police: "group",
    "Forty percent": "group",
    "A neighbour": "withheld",
    "The lawsuit": "document",
    "The governor": "unresolved",
    I: undefined,
  };
  for (const [source, kind] of Object.entries(kinds))
    it(`takes "${source}" for ${kind ?? "nobody"}`, () => {
      const { quotes, entities } = analyse(
        `${source} said the dam was "not safe at any level of water."`,
      );
      assert.deepEqual([quotes.length, entities[quotes[0].speaker]?.unnamedKind], [1, kind]);
    });

  it("keeps a source's description short, and its nationality's capital", () => {
    const sources = [
      "European leaders",
      "A business group founded by a rich donor from the northern part of the county last year",
    ];
    const names = sources.map((source) => {
      const { quotes, entities } = analyse(`${source} said the dam was "not safe."`);
      return entities[quotes[0].speaker].name;
    });
    assert.equal(names[0], "European leaders");
    assert.match(names[1], /^a business group( \w+)?$/);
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
    ["The French president spoke in Paris on Monday.", "Paris", "Île-de-France, France"],
    ["The storm hit Paris, Texas, on Monday.", "Paris", "Texas, United States"],
    ["Protests spread across Georgia, and Tbilisi was closed.", "Georgia", "Georgia"],
    ["Voters in Georgia queued in Atlanta and Savannah.", "Georgia", "Georgia, United States"],
    ["The ship crossed the Black Sea on Monday.", "Black Sea", ""],
    ["The fire broke out in Zarnovale, Ohio, on Monday.", "Zarnovale", undefined],
    [
      "Senators from Iowa and Illinois flew back to Washington on Monday.",
      "Washington",
      "District of Columbia, United States",
    ],
    ["Fires spread across Washington state on Monday.", "Washington", "Washington, United States"],
    [
      "The governors of Wyoming, Ohio and Texas met on Monday.",
      "Wyoming",
      "Wyoming, United States",
    ],
    ["Refugees fled from the North to Seoul on Monday.", "North", undefined],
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
