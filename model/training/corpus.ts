import fs from "node:fs";
import path from "node:path";
import { gunzipSync } from "node:zlib";
import { countLeading, type Span } from "../../src/engine/text/span";

export interface Said extends Span {
  readonly type: "person" | "organization" | "unnamed" | "none";
  readonly names: readonly string[];
}

export interface Attribution {
  readonly spans: readonly Span[];
  readonly cue: readonly Span[];
  readonly source: readonly Span[];
  readonly speech: boolean;
}

/** Labels count code points; `unit` and `codePoint` convert between those and UTF-16. */
export interface CorpusArticle {
  readonly id: string;
  readonly text: string;
  readonly said?: readonly Said[];
  readonly quotes?: readonly Attribution[];
  codePoint(unit: number): number;
  unit(codePoint: number): number;
}

export function readSet(corpus: string, name: string): CorpusArticle[] {
  const lines = gunzipSync(fs.readFileSync(path.join(corpus, `${name}.jsonl.gz`))).toString().split("\n");
  return lines.filter(Boolean).map((line) => {
    const article = JSON.parse(line) as CorpusArticle;
    const pairs = Array.from(article.text.matchAll(/[\u{10000}-\u{10ffff}]/gu), (match) => match.index);
    const points = pairs.map((unit, i) => unit - i);
    return {
      ...article,
      codePoint: (unit) => unit - countLeading(pairs, (at) => at < unit),
      unit: (point) => point + countLeading(points, (at) => at < point),
    };
  });
}
