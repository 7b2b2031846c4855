import { count, KIND_LABELS, orderCaveat, shorten } from "../formats/plainText";
import type { Library } from "../index/library";
import {
  type Citation,
  earliestFirst,
  extentOf,
  labelOf,
  speakerName,
  spotOf,
} from "../library/article";
import { compareVersions } from "../library/check/versions";
import type { Echo } from "../library/echoes";
import { comparison } from "./comparison";
import { type Html, html, type Links, page } from "./html";
import { quoteLine } from "./parts";

const LONGEST = 4000;
const MOST_VERSIONS = 200;

function wordsOf({ quote }: Citation): string {
  const { text: sentence, reported } = quote.sentence;
  const whole =
    quote.kind === "direct"
      ? quote.statement.slice(1, -1)
      : sentence.slice(reported.at(0)?.start, reported.at(-1)?.end);
  return shorten(whole, LONGEST);
}

/** `versions` has the fullest first, and may be only some of the echo's. */
export function versionList(echo: Echo, versions: readonly Citation[], links: Links): Html {
  const [fullest] = versions;
  const byDate = versions.toSorted((a, b) => earliestFirst(a.article, b.article));
  const rows = byDate.map((version) => {
    const { article, quote, speaker } = version;
    const words =
      version === fullest
        ? wordsOf(version)
        : comparison(compareVersions(wordsOf(version), wordsOf(fullest)));
    const compared = version !== fullest && html`<br><small>Against the fullest: ${words}</small>`;
    const paraphrase = [quoteLine(version), compared];
    const target = { spot: spotOf(article, extentOf(quote)), end: extentOf(quote).end };
    return html`<div class="version">
  <p>
    ${links.to(target, shorten(labelOf(article), 110))}<br>
    <small>
      ${speakerName(speaker)} · ${KIND_LABELS[quote.kind]}${version === fullest && " · the fullest"}
    </small>
  </p>
  <p>${quote.kind === "direct" ? html`“${words}”` : paraphrase}</p>
</div>`;
  });
  const left = echo.size - versions.length;
  const warning = html`<p class="warning">The outlets give these words to different people.</p>`;
  const more = links.to({ filter: { echo: echo.id } }, `and ${count(left, "more version")}`);
  return html`${echo.disputed && warning}
<p class="quiet">${orderCaveat(byDate) ?? "The earliest of these comes first."}</p>
${rows}
${left > 0 && html`<p class="quiet">${more}</p>`}`;
}

export const DIFFERENCE_KEY = html`Each version is set against the fullest:
  <ins>words it adds</ins>, <del>words it drops</del>,
  <ins class="loud">a changed number, negation or name</ins>, […] where it is trimmed.`;

/** For the quote that starts with some words, which outlast edits as its number may not. */
export function comparisonPage(
  library: Library,
  { path, words }: { path: string; words: string },
  links: Links,
): string {
  const echo = library
    .article(path)
    ?.citations.find(({ quote, echo: own }) => own && quote.spans[0].text === words)?.echo;
  if (!echo)
    return page("Compare Versions", html`<p>No other article carries these words.</p>`, links);
  const body = html`<p class="quiet">
  ${count(echo.size, "version")} from ${count(echo.sources, "independent source")}.
  ${DIFFERENCE_KEY}
</p>
${versionList(echo, library.versions(echo.id, { limit: MOST_VERSIONS }).items, links)}`;
  return page("Compare Versions", body, links);
}
