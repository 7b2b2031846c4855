/** The Quotes pane's markup and style. `webview/pane.ts` fills it in. */
import { FURNITURE, STATUS_LABELS } from "../formats/filterText";
import { KIND_LABELS } from "../formats/plainText";
import { DEFAULT_SEED } from "../library/study/sample";
import { type Html, html, pageWith } from "./html";

const STYLE = `
body { padding: 0 0 1rem; font-size: var(--vscode-font-size); line-height: 1.3; }
header, #welcome, #legend { padding: 0.2rem 0.75rem; }
header { position: relative; }
#words { width: calc(100% - 4rem); }
p { margin: 0; overflow-wrap: anywhere; }
.quiet, label, summary { color: var(--vscode-descriptionForeground); }
.doubt { border-left: 3px solid var(--vscode-editorWarning-foreground); padding-left: 0.4rem; }
#problem { color: var(--vscode-errorForeground); }
:focus-visible { outline: 1px solid var(--vscode-focusBorder); outline-offset: -1px; }
input, select {
  box-sizing: border-box; width: 100%; min-width: 0; padding: 0.2rem 0.3rem; font: inherit;
  color: var(--vscode-input-foreground); background: var(--vscode-input-background);
  border: 1px solid var(--vscode-input-border, var(--vscode-panel-border)); border-radius: 2px;
}
summary { position: absolute; top: 0.4rem; right: 0.75rem; cursor: pointer; }
.fields {
  display: grid; grid-template-columns: 1fr 1fr; gap: 0.3rem 0.5rem; margin: 0.3rem 0;
}
.fields label { min-width: 0; font-size: 0.92em; }
.fields .first { grid-column: 1; }
button { padding: 0; font: inherit; border: 0; background: none; cursor: pointer; }
#state { display: flex; flex-wrap: wrap; gap: 0.15rem 0.4rem; margin-top: 0.25rem; }
#state { align-items: baseline; font-size: 0.92em; }
#conditions { display: contents; }
#conditions button {
  max-width: 100%; padding: 0 0.5rem; text-align: left;
  color: var(--vscode-badge-foreground); background: var(--vscode-badge-background);
  border: 1px solid var(--vscode-contrastBorder, transparent); border-radius: 0.7rem;
}
article {
  position: relative; padding: 0.25rem 0.75rem; border-top: 1px solid var(--vscode-panel-border);
  cursor: pointer;
}
article:hover { background: var(--vscode-list-hoverBackground); }
article.current { box-shadow: inset 2px 0 var(--vscode-focusBorder); }
article .quiet, article .doubt, .actions { font-size: 0.92em; }
.statement strong { font-weight: 600; }
article:not(.open) .brief {
  display: -webkit-box; -webkit-box-orient: vertical; -webkit-line-clamp: 4; overflow: hidden;
}
article:not(.open) .byline { white-space: nowrap; overflow: hidden; text-overflow: ellipsis; }
article:not(.open) :is(.detail, button:not(.quick)) { display: none; }
article:not(.open) .actions {
  position: absolute; inset: auto 0.25rem 0.25rem auto; padding-left: 0.5rem; opacity: 0;
  background: linear-gradient(var(--vscode-list-hoverBackground) 0 0)
    var(--vscode-sideBar-background);
}
article:not(.open):hover .actions { opacity: 1; }
.actions button, #leftOut { margin-right: 0.5rem; color: var(--vscode-textLink-foreground); }
.actions button:hover, #leftOut:hover { text-decoration: underline; }
#leftOut:empty { display: none; }
body:not(.idle) #welcome, body:not(.idle) #legend, .idle #summary { display: none; }
#legend ul { margin: 0.3rem 0 0; padding: 0; list-style: none; line-height: 1.8; }
.person { color: var(--vscode-newsmark-person); border-bottom: 2px solid; }
.place { color: var(--vscode-newsmark-place); border-bottom: 2px dashed; }
.organization { border-bottom: 1px dotted var(--vscode-newsmark-organization); }
.marked { background: var(--vscode-newsmark-quotation); }
.reported { background: var(--vscode-newsmark-paraphrase); }
.confirmed { color: var(--vscode-newsmark-confirmed); font-weight: bold; }
.corrected { color: var(--vscode-newsmark-corrected); font-weight: bold; }
`;

const ORDER_LABELS = {
  newest: "Newest first",
  oldest: "Oldest first",
  outlet: "Outlet",
  sources: "Most sources",
  article: "File name",
};

const options = (labels: Readonly<Record<string, string>>): Html[] =>
  Object.entries(labels).map(([value, label]) => html`<option value="${value}">${label}</option>`);

const BODY = html`<header>
  <input id="words" type="search" aria-label="Search quotes"
    placeholder='Search: words or a "phrase"'>
  <details>
    <summary title="Filter and sort">Filter</summary>
    <div class="fields">
      <label>Kind
        <select id="kinds">
          ${options({ "": "Any", "direct,mixed": "Any words in marks", ...KIND_LABELS })}
        </select>
      </label>
      <label>Outlet <select id="outlet"></select></label>
      <label>From <input id="since" placeholder="2021-03"></label>
      <label>Until <input id="until" placeholder="2021-12-31"></label>
      <label>Status <select id="status">${options({ "": "Any", ...STATUS_LABELS })}</select></label>
      <label>Sort by <select id="order">${options(ORDER_LABELS)}</select></label>
      <label>Sources
        <select id="anonymous">${options({ "": "Any", true: "Anonymous" })}</select>
      </label>
      <label>Reprints
        <select id="reprints">${options({ "": "Counted", false: "Left out", true: "Alone" })}</select>
      </label>
      <label hidden>Category <select id="category"></select></label>
      <label hidden>Code <select id="code"></select></label>
      <label class="first">Random sample of <input id="size" inputmode="numeric" placeholder="all"></label>
      <label>Seed <input id="seed" placeholder="${DEFAULT_SEED}"></label>
    </div>
  </details>
  <p id="problem" role="alert"></p>
  <div id="state">
    <div id="conditions" role="group" aria-label="Filters in force"></div>
    <p id="summary" class="quiet" role="status"></p>
    <button id="leftOut" title="Show the quotes in ${FURNITURE}"></button>
  </div>
</header>
<p id="welcome">Select a speaker above, or search, to read quotes in full.</p>
<section id="legend" aria-label="What the colours mean">
  <p class="quiet">In an article:</p>
  <ul>
    <li>
      <span class="person">a person</span>, <span class="place">a place</span>,
      <span class="organization">an organization</span>
    </li>
    <li>
      <span class="marked">words in quotation marks</span>,
      <span class="reported">a paraphrase</span>
    </li>
    <li>
      <span class="confirmed">✓</span> confirmed, <span class="corrected">✎</span> corrected
    </li>
  </ul>
</section>
<div id="list" role="feed" aria-label="Quotes"></div>`;

export const panePage = (script: string): string =>
  pageWith({ title: "Quotes", body: BODY, style: STYLE, script });
