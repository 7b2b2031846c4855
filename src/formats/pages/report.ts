import { groupBy } from "../../engine/collections";
import { type Citation, type Library, speakerName } from "../../library/library";
import {
  type Mentioned,
  SOURCE_KINDS,
  sourceKindOf,
  type Statistics,
  statisticsOf,
} from "../../library/statistics";
import { count, figure, shorten } from "../plainText";
import { type Html, html, type Links, page } from "./html";
import { placeMap } from "./map";
import { DIFFERENCE_KEY, versionList } from "./versions";

const SHOWN = {
  speakers: 20,
  gridSpeakers: 15,
  gridOutlets: 9,
  outlets: 25,
  names: 24,
  echoes: 15,
  versions: 4,
  places: 250,
};

type Part = readonly [style: string, quotes: readonly Citation[]];

function section(
  title: string,
  about: Html | string,
  total: number,
  shown: number,
  body: () => Html,
): Html {
  const cut = total > shown && ` The first ${shown} of ${figure(total)} are shown.`;
  return html`<section><h2>${title}</h2><p class="quiet">${about}${cut}</p>${total ? body() : html`<p>None found.</p>`}</section>`;
}

function table(headings: readonly (Html | string)[], rows: readonly Html[], style = ""): Html {
  return html`<div class="scroll"><table class="${style}"><thead><tr>${headings.map((heading) => html`<th scope="col">${heading}</th>`)}</tr></thead><tbody>${rows}</tbody></table></div>`;
}

const key = (style: string): Html =>
  html`<span class="key ${style}">${style[0].toUpperCase()}${style.slice(1)}</span>`;

/** A name, a stacked bar on a scale of `full`, and each part's figure. */
function barRow(
  name: string,
  parts: readonly Part[],
  full: number,
  label: (size: number) => string,
  links: Links,
): Html {
  let left = 0;
  const bars = parts.map(
    ([style, { length }]) =>
      html`<rect class="${style}" x="${(left += length) - length}" width="${length}" height="1"/>`,
  );
  const cells = parts.map(
    ([style, quotes]) =>
      html`<td>${quotes.length ? links.to({ quotes }, label(quotes.length), `${name}, ${style}: ${label(quotes.length)}`) : "–"}</td>`,
  );
  const all = parts.flatMap(([, quotes]) => quotes);
  return html`<tr><th scope="row">${shorten(name, 60)}</th><td class="bar"><svg viewBox="0 0 ${full} 1" preserveAspectRatio="none" aria-hidden="true">${bars}</svg></td>${cells}<td>${links.to({ quotes: all }, all.length, `${name}: ${count(all.length, "quote")}`)}</td></tr>`;
}

function mostQuoted({ speakers }: Statistics, links: Links): Html {
  const rows = speakers.slice(0, SHOWN.speakers).map(([{ name }, quotes]) => {
    const groups = groupBy(quotes, ({ quote }) =>
      quote.kind === "indirect" ? "paraphrased" : "direct",
    );
    return barRow(
      name,
      (["direct", "paraphrased"] as const).map((style) => [style, groups.get(style) ?? []]),
      speakers[0][1].length,
      String,
      links,
    );
  });
  return table(["Speaker", "", key("direct"), key("paraphrased"), "Quotes"], rows);
}

function grid({ speakers, outlets }: Statistics, links: Links): Html {
  const columns = outlets
    .slice(0, SHOWN.gridOutlets)
    .map(([name, quotes]) => ({ name, bySpeaker: groupBy(quotes, ({ speaker }) => speaker) }));
  const shown = speakers.slice(0, SHOWN.gridSpeakers).map(([speaker]) => speaker);
  const most = Math.max(
    ...shown.flatMap((speaker) =>
      columns.map(({ bySpeaker }) => bySpeaker.get(speaker)?.length ?? 0),
    ),
  );
  const rows = shown.map((speaker) => {
    const cells = columns.map(({ name, bySpeaker }) => {
      const quotes = bySpeaker.get(speaker);
      return quotes
        ? html`<td class="heat${Math.ceil(3 * Math.sqrt(quotes.length / most))}">${links.to({ quotes }, quotes.length, `${speaker.name} in ${name}: ${quotes.length}`)}</td>`
        : html`<td></td>`;
    });
    return html`<tr><th scope="row">${shorten(speaker.name, 60)}</th>${cells}</tr>`;
  });
  return table(["Speaker", ...columns.map(({ name }) => shorten(name, 32))], rows, "grid");
}

function sourcing({ outlets }: Statistics, links: Links): Html {
  const rows = outlets.slice(0, SHOWN.outlets).map(([name, quotes]) => {
    const groups = groupBy(quotes, sourceKindOf);
    return barRow(
      name,
      SOURCE_KINDS.map((kind) => [kind, groups.get(kind) ?? []]),
      quotes.length,
      (size) => `${Math.round((100 * size) / quotes.length)}%`,
      links,
    );
  });
  return table(["Outlet", "", ...SOURCE_KINDS.map(key), "Quotes"], rows);
}

function nameList(names: readonly Mentioned[], links: Links): Html {
  const items = names
    .slice(0, SHOWN.names)
    .map(
      ({ identity, mentions }) =>
        html`<li>${identity.name} <small>${links.to({ mentionsOf: identity }, count(mentions, "mention"))}</small></li>`,
    );
  return html`<ul class="names">${items}</ul>`;
}

export async function reportPage(
  library: Library,
  outlines: string,
  links: Links,
): Promise<string> {
  const statistics = await statisticsOf(library, await library.echoes());
  const { articles, reprints, quotes, speakers, outlets, neverQuoted, differing, places } =
    statistics;
  const echoes = (): Html =>
    html`${differing.slice(0, SHOWN.echoes).map((echo) => html`<h3>${speakerName(echo.versions[0].speaker)} <small>${count(echo.sources, "source")}</small></h3>${versionList(echo, links, SHOWN.versions)}`)}`;
  const body = html`<p class="quiet">${count(quotes, "quote")} in ${count(articles, "article")}${reprints > 0 && `, ${count(reprints, "reprint")} among them`}. Captions and teasers are left out. Attributions are automatic unless corrected: check one before you publish it.</p>
${section("Who is quoted most", "Named people and bodies. A quote with any words in quotation marks counts as direct.", speakers.length, SHOWN.speakers, () => mostQuoted(statistics, links))}
${section("Speakers by outlet", `Quotes of each speaker${outlets.length > SHOWN.gridOutlets ? `, in the ${SHOWN.gridOutlets} outlets that quote most` : ""}.`, speakers.length, SHOWN.gridSpeakers, () => grid(statistics, links))}
${section("Kinds of source", "Each outlet's quotes from named people; institutions; people whose names are withheld; groups, such as critics; documents; descriptions that were not resolved to a name; and speakers that could not be told.", outlets.length, SHOWN.outlets, () => sourcing(statistics, links))}
${section("Mentioned often, never quoted", "People whose full name is known, mentioned three times or more.", neverQuoted.length, SHOWN.names, () => nameList(neverQuoted, links))}
${section("The same statement, worded differently", DIFFERENCE_KEY, differing.length, SHOWN.echoes, echoes)}
${section("Places", "Sized by mentions. Places from GeoNames; outlines from Natural Earth.", places.length, SHOWN.places, () => html`${placeMap(places.slice(0, SHOWN.places), outlines, links)}${nameList(places, links)}`)}`;
  return page("Source Report", body, links);
}
