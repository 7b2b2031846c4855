import { setTimeout } from "node:timers/promises";
import * as vscode from "vscode";
import { offsetAt } from "../engine/text/offsets";
import type { Span } from "../engine/text/span";
import { citationText } from "../formats/plainText";
import { type Article, extentOf, labelOf } from "../library/article";
import { fitsName, namesOf } from "../library/filter";
import { ANY_DOCUMENT, type Feature } from "./feature";
import { plainLabel } from "./markup";
import {
  type Argument,
  citationFor,
  identityFor,
  locate,
  mentionAt,
  rangeBetween,
  rangeOf,
} from "./targets";
import type { RemoteLibrary } from "./workspace/connection";
import { uriOf } from "./workspace/paths";
import type { Workspace } from "./workspace/workspace";

const SYMBOL_KINDS = {
  person: vscode.SymbolKind.Variable,
  place: vscode.SymbolKind.Namespace,
  organization: vscode.SymbolKind.Struct,
};
const MOST_SYMBOLS = { names: 50, articles: 20 };
/** Mentions are listed from this many articles. */
const MOST_ARTICLES = 1000;
/** A search for symbols waits for a first reading only while so few articles are in. */
const FEW_ARTICLES = 50;

/** One symbol for each name in each article, at its first mention. */
export const symbolFinder =
  (workspace: Workspace) =>
  async (words: string, token: vscode.CancellationToken): Promise<vscode.SymbolInformation[]> => {
    if (workspace.status.articles + workspace.status.pending < FEW_ARTICLES)
      await Promise.race([workspace.settled(), setTimeout(3000)]);
    const library = workspace.libraryUntil(token);
    const { items } = await library.identities(
      { words, types: ["person", "place", "organization"] },
      { limit: MOST_SYMBOLS.names },
    );
    const symbols: vscode.SymbolInformation[] = [];
    for (const { identity } of items) {
      const name = namesOf(identity).find((one) => fitsName(words, one));
      if (!name || identity.type === "unnamed") continue;
      for (const { article, spans } of await library.mentions(identity.id, {
        limit: MOST_SYMBOLS.articles,
      })) {
        const location = new vscode.Location(uriOf(article), rangeBetween(spans[0]));
        symbols.push(
          new vscode.SymbolInformation(
            plainLabel(name),
            SYMBOL_KINDS[identity.type],
            plainLabel(labelOf(article)),
            location,
          ),
        );
      }
    }
    return symbols;
  };

async function locationsOf(library: RemoteLibrary, id: string): Promise<vscode.Location[]> {
  const byArticle = await library.mentions(id, { limit: MOST_ARTICLES });
  if (
    byArticle.length > MOST_ARTICLES * 0.9 &&
    (await library.countsOf(id)).articles > byArticle.length
  ) {
    vscode.window.setStatusBarMessage(
      `Showing the mentions in the first ${byArticle.length} articles`,
      8000,
    );
  }
  return byArticle.flatMap(({ article, spans }) =>
    spans.map((span) => new vscode.Location(uriOf(article), rangeBetween(span))),
  );
}

/** For a click in a tree, which keeps the keyboard. */
async function select(article: Article, span: Span): Promise<void> {
  const selection = rangeOf(article.analysis, span);
  const editor = await vscode.window.showTextDocument(uriOf(article), {
    selection,
    preserveFocus: true,
  });
  editor.revealRange(selection, vscode.TextEditorRevealType.InCenterIfOutsideViewport);
}

export function navigation(workspace: Workspace): Feature {
  const references: vscode.ReferenceProvider = {
    async provideReferences(document, position, _, token) {
      const library = workspace.libraryUntil(token);
      const article = await workspace.articleIn(document, library);
      const mention = article && mentionAt(article.analysis, offsetAt(article.analysis, position));
      return mention && locationsOf(library, article.identities[mention.entity].id);
    },
  };
  return {
    commands: {
      async openQuote(argument: Argument) {
        const { article, quote } = await citationFor(workspace, argument);
        await select(article, extentOf(quote));
      },
      async openMention(argument: Argument) {
        const { article, selection } = await locate(workspace, argument);
        await select(article, mentionAt(article.analysis, selection.start) ?? selection);
      },
      async showMentions(argument?: Argument) {
        const { identity } = await identityFor(workspace, argument);
        const locations = await locationsOf(workspace.library, identity.id);
        if (!locations.length) throw new Error("This speaker is not mentioned by name.");
        const active = vscode.window.activeTextEditor?.document.uri.toString();
        const from = locations.find(({ uri }) => uri.toString() === active) ?? locations[0];
        await vscode.commands.executeCommand(
          "editor.action.showReferences",
          from.uri,
          from.range.start,
          locations,
        );
      },
      async copyQuote(argument?: Argument) {
        await vscode.env.clipboard.writeText(citationText(await citationFor(workspace, argument)));
        vscode.window.setStatusBarMessage("Copied the quote with its citation", 3000);
      },
      async toggleArticle() {
        const document = vscode.window.activeTextEditor?.document;
        if (!document) throw new Error("Open a file first.");
        await workspace.scope.choose(document.uri, !workspace.scope.includes(document));
        await workspace.reopen();
      },
    },
    disposables: [
      vscode.languages.registerReferenceProvider(ANY_DOCUMENT, references),
      vscode.languages.registerWorkspaceSymbolProvider({
        provideWorkspaceSymbols: symbolFinder(workspace),
      }),
    ],
  };
}
