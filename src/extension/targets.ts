/** What a command is about: the row, link or cursor that it was called from. */
import * as vscode from "vscode";
import type { Analysis, Mention, Quote } from "../engine/analysis";
import { maxBy } from "../engine/collections";
import { offsetAt, positionAt } from "../engine/text/offsets";
import { type Span, totalLength, touches } from "../engine/text/span";
import type { Article } from "../library/article";
import type { Identity } from "../library/identities";
import { type Citation, type Library, mentionsOf } from "../library/library";
import { mapped } from "../library/pace";
import { identityItems } from "./pickLists";
import { prompts } from "./prompts";
import { openDocument } from "./workspace/articles";
import type { Workspace } from "./workspace/workspace";

/** A place in one version of an article. Links and rows carry this, and never article text. */
export interface Spot {
  readonly path: string;
  readonly version: string;
  readonly offset: number;
}

/** A command's argument. Menus may pass a URI instead, which means the cursor. */
export interface Argument {
  readonly spot?: Spot;
  readonly identity?: string;
}

export interface Located {
  readonly library: Library;
  readonly article: Article;
  /** Empty for a cursor or a spot. */
  readonly selection: Span;
}

export const spotOf = ({ path, analysis }: Article, { start }: Span): Spot => ({
  path,
  version: analysis.version,
  offset: start,
});

export function rangeOf(analysis: Analysis, span: Span): vscode.Range {
  const [start, end] = [positionAt(analysis, span.start), positionAt(analysis, span.end)];
  return new vscode.Range(start.line, start.character, end.line, end.character);
}

export const extentOf = ({ spans }: Quote): Span => ({
  start: spans[0].start,
  end: spans[spans.length - 1].end,
});

export const mentionAt = ({ mentions }: Analysis, offset: number): Mention | undefined =>
  mentions.find((mention) => touches(mention, offset));

/** The innermost. */
export function quoteAt({ quotes }: Analysis, offset: number): Quote | undefined {
  const here = quotes.filter(({ spans }) => spans.some((span) => touches(span, offset)));
  return maxBy(here, ({ spans }) => -totalLength(spans));
}

/** The corrections whose words are at an offset, or are those of the quote there. */
export function correctionIdsAt(analysis: Analysis, offset: number): string[] {
  const quoted = quoteAt(analysis, offset)?.spans ?? [];
  const isHere = (span: Span): boolean =>
    touches(span, offset) ||
    quoted.some(({ start, end }) => start === span.start && end === span.end);
  return analysis.placements.filter(({ spans }) => spans.some(isHere)).map(({ id }) => id);
}

export function citationAt(
  library: Library,
  article: Article,
  offset: number,
): Citation | undefined {
  const wanted = quoteAt(article.analysis, offset);
  return library.citationsIn(article.path).find(({ quote }) => quote === wanted);
}

/** A cancelled prompt ends its command quietly. */
export function answered<T>(answer: T | undefined): T {
  if (answer === undefined) throw new vscode.CancellationError();
  return answer;
}

export async function locate(workspace: Workspace, argument?: Argument): Promise<Located> {
  const { spot } = argument ?? {};
  if (spot) {
    const document = openDocument(workspace.uriOf(spot));
    const library =
      (document && (await workspace.withDocument(document))?.library) ?? workspace.library;
    const article = library.article(spot.path);
    if (article?.analysis.version !== spot.version)
      throw new Error("The article has changed since this was shown. Try again.");
    return { library, article, selection: { start: spot.offset, end: spot.offset } };
  }
  const editor = vscode.window.activeTextEditor;
  const found = editor && (await workspace.withDocument(editor.document));
  if (!editor || !found)
    throw new Error(
      workspace.articles.entries.get(editor?.document.uri.toString() ?? "")?.problem ??
        "Open an article first. For another kind of file, run Newsmark: Toggle Article.",
    );
  const { analysis } = found.article;
  return {
    ...found,
    selection: {
      start: offsetAt(analysis, editor.selection.start),
      end: offsetAt(analysis, editor.selection.end),
    },
  };
}

/** The cursor may also be on a quote's marks, cue or source. */
export async function citationFor(workspace: Workspace, argument?: Argument): Promise<Citation> {
  const {
    library,
    article,
    selection: { start },
  } = await locate(workspace, argument);
  const isNear = ({ quote: { spans, cue, source } }: Citation): boolean =>
    [...spans, cue, source].some(
      (span) => span && touches({ start: span.start - 1, end: span.end + 1 }, start),
    );
  const citation =
    citationAt(library, article, start) ?? library.citationsIn(article.path).find(isNear);
  if (!citation)
    throw new Error(
      "There is no quote at the cursor. To add one, select its words and run Newsmark: Mark as Quote.",
    );
  return citation;
}

/** For a click in a tree, which keeps the keyboard. */
export async function select(workspace: Workspace, article: Article, span: Span): Promise<void> {
  const selection = rangeOf(article.analysis, span);
  const editor = await vscode.window.showTextDocument(workspace.uriOf(article), {
    selection,
    preserveFocus: true,
  });
  editor.revealRange(selection, vscode.TextEditorRevealType.InCenterIfOutsideViewport);
}

export async function locationsOf(
  workspace: Workspace,
  identity: Identity,
): Promise<vscode.Location[]> {
  const byArticle = await mapped(mentionsOf(identity), ([article, mentions]) =>
    mentions.map(
      (mention) =>
        new vscode.Location(workspace.uriOf(article), rangeOf(article.analysis, mention)),
    ),
  );
  return byArticle.flat();
}

/** That of a row or link; else the name or the speaker at the cursor; else the user's pick. `article` is where it was pointed at. */
export async function identityFor(
  workspace: Workspace,
  argument?: Argument,
): Promise<{ identity: Identity; article?: Article }> {
  if (argument?.identity) {
    const identity = workspace.library.identity(argument.identity);
    if (!identity) throw new Error("That name is no longer in the articles.");
    return { identity, article: argument.spot && workspace.library.article(argument.spot.path) };
  }
  const document = vscode.window.activeTextEditor?.document;
  if (argument?.spot ?? (document && workspace.scope.includes(document.uri, document))) {
    const { library, article, selection } = await locate(workspace, argument);
    const mention = mentionAt(article.analysis, selection.start);
    const identity = mention
      ? library.identitiesIn(article.path)[mention.entity]
      : citationAt(library, article, selection.start)?.speaker;
    if (identity) return { identity, article };
  }
  return answered(
    await prompts().showQuickPick(
      identityItems(await workspace.settled(), () => true),
      { placeHolder: "Which name?", matchOnDescription: true },
    ),
  );
}
