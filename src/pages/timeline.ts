/** A chart of quotes by date, stacked by outlet. */
import { groupBy, sum } from "../engine/collections";
import { NO_OUTLET } from "../formats/filterText";
import { count, figure, shorten } from "../formats/plainText";
import type { Group } from "../index/counts";
import type { Library } from "../index/library";
import { firstDayOf, lastDayOf } from "../library/dates";
import type { Filter } from "../library/filter";
import { type Html, html, type Links, spaced } from "./html";
import { key, section } from "./parts";

const MOST_BARS = 100;
const MOST_OUTLETS = 5;
const [WIDTH, HEIGHT, LEFT, TOP, BOTTOM] = [900, 190, 44, 10, 24];
const WIDEST_BAR = 60;
const MOST_LABELS = 8;
const LENGTHS = { day: 10, month: 7, year: 4 };
type Period = keyof typeof LENGTHS;

/** Every period from one to another; undefined where that is too many to draw. */
function periodsBetween(first: string, last: string, period: Period): string[] | undefined {
  const periods = new Set<string>();
  const date = new Date(firstDayOf(first));
  while (!periods.has(last)) {
    periods.add(date.toISOString().slice(0, LENGTHS[period]));
    if (period === "day") date.setUTCDate(date.getUTCDate() + 1);
    else date.setUTCMonth(date.getUTCMonth() + (period === "month" ? 1 : 12));
    if (periods.size > MOST_BARS && period !== "year") return undefined;
  }
  return [...periods];
}

/** The finest periods that fit, and in which most of the dated quotes can be placed. */
function choosePeriods(groups: readonly Group[]): { period: Period; periods: string[] } {
  const quotesIn = (some: readonly Group[]): number => sum(some.map(({ quotes }) => quotes));
  const choices = (["day", "month", "year"] as const).flatMap((period) => {
    const exact = groups.filter(({ keys }) => keys[0].length >= LENGTHS[period]);
    if (quotesIn(exact) < 0.8 * quotesIn(groups)) return [];
    const dates = exact.map(({ keys }) => keys[0].slice(0, LENGTHS[period])).sort();
    const periods = periodsBetween(dates[0], dates[dates.length - 1], period);
    return periods ? { period, periods } : [];
  });
  return choices[0];
}

/** A period's quotes among those that a filter passes. */
function within(filter: Filter, period: string): Filter {
  const { since = period, until = period } = filter;
  return {
    ...filter,
    since: firstDayOf(since) > firstDayOf(period) ? since : period,
    until: lastDayOf(until) < lastDayOf(period) ? until : period,
  };
}

function chart(groups: readonly Group[], filter: Filter, links: Links): Html {
  const { period, periods } = choosePeriods(groups);
  const byPeriod = groupBy(groups, ({ keys }) => keys[0].slice(0, LENGTHS[period]));
  const quotesIn = (some: readonly Group[] = []): number => sum(some.map(({ quotes }) => quotes));
  const outlets = [...groupBy(groups, ({ keys }) => keys[1])]
    .sort((a, b) => quotesIn(b[1]) - quotesIn(a[1]))
    .map(([outlet]) => outlet);
  const seriesOf = ({ keys }: Group): number => Math.min(outlets.indexOf(keys[1]), MOST_OUTLETS);
  const tallest = Math.max(...periods.map((one) => quotesIn(byPeriod.get(one))));
  const step = Math.min(WIDEST_BAR * 1.6, (WIDTH - LEFT) / periods.length);
  const [width, unit] = [Math.min(WIDEST_BAR, step * 0.85), (HEIGHT - TOP - BOTTOM) / tallest];

  const bars = periods.map((name, i) => {
    const own = byPeriod.get(name) ?? [];
    const middle = LEFT + (i + 0.5) * step;
    const isLabelled = i % Math.ceil(periods.length / MOST_LABELS) === 0;
    const axis =
      isLabelled &&
      html`<text x="${middle.toFixed(1)}" y="${HEIGHT - 6}" text-anchor="middle">${name}</text>`;
    const stack = [...groupBy(own, seriesOf)].map(([series, same]) => {
      const top =
        HEIGHT - BOTTOM - unit * quotesIn(own.filter((group) => seriesOf(group) <= series));
      return html`<rect class="series${series}"
        x="${(middle - width / 2).toFixed(1)}" y="${top.toFixed(1)}"
        width="${width.toFixed(1)}" height="${(unit * quotesIn(same)).toFixed(1)}"/>`;
    });
    const label = `${name}: ${count(quotesIn(own), "quote")}`;
    const bar = html`<g><title>${label}</title>${stack}</g>`;
    return [axis, own.length > 0 && links.to({ filter: within(filter, name) }, bar, label)];
  });
  const keys = outlets.slice(0, MOST_OUTLETS + 1).map((outlet, i) =>
    key({
      style: `series${i}`,
      label: i < MOST_OUTLETS ? shorten(outlet || NO_OUTLET, 32) : "Others",
    }),
  );
  const vague = quotesIn(groups) - sum(periods.map((one) => quotesIn(byPeriod.get(one))));
  const notShown = `Not shown: ${count(vague, "quote")} whose ${period} is not known.`;
  return html`<svg class="chart" viewBox="0 0 ${WIDTH} ${HEIGHT}"
  role="group" aria-label="Quotes by ${period}">
  <path d="M${LEFT} ${TOP}H${WIDTH}M${LEFT} ${HEIGHT - BOTTOM}H${WIDTH}"/>
  <text x="${LEFT - 6}" y="${TOP + 4}" text-anchor="end">${figure(tallest)}</text>
  <text x="${LEFT - 6}" y="${HEIGHT - BOTTOM + 4}" text-anchor="end">0</text>
  ${bars}
</svg>
<p class="keys">${spaced(keys)}</p>
${vague > 0 && html`<p class="quiet">${notShown}</p>`}`;
}

export function timeline(library: Library, filter: Filter, links: Links): Html {
  const groups = library.breakdown(filter, ["published", "outlet"]);
  const dated = groups.filter(({ keys }) => keys[0]);
  const undated = library.tally(filter).quotes - sum(dated.map(({ quotes }) => quotes));
  const leftOut = dated.length && undated ? ` Undated: ${count(undated, "quote")}.` : "";
  return section({
    title: "Over time",
    about: `Quotes by the date and outlet of their articles.${leftOut}`,
    total: dated.length,
    body: () => chart(dated, filter, links),
    ifEmpty:
      "None of these articles has a date. To give them one, run Newsmark: Set Outlet and Date.",
  });
}
