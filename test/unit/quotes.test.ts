import assert from "node:assert/strict";
import { AnchorText } from "../../src/engine/corrections/anchors";
import { analyse, check, checks } from "../support";

describe("speakers", () => {
  checks({
    "after the words": '"{@Nora Quist: The harbour is closed}," Nora Quist said.',
    "on both sides of the cue":
      '"{@Nora Quist: The harbour is closed}," Nora Quist said. "{@Nora Quist: It will open on Friday}."',
    "of a paraphrase":
      "Mayor Tom Avery said on Monday that {@Tom Avery: the library would reopen in June}.",
    "of a one-word fragment": 'Tom Avery called the decision "{@Tom Avery: shameful}" on Monday.',
    "in single marks": "‘{@Nora Quist: The pilots’ union doesn’t agree},’ Nora Quist said.",
    "by a pronoun of the right gender":
      'Susan Holt met David Marsh on Monday.\n\n"{@Susan Holt: We made good progress}," she said.',
    "by a title":
      'Finance Minister Omar Haddad presented the budget.\n\n"{@Omar Haddad: Taxes will not rise}," the minister said.',
    "by a surname": 'Helen Strand runs the clinic.\n\n"{@Helen Strand: We are full}," Strand said.',
    "by a relative clause":
      'The award went to Helen Strand, who said "{@Helen Strand: I am lost for words}."',
    "named after a description":
      '"{@Paul Ferris: We will appeal}," said the company\'s lawyer, Paul Ferris.',
    "of a bare paragraph that follows":
      '"We are full," Helen Strand said.\n\n"{@Helen Strand: We have been turning people away since March}."',
    "of a quotation that runs on to its cue":
      "“{@Helen Strand: We are full}.\n\n“We have no beds left,” Helen Strand said.",
    "a body":
      "The World Health Organization said {@World Health Organization: the outbreak was over}.",
    "a country": "Norway said on Tuesday that {@Norway: it would close the border}.",
    "not the person addressed":
      '"{@Helen Strand: You should resign}," Helen Strand told Governor Paul Ferris.',
    "not the employer of a spokesman":
      '"{@unnamed: He will not comment further}," a spokesman for Governor Paul Ferris said.',
    "not the client of a lawyer":
      '"{@unnamed: The charges are false}," Paul Ferris\'s lawyer said.',
    "not a name inside the words":
      'Peter Lang was angry. "{@Peter Lang: David Marsh lied to us}," he said.',
    "not the witness who passes the words on":
      '"{@Paul Ferris: I took the money}," Paul Ferris said, according to Anna Lee.',
    "not the listener who recalls them":
      'Helen Strand is the mayor. Tom Avery recalled what Strand had told him in March: "{@Helen Strand: Keep it open until the election}."',
    "unknown where nobody is named":
      '"{@unknown: We have waited long enough and we will not wait any longer}."',
  });

  it("keeps two unnamed sources apart", () => {
    const { quotes } = analyse(
      "A police officer said the road was closed.\n\nA hospital doctor said two people were hurt.",
    );
    assert.equal(new Set(quotes.map(({ speaker }) => speaker)).size, 2);
  });
});

describe("what is not a quote", () => {
  checks({
    "a title": 'She is best known for her novel "{@nobody: The Salt Road}," published in 2004.',
    "a nickname": 'Police arrested Robert "{@nobody: Buzz}" Keller on Friday.',
    "what was not said": "Helen Strand did not say whether {@nobody: the clinic would close}.",
    "what was declined": "Helen Strand declined to say {@nobody: how many people were hurt}.",
    "words never spoken": 'Paul Ferris never said "{@nobody: I will resign}."',
    "a subheading":
      '"We are full," Helen Strand said.\n\nClinic ‘{@nobody: turns patients away}’\n\nThe clinic opened in 2004.',
  });
});

describe("a quote's parts", () => {
  it("has its kind, spans, cue and source", () => {
    const { quotes } = analyse(
      '"We are full," Helen Strand said, "and we are tired."\n\nShe said the wait was "far too long."\n\nStrand said the clinic needs more staff.',
    );
    assert.deepEqual(
      quotes.map(({ kind, spans, cue, source }) => [
        kind,
        spans.map(({ text }) => text),
        cue.text,
        source.text,
      ]),
      [
        ["direct", ["We are full,", "and we are tired."], "said", "Helen Strand"],
        ["mixed", ['the wait was "far too long."'], "said", "She"],
        ["indirect", ["the clinic needs more staff"], "said", "Strand"],
      ],
    );
    assert.equal(quotes[1].evidence, "'She', resolved to Helen Strand");
  });

  it("keeps a hedge, and who relayed the words", () => {
    const { quotes } = check(
      '"{@Paul Ferris: I am innocent}," Paul Ferris reportedly said.\n\n"{@Helen Strand: We are full}," Helen Strand told Reuters.\n\n"{@Tom Avery: I took the money}," Tom Avery said, according to Anna Lee.',
    );
    assert.deepEqual(
      quotes.map(({ hedge, relay }) => [hedge?.text, relay?.text]),
      [
        ["reportedly", undefined],
        [undefined, "Reuters"],
        [undefined, "Anna Lee"],
      ],
    );
  });

  it("is marked where it stands in a caption", () => {
    const { quotes } = analyse(
      'The clinic is busy.\n\nHelen Strand said the clinic was "completely full." (AP Photo/Tom Reed)',
    );
    assert.deepEqual(
      quotes.map(({ furniture }) => furniture),
      ["caption"],
    );
  });
});

describe("a corrected speaker", () => {
  const TEXT = [
    "Susan Holt chaired the meeting with Anna Reyes.",
    '"We have run out of time," she said.',
    '"Nobody is to blame for that," she added.',
    '"I disagree with all of it," Susan Holt said.',
  ].join("\n\n");
  const speakersAfter = (name) => {
    const start = TEXT.indexOf("We have");
    const anchors = [new AnchorText(TEXT).anchor({ start, end: TEXT.indexOf('" she said') })];
    const speaker = { type: "person", name };
    const corrections = [{ id: "a", kind: "quote", anchors, verdict: "corrected", speaker }];
    const { quotes, entities } = analyse(TEXT, { corrections });
    return quotes.map((quote) => entities[quote.speaker]?.name);
  };

  it("carries on to the pronoun that follows, and not to a name", () =>
    assert.deepEqual(speakersAfter("Mary Lund"), ["Mary Lund", "Mary Lund", "Susan Holt"]));
});
