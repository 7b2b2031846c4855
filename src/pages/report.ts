/** The source report. Every figure is a count under a filter, and so equals the Quotes pane's. */
import { groupBy, sum } from "../engine/collections";
import {
  conditionsOf,
  FURNITURE,
  leftOutText,
  NO_OUTLET,
  SOURCE_LABELS,
} from "../formats/filterText";
import { count, figure, shorten, tally } from "../formats/plainText";
import type { Dimension, Group } from "../index/counts";
import type { Mentioned } from "../index/identityQueries";
import type { Library } from "../index/library";
import { labelOf, outletOf, speakerName, speakerNames } from "../library/article";
import { type Filter, isFiltered, NAMED_KINDS, QUOTE_KINDS, SOURCE_KINDS } from "../library/filter";
import { type Html, html, type Links, page } from "./html";
import { placeMap } from "./map";
import { type BarRow, barTable, type Outlet, quoteLine, section, type Share, table } from "./parts";
import { agreementSection, anonymitySection, codeSections, methodSection } from "./study";
import { timeline } from "./timeline";
import { DIFFERENCE_KEY, versionList } from "./versions";

const SHOWN = {
  speakers: 20,
  gridSpeakers: 15,
  gridOutlets: 9,
  outlets: 25,
  values: 25,
  names: 24,
  echoes: 15,
  versions: 4,
  places: 250,
  leftOut: 20,
};
/** In a library this small, an article that states no outlet stands for itself. */
const FEW_ARTICLES = 12;

const WAYS = [
  { style: "direct", label: "Direct", kinds: ["direct", "mixed"] },
  { style: "paraphrased", label: "Paraphrased", kinds: ["indirect"] },
] as const;

class Report {
  readonly outlets: readonly Outlet[];

  constructor(
    private readonly library: Library,
    private readonly filter: Filter,
    private readonly links: Links,
  ) {
    this.outlets = this.findOutlets();
  }

  summary(): Html {
    const { library, filter } = this;
    const conditions = conditionsOf(filter, (id) => library.identity(id)?.name).map(
      ({ label }) => label,
    );
    const [reprints, undated] = [library.reprintCount(), library.undated(filter)];
    const leftOut = library.leftOut(filter);
    const toLeftOut = this.links.to(
      { filter: { ...filter, furniture: true } },
      leftOutText(leftOut),
    );
    // A sample holds none of the reprints that its filter left out.
    const whole = filter.reprints === false ? (filter.sample?.frame ?? filter) : filter;
    const inReprints = { ...whole, reprints: true };
    const repeated = library.tally(inReprints);
    const toReprints =
      filter.reprints === false
        ? tally(repeated)
        : this.links.to({ filter: inReprints }, tally(repeated));
    const fate = filter.reprints === false ? "left out" : "counted";
    const among = reprints ? ` (${count(reprints, "reprint")} among them)` : "";
    const scope = isFiltered(filter)
      ? `: ${conditions.join(", ")}`
      : `, of ${figure(library.size())} read${among}`;
    return html`<p class="quiet">
  ${this.links.to({ filter }, tally(library.tally(filter)))}${scope}.
  ${repeated.quotes > 0 && html`Reprints are ${fate}: ${toReprints}.`}
  ${undated > 0 && `Left out for want of a date: ${count(undated, "article")}.`}
  ${leftOut > 0 && html`${toLeftOut}.`}
  Attributions are automatic unless corrected: check one before you publish it.
</p>`;
  }

  speakers(): Html[] {
    const { library, filter, links } = this;
    const { items, total } = library.speakers(filter, NAMED_KINDS, { limit: SHOWN.speakers });
    const speakers = items.flatMap(({ speaker, quotes }) =>
      speaker ? { ...speaker, quotes } : [],
    );
    const ids = speakers.map(({ id }) => id);
    const kinds = this.groupsOf({ ...filter, speakers: ids }, "speaker", "kind");
    const rows = speakers.map(({ id, name, quotes }): BarRow => {
      const own = { ...filter, speakers: [id] };
      return {
        name,
        heading: links.to({ speaker: id }, shorten(name, 60)),
        shares: waysOf(kinds.get(id), own),
        whole: { quotes, filter: own },
      };
    });
    const some =
      this.outlets.length > SHOWN.gridOutlets
        ? `, in the ${SHOWN.gridOutlets} outlets that quote most`
        : "";
    return [
      section({
        title: "Who is quoted most",
        about:
          "Named people and bodies. A quote with any words in quotation marks counts as direct.",
        total,
        shown: SHOWN.speakers,
        body: () => barTable("Speaker", rows, links),
      }),
      section({
        title: "Speakers by outlet",
        about: `Quotes of each speaker${some}.`,
        total,
        shown: SHOWN.gridSpeakers,
        body: () => this.grid(speakers.slice(0, SHOWN.gridSpeakers)),
      }),
    ];
  }

