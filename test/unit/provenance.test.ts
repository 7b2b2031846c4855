/** Dates, outlets and counts of sources say no more than the articles do. */
import assert from "node:assert/strict";
import { parse } from "csv-parse/sync";
import { readDetailsTable } from "../../src/formats/decisionTables";
import { csv } from "../../src/formats/export/csv";
import { orderCaveat } from "../../src/formats/plainText";
import { labelOf } from "../../src/library/article";
import { isAmbiguous, readDate, typedDate } from "../../src/library/dates";
import { publishersOf } from "../../src/library/outlets";
import { FROM_NAMES } from "../../src/library/pathDetails";
import { overruling } from "../../src/library/provenance";
import { findPage } from "../../src/pages/check";
import { speakerPage } from "../../src/pages/speaker";
import { comparisonPage } from "../../src/pages/versions";
import { find } from "../../src/service/queries";
import { citationWith, libraryOf } from "../support";

const WORDS = "We cannot sail in this fog, and we will not put a single passenger at risk";
const STORY = `"${WORDS}," Nora Quist said.`;
const LINKS = { to: (_, label) => label };
const headed = (facts, text = STORY) =>
  ["---", ...Object.entries(facts).map((fact) => fact.join(": ")), "---", "", text].join("\n");

describe("dates as spreadsheets save them", () => {
  it("are read where they can be only one day", () => {
    const table = {
      "3/14/21": "2021-03-14",
      "14/03/21 09:30": "2021-03-14",
      "14.03.98": "1998-03-14",
      "03-14-21": "2021-03-14",
      "05-Mar-21": "2021-03-05",
      "Fri, 5 Mar 21": "2021-03-05",
      "Mar 5, 21": "2021-03-05",
      "05Mar2021": "2021-03-05",
      "14 March 2021 10.30.15": "2021-03-14",
      "5 Mar 21:30": undefined,
      "Mar-21": undefined,
      "13/14/21": undefined,
    };
    for (const [written, iso] of Object.entries(table))
      assert.equal(readDate(written), iso, written);
  });

  it("are never guessed where they could be two", () => {
    assert.deepEqual([readDate("01/02/21"), readDate("21-03-14")], ["2021", undefined]);
    assert.ok(isAmbiguous("01/02/21") && isAmbiguous("21-03-14") && !isAmbiguous("13/14/21"));
    assert.equal(readDate("01/02/21", "day-first"), "2021-02-01");
    assert.throws(() => typedDate("01/02/21"), /day first or month first/);
    assert.equal(FROM_NAMES.dates.read("21.03.14 pier.txt"), undefined);
  });

  it("are read at the top of an article", () =>
    assert.deepEqual(
      libraryOf([`Fog\n\n3/14/21\n\n${STORY}`, `Fog\n\n05-Mar-21\n\n${STORY}`])
        .heads()
        .map(({ published }) => published),
      ["2021-03-14", "2021-03-05"],
    ));

  it("are settled by their column in a table of details", () =>
    assert.equal(readDetailsTable("path,date\na,1/2/21\nb,3/14/21")[0].date, "2021-01-02"));
});

describe("an order of printing", () => {
  const pagesFor = (...dates) => {
    const library = libraryOf(dates.map((date, i) => headed({ title: `Story ${i}`, date })));
    const { quote, speaker } = citationWith(library, WORDS);
    return {
      found: findPage(WORDS, find(library, WORDS), LINKS),
      compared: comparisonPage(library, { path: "0.txt", words: quote.spans[0].text }, LINKS),
      speaker: speakerPage(library, speaker.id, LINKS),
    };
  };

  it("is given where the dates give it", () => {
    const { found, compared, speaker } = pagesFor("3/14/21", "05-Mar-21");
    assert.match(found, /<ol><li>Story 1/);
    assert.match(compared, /The earliest of these comes first[^]*Story 1[^]*Story 0/);
    assert.match(speaker, /First printed in Story 1/);
  });

  it("is not claimed where they do not", () => {
    const { found, compared, speaker } = pagesFor("01/02/21", "2021-01-15");
    assert.match(found, /<ul>.*do not settle the order/);
    assert.match(compared, /do not settle the order/);
    assert.doesNotMatch(found + compared + speaker, /<ol>|earliest|First printed/i);
  });

  it("needs each date to end before the next begins", () => {
    const isOpen = (...dates) =>
      !!orderCaveat(dates.map((published, path) => ({ article: { path, published } })));
    assert.ok(isOpen("2021-03-09", "2021-03-09") && isOpen("2021-03-09", undefined));
    assert.ok(!isOpen("2020", "2021-03", "2021-04-01") && !isOpen(undefined));
  });
});

