import type { Nodes } from "mdast";
import { fromMarkdown } from "mdast-util-from-markdown";
import type { Span } from "./span";

/** Replaces everything but line ends with spaces, so that offsets hold. */
export const blank = (text: string): string => text.replace(/[^\r\n]/g, " ");

/** Stands for inline syntax, until the text is cleaned. */
export const JOINER = "\u2060";

/** Markdown with only its prose left, at the same offsets. */
export function markdownProse(source: string): string {
  const prose: Span[] = [];
  const pending: Nodes[] = [fromMarkdown(source)];
  for (let node = pending.pop(); node; node = pending.pop()) {
    if (node.type === "text")
      prose.push({ start: node.position?.start.offset ?? 0, end: node.position?.end.offset ?? 0 });
    else if ("children" in node)
      for (const child of node.children.toReversed()) pending.push(child);
  }
  const hide = (syntax: string): string => syntax.replace(/\S/g, JOINER);
  let [result, offset] = ["", 0];
  for (const { start, end } of prose) {
    result +=
      hide(source.slice(offset, start)) +
      source.slice(start, end).replace(/(?<=[\r\n])[ \t>]+|\\(?=\W)/g, hide);
    offset = end;
  }
  // Syntax that opens a line is indentation.
  return (result + hide(source.slice(offset))).replace(/^[ \t\u2060]+/gm, blank);
}
