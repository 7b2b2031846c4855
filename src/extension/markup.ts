/**
 * Keeps article text as text wherever the editor would read markup into it. It imports nothing from
 * `vscode`.
 */
import { oneLine } from "../engine/text/words";

const WORD_JOINER = "\u2060";

/**
 * For Markdown: every ASCII punctuation mark is escaped, so no link, image, HTML or icon can form.
 */
export const escapeMarkdown = (text: string): string =>
  plainLabel(text).replace(/[!-/:-@[-`{-~]/g, "\\$&");

/** For labels in lists and the status bar, where `$(name)` draws an icon. */
export const plainLabel = (text: string): string =>
  oneLine(text).replaceAll("$(", `$${WORD_JOINER}(`);

/** For notifications, where `[text](command:…)` makes a link. */
export const plainMessage = (text: string): string => text.replaceAll("](", `]${WORD_JOINER}(`);

export function commandLink(text: string, command: string, ...args: unknown[]): string {
  const query = encodeURIComponent(JSON.stringify(args)).replace(
    /[()]/g,
    (bracket) => `%${bracket.charCodeAt(0).toString(16)}`,
  );
  return `[${escapeMarkdown(text)}](command:newsmark.${command}?${query})`;
}

type Part = string | false | undefined;

/** Joins pieces of Markdown, less those that are absent. */
export const paragraphs = (...parts: Part[]): string => parts.filter(Boolean).join("\n\n");
export const row = (...parts: Part[]): string => parts.filter(Boolean).join(" · ");
