import { diffArrays } from "diff";
import { wordKeys } from "../../engine/text/words";
import { labelOf } from "../../library/article";
import type { Echo } from "../../library/echoes";
import { type Citation, speakerName, wordingOf } from "../../library/library";
import { count, KIND_LABELS, shorten } from "../plainText";
import { type Html, html, type Links, page } from "./html";

const LONGEST = 4000;

const wordsOf = ({ quote }: Citation): string[] => shorten(wordingOf(quote), LONGEST).split(" ");

/** A version's words against the fullest's. What it merely trims from either end is shown as an ellipsis. */
function differences(fullest: Citation, version: Citation): Html {
  const [before, after] = [fullest, version].map((citation) => wordsOf(citation).map((text) => ({ text, key: wordKeys(text).join("") })));
  const changes = diffArrays(before, after, { comparator: (a, b) => a.key === b.key });
  const kept = changes.map(({ added, removed }) => !added && !removed);
  const parts = changes.map(({ value, added, removed }, i) => {
    const text = value.map((word) => word.text).join(" ");
    if (added) return html`<ins>${text}</ins>`;
    if (!removed) return html`${text}`;
    return i < kept.indexOf(true) || i > kept.lastIndexOf(true)
      ? html`<span class="quiet" title="${text}">[…]</span>`
      : html`<del>${text}</del>`;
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
  return page("Compare Versions", html`<p class="quiet">${summary} ${DIFFERENCE_KEY}</p>${versionList(echo, links)}`, links);
}
