/** What a command is about: the row, link or cursor that it was called from. */
import * as vscode from "vscode";
import type { Analysis, Mention, Quote } from "../engine/analysis";
import { maxBy } from "../engine/collections";
import { type Layout, type LineAndColumn, offsetAt, positionAt } from "../engine/text/offsets";
import { type Span, totalLength, touches } from "../engine/text/span";
import type { Article, Citation, Spot } from "../library/article";
import type { Identity } from "../library/identities";
import { identityItems } from "./pickLists";
import { answered, prompts } from "./prompts";
import { openDocument } from "./workspace/documents";
import { uriOf } from "./workspace/paths";
import type { Workspace } from "./workspace/workspace";

/** A command's argument. Menus may pass a URI instead, which means the cursor. */
export interface Argument {
  readonly spot?: Spot;
  readonly identity?: string;
}

export interface Located {
  readonly article: Article;
  /** Empty for a cursor or a spot. */
  readonly selection: Span;
}

/** A quote with all of its article. */
export type FullCitation = Citation & { readonly article: Article };

export const rangeBetween = ({
  from,
  to,
}: {
  from: LineAndColumn;
  to: LineAndColumn;
}): vscode.Range => new vscode.Range(from.line, from.character, to.line, to.character);

export const rangeOf = (layout: Layout, { start, end }: Span): vscode.Range =>
  rangeBetween({ from: positionAt(layout, start), to: positionAt(layout, end) });

export const mentionAt = ({ mentions }: Analysis, offset: number): Mention | undefined =>
  mentions.find((mention) => touches(mention, offset));

/** The innermost. */
export function quoteAt({ quotes }: Analysis, offset: number): Quote | undefined {
  const here = quotes.filter(({ spans }) => spans.some((span) => touches(span, offset)));
  return maxBy(here, ({ spans }) => -totalLength(spans));
}

/** The offset may also be on a quote's marks, cue or source. */
export function quoteNear(analysis: Analysis, offset: number): Quote | undefined {
  const isNear = ({ spans, cue, source }: Quote): boolean =>
    [...spans, cue, source].some(
      (span) => span && touches({ start: span.start - 1, end: span.end + 1 }, offset),
    );
  return quoteAt(analysis, offset) ?? analysis.quotes.find(isNear);
}

/** The corrections whose words are at an offset, or are those of the quote there. */
export function correctionIdsAt(analysis: Analysis, offset: number): string[] {
  const quoted = quoteAt(analysis, offset)?.spans ?? [];
  const isHere = (span: Span): boolean =>
    touches(span, offset) ||
    quoted.some(({ start, end }) => start === span.start && end === span.end);
  return analysis.placements.filter(({ spans }) => spans.some(isHere)).map(({ id }) => id);
}

export function citationAt({ analysis, citations }: Article, offset: number): Citation | undefined {
  const wanted = quoteAt(analysis, offset);
  return citations.find(({ quote }) => quote === wanted);
}

async function articleAt(workspace: Workspace, spot: Spot): Promise<Article> {
  await workspace.withCorrections();
  const document = openDocument(uriOf(spot));
  const article =
    (document && (await workspace.articleIn(document))) ??
    (await workspace.library.article(spot.path));
  if (article?.version !== spot.version)
    throw new Error("The article has changed since this was shown. Try again.");
  return article;
}

export async function locate(workspace: Workspace, argument?: Argument): Promise<Located> {
  const { spot } = argument ?? {};
  if (spot)
    return {
      article: await articleAt(workspace, spot),
      selection: { start: spot.offset, end: spot.offset },
    };
  const editor = vscode.window.activeTextEditor;
  const selection = editor?.selection;
  const article = editor && (await workspace.articleIn(editor.document));
  if (!selection || !article) {
    const problem = editor && (await workspace.documents.current(editor.document))?.problem;
    throw new Error(
      problem ?? "Open an article first. For another kind of file, run Newsmark: Toggle Article.",
    );
  }
  const [start, end] = [selection.start, selection.end].map((position) =>
    offsetAt(article.analysis, position),
  );
  return { article, selection: { start, end } };
}

export async function citationFor(
  workspace: Workspace,
  argument?: Argument,
): Promise<FullCitation> {
  const { article, selection } = await locate(workspace, argument);
  const wanted = quoteNear(article.analysis, selection.start);
  const citation = article.citations.find(({ quote }) => quote === wanted);
  if (!citation)
    throw new Error(
      "There is no quote at the cursor. To add one, " +
        "select its words and run Newsmark: Mark as Quote.",
    );
  return { ...citation, article };
}

/**
 * That of a row or link; else the name or the speaker at the cursor; else the one whose id is
 * `selected`; else the user's pick. `path` is the article where it was pointed at.
 */
export async function identityFor(
  workspace: Workspace,
  argument?: Argument,
  selected?: string,
): Promise<{ identity: Identity; path?: string }> {
  if (argument?.identity) {
    const identity = await workspace.library.identity(argument.identity);
    if (!identity) throw new Error("That name is no longer in the articles.");
    return { identity, path: argument.spot?.path };
  }
  const document = vscode.window.activeTextEditor?.document;
  if (argument?.spot ?? (document && workspace.scope.includes(document))) {
    const { article, selection } = await locate(workspace, argument);
    const mention = mentionAt(article.analysis, selection.start);
    const identity = mention
      ? article.identities[mention.entity]
      : citationAt(article, selection.start)?.speaker;
    if (identity) return { identity, path: article.path };
  }
  const identity = selected && (await workspace.library.identity(selected));
  if (identity) return { identity };
  const options = { placeHolder: "Which name?", matchOnDescription: true };
  return answered(await prompts().showQuickPick(identityItems(workspace.library), options));
}
