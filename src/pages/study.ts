/** The report's parts on anonymous sourcing, codes, agreement and method. */
import { count, figure, percent, shorten } from "../formats/plainText";
import { describeValues, figuresOf, methodOf } from "../formats/studyText";
import type { Library } from "../index/library";
import type { Coded, Difference } from "../index/studyQueries";
import { labelOf, speakerNames } from "../library/article";
import type { Filter } from "../library/filter";
import { codesOf, isDisputed } from "../library/study/codes";
import { type Html, html, type Links } from "./html";
import { type Outlet, quoteLine, section, table } from "./parts";

const MOST_OUTLETS = 25;
const MOST_DISAGREEMENTS = 20;

export function anonymitySection(
  library: Library,
  whole: Filter,
  outlets: readonly Outlet[],
  links: Links,
): Html {
  const rowOf = ({ name, quotes, filter }: Outlet): Html => {
    const anonymous = { ...filter, anonymous: true } as const;
    const own = library.tally(anonymous).quotes;
    return html`<tr>
      <th scope="row">${shorten(name, 60)}</th>
      <td>${own ? links.to({ filter: anonymous }, figure(own)) : 0}</td>
      <td>${links.to({ filter }, figure(quotes))}</td>
      <td>${percent(own / quotes)}</td>
    </tr>`;
  };
  const isAny = library.tally({ ...whole, anonymous: true }).quotes > 0;
  return section({
    title: "Anonymous sourcing",
    about: `Each outlet's quotes from sources who were granted anonymity, as in "asked not to be
        named". Other unnamed sources do not count.`,
    total: isAny ? outlets.length : 0,
    shown: MOST_OUTLETS,
    body: () =>
      table(["Outlet", "Anonymous", "Quotes", "Share"], outlets.slice(0, MOST_OUTLETS).map(rowOf)),
  });
}

function variableSection(
  library: Library,
  { filter, links }: { filter: Filter; links: Links },
  [name, values]: [string, string[]],
  coded: readonly Coded[],
): Html {
  const variable = library.codebook().find((one) => one.name === name);
  const codes = coded.flatMap(({ answers }) => codesOf(answers).get(name) ?? []);
  const disputed = coded.filter(({ answers }) => isDisputed(answers, name)).length;
  const rowOf = (value: string): Html => {
    const quotes = codes.filter((code) => code === value).length;
    const listed = variable?.values.find((one) => one.value === value);
    const own = { ...filter, code: { name, value } };
    return html`<tr>
      <th scope="row">${value} <small>${listed?.definition ?? "no longer in the codebook"}</small></th>
      <td>${quotes ? links.to({ filter: own }, figure(quotes)) : 0}</td>
      <td>${percent(quotes / codes.length)}</td>
    </tr>`;
  };
  const rest = library.tally(filter).quotes - codes.length - disputed;
  return section({
    title: `Codes: ${name}`,
    about: `${variable?.question ?? ""} Shares are of the ${count(codes.length, "quote")} with a code
      that is undisputed or settled. In dispute: ${figure(disputed)}. Not coded: ${figure(rest)}.`,
    total: codes.length,
    body: () => table(["Value", "Quotes", "Share"], values.map(rowOf), "wide"),
    ifEmpty: "None yet.",
  });
}

export function codeSections(library: Library, filter: Filter, links: Links): Html[] {
  const coded = library.coded(filter);
  return [...library.variables()].map((one) =>
    variableSection(library, { filter, links }, one, coded),
  );
}

export function agreementSection(library: Library, filter: Filter, links: Links): Html | false {
  const agreements = library.agreement(filter).filter(({ quotes }) => quotes);
  const rows = agreements.map((one) => {
    const cells = [one.coders.join(", "), figure(one.quotes), ...figuresOf(one)];
    return html`<tr><th scope="row">${one.variable}</th>${cells.map((cell) => html`<td>${cell}</td>`)}</tr>`;
  });
  const open = agreements.flatMap(({ variable, disagreements }) =>
    disagreements.filter(({ settled }) => !settled).map((one) => ({ ...one, variable })),
  );
  const entryOf = ({ key, values, variable }: Difference & { variable: string }): Html => {
    const citation = library.citation(key);
    return html`<div class="statement">
  <p>${quoteLine(citation)}</p>
  <p class="quiet">${speakerNames(citation)} · ${labelOf(citation.article)}</p>
  <p><strong>${variable}</strong> · ${describeValues(values)}</p>
</div>`;
  };
  const settle = links.live && links.to({ action: "settle" }, "Settle them");
  const headings = [
    "Variable",
    "Coders",
    "Quotes",
    "Agreed",
    "Cohen's kappa",
    "Krippendorff's alpha",
  ];
  return (
    agreements.length > 0 &&
    html`${section({
      title: "Agreement",
      about: `On the quotes that two or more have coded, before any settling. Values count as
        nominal. Kappa and alpha are not defined where only one value was used.`,
      total: rows.length,
      body: () => table(headings, rows),
    })}${section({
      title: "Disagreements",
      about: html`Those that have not been settled. ${open.length > 0 && settle}`,
      total: open.length,
      shown: MOST_DISAGREEMENTS,
      body: () => open.slice(0, MOST_DISAGREEMENTS).map(entryOf),
      ifEmpty: "None.",
    })}`
  );
}

export const methodSection = (library: Library, filter: Filter): Html =>
  section({
    title: "Method",
    about:
      "To paste into a paper. To measure accuracy, draw a sample in the Quotes pane and review it.",
    total: 1,
    body: () => html`<p id="method">${methodOf(library, filter)}</p>`,
  });
