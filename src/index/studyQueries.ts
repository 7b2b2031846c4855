/** Queries about codes, agreement and reviewed samples. */
import type { Placement } from "../engine/analysis";
import { compareText } from "../engine/collections";
import type { Filter } from "../library/filter";
import { outcomeOf, type Reviewed, seriesOf } from "../library/study/accuracy";
import {
  isUnanimous,
  type Reliability,
  reliabilityOf,
  type Unit,
  unitsOf,
} from "../library/study/agreement";
import { type Answer, codesOf, valuesInUse } from "../library/study/codes";
import type { Study } from "../library/study/study";
import { article as articleAt } from "./articleQueries";
import type { Database } from "./database";
import { amongCoded, selectFrom } from "./selection";
import { studyOf } from "./studyView";

/** A quote that someone has coded. */
export interface Coded {
  /** For `Library.citation`. */
  readonly key: number;
  readonly answers: readonly Answer[];
}

export interface Difference {
  readonly key: number;
  readonly values: Unit;
  readonly settled?: string;
}

export interface Agreement extends Reliability {
  readonly variable: string;
  readonly disagreements: readonly Difference[];
}

/** Each variable with its values, be they in the codebook or only in stored codes. */
export function variables(database: Database): Map<string, string[]> {
  const { byPath } = study(database);
  const codes = [...byPath.values()].flat().filter((entry) => entry.kind === "code");
  return valuesInUse(codebook(database), codes);
}

/** In the order of the exports. */
export function coded(database: Database, filter: Filter): Coded[] {
  const all = studyOf(database).codedQuotes();
  const byPlace = new Map(all.map(({ place, answers }) => [place.join(), answers]));
  const rows = selectFrom<{ key: number; place: string }>(database, filter, {
    select: ["said.quote AS key, said.article || ',' || said.number AS place"],
    where: amongCoded(all),
    rest: ["GROUP BY said.quote ORDER BY article.path, said.number"],
  });
  return rows.map(({ key, place }) => ({ key, answers: byPlace.get(place) ?? [] }));
}

export function agreement(database: Database, filter: Filter): Agreement[] {
  const quotes = coded(database, filter);
  return [...variables(database).keys()].map((variable) => {
    const units = unitsOf(
      quotes.map(({ answers }) => answers),
      variable,
    );
    const disagreements = quotes.flatMap(({ key, answers }, i) =>
      isUnanimous(units[i])
        ? []
        : { key, values: units[i], settled: codesOf(answers).get(variable) },
    );
    return { variable, ...reliabilityOf(units), disagreements };
  });
}

/** In the order reviewed. A quote that two people reviewed in one series counts once. */
export function reviewed(database: Database): Reviewed[] {
  const view = studyOf(database);
  const byQuote = new Map<string, Reviewed>();
  for (const [path, entries] of view.study.byPath) {
    const article = entries.some(({ kind }) => kind === "sampled") && articleAt(database, path);
    if (!article) continue;
    for (const { entry, spans, number } of view.in(path).placed) {
      const citation = number === undefined ? undefined : article.citations[number];
      if (entry.kind !== "sampled" || !spans.length || citation?.quote.status === "automatic")
        continue;
      const key = JSON.stringify([seriesOf(entry.draw), path, spans[0].start]);
      byQuote.set(key, { entry, id: citation?.id, outcome: outcomeOf(entry, article, citation) });
    }
  }
  return [...byQuote.values()].sort((a, b) => compareText(a.entry.made, b.entry.made));
}

export function study(database: Database): Study {
  return studyOf(database).study;
}

export function codebook(database: Database): Study["codebook"] {
  return study(database).codebook;
}

/** Where an article's codes and sampled quotes are. A code on what is no quote now is nowhere. */
export function studyPlacements(
  database: Database,
  path: string,
): (Placement & { readonly number?: number })[] {
  return studyOf(database)
    .in(path)
    .placed.map(({ entry: { id, kind }, spans, number }) => ({
      id,
      number,
      spans: kind === "code" && number === undefined ? [] : spans,
    }));
}
