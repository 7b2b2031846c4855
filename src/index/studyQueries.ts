/** Queries about codes, agreement and reviewed samples. */
import { compareText, groupBy, unique } from "../engine/collections";
import type { Article } from "../library/article";
import type { Filter } from "../library/filter";
import {
  type Accuracy,
  type Draw,
  type Outcome,
  outcomeOf,
  type Sampled,
  seriesOf,
} from "../library/study/accuracy";
import {
  isUnanimous,
  type Reliability,
  reliabilityOf,
  type Unit,
  unitsOf,
} from "../library/study/agreement";
import { type Answer, codesOf, valuesInUse } from "../library/study/codes";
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

/** A sampled quote that has a verdict. */
export interface Reviewed {
  readonly entry: Sampled & { readonly made: string };
  /** That of its citation, if it is still a quote. */
  readonly id?: string;
  /** Absent for a quote that the user marked, and the model did not find. */
  readonly outcome?: Outcome;
}

export function variables(database: Database): Map<string, string[]> {
  const { codebook, byPath } = studyOf(database).study;
  const codes = [...byPath.values()].flat().filter((entry) => entry.kind === "code");
  return valuesInUse(codebook, codes);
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
export function reviewed(
  database: Database,
  articleAt: (path: string) => Article | undefined,
): Reviewed[] {
  const view = studyOf(database);
  const byQuote = new Map<string, Reviewed>();
  for (const [path, entries] of view.study.byPath) {
    const article = entries.some(({ kind }) => kind === "sampled") && articleAt(path);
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

function accuracyAmong(series: readonly Reviewed[], draw: Draw): Accuracy {
  const own = series.filter(({ outcome }) => outcome).slice(0, draw.size);
  const times = (wanted: Outcome): number => own.filter(({ outcome }) => outcome === wanted).length;
  return {
    draw,
    releases: unique(own.map(({ entry }) => entry.release)),
    reviewed: own.length,
    right: times("right"),
    wrongSpeaker: times("wrongSpeaker"),
    noSpeaker: times("noSpeaker"),
    notQuote: times("notQuote"),
  };
}

/** That of one draw; or without it, of the latest draw in each series. */
export function accuracies(all: readonly Reviewed[], draw?: Draw): Accuracy[] {
  const wanted = all.filter(({ entry }) => !draw || seriesOf(entry.draw) === seriesOf(draw));
  return [...groupBy(wanted, ({ entry }) => seriesOf(entry.draw)).values()]
    .map((series) => accuracyAmong(series, draw ?? series[series.length - 1].entry.draw))
    .filter((accuracy) => accuracy.reviewed);
}
