/** ProQuest's text download: documents between rules, each a headline and labelled fields. */
import { oneLine } from "../../engine/text/words";
import { dayIn } from "./dates";
import { heldTo, splitAt, type Story, type StoryRecord } from "./record";

const RULE = /^_{20,}\s*$/;
const NUMBER = /^Document \d+ of (\d+)\s*$/;
const LABEL =
  /^(Authors?|Abstract|Full text|Links|Subjects?|Business indexing term|Location|People|Company \/ organization|Classification|Identifier \/ keyword|Title|Publication (?:info|title|year|date|subject)|Pages|First page|Section|Publisher|Place of publication|Country of publication|ISSN|Source type|Language of publication|Document (?:type|URL|feature)|ProQuest document ID|Copyright|Last updated|Database|Credit|Illustration|URL): ?/;

function storyIn(lines: readonly string[]): Story {
  const fields = new Map<string, string[]>();
  let current: string[] = [];
  fields.set("", current);
  lines.forEach((line, i) => {
    // Within the text, paragraphs have no blank line between them.
    const label = lines[i - 1]?.trim() ? undefined : LABEL.exec(line);
    if (label) {
      current = [];
      fields.set(label[1], current);
    }
    if (line.trim() && !NUMBER.test(line)) current.push(oneLine(line.slice(label?.[0].length)));
  });
  const first = (...names: string[]): string | undefined =>
    names.map((name) => fields.get(name)?.[0]).find(Boolean);
  const text = fields.get("Full text")?.join("\n\n").trim();
  if (!text || /^Not available\.?$/.test(text)) throw new Error("it has no full text");
  return {
    text,
    title: first("Title", ""),
    outlet: first("Publication title")?.split(";")[0].trim(),
    date: dayIn(first("Publication date", "Publication year") ?? ""),
    author: first("Author", "Authors"),
    url: first("Document URL"),
  };
}

/** Undefined for any other text. */
export function proquestRecords(text: string): StoryRecord[] | undefined {
  const lines = text.split(/\r\n?|\n/);
  const documents = splitAt(lines, (line) => RULE.test(line)).filter((own) =>
    own.some((line) => line.startsWith("ProQuest document ID:")),
  );
  if (!documents.length) return undefined;
  const records = documents.map((own, i) => ({
    where: `document ${i + 1}`,
    read: () => storyIn(own),
  }));
  return heldTo(records, lines.flatMap((line) => NUMBER.exec(line)?.[1] ?? []).at(0));
}
