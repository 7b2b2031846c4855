import { type Html, html, pageWith } from "./html";

const STYLE = `
body { margin: 0; padding: 0; font-size: var(--vscode-font-size); line-height: 1.5; }
main {
  box-sizing: border-box; display: flex; flex-direction: column; gap: 0.5rem; height: 100vh;
  max-width: 46rem; padding: 0.8rem 1.2rem;
}
h1 { font-size: 1.15rem; margin: 0; }
p { margin: 0; overflow-wrap: anywhere; }
small, .quiet { color: var(--vscode-descriptionForeground); }
#problem { color: var(--vscode-errorForeground); }
#text { flex: 0 1 auto; min-height: 5rem; overflow-y: auto; font-size: 1.08em; }
#previous { margin-bottom: 0.5rem; }
#passage { white-space: pre-line; }
mark {
  color: inherit; background: var(--vscode-newsmark-quotation);
  outline: 1px solid var(--vscode-contrastActiveBorder, transparent);
}
input {
  padding: 0.3rem 0.4rem; font: inherit; color: var(--vscode-input-foreground);
  background: var(--vscode-input-background);
  border: 1px solid var(--vscode-input-border, transparent);
}
:focus { outline: 1px solid var(--vscode-focusBorder); outline-offset: -1px; }
ul { flex: 1 0 9rem; margin: 0; padding: 0; overflow-y: auto; list-style: none; }
li {
  padding: 0.1rem 0.4rem; overflow: hidden; text-overflow: ellipsis; white-space: nowrap;
  cursor: pointer;
}
li small { margin-left: 0.6rem; }
li:hover { background: var(--vscode-list-hoverBackground); }
li[aria-selected="true"] {
  color: var(--vscode-list-activeSelectionForeground);
  background: var(--vscode-list-activeSelectionBackground);
  outline: 1px dashed var(--vscode-contrastActiveBorder, transparent); outline-offset: -1px;
}
li[aria-selected="true"] small { color: inherit; }
footer { display: flex; flex-wrap: wrap; gap: 0.5rem; align-items: center; }
button {
  padding: 0.2rem 0.7rem; font: inherit; cursor: pointer;
  color: var(--vscode-button-secondaryForeground);
  background: var(--vscode-button-secondaryBackground);
  border: 1px solid var(--vscode-button-border, var(--vscode-panel-border));
}
.coding input { position: absolute; opacity: 0; pointer-events: none; }
.coding li { padding-block: 0.25rem; white-space: normal; }
#question { font-weight: 600; }
#question:empty { display: none; }
kbd {
  display: inline-block; min-width: 1ch; margin-right: 0.6rem; padding: 0 0.4rem;
  color: var(--vscode-keybindingLabel-foreground);
  background: var(--vscode-keybindingLabel-background);
  border: 1px solid var(--vscode-keybindingLabel-border); border-radius: 3px;
}
.empty input { opacity: 0; }
.empty #skip { display: none; }
`;

const SPEAKER_INPUT = html`aria-label="Who said it?"
    placeholder="Who said it? Enter takes the marked row; or type a name"`;
/** Out of sight, it holds the keyboard, and tells a screen reader which value is marked. */
const CODE_INPUT = html`aria-labelledby="question" readonly`;

const body = (isCoding: boolean): Html => html`<main id="page" class="${isCoding && "coding"}">
  <h1 id="status" aria-live="polite">Reading the articles…</h1>
  <p id="problem" role="alert"></p>
  <p id="article" class="quiet"></p>
  <div id="text">
    <p id="previous"></p>
    <p id="passage" aria-live="polite"></p>
  </div>
  <p id="evidence" class="quiet"></p>
  <p id="question" aria-live="polite"></p>
  <input id="who" role="combobox" aria-expanded="true" aria-controls="choices"
    autocomplete="off" ${isCoding ? CODE_INPUT : SPEAKER_INPUT}>
  <ul id="choices" role="listbox" aria-label="Answers" tabindex="-1"></ul>
  <footer>
    <button id="back" title="Take back the last step">← Back</button>
    <button id="skip">Skip →</button>
    <button id="close">Close (Esc)</button>
    <span id="last" class="quiet"></span>
  </footer>
</main>`;

export const reviewPage = (script: string, isCoding: boolean): string =>
  pageWith({
    title: isCoding ? "Code Quotes" : "Review Attributions",
    body: body(isCoding),
    style: STYLE,
    script,
  });
