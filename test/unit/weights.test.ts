/**
 * Invented passages that no rule settles, so that worse weights fail here. Some are still missed.
 */
import assert from "node:assert/strict";
import { check } from "../support";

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
];

function missed(passages) {
  return passages.filter((passage) => {
    try {
      check(passage);
      return false;
    } catch (error) {
      if (error instanceof assert.AssertionError) return true;
      throw error;
    }
  });
}

describe("the weights", () => {
  const MOST_MISSED = [
    ["speakers", SPEAKERS, 3],
    ["names", NAMES, 2],
  ];
  for (const [name, passages, most] of MOST_MISSED) {
    it(`miss at most ${most} of ${passages.length} passages on ${name}`, () => {
      const misses = missed(passages);
      assert.ok(misses.length <= most, misses.join("\n"));
    });
  }
});
