/**
 * Makes training paragraphs in which a name wears what is no part of it: an honorific, an epithet,
 * a party tag or a state.
 */
import { HONORIFICS } from "../../src/engine/names/lexicon";
import { hash } from "../../src/engine/text/words";
import { REGION_NAMES } from "../../scripts/gazetteer/names";
import type { Article, LabelledName } from "./corpus";

/** Text, and whether it is a name. */
type Piece = readonly [text: string, type?: LabelledName["type"]];

const EPITHETS = `Crazy Crooked Little Lying Sleepy Shifty Goofy Sloppy Nervous Failing
  Brave Tragic Heartbroken Furious`.split(/\s+/);
const RELATIVES = "Mum Dad Mother Father Gran Grandfather Mom".split(" ");
const SUFFIXES = [
  " ji",
  "-ji",
  "-san",
  " sahib",
  " MP",
  " QC",
  " KC",
  " TD",
  " MLA",
  " OBE",
  ", PhD,",
];
const STATES = REGION_NAMES.split(";")
  .slice(0, 50)
  .map((entry) => entry.trim().split(/[=/]/));

/** The same corpus gives the same choices. */
function chooser(seed: string): <T>(items: readonly T[]) => T {
  let state = hash(seed);
  return (items) => {
    state = hash(String(state));
    return items[state % items.length];
  };
}

function dressPerson(name: string, choose: ReturnType<typeof chooser>): Piece[] {
  const person: Piece = [name, "person"];
  const [state, short] = choose(STATES);
  const tag: Piece[] = [
    [`${choose(["D", "R", "D", "R", "I"])}-`],
    [/\p{Ll}/u.test(short) ? `${short}.` : state, "place"],
  ];
  const honorific = choose([...HONORIFICS]).replace(/^./, (first) => first.toUpperCase());
  return choose<Piece[]>([
    [[`${honorific} `], person],
    [[`${honorific} `], person],
    [[`${choose(EPITHETS)} `], person],
    [[`${choose(RELATIVES)}-of-${choose(["two", "three", "four", "five"])} `], person],
    [person, [choose(SUFFIXES)]],
    [person, [" ("], ...tag, [")"]],
    [person, [", "], ...tag, [","]],
    [person, [" of "], [state, "place"]],
  ]);
}

/**
 * Every few paragraphs of some articles, each with one name dressed, or one place exchanged for one
 * of the `towns`.
 */
export function dressedParagraphs(
  articles: readonly Article[],
  towns: readonly string[],
): Article[] {
  return articles.flatMap(({ id, text, mentions = [] }) => {
    const choose = chooser(id);
    const points = Array.from(text);
    const slice = (start: number, end: number): string => points.slice(start, end).join("");
    const dressable = mentions.filter(
      ({ type, end }) => (type === "person" || type === "place") && /[ ,]/.test(points[end] ?? ""),
    );
    return dressable
      .filter(({ type }) =>
        choose([true, ...Array<boolean>(type === "person" ? 7 : 15).fill(false)]),
      )
      .map((dressed) => {
        const from = points.lastIndexOf("\n", dressed.start) + 1;
        const to = points.includes("\n", dressed.end)
          ? points.indexOf("\n", dressed.end)
          : points.length;
        const own = mentions
          .filter(({ start, end }) => start >= from && end <= to)
          .sort((a, b) => a.start - b.start);
        const pieces = own.flatMap((mention, i): Piece[] => {
          const lead: Piece = [slice(own[i - 1]?.end ?? from, mention.start)];
          const name = slice(mention.start, mention.end);
          if (mention !== dressed) return [lead, [name, mention.type]];
          return [
            lead,
            ...(mention.type === "person"
              ? dressPerson(name, choose)
              : [[choose(towns), "place"] as const]),
          ];
        });
        return assemble(`${id}@${dressed.start}`, [
          ...pieces,
          [slice(own.at(-1)?.end ?? from, to)],
        ]);
      });
  });
}

function assemble(id: string, pieces: readonly Piece[]): Article {
  const mentions: LabelledName[] = [];
  let start = 0;
  for (const [text, type] of pieces) {
    const end = start + Array.from(text).length;
    if (type) mentions.push({ start, end, type });
    start = end;
  }
  return { id, text: pieces.map(([text]) => text).join(""), mentions };
}
