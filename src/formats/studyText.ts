/** A study's figures in words, and as JSON. */
import { version } from "../../package.json";
import type { Library } from "../index/library";
import type { Agreement } from "../index/studyQueries";
import { speakerNames } from "../library/article";
import { type Filter, type Sample, without } from "../library/filter";
import { accuracies, type Accuracy, type Draw, intervalOf } from "../library/study/accuracy";
import { conditionsOf } from "./filterText";
import { count, figure, percent, tally } from "./plainText";

const UNDEFINED = "not defined";

export const filtersText = (library: Library, filter: Filter): string =>
  conditionsOf(filter, (id) => library.identity(id)?.name)
    .map(({ label }) => label)
    .join("; ");

export const drawOf = (library: Library, { size, seed, frame = {} }: Sample): Draw => ({
  size,
  seed,
  filters: filtersText(library, frame),
});

/** The percentage, kappa and alpha. */
export function figuresOf(agreement: Agreement): string[] {
  const kappa = agreement.coders.length > 2 ? "for two coders only" : agreement.kappa?.toFixed(3);
  const share = agreement.percent === null ? undefined : percent(agreement.percent / 100);
  return [share, kappa, agreement.alpha?.toFixed(3)].map((text) => text ?? UNDEFINED);
}

export function describeAgreement(agreement: Agreement): string {
  const { coders, quotes } = agreement;
  if (!quotes) return "no quote has two coders";
  const [share, kappa, alpha] = figuresOf(agreement);
  const cohen = coders.length === 2 ? `Cohen's kappa ${kappa}, ` : "";
  return (
    `${count(coders.length, "coder")} agreed on ${share} of ${count(quotes, "quote")} ` +
    `(${cohen}Krippendorff's alpha ${alpha})`
  );
}

export const describeValues = (values: ReadonlyMap<string, string>): string =>
  [...values].map(([coder, value]) => `${coder}: ${value}`).join(" · ");

export function agreementJson(library: Library, filter: Filter): object {
  const variables = library.agreement(filter).map(({ variable, disagreements, ...figures }) => ({
    name: variable,
    ...figures,
    disagreements: disagreements.map(({ key, values, settled }) => {
      const citation = library.citation(key);
      return {
        id: citation.id,
        path: citation.article.path,
        statement: citation.quote.statement,
        speaker: speakerNames(citation),
        values: Object.fromEntries(values),
        settled: settled ?? null,
      };
    }),
  }));
  return { version: 1, variables };
}

function describeAccuracy(accuracy: Accuracy): string {
  const { draw, reviewed, right, wrongSpeaker, noSpeaker, notQuote, releases } = accuracy;
  const [low, high] = intervalOf(right, reviewed).map(percent);
  const some = reviewed < draw.size ? `${figure(reviewed)} of ` : "";
  const filters = draw.filters && `; filters: ${draw.filters}`;
  return [
    `We reviewed ${some}a random sample of ${count(draw.size, "quote")} (seed ${draw.seed}${filters}).`,
    `As Newsmark ${releases.join(" and ")} gave them, before any correction, ${figure(right)} of ${figure(reviewed)}`,
    `were real quotes under the right speaker: ${percent(right / reviewed)}`,
    `(95% Wilson interval ${low} to ${high}).`,
    `The rest were under a wrong speaker (${figure(wrongSpeaker)}), under none (${figure(noSpeaker)}),`,
    `or not quotes (${figure(notQuote)}).`,
  ].join(" ");
}

function describeSelection(library: Library, filter: Filter): string[] {
  const { sample } = filter;
  const frame = sample?.frame ?? filter;
  const filters = filtersText(library, frame);
  const reprints = library.tally({ ...frame, reprints: true });
  const fate = frame.reprints === false ? "left out" : "counted";
  const [confirmed, corrected] = (["confirmed", "corrected"] as const).map((status) =>
    frame.status && frame.status !== status ? 0 : library.tally({ ...frame, status }).quotes,
  );
  const further =
    sample &&
    filtersText(
      library,
      without(filter, (key) => key === "sample" || key in frame),
    );
  return [
    `Quotes were found and attributed automatically by Newsmark ${version}, in ${count(library.size(), "article")}.`,
    `${filters ? `Under the filters (${filters})` : "With no filter"}, that gave ${tally(library.tally(frame))}.`,
    confirmed + corrected
      ? `Of those, we confirmed ${figure(confirmed)} and corrected ${figure(corrected)}.`
      : "",
    frame.furniture ? "" : "Captions and teasers were not counted.",
    reprints.quotes ? `Reprints were ${fate} (${tally(reprints)}).` : "",
    sample
      ? `From these a random sample of ${count(library.drawn(sample).length, "quote")} was drawn, with the seed ${sample.seed}.`
      : "",
    further ? `It was then narrowed (${further}).` : "",
  ];
}

/** A paragraph for a paper. */
export function methodOf(library: Library, filter: Filter): string {
  const found = accuracies(library.reviewed(), filter.sample && drawOf(library, filter.sample));
  const agreements = library.agreement(filter).filter(({ quotes }) => quotes);
  return [
    ...describeSelection(library, filter),
    ...found.map(describeAccuracy),
    found.length
      ? "Such a review cannot count the quotes that Newsmark missed."
      : "Accuracy on these articles was not measured.",
    ...agreements.map((one) => `For ${one.variable}, ${describeAgreement(one)}.`),
  ]
    .filter(Boolean)
    .join(" ");
}