  sourcing(): Html {
    const rowOf = (outlet: Outlet): BarRow => {
      const groups = this.library.breakdown(outlet.filter, ["sourceKind"]);
      const shares = SOURCE_KINDS.map((kind) => ({
        style: kind,
        label: SOURCE_LABELS[kind],
        quotes: groups.find(({ keys }) => keys[0] === kind)?.quotes ?? 0,
        filter: { ...outlet.filter, sourceKinds: [kind] },
      }));
      return { name: outlet.name, shares, whole: outlet };
    };
    return section({
      title: "Kinds of source",
      about: `Each outlet's quotes from named people; institutions; people whose names are withheld;
        groups, such as critics; documents; descriptions that were not resolved to a name; and
        speakers that could not be told.`,
      total: this.outlets.length,
      shown: SHOWN.outlets,
      body: () =>
        barTable("Outlet", this.outlets.slice(0, SHOWN.outlets).map(rowOf), this.links, true),
    });
  }

  categories(): Html[] {
    const { library, filter, links } = this;
    return [...library.categories().keys()].map((name) => {
      const byValue = this.groupsOf(filter, { category: name }, "kind");
      const rows = [...byValue]
        .map(([value, groups]): BarRow => {
          const own = { ...filter, category: { name, value } };
          return {
            name: value || "Not set",
            shares: waysOf(groups, own),
            whole: { quotes: quotesIn(groups), filter: own },
          };
        })
        .sort((a, b) => b.whole.quotes - a.whole.quotes);
      return section({
        title: `By ${name}`,
        about: "A category that you have given to speakers. None is ever inferred.",
        total: rows.length,
        shown: SHOWN.values,
        body: () => barTable(name, rows.slice(0, SHOWN.values), links),
      });
    });
  }

  neverQuoted(): Html {
    const { items, total } = this.library.mentioned("neverQuoted", this.filter, {
      limit: SHOWN.names,
    });
    return section({
      title: "Mentioned often, never quoted",
      about: "People whose full name is known, mentioned three times or more.",
      total,
      shown: SHOWN.names,
      body: () => this.nameList(items),
    });
  }

  differing(): Html {
    const { items, total } = this.library.echoesAmong(this.filter, "differing", {
      limit: SHOWN.echoes,
    });
    const body = (): Html[] =>
      items.map((echo) => {
        const versions = this.library.versions(echo.id, { limit: SHOWN.versions }).items;
        return html`<h3>
  ${speakerName(versions.at(0)?.speaker)} <small>${count(echo.sources, "source")}</small>
</h3>
${versionList(echo, versions, this.links)}`;
      });
    return section({
      title: "The same statement, worded differently",
      about: DIFFERENCE_KEY,
      total,
      shown: SHOWN.echoes,
      body,
    });
  }

  places(outlines: string): Html {
    const { items, total } = this.library.mentioned("places", this.filter, { limit: SHOWN.places });
    return section({
      title: "Places",
      about: "Sized by mentions. Places from GeoNames; outlines from Natural Earth.",
      total,
      shown: SHOWN.places,
      body: () => [placeMap(items, outlines, this.links), this.nameList(items)],
    });
  }

