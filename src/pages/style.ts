/**
 * Takes the editor's theme colours where there are any, and the system's light or dark scheme
 * elsewhere.
 */
export const STYLE = `
:root { color-scheme: light dark; }
body {
  --text: var(--vscode-editor-foreground, CanvasText);
  --quiet: color-mix(in srgb, var(--text) 74%, transparent);
  --line: var(--vscode-contrastBorder, color-mix(in srgb, var(--text) 16%, transparent));
  --blue: #3b82d0; --pale: #9cc3ea; --amber: #dd9a35; --grey: #92979e; --red: #e5534b;
  margin: 0; color: var(--text); background: var(--vscode-editor-background, Canvas);
  font: 14px/1.5 var(--vscode-font-family, system-ui, sans-serif);
}
main { max-width: 62rem; margin: 0 auto; padding: 1rem 1.5rem 4rem; }
h1 { font-size: 1.7rem; margin-bottom: 0; }
h2 { font-size: 1.15rem; margin: 2.4rem 0 0.2rem; }
h3 { font-size: 1rem; margin: 1.5rem 0 0.3rem; }
p { margin: 0.2rem 0 0.6rem; }
a { color: var(--vscode-textLink-foreground, LinkText); text-decoration: none; }
a:hover { text-decoration: underline; }
:focus-visible { outline: 2px solid var(--vscode-focusBorder, Highlight); outline-offset: 1px; }
.quiet, small { color: var(--quiet); }
.warning { border-left: 3px solid var(--amber); padding-left: 0.6rem; }
.scroll { overflow-x: auto; }
table { border-collapse: collapse; width: 100%; }
th, td {
  padding: 0.25rem 0.6rem; border-bottom: 1px solid var(--line); text-align: right;
  font-variant-numeric: tabular-nums;
}
th { font-weight: normal; overflow-wrap: break-word; }
thead th { color: var(--quiet); font-size: 0.8rem; vertical-align: bottom; }
tr > :first-child { text-align: left; padding-left: 0; width: 28%; }
.grid { table-layout: fixed; min-width: 36rem; }
.grid td, .grid thead th + th { text-align: center; }
.bar { width: 42%; }
.bar svg { display: block; width: 100%; height: 14px; }
.key::before {
  content: ""; display: inline-block; width: 0.7em; height: 0.7em; margin-right: 0.4em;
  background: var(--fill);
}
.direct, .named { --fill: var(--blue); }
.paraphrased, .institutional { --fill: var(--pale); }
.withheld { --fill: var(--amber); }
.group { --fill: #4fa77a; }
.document { --fill: #9a78c9; }
.unresolved { --fill: #c4c8cd; }
.unknown { --fill: var(--grey); }
rect { fill: var(--fill); }
.heat1 { background: color-mix(in srgb, var(--blue) 9%, transparent); }
.heat2 { background: color-mix(in srgb, var(--blue) 18%, transparent); }
.heat3 { background: color-mix(in srgb, var(--blue) 32%, transparent); }
.grid thead th { padding-inline: 0.1rem; font-size: 0.72rem; }
.grid tr > :first-child { width: 22%; }
.grid td a { color: inherit; display: block; }
.names { columns: 16rem; padding: 0; list-style: none; }
.version {
  display: grid; grid-template-columns: minmax(8rem, 28%) 1fr; gap: 1rem; padding: 0.5rem 0;
  border-top: 1px solid var(--line); overflow-wrap: anywhere;
}
.version p { margin: 0; }
ins { background: color-mix(in srgb, #2ea043 28%, transparent); }
del { background: color-mix(in srgb, #e5534b 22%, transparent); color: var(--quiet); }
del.tidied { background: none; }
.loud { font-weight: bold; color: var(--text); outline: 2px solid var(--red); }
mark { color: inherit; background: color-mix(in srgb, var(--amber) 26%, transparent); }
.save { float: right; margin-top: 1.4rem; }
.wide tr > :first-child { width: 60%; }
.keys .key { margin-right: 1rem; font-size: 0.85rem; white-space: nowrap; }
.chart { width: 100%; }
.chart path { stroke: var(--line); }
.chart text { fill: var(--quiet); font-size: 12px; }
.series0 { --fill: var(--blue); }
.series1 { --fill: var(--amber); }
.series2 { --fill: #4fa77a; }
.series3 { --fill: #9a78c9; }
.series4 { --fill: var(--pale); }
.series5 { --fill: var(--grey); }
.statement { padding: 0.5rem 0; border-top: 1px solid var(--line); overflow-wrap: anywhere; }
.statement p { margin: 0; }
.finding { margin: 1.2rem 0; padding-left: 0.9rem; border-left: 4px solid var(--line); }
.finding h3 { margin-top: 0; }
.finding dl { display: grid; grid-template-columns: 6rem 1fr; gap: 0.3rem 1rem; margin: 0; }
.finding dt { color: var(--quiet); }
.finding dd, .finding p { margin: 0; overflow-wrap: anywhere; }
.finding ol { margin: 0; padding-left: 1.4rem; }
.verbatim { border-color: #4fa77a; }
.altered, .other-speaker { border-color: var(--red); }
.unconfirmed { border-left-style: dotted; border-color: var(--amber); }
.not-found { border-color: var(--amber); }
.map { width: 100%; border: 1px solid var(--line); }
.map path {
  fill: color-mix(in srgb, var(--text) 9%, transparent);
  stroke: color-mix(in srgb, var(--text) 30%, transparent); stroke-width: 0.6;
  vector-effect: non-scaling-stroke;
}
.map circle {
  fill: var(--blue); fill-opacity: 0.6; stroke: var(--blue); vector-effect: non-scaling-stroke;
}
`;
