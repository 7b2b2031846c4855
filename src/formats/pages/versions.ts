import { diffArrays } from "diff";
import { wordKeys } from "../../engine/text/words";
import { labelOf } from "../../library/article";
import type { Echo } from "../../library/echoes";
import { type Citation, speakerName } from "../../library/library";
import { count, KIND_LABELS, shorten } from "../plainText";
import { type Html, html, type Links, page } from "./html";

const LONGEST = 4000;

const wordsOf = ({ quote }: Citation): string[] =>
  shorten(
    quote.kind === "direct" ? quote.statement.slice(1, -1).replaceAll("” “", " ") : quote.statement,
    LONGEST,
  ).split(" ");

const trimmed = (words: readonly string[]): Html[] =>
  words.length ? [html`<span class="quiet" title="${words.join(" ")}">[…]</span>`] : [];
const dropped = (words: readonly string[]): Html[] =>
  words.length ? [html`<del>${words.join(" ")}</del>`] : [];

/** A version's words against the fullest's. What it merely trims from either end, with nothing in its place, is shown as an ellipsis. */
function differences(fullest: Citation, version: Citation): Html {
  const [before, after] = [fullest, version].map((citation) =>
    wordsOf(citation).map((text) => ({ text, key: wordKeys(text).join("") })),
  );
  const changes = diffArrays(before, after, { comparator: (a, b) => a.key === b.key });
  const kept = changes.map(({ added, removed }) => !added && !removed);
  const parts = changes.flatMap(({ value, added, removed }, i) => {
    const words = value.map((word) => word.text);
    if (added) return html`<ins>${words.join(" ")}</ins>`;
    if (!removed) return html`${words.join(" ")}`;
    const replaced = Math.min(words.length, changes.at(i + 1)?.added ? changes[i + 1].count : 0);
    if (i < kept.indexOf(true))
      return [...trimmed(words.splice(0, words.length - replaced)), ...dropped(words)];
    return i > kept.lastIndexOf(true)
      ? [...dropped(words.splice(0, replaced)), ...trimmed(words)]
      : dropped(words);
  });
  return html`${parts.map((part, i) => [i > 0 && " ", part])}`;
}

export function versionList({ versions, disputed }: Echo, links: Links, most = Infinity): Html {
  const rows = versions.slice(0, most).map((version, i) => {
    const words = i ? differences(versions[0], version) : wordsOf(version).join(" ");
    return html`<div class="version">
<p>${links.to({ quotes: [version] }, shorten(labelOf(version.article), 110))}<br><small>${speakerName(version.speaker)} · ${KIND_LABELS[version.quote.kind]}</small></p>
<p>${version.quote.kind === "direct" ? html`“${words}”` : words}</p></div>`;
  });
  const more =
    versions.length > most &&
    html`<p class="quiet">${links.to({ quotes: versions }, `and ${count(versions.length - most, "more version")}`)}</p>`;
  return html`${disputed && html`<p class="warning">The outlets give these words to different people.</p>`}${rows}${more}`;
}

export const DIFFERENCE_KEY = html`Each version is set against the fullest, which comes first: <ins>words it adds</ins>, <del>words it drops</del>, […] where it is trimmed.`;

export function comparisonPage(echo: Echo, links: Links): string {
  const summary = `${count(echo.versions.length, "version")} from ${count(echo.sources, "independent source")}.`;
  return page(
    "Compare Versions",
    html`<p class="quiet">${summary} ${DIFFERENCE_KEY}</p>${versionList(echo, links)}`,
    links,
  );
}