  leftOut(): Html | undefined {
    const { library, filter } = this;
    if (!library.leftOut(filter)) return undefined;
    const { items, total } = library.quotes(
      { ...filter, furniture: true },
      { limit: SHOWN.leftOut },
    );
    const entries = items.map(
      (citation) => html`<div class="statement">
  <p>${quoteLine(citation)}</p>
  <p class="quiet">
    ${speakerNames(citation)} · in a ${citation.quote.furniture} · ${labelOf(citation.article)}
  </p>
</div>`,
    );
    return section({
      title: "Left out",
      about: `Quotes in ${FURNITURE}, which no figure above counts.`,
      total,
      shown: SHOWN.leftOut,
      body: () => entries,
    });
  }

  private groupsOf(filter: Filter, first: Dimension, second: Dimension): Map<string, Group[]> {
    return groupBy(this.library.breakdown(filter, [first, second]), ({ keys }) => keys[0]);
  }

  private findOutlets(): Outlet[] {
    const { library, filter } = this;
    const articlesAlone = (): Outlet[] =>
      library.breakdown({ ...filter, outlet: "" }, ["article"]).map(({ keys: [path], quotes }) => ({
        name: outletOf(library.head(path) ?? { path, version: "" }),
        quotes,
        filter: { ...filter, path },
      }));
    const outlets = library.breakdown(filter, ["outlet"]).flatMap(({ keys: [outlet], quotes }) => {
      if (!outlet && library.size() <= FEW_ARTICLES) return articlesAlone();
      return { name: outlet || NO_OUTLET, quotes, filter: { ...filter, outlet } };
    });
    return outlets.sort((a, b) => b.quotes - a.quotes);
  }

  private grid(speakers: readonly { id: string; name: string }[]): Html {
    const ids = speakers.map(({ id }) => id);
    const columns = this.outlets.slice(0, SHOWN.gridOutlets).map((outlet) => {
      const groups = this.library.breakdown({ ...outlet.filter, speakers: ids }, ["speaker"]);
      return { ...outlet, counts: new Map(groups.map(({ keys, quotes }) => [keys[0], quotes])) };
    });
    const most = Math.max(...columns.flatMap(({ counts }) => [...counts.values()]));
    const rows = speakers.map(({ id, name }) => {
      const cells = columns.map((column) => {
        const quotes = column.counts.get(id);
        if (!quotes) return html`<td></td>`;
        const filter = { ...column.filter, speakers: [id] };
        const link = this.links.to(
          { filter },
          figure(quotes),
          `${name} in ${column.name}: ${quotes}`,
        );
        return html`<td class="heat${Math.ceil(3 * Math.sqrt(quotes / most))}">${link}</td>`;
      });
      return html`<tr><th scope="row">${shorten(name, 60)}</th>${cells}</tr>`;
    });
    return table(["Speaker", ...columns.map(({ name }) => shorten(name, 32))], rows, "grid");
  }

  private nameList(names: readonly Mentioned[]): Html {
    const items = names.slice(0, SHOWN.names).map(({ identity, mentions }) => {
      const link = this.links.to({ mentionsOf: identity.id }, count(mentions, "mention"));
      return html`<li>${identity.name} <small>${link}</small></li>`;
    });
    return html`<ul class="names">${items}</ul>`;
  }
}

const quotesIn = (groups: readonly Group[]): number => sum(groups.map(({ quotes }) => quotes));

/** From groups whose second key is a kind of quote. */
function waysOf(groups: readonly Group[] = [], filter: Filter): Share[] {
  return WAYS.map(({ style, label, kinds: all }) => {
    const kinds = all.filter((kind) => (filter.kinds ?? QUOTE_KINDS).includes(kind));
    const own = groups.filter(({ keys }) => kinds.some((kind) => kind === keys[1]));
    return { style, label, quotes: quotesIn(own), filter: { ...filter, kinds } };
  });
}

/** `outlines` is the map's path. */
export function reportPage(
  library: Library,
  filter: Filter,
  outlines: string,
  links: Links,
): string {
  const report = new Report(library, filter, links);
  const parts = [
    report.summary(),
    report.speakers(),
    report.sourcing(),
    anonymitySection(library, filter, report.outlets, links),
    report.categories(),
    codeSections(library, filter, links),
    agreementSection(library, filter, links),
    timeline(library, filter, links),
    report.neverQuoted(),
    report.differing(),
    report.places(outlines),
    report.leftOut(),
    methodSection(library, filter),
  ];
  return page("Source Report", html`${parts}`, links);
}
