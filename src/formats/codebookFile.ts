/** The codebook, which people write by hand. It is YAML in which every value is text. */
import { isMap, isScalar, LineCounter, type Node, parseDocument } from "yaml";
import * as z from "zod/mini";
import { oneLine } from "../engine/text/words";
import { caseless } from "../library/categories";
import type { Codebook, Variable } from "../library/study/codes";

export const CODEBOOK_PATH = ".newsmark/codebook.yaml";

/** Each value of a variable has a key of its own. */
export const VALUE_KEYS = "1234567890abcdefghijklmnopqrstuvwxyz";

export const FIRST_CODEBOOK = `# Each variable has its values, and each value its definition. Change these to suit your study.
# Taking one out deletes no code that has been stored.
variables:
  stance:
    question: Where does the speaker stand on the matter?
    values:
      for: Supports it, with or without conditions.
      against: Opposes it.
      neither: Takes no side, or speaks of something else.
`;

/** For editors that check YAML as it is typed. */
export const codebookSchema = z.strictObject({
  variables: z.record(
    z.string(),
    z.strictObject({
      question: z.optional(z.string()),
      values: z.record(z.string(), z.nullable(z.string())),
    }),
  ),
});

interface Field {
  readonly name: string;
  readonly line: number;
  readonly content: unknown;
}

const fault = (line: number, cause: string): Error => new Error(`line ${line}: ${cause}`);

function textOf({ name, line, content }: Field): string {
  if (content && !isScalar(content)) throw fault(line, `'${name}' must have text after its colon`);
  return isScalar(content) ? oneLine(String(content.value)) : "";
}

/** What stands under a field. `wanted` says what should. */
function fieldsUnder({ line, content }: Field, lines: LineCounter, wanted: string): Field[] {
  if (!isMap(content) || !content.items.length) throw fault(line, wanted);
  const names = new Set<string>();
  return content.items.map(({ key, value }) => {
    const own = lines.linePos((key as Node | null)?.range?.[0] ?? 0).line;
    const name = isScalar(key) ? oneLine(String(key.value)) : "";
    if (!name) throw fault(own, "a name is missing before the colon");
    if (names.has(caseless(name))) throw fault(own, `'${name}' is there twice`);
    names.add(caseless(name));
    return { name, line: own, content: value };
  });
}

function checkNames(fields: readonly Field[], known: readonly string[]): void {
  const stranger = fields.find(({ name }) => !known.includes(name));
  if (stranger)
    throw fault(
      stranger.line,
      `'${stranger.name}' is not known here; write '${known.join("' or '")}'`,
    );
}

function variableOf(field: Field, lines: LineCounter): Variable {
  const wanted = `'${field.name}' needs 'values:', and under that a line 'value: definition' for each`;
  const parts = fieldsUnder(field, lines, wanted);
  checkNames(parts, ["question", "values"]);
  const [question, list] = ["question", "values"].map((one) =>
    parts.find(({ name }) => name === one),
  );
  if (!list) throw fault(field.line, wanted);
  const values = fieldsUnder(list, lines, wanted);
  if (values.length > VALUE_KEYS.length)
    throw fault(list.line, `a variable can have at most ${VALUE_KEYS.length} values`);
  return {
    name: field.name,
    question: question && textOf(question),
    values: values.map((value) => ({ value: value.name, definition: textOf(value) })),
  };
}

/** Throws the first fault, with its line. */
export function readCodebook(text: string): Codebook {
  const lines = new LineCounter();
  const { contents, errors } = parseDocument(text.replace(/\r\n?/g, "\n"), {
    schema: "failsafe",
    lineCounter: lines,
    prettyErrors: false,
    uniqueKeys: false,
  });
  for (const { pos, message, code } of errors) {
    const hint =
      code === "BLOCK_AS_IMPLICIT_KEY" ? "; put text that holds a colon in quotation marks" : "";
    throw fault(lines.linePos(pos[0]).line, message + hint);
  }
  const wanted = "it needs 'variables:', and under that each variable's name";
  const top = fieldsUnder({ name: "", line: 1, content: contents }, lines, wanted);
  checkNames(top, ["variables"]);
  return fieldsUnder(top[0], lines, wanted).map((field) => variableOf(field, lines));
}
