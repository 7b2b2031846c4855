import { countLeading } from "../engine/text/span";
import { oneLine } from "../engine/text/words";
import type { TextSpan } from "./annotations";
import type { FolderFormat } from "./format";
import { NAME_LABELS, QUOTE_LABELS, type Region, regionsOf, SOURCE_LABEL } from "./standoff";

const [SPEAKERS, QUOTES] = [
  [...Object.values(NAME_LABELS), SOURCE_LABEL],
  Object.values(QUOTE_LABELS),
];

const CONFIG = `[entities]
${[...SPEAKERS, ...QUOTES].join("\n")}

[relations]
SaidBy\tArg1:${QUOTES.join("|")}, Arg2:${SPEAKERS.join("|")}
<OVERLAP>\tArg1:<ENTITY>, Arg2:<ENTITY>, <OVL-TYPE>:<ANY>

[events]

[attributes]
Status\tArg:<ENTITY>, Value:confirmed|corrected
`;

const length = (text: string): number => Array.from(text).length;

function standoff(text: string, regions: readonly Region[]): string {
  let points = 0;
  // Where each CR that the copy drops stands, in code points.
  const dropped = text
    .split("\r\n")
    .slice(0, -1)
    .map((line) => (points += length(line) + 2) - 2);
  const fragments = ({ start, text: words }: TextSpan): { start: number; text: string }[] =>
    Array.from(words.matchAll(/\S(?:[^\r\n\u2028\u2029]*\S)?/g), (match) => {
      const offset = start + length(words.slice(0, match.index));
      return { start: offset - countLeading(dropped, (at) => at < offset), text: match[0] };
    });
  const numbers = new Map(regions.map((region, index) => [region, index + 1]));
  const lines = [...numbers].flatMap(([{ label, spans, status, note, saidBy }, n]) => {
    const parts = spans.flatMap(fragments);
    return [
      `T${n}\t${label} ${parts.map((part) => `${part.start} ${part.start + length(part.text)}`).join(";")}\t${parts.map((part) => part.text).join(" ")}`,
      `#${n}\tAnnotatorNotes T${n}\t${oneLine(note)}`,
      ...(status === "automatic" ? [] : [`A${n}\tStatus T${n} ${status}`]),
      ...(saidBy ? [`R${n}\tSaidBy Arg1:T${n} Arg2:T${numbers.get(saidBy) ?? 0}`] : []),
    ];
  });
  return lines.map((line) => `${line}\n`).join("");
}

export const brat: FolderFormat = {
  label: "brat",
  async *files({ library, textOf }) {
    yield ["annotation.conf", CONFIG];
    // The copies are text files too; this keeps them from being taken for more articles.
    yield [".newsmarkignore", "*.txt\n"];
    const used = new Set<string>();
    for (const article of library.articles) {
      const stem = article.path
        .replace(/\.\w+$/, "")
        .replace(/[^\p{L}\p{N}_-]+/gu, "_")
        .slice(-80);
      let name = stem;
      for (let n = 2; used.has(name.toLowerCase()); n++) name = `${stem}_${n}`;
      used.add(name.toLowerCase());
      const text = await textOf(article);
      yield [`${name}.txt`, text.replace(/\r\n?/g, "\n")];
      yield [`${name}.ann`, standoff(text, regionsOf(library, article))];
    }
  },
};
