/** Prints the articles held aside in the form of `statements.dev`, for its scorer: aside.ts CORPUS. */
import { type Article, type LabelledSpeaker, type Pair, readCorpus, slice } from "./corpus";

const TYPES: Partial<Record<LabelledSpeaker["kind"], string>> = {
  person: "person",
  org: "organization",
};

function statementsOf({ text, speakers = {}, statements = [] }: Article): object[] {
  const words = (pair: Pair): string => slice(text, pair);
  const namesOf = ({ names, descriptions = [], for: body = "" }: LabelledSpeaker): string[] =>
    names?.slice(0, 1).map(words) ?? [
      ...descriptions.map(words),
      ...(speakers[body]?.names ?? []).slice(0, 1).map(words),
    ];
  const roleOf = ({ roles = [] }: LabelledSpeaker): string =>
    roles.map((parts) => parts.flatMap((pair) => (pair ? words(pair) : [])).join(" ")).join("|");
  return statements.map(({ spans, speakers: letters, optional }) => {
    const own = letters.map((letter) => speakers[letter]);
    return {
      spans: spans.map(([start, end]) => ({ start, end })),
      type: (own[0] && TYPES[own[0].kind]) ?? "unnamed",
      names: own.length ? own.flatMap(namesOf) : ["unnamed"],
      role: own[0] && roleOf(own[0]),
      optional: optional ?? !own.length,
    };
  });
}

for (const article of readCorpus(process.argv[2]).aside)
  console.log(
    JSON.stringify({ id: article.id, text: article.text, statements: statementsOf(article) }),
  );
