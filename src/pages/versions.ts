import { diffArrays } from "diff";
import { STAKE_LABELS } from "../formats/checkText";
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
import { isCapitalisedWithin, type Stake, stakeOf } from "../library/check/differences";
import { spokenWords } from "../library/check/spoken";
import type { Echo } from "../library/echoes";
import { type Html, html, type Links, page, spaced } from "./html";
import { quoteLine } from "./parts";

const LONGEST = 4000;
const MOST_VERSIONS = 200;

interface Word {
  readonly text: string;
  readonly key: string;
  readonly isName: boolean;
}

function wordsOf({ quote, sentence: { text: sentence, reported } }: Citation): Word[] {
  const whole =
    quote.kind === "direct"
      ? quote.statement.slice(1, -1)
      : sentence.slice(reported.at(0)?.start, reported.at(-1)?.end);
  const line = shorten(whole, LONGEST);
  return Array.from(line.matchAll(/\S+/g), ({ 0: text, index }) => {
    const spoken = spokenWords(text, index);
    return {
      text,
      key: spoken.map(({ key }) => key).join(""),
      isName: spoken.some((word) => isCapitalisedWithin(line, word)),
    };
  });
}

const textOf = (words: readonly Word[]): string => words.map(({ text }) => text).join(" ");

/** Words that one side lacks. A stake makes them loud. */
export function change(tag: "ins" | "del", words: string, stake?: Stake): Html[] {
  if (!words) return [];
  if (!stake) return [html`<${tag}>${words}</${tag}>`];
  return [html`<${tag} class="loud" title="This changes ${STAKE_LABELS[stake]}">${words}</${tag}>`];
}

const trimmed = (words: readonly Word[]): Html[] =>
  words.length ? [html`<span class="quiet" title="${textOf(words)}">[…]</span>`] : [];

function replacement(dropped: readonly Word[], added: readonly Word[]): [Html[], Html[]] {
  const stake = stakeOf(
    added,
    dropped,
    [...added, ...dropped].some(({ isName }) => isName),
  );
  return [change("del", textOf(dropped), stake), change("ins", textOf(added), stake)];
}

/** A version's words against the fullest's. What it merely trims from an end is an ellipsis. */
function differences(fullest: Citation, version: Citation): Html {
  const changes = diffArrays(wordsOf(fullest), wordsOf(version), {
    comparator: (a, b) => a.key === b.key,
  });
  const kept = changes.map(({ added, removed }) => !added && !removed);
  const parts = changes.flatMap(({ value, added, removed }, i) => {
    const [isStart, isEnd] = [i < kept.indexOf(true), i > kept.lastIndexOf(true)];
    if (kept[i]) return html`${textOf(value)}`;
    if (added && changes[i - 1]?.removed) return [];
    if (added)
      return isStart || isEnd ? change("ins", textOf(value)) : replacement([], value).flat();
    const instead = removed && changes.at(i + 1)?.added ? changes[i + 1].value : [];
    if (!isStart && !isEnd) return replacement(value, instead).flat();
    const replaced = Math.min(value.length, instead.length);
    const cut = isStart ? value.length - replaced : replaced;
    const [head, tail] = [value.slice(0, cut), value.slice(cut)];
    return isStart
      ? [trimmed(head), ...replacement(tail, instead)].flat()
      : [...replacement(head, instead), trimmed(tail)].flat();
  });
  return spaced(parts);
}

/** `versions` has the fullest first, and may be only some of the echo's. */
export function versionList(echo: Echo, versions: readonly Citation[], links: Links): Html {
  const [fullest] = versions;
  const byDate = versions.toSorted((a, b) => earliestFirst(a.article, b.article));
  const rows = byDate.map((version) => {
    const { article, quote, speaker } = version;
    const words = version === fullest ? textOf(wordsOf(version)) : differences(fullest, version);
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
