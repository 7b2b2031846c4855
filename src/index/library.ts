/** Every question that can be put to an index. Arguments and answers are plain data. */
import type { Article } from "../library/article";
import * as articles from "./articleQueries";
import * as counts from "./counts";
import type { Database } from "./database";
import * as identities from "./identityQueries";
import * as quotes from "./quoteQueries";
import { drawn } from "./selection";
import * as study from "./studyQueries";

const QUERIES = { ...articles, ...counts, ...identities, ...quotes, ...study, drawn };

/** Some functions, each without its first parameter. */
export type Bound<Functions> = {
  readonly [Name in keyof Functions]: Functions[Name] extends (
    first: never,
    ...rest: infer Rest
  ) => infer Answer
    ? (...rest: Rest) => Answer
    : never;
};

export type Library = Bound<typeof QUERIES>;

export const libraryIn = (database: Database): Library =>
  Object.fromEntries(
    Object.entries(QUERIES).map(([name, query]) => [
      name,
      (...args: unknown[]): unknown => Reflect.apply(query, undefined, [database, ...args]),
    ]),
  ) as Library;

/** Each article in turn, in the order of the exports. */
export function* articlesIn(library: Library): Generator<Article> {
  for (const path of library.paths()) {
    const article = library.article(path);
    if (article) yield article;
  }
}
