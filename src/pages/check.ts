/** The results of a check, and of a search for a quotation. */
import {
  describeFinding,
  describeNamelessTalk,
  namelessTalkOf,
  describeOmissions,
  describeParaphrase,
  summariseCheck,
  verdictLabel,
} from "../formats/checkText";
import { count, shorten, orderCaveat } from "../formats/plainText";
import { labelOf, spotOf } from "../library/article";
import { isMarked } from "../library/check/differences";
import {
  type CheckedDraft,
  type CheckedQuote,
  isUnconfirmed,
  mostUrgentFirst,
  needsWork,
} from "../library/check/draft";
import type { Quotation } from "../library/check/find";
import type { Match } from "../library/check/match";
import type { Paraphrase } from "../library/check/paraphrases";
import { comparison } from "./comparison";
import { type Html, html, type Links, page } from "./html";

const KEY = html`<ins>Words that only the quote has</ins>,
  <del>words that only the source has</del>,
  <del class="tidied">what was tidied away</del>,
  <ins class="loud">a changed number, negation or name</ins>.`;

const asSentence = (finding: string): string =>
  `${finding.replace(/^\p{Ll}+ /u, (word) => word[0].toUpperCase() + word.slice(1))}.`;

const quiet = (text: string): Html => html`<span class="quiet">${text}</span>`;

function passage(heading: string, match: Match, links: Links): Html {
  const { article, from, speaker, time, evidence } = match;
  const place = links.to(
    { spot: spotOf(article, match), end: match.end },
    `${article.path}, line ${from.line + 1}`,
  );
  const who = speaker ? `${speaker} (${evidence ?? ""})` : "speaker not known";
  return html`<dt>${heading}</dt>
<dd>
  <p>${quiet(match.before)}<mark>${shorten(match.text, 3000)}</mark>${quiet(match.after)}</p>
  <small>${place}${time && ` · at ${time}`} · ${who}</small>
</dd>`;
}

function verdict(quote: CheckedQuote, links: Links): Html {
  const { match, elsewhere, differences, accepted } = quote;
  const settled = isUnconfirmed(quote) ? "unconfirmed" : "verbatim";
  const style = needsWork(quote) ? quote.verdict : settled;
  return html`<div class="finding ${style}">
  <h3>
    ${verdictLabel(quote)}
    <small>line ${quote.from.line + 1} · ${quote.speaker ?? "no speaker given"}</small>
  </h3>
  <dl>
    <dt>Draft</dt>
    <dd>“${quote.words}”</dd>
    <dt>Finding</dt>
    <dd>${asSentence(describeFinding(quote))}</dd>
    ${differences.some(isMarked) && html`<dt>Differences</dt><dd>${comparison(differences)}</dd>`}
    ${match && passage(quote.verdict === "not-found" ? "Nearest" : "Source", match, links)}
    ${elsewhere && passage("And", elsewhere, links)}
    ${accepted !== undefined && html`<dt>Accepted</dt><dd>${accepted || "As it is."}</dd>`}
  </dl>
</div>`;
}

function paraphrase(one: Paraphrase, links: Links): Html {
  return html`<div class="finding">
  <h3>Paraphrase <small>line ${one.from.line + 1} · ${one.speaker ?? "no speaker given"}</small></h3>
  <dl>
    <dt>Draft</dt>
    <dd>${one.words}</dd>
    <dt>Finding</dt>
    <dd>${asSentence(describeParaphrase(one))}</dd>
    ${one.closest && passage("Closest", one.closest, links)}
  </dl>
</div>`;
}

function section(draft: CheckedDraft, links: Links): Html {
  const { path, quotes, paraphrases, notes } = draft;
  const items = notes.map(({ from, message }) => html`<li>Line ${from.line + 1}: ${message}</li>`);
  return html`<section>
  <h2>${path}</h2>
  ${links.live && html`<p>${links.to({ sourcesOf: path }, "Choose its sources…")}</p>`}
  ${describeOmissions(draft).map((omission) => html`<p class="warning">${omission}</p>`)}
  ${namelessTalkOf([draft]).map((talk) => html`<p class="warning">${describeNamelessTalk(talk)}</p>`)}
  ${mostUrgentFirst(quotes).map((quote) => verdict(quote, links))}
  ${paraphrases.map((one) => paraphrase(one, links))}
  ${notes.length > 0 && html`<h3>Notes</h3><ul>${items}</ul>`}
</section>`;
}

export function checkPage(drafts: readonly CheckedDraft[], links: Links): string {
  const sections = drafts.map((draft) => section(draft, links));
  return page(
    "Quote Check",
    html`<p class="quiet">${summariseCheck(drafts)}. The most urgent come first. ${KEY}</p>
${sections}`,
    links,
  );
}

export function findPage(
  remembered: string,
  quotations: readonly Quotation[],
  links: Links,
): string {
  const blocks = quotations.map(({ match, differences, carriers, isSpeech }) => {
    const items = carriers.map((carrier) => {
      const link = links.to(
        { spot: spotOf(carrier.article, carrier), end: carrier.end },
        labelOf(carrier.article),
      );
      const given = html` <small>given to ${carrier.speaker ?? "nobody known"}</small>`;
      return html`<li>${link}${carrier.speaker !== match.speaker && given}</li>`;
    });
    const caveat = orderCaveat(carriers);
    const list = caveat
      ? html`<ul>${items}</ul><p class="quiet">${caveat}</p>`
      : html`<ol>${items}</ol>`;
    return html`<div class="finding">
  <h3>${match.speaker ?? (isSpeech ? "Unknown speaker" : "Not in anyone's speech")}</h3>
  <dl>
    ${passage(match.article.publisher ? "Printed" : "Found", match, links)}
    ${differences.some(isMarked) && html`<dt>Differences</dt><dd>${comparison(differences)}</dd>`}
    <dt>${count(carriers.length, "article")}</dt>
    <dd>${list}</dd>
  </dl>
</div>`;
  });
  const about = quotations.length
    ? html`The closest come first, each with its articles by date. Drafts are left out. ${KEY}`
    : "Nothing in the articles is close to this. Drafts are left out.";
  return page(
    "Find a Quotation",
    html`<p>“${remembered}”</p><p class="quiet">${about}</p>${blocks}`,
    links,
  );
}
