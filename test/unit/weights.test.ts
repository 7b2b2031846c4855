/**
 * Invented passages that no rule settles, so that worse weights fail here. Some are still missed.
 */
import assert from "node:assert/strict";
import { analyse, check } from "../support";

const SPEAKERS = [
  'Dr. Helen Strand runs the clinic. Her deputy, Paul Ferris, was away. "{@Helen Strand: We are out of beds}," she said.',
  'Paul Ferris met Helen Strand on Monday. "{@Paul Ferris: It went well}," he said afterwards.',
  'Coach Tom Avery praised his goalkeeper, Ben Marsh. "{@Tom Avery: He kept us in the game}," the coach said.',
  'Judge Una Pell heard the appeal by Karl Dorn. "{@Una Pell: I see no merit in it}," the judge wrote.',
  '"Rents are too high," said Ida Brandt, a nurse.\n\n"{@Ida Brandt: I pay more than half of my wages for one room}."',
  'The council voted on Monday. Mayor Nora Quist was defiant.\n\n"{@Nora Quist: I will not resign over a parking fine}."',
  'Farmer Joe Marino lost his herd in the flood. His neighbours brought food.\n\n"{@Joe Marino: I have nothing left}," he said.',
  'Senator Ruth Calder criticised the plan by Governor Mark Ellis. "{@Ruth Calder: It will bankrupt us}," the senator said.',
  'Senator Ruth Calder criticised the plan by Governor Mark Ellis. "{@Mark Ellis: She has not read it}," the governor replied.',
  'Acme Corporation recalled the heaters. "{@Acme Corporation: Safety comes first}," the company said in a statement.',
  'Lena Ward, who chairs the union, accused Peter Holm of lying. "{@Lena Ward: He promised us a rise}," she told reporters.',
  'Police arrested Sam Tully on Friday. His lawyer, Anna Reyes, denied the charge. "{@Anna Reyes: My client was at home}," she said.',
  '"{@Carla Finch: I was terrified}," she said.\n\nCarla Finch, 34, was alone in the house when the roof fell in.',
  'Omar Haddad said the port would reopen in May, adding: "{@Omar Haddad: We have the money}."',
  'In a letter to Tom Avery, Helen Strand called the cuts "{@Helen Strand: a disgrace}".',
  'Tom Avery dismissed Helen Strand\'s claim that the cuts were "{@Helen Strand: a disgrace}".',
  'Professor David Lind has studied the lake for years. A rival, Susan Oakes, disagrees with him. "{@Susan Oakes: His figures are wrong}," she said.',
  'Asked about the strike, Paul Ferris shrugged. "{@Paul Ferris: They will be back by Friday}."',
  'Her novel "{@nobody: The Salt Road}" won the prize, Ida Brandt\'s publisher announced.',
  'Ben Marsh, known as "{@nobody: the Wall}", retired on Monday.',
  '"{@Paul Ferris: I took the money}," said Paul Ferris, according to police. "{@Paul Ferris: I am sorry for it}."',
  "“The cables are worse than we feared,” Søren Møller said. His deputy, Zoë Lefèvre, disagreed with Møller. “{@unknown: We can finish in four months},” she said.",
  'Mayor Halloran brought his daughter, Tess Halloran, to the launch.\n\n"{@Halloran: We built this together}," Halloran said.',
  'The farm belongs to Anna and Peter Voss. "{@Anna Voss: The well is dry}," Mrs Voss said.',
  "Most read\n\nUna Pell: {@nobody: The dam is safe}\n\nTom Avery: {@nobody: Taxes must fall}",
  "Mayor Tom Avery gave no figure, nor did he concede that {@nobody: the fund was empty}.",
  "The storm claimed {@nobody: four lives in the valley}.",
  "Treasurer Ida Brandt said {@Ida Brandt: the fund had lost a third of its value}.",
  "The harbour board met on Monday. Its chair, Una Pell, warned that {@Una Pell: the wall could fail}.",
  "Acme Corporation is cutting jobs. The firm said {@Acme Corporation: no plant would close}.",
];
const NAMES = [
  "{person Thandiwe Okonjo} opened a clinic in {place Kisumu} for {organization Medair}.",
  "{person Priyantha Wickrema} flew from {place Colombo} to meet the {organization World Bank}.",
  "Shares in {organization Norvik} fell after {person Aldous Kerrigan} quit.",
  "The {organization Senate} heard {person Delacroix} on Tuesday, and {person Delacroix} denied it all.",
  "Floods hit {place Tamarindo}, where {person Xiomara Quesada} runs a shop.",
  "{organization Eastport University} has hired {person Wen Jiahui} from {place Chengdu}.",
  "{person Oyelaran} scored twice as {organization Arsenal} won in {place Leeds}.",
  "A spokesman for {organization Greenpeace} met {person Sigrun Haugland} in {place Tromsø}.",
  "Voters in {place Ohio} told {organization CNN} that they trusted {person Marchetti}.",
  "The {plain Monday} vote was the first of {plain Ramadan}, said {person Yusuf Karim}.",
  "The bill passed.\n\n(Reporting by {person Liam Tessier}; Editing by {person Grace Whitford})",
];

const ROLES = {
  '"It is late," said Una Pell, a hydrologist.': "hydrologist",
  'Una Pell is the harbour master. "It is late," she said.': "harbour master",
  '"It is late," deputy head of roads and bridges Una Pell said.':
    "deputy head of roads and bridges",
  'Una Pell, whom the governor named after a search, arrived. "It is late," Pell said.': undefined,
  'Una Pell, 40, said her brother, a pilot, was late. "It is dark," she said.': undefined,
};
const UNNAMED = {
  '"It is late," a spokesman for the port said.': "withheld",
  '"It is late," said a pilot, who asked not to be named.': "anonymous",
  '"It is late," an official said on condition of anonymity.': "anonymous",
  'A number of residents said the dam was "not safe at any level of water."': "group",
  "The report said the dam was unsafe.": "document",
};
const JOINT = {
  '"The vote must wait," Una Pell and Tom Avery wrote.': 1,
  "Una Pell and Tom Avery said in a joint statement that the vote must wait.": 1,
  '"The vote must wait," Una Pell told Tom Avery.': 0,
  '"The vote must wait," said Una Pell, and Tom Avery nodded.': 0,
};

function holds(passage) {
  try {
    check(passage);
    return true;
  } catch (error) {
    if (error instanceof assert.AssertionError) return false;
    throw error;
  }
}

/** The texts whose first quote does not have the value beside them. */
const missedOf = (table, valueOf) => () =>
  Object.keys(table).filter((text) => {
    const { quotes, entities } = analyse(text);
    return !quotes.length || valueOf(quotes[0], entities[quotes[0].speaker]) !== table[text];
  });

describe("the weights", () => {
  const kindOf = (_, speaker) => (speaker?.anonymous ? "anonymous" : speaker?.unnamedKind);
  const FLOORS = [
    ["speakers", () => SPEAKERS.filter((passage) => !holds(passage)), 4],
    ["names", () => NAMES.filter((passage) => !holds(passage)), 2],
    ["roles", missedOf(ROLES, ({ role }) => role), 1],
    ["unnamed sources", missedOf(UNNAMED, kindOf), 1],
    ["joint statements", missedOf(JOINT, ({ coSpeakers = [] }) => coSpeakers.length), 1],
  ];
  for (const [name, missed, most] of FLOORS)
    it(`miss at most ${most} on ${name}`, () =>
      assert.ok(missed().length <= most, missed().join("\n")));
});
