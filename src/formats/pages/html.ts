import { createHash } from "node:crypto";
import type { Identity } from "../../library/identities";
import type { Citation } from "../../library/library";
import { STYLE } from "./style";

/** Markup that we wrote. Anything else put into `html` is escaped. */
export class Html {
  constructor(readonly markup: string) {}
}

type Content = Html | string | number | false | undefined | readonly Content[];

function render(content: Content): string {
  if (content instanceof Html) return content.markup;
  if (typeof content === "object") return content.map(render).join("");
  return content === false || content === undefined
    ? ""
    : String(content).replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

export const html = (parts: TemplateStringsArray, ...values: Content[]): Html =>
  new Html(parts.map((part, i) => part + render(values[i])).join(""));

/** What a figure stands for. */
export type Target = { readonly quotes: readonly Citation[] } | { readonly mentionsOf: Identity };

/** In the editor, figures are links. A click posts its target's index in `targets`. */
export class Links {
  readonly targets: Target[] = [];

  constructor(readonly live: boolean) {}

  to(target: Target, content: Content, label?: string): Html {
    if (!this.live) return html`${content}`;
    return html`<a href="#" data-target="${this.targets.push(target) - 1}"${label && html` aria-label="${label}"`}>${content}</a>`;
  }
}

const SCRIPT = `const editor = acquireVsCodeApi();
addEventListener("click", (event) => {
  const link = event.target.closest("[data-target]");
  if (!link) return;
  event.preventDefault();
  editor.postMessage(Number(link.dataset.target));
}, true);`;

const source = (code: string): string =>
  `'sha256-${createHash("sha256").update(code).digest("base64")}'`;

/** A whole page, whose policy allows its own style and script and nothing else. */
export function pageWith({
  title,
  body,
  style,
  script,
}: {
  title: string;
  body: Html;
  style: string;
  script?: string;
}): string {
  const policy = `default-src 'none'; base-uri 'none'; form-action 'none'; style-src ${source(style)}${script ? `; script-src ${source(script)}` : ""}`;
  return html`<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${new Html(policy)}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${title}</title>
<style>${new Html(style)}</style>
</head>
<body>${body}${script && html`<script>${new Html(script)}</script>`}</body>
</html>
`.markup;
}

/** A page for reading, under its title. */
export const page = (title: string, body: Html, links: Links): string =>
  pageWith({
    title,
    body: html`<main><h1>${title}</h1>${body}</main>`,
    style: STYLE,
    script: links.live ? SCRIPT : undefined,
  });
