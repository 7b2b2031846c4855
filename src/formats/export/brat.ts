import { codePointAt, layoutOf } from "../../engine/text/offsets";
import { countLeading } from "../../engine/text/span";
import { oneLine } from "../../engine/text/words";
import { articlesIn } from "../../index/library";
import type { TextSpan } from "../annotations";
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

/** What ends a line for brat, which reads with Python's `splitlines`. */
const LINE_ENDS = String.raw`\n\v\f\r\x1c-\x1e\x85\u2028\u2029`;
const LINE_END = new RegExp(`[${LINE_ENDS}]`, "g");
const FRAGMENT = new RegExp(
  String.raw`[^\s${LINE_ENDS}](?:[^${LINE_ENDS}]*[^\s${LINE_ENDS}])?`,
  "g",
);

const length = (text: string): number => Array.from(text).length;

function standoff(text: string, regions: readonly Region[]): string {
  const layout = layoutOf(text);
  // Where each CR that the copy drops stands, in code points.
  const dropped = Array.from(text.matchAll(/\r\n/g), ({ index }) => codePointAt(layout, index));
  const fragments = ({ start, text: words }: TextSpan): { start: number; text: string }[] =>
    Array.from(words.matchAll(FRAGMENT), (match) => {
      const offset = start + length(words.slice(0, match.index));
      return { start: offset - countLeading(dropped, (at) => at < offset), text: match[0] };
    });
  const numbers = new Map(regions.map((region, index) => [region, index + 1]));
  const lines = [...numbers].flatMap(([{ label, spans, status, note, saidBy }, n]) => {
    const parts = spans.flatMap(fragments);
    const offsets = parts.map((part) => `${part.start} ${part.start + length(part.text)}`);
    return [
      `T${n}\t${label} ${offsets.join(";")}\t${parts.map((part) => part.text).join(" ")}`,
      `#${n}\tAnnotatorNotes T${n}\t${oneLine(note.replace(LINE_END, " "))}`,
      ...(status === "automatic" ? [] : [`A${n}\tStatus T${n} ${status}`]),
      ...(saidBy ? [`R${n}\tSaidBy Arg1:T${n} Arg2:T${numbers.get(saidBy) ?? 0}`] : []),
    ];
  });
  return lines.map((line) => `${line}\n`).join("");
}

export const brat: FolderFormat = {
  label: "brat",
  *files(library) {
    yield ["annotation.conf", CONFIG];
    // The copies are text files too; this keeps them from being taken for more articles.
    yield [".newsmarkignore", "*.txt\n"];
    const used = new Set<string>();
    for (const article of articlesIn(library)) {
      const stem = article.path
        .replace(/\.\w+$/, "")
        .replace(/[^\p{L}\p{N}_-]+/gu, "_")
        .slice(-80);
      let name = stem;
      for (let n = 2; used.has(name.toLowerCase()); n++) name = `${stem}_${n}`;
      used.add(name.toLowerCase());
      const text = library.text(article.path) ?? "";
      yield [`${name}.txt`, text.replace(/\r\n?/g, "\n")];
      yield [`${name}.ann`, standoff(text, regionsOf(article))];
    }
  },
};