describe("an outlet's one name", () => {
  const namesOf = (...written) => [...publishersOf(written, []).values()];

  it("is without the place that a database adds, unless that tells namesakes apart", () => {
    assert.deepEqual(namesOf("Financial Times (London, England)"), ["Financial Times"]);
    assert.deepEqual(
      namesOf("Courier (Varn)", "Courier (Varn, Norway)", "Courier"),
      Array(3).fill("Courier"),
    );
    const namesakes = ["The Sun (England)", "The Sun (Nigeria)", "The Sun"];
    assert.deepEqual(namesOf(...namesakes), namesakes);
  });

  it("is in labels, and in the CSV of quotes beside the name as written", () => {
    const facts = { title: "Fog", outlet: "Courier", author: "Ana Dov", url: "https://a.example/" };
    const library = libraryOf([headed(facts)], { outletMerges: [{ from: "Courier", to: "Post" }] });
    const [row] = parse([...csv.write(library, {})].join(""), { columns: true, bom: true });
    assert.deepEqual(
      [row.outlet, row.publisher, row.author, row.url, row.reprint_of],
      ["Courier", "Post", facts.author, facts.url, ""],
    );
    assert.equal(labelOf(library.head("0.txt")), "Fog · Post");
  });

  it("is the one last given, be it to the file or its folder", () => {
    const earlier = ["a/1.txt", "b/1.txt"].map((path) => ({ path, outlet: "Old", date: "2021" }));
    const details = [...earlier, ...overruling([{ path: "a/", outlet: "New" }], earlier)];
    const heads = libraryOf({ "a/1.txt": STORY, "b/1.txt": STORY }, { details }).heads();
    assert.deepEqual(
      heads.map(({ publisher, published }) => `${publisher} ${published}`),
      ["New 2021", "Old 2021"],
    );
  });
});

it("categories and their values ignore letter case", () => {
  const set = (name, category, value) => ({
    speaker: { id: "", type: "person", name },
    category,
    value,
  });
  const categories = [set("Nora Quist", "Party", "Green"), set("Ana Dov", "party", "GREEN")];
  const library = libraryOf([STORY, '"The pier is safe," Ana Dov said.'], { categories });
  assert.deepEqual([...library.categories()], [["Party", ["Green"]]]);
});

describe("independent sources", () => {
  const speech = Array.from(
    { length: 14 },
    (_, i) =>
      `"Berth ${i} needs ${i + 20} new piles, ${i + 40} lamps and ${i + 60} ladders before winter," Nora Quist said.`,
  ).join("\n\n");
  const REPORTS = [
    "The harbour at Varn has been crumbling for a decade, and the council has put off repairs three times. Fishermen tie up two abreast at the only sound quay, while the ferry waits outside for the tide to turn each morning.",
    "A bill of four million will land on taxpayers next spring if the port is mended as planned. Nobody at the town hall has yet worked out where that money is to come from, and an election is only eleven months away.",
  ];
  const originals = (texts) =>
    libraryOf(texts)
      .heads()
      .map(({ reprintOf }) => reprintOf);

  it("are two reporters who print the same quotations", () =>
    assert.deepEqual(originals(REPORTS.map((own) => `${own}\n\n${speech}`)), [
      undefined,
      undefined,
    ]));

  it("are not one report with its quotations cut, which is a reprint of the earlier", () =>
    assert.deepEqual(
      originals([
        headed({ date: "2021-03-10" }, REPORTS[0]),
        headed({ date: "2021-03-09" }, `${REPORTS[0]}\n\n${speech}`),
      ]),
      ["1.txt", undefined],
    ));

  it("are not two copies of a speech", () =>
    assert.deepEqual(originals([speech, speech]), [undefined, "0.txt"]));

  it("make no echo of two shared words", () => {
    const cast = "Nora Quist met Ana Dov in Oslo on Monday.";
    const echoesWith = (...sentences) =>
      libraryOf(sentences.map((sentence) => `${cast}\n\n${sentence}`)).echoes().total;
    const fog = 'Quist said the fog had come in "very quickly" over the harbour.';
    assert.equal(
      echoesWith(fog, 'Quist said ticket prices would rise "very quickly" next year.'),
      0,
    );
    assert.equal(echoesWith(fog, 'Quist said the harbour filled with fog "very quickly".'), 1);
  });
});
