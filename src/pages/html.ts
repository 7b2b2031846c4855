import { createHash } from "node:crypto";
import type { Spot } from "../library/article";
import type { Filter } from "../library/filter";
import { STYLE } from "./style";

/** Markup that we wrote. Anything else put into `html` is escaped. */
export class Html {
  constructor(readonly markup: string) {}
}

export type Content = Html | string | number | false | undefined | readonly Content[];

function render(content: Content): string {
  if (content instanceof Html) return content.markup;
  if (typeof content === "object") return content.map(render).join("");
  return content === false || content === undefined
    ? ""
    : String(content).replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

export const html = (parts: TemplateStringsArray, ...values: Content[]): Html =>
  new Html(parts.map((part, i) => part + render(values[i])).join(""));

export const spaced = (parts: readonly Content[]): Html =>
  html`${parts.map((part, i) => [i > 0 && " ", part])}`;

/** Where a link leads: to some quotes, a place in an article, a name's mentions, or a command. */
export type Target =
  | { readonly filter: Filter }
  | { readonly spot: Spot; readonly end: number }
  | { readonly mentionsOf: string }
  | { readonly speaker: string }
  | { readonly sourcesOf: string }
  | { readonly action: "save" | "settle" };

/** In the editor, figures are links, and a click posts the link's target. A saved page has none. */
export class Links {
  constructor(readonly live: boolean) {}

  to(target: Target, content: Content, label?: string): Html {
    if (!this.live) return html`${content}`;
    const labelled = label && html` aria-label="${label}"`;
    return html`<a href="#" data-target="${JSON.stringify(target)}"${labelled}>${content}</a>`;
  }
}

/** A page is replaced whole when the articles change, so it remembers how far it was scrolled. */
const SCRIPT = `const editor = acquireVsCodeApi();
const page = document.querySelector("h1").textContent;
if (editor.getState()?.page === page) scrollTo(0, editor.getState().top);
addEventListener("scroll", () => editor.setState({ page, top: scrollY }));
addEventListener("click", (event) => {
  const link = event.target.closest("[data-target]");
  if (!link) return;
  event.preventDefault();
  editor.postMessage(JSON.parse(link.dataset.target));
}, true);`;

const source = (code: string): string =>
  `'sha256-${createHash("sha256").update(code).digest("base64")}'`;

interface Parts {
  readonly title: string;
  readonly body: Html;
  readonly style: string;
  readonly script?: string;
}

/** A whole page, whose policy allows its own style and script and nothing else. */
export function pageWith({ title, body, style, script }: Parts): string {
  const policy = [
    "default-src 'none'; base-uri 'none'; form-action 'none'",
    `style-src ${source(style)}`,
    ...(script ? [`script-src ${source(script)}`] : []),
  ];
  return html`<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${new Html(policy.join("; "))}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${title}</title>
<style>${new Html(style)}</style>
</head>
<body>${body}${script && html`<script>${new Html(script)}</script>`}</body>
</html>
`.markup;
}

/** A page for reading, under its title. */
export function page(title: string, content: Html, links: Links): string {
  const save =
    links.live && html`<p class="save">${links.to({ action: "save" }, "Save as HTML…")}</p>`;
  const body = html`<main>
  ${save}
  <h1>${title}</h1>
  ${content}
</main>`;
  return pageWith({ title, body, style: STYLE, script: links.live ? SCRIPT : undefined });
}
