import assert from "node:assert/strict";
import { Gazetteer } from "../../src/engine/places/gazetteer";
import { locatePlaces } from "../../src/engine/places/locate";
import { phraseOf, readPage, runOf } from "../../src/engine/text/page";
import { describePlace } from "../../src/formats/plainText";
import { resources } from "../support";

/** Locates the names in brackets, and gives the first of them that is written as `name`. */
function locate(marked: string, name: string) {
  const page = readPage(marked.replace(/[[\]]/g, ""), {
    usualForm: (word) => word,
    rankOf: () => 0,
  });
  const names = [...marked.matchAll(/\[(.+?)\]/g)].map((match, i) => {
    const start = match.index - 2 * i;
    return { ...runOf(page, { start, end: start + match[1].length }), type: "place" as const };
  });
  const mention = names.find((one) => phraseOf(page, one) === name);
  return locatePlaces(page, names, new Gazetteer(resources().places)).find(({ mentions }) =>
    mentions.includes(mention),
  );
}

const CAPITAL = "Capital of United States";

describe("a place is located", () => {
  const cases = {
    "as the capital, beside states that have small namesakes": [
      "Senators from [New Jersey] and [Iowa] flew back to [Washington].",
      "Washington",
      CAPITAL,
    ],
    "as the capital, beside the neighbours of a small namesake": [
      "The mayors of [Easton], [Phillipsburg] and [Hackettstown] asked [Washington] for aid.",
      "Washington",
      CAPITAL,
    ],
    "as the capital, in news from abroad": [
      "[Japan] and [Russia] blamed [Washington].",
      "Washington",
      CAPITAL,
    ],
    "as the state, after one of its towns": [
      "Snow closed roads in [Yakima], [Washington], on Monday.",
      "Washington",
      "Region in United States",
    ],
    "as a state, by its name alone": [
      "Ranchers in [Wyoming] sold their herds.",
      "Wyoming",
      "Region in United States",
    ],
    "as a state, beside another that has a town of its name": [
      "Governors came from [Maryland], from [Ohio] and from [Delaware].",
      "Delaware",
      "Region in United States",
    ],
    "as a state, in news from abroad": [
      "She left [Haiti] for [Florida].",
      "Florida",
      "Region in United States",
    ],
    "as the state that follows a town": [
      "He lives in [Albany], [New York].",
      "New York",
      "Region in United States",
    ],
    "as a city, not the province named after it": [
      "Shells hit [Kharkiv], in [Ukraine].",
      "Kharkiv",
      "City in Ukraine",
    ],
    "as a country, not its province": [
      "Chips come from [Taiwan] and [Japan].",
      "Taiwan",
      "Country",
    ],
    "as a country, not its capital": ["Ships queued off [Panama].", "Panama", "Country"],
    "as a far city that has no namesake": [
      "Envoys from [Syria] and [Ohio] met in [Helsinki].",
      "Helsinki",
      "Capital of Finland",
    ],
    "as a province that is called one": ["Floods hit [Kano] state.", "Kano", "Region in Nigeria"],
    "as part of a region, not a small town": [
      "Rail fares rose in [North Wales] and [Cardiff].",
      "North Wales",
      "Region in United Kingdom",
    ],
    "by its neighbours, though a namesake is famous": [
      "Buses from [London] to [Sarnia] now stop in [Strathroy].",
      "London",
      "City in Ontario, Canada",
    ],
    "by the article's currency": [
      "The stadium in [Birmingham] cost £40m.",
      "Birmingham",
      "City in England, United Kingdom",
    ],
    "by a country that the article names": [
      "Officials from [Texas] and [Ohio] toured [Spain], ending in [Cartagena].",
      "Cartagena",
      "City in Murcia, Spain",
    ],
    "as a county, by its short name": [
      "Voters in [Omaha] and in [Sarpy] rejected the levy.",
      "Sarpy",
      "County or district in Nebraska, United States",
    ],
  };
  for (const [kind, [text, name, where]] of Object.entries(cases))
    it(kind, () => {
      const { place } = locate(text, name);
      assert.equal(place && describePlace(place), where);
    });
});

describe("a place is not located", () => {
  const cases = {
    "abroad, where a university has its name": [
      "Senators from [Ohio] heard a professor at [Georgetown] University.",
      "Georgetown",
    ],
    "at a small namesake of a famous city, only because its state is named": [
      "A senator from [Ohio] visited [Toronto].",
      "Toronto",
    ],
    "where several towns are as likely": ["A [Springfield] man was fined.", "Springfield"],
    "at a famous namesake, where another state is given": [
      "A barn burned in [Nairobi], [Minn.], on Monday.",
      "Nairobi",
    ],
    "at a small foreign region that nothing bears out": ["Shares in [Meta] fell.", "Meta"],
    "at a hamlet that nothing bears out": ["The probe returned to [Earth].", "Earth"],
    "at a town, where it is called a state": [
      "Rain fell on the [Lone Star State] and [Dallas].",
      "Lone Star State",
    ],
  };
  for (const [kind, [text, name]] of Object.entries(cases))
    it(kind, () => assert.equal(locate(text, name).place, undefined));

  it("but keeps its candidates", () => {
    const { possiblePlaces } = locate("A [Springfield] man was fined.", "Springfield");
    const regions = possiblePlaces.map(({ region }) => region);
    for (const region of ["Illinois", "Massachusetts", "Missouri"])
      assert.ok(regions.includes(region), region);
  });
});
