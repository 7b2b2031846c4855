/** The pieces that the report and a speaker's page are made of. */
import { sum } from "../engine/collections";
import { count, figure, shorten } from "../formats/plainText";
import type { Citation } from "../library/article";
import type { Filter } from "../library/filter";
import { lineOf } from "../library/sentences";
import { type Content, type Html, html, type Links } from "./html";

/** Some quotes, by their number and the filter that lists them. */
export interface Figure {
  readonly quotes: number;
  readonly filter: Filter;
}

export type Outlet = Figure & { readonly name: string };

export interface Share extends Figure {
  readonly label: string;
  /** A class of the style sheet, which gives it a colour. */
  readonly style: string;
}

const LONGEST_STRETCH = 1000;

interface Section {
  readonly title: string;
  readonly about: Content;
  /** How many rows there are, and the most that are shown. */
  readonly total: number;
  readonly shown?: number;
  readonly body: () => Content;
  readonly ifEmpty?: string;
}

export function section({
  title,
  about,
  total,
  shown = total,
  body,
  ifEmpty = "None found.",
}: Section): Html {
  const cut = total > shown && ` The first ${shown} of ${figure(total)} are shown.`;
  return html`<section>
  <h2>${title}</h2>
  <p class="quiet">${about}${cut}</p>
  ${total ? body() : html`<p>${ifEmpty}</p>`}
</section>`;
}

export function table(headings: readonly Content[], rows: readonly Html[], style = ""): Html {
  return html`<div class="scroll">
  <table class="${style}">
    <thead><tr>${headings.map((heading) => html`<th scope="col">${heading}</th>`)}</tr></thead>
    <tbody>${rows}</tbody>
  </table>
</div>`;
}

/** A quote's words; for a paraphrase, its sentence with the reported words emphasised. */
export function quoteLine(citation: Citation): Html {
  const stretches = lineOf(citation).map(({ text, isReported }) => {
    const shown = shorten(text, LONGEST_STRETCH);
    return isReported ? html`<strong>${shown}</strong>` : shown;
  });
  return html`${stretches}`;
}

export const key = ({ style, label }: Pick<Share, "style" | "label">): Html =>
  html`<span class="key ${style}">${label}</span>`;

export interface BarRow {
  readonly name: string;
  readonly heading?: Content;
  readonly shares: readonly Share[];
  readonly whole: Figure;
}

/** Rows of stacked bars. With `inPercent` each bar is full, and otherwise they share a scale. */
export function barTable(
  subject: string,
  rows: readonly BarRow[],
  links: Links,
  inPercent = false,
): Html {
  const longest = Math.max(...rows.map(({ whole }) => whole.quotes));
  const rowOf = ({ name, heading = shorten(name, 60), shares, whole }: BarRow): Html => {
    const bars = shares.map(({ style, quotes }, i) => {
      const left = sum(shares.slice(0, i).map((share) => share.quotes));
      return html`<rect class="${style}" x="${left}" width="${quotes}" height="1"/>`;
    });
    const cells = shares.map(({ label, quotes, filter }) => {
      const text = inPercent ? `${Math.round((100 * quotes) / whole.quotes)}%` : figure(quotes);
      const spoken = `${name}, ${label.toLowerCase()}: ${text}`;
      return html`<td>${quotes ? links.to({ filter }, text, spoken) : "–"}</td>`;
    });
    const scale = inPercent ? whole.quotes : longest;
    const total = `${name}: ${count(whole.quotes, "quote")}`;
    return html`<tr>
      <th scope="row">${heading}</th>
      <td class="bar">
        <svg viewBox="0 0 ${scale} 1" preserveAspectRatio="none" aria-hidden="true">${bars}</svg>
      </td>
      ${cells}
      <td>${links.to({ filter: whole.filter }, figure(whole.quotes), total)}</td>
    </tr>`;
  };
  return table([subject, "", ...rows[0].shares.map(key), "Quotes"], rows.map(rowOf));
}
