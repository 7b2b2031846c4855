import * as vscode from "vscode";
import { offsetAt } from "../engine/text/offsets";
import { citationText } from "../formats/plainText";
import { labelOf } from "../library/article";
import { matcher, namesOf } from "../library/search";
import { breathe } from "../library/pace";
import { ANY_DOCUMENT, type Feature } from "./feature";
import { plainLabel } from "./markup";
import {
  type Argument,
  citationFor,
  extentOf,
  identityFor,
  locate,
  locationsOf,
  mentionAt,
  rangeOf,
  select,
} from "./targets";
import type { Workspace } from "./workspace/workspace";

const SYMBOL_KINDS = {
  person: vscode.SymbolKind.Variable,
  place: vscode.SymbolKind.Namespace,
  organization: vscode.SymbolKind.Struct,
};
const MOST_SYMBOLS = 500;

/** One symbol for each name in each article, at its first mention. */
export const symbolFinder =
  (workspace: Workspace) =>
  async (query: string): Promise<vscode.SymbolInformation[]> => {
    const library = await workspace.settled(() => workspace.library.articles.length > 50);
    const matches = matcher(query);
    const symbols: vscode.SymbolInformation[] = [];
    for (const identity of library.identities) {
      const name = namesOf(identity).find((one) => matches(one));
      if (name && identity.type !== "unnamed") {
        for (const { article, entity } of identity.members.slice(0, MOST_SYMBOLS / 10)) {
          const mention = article.analysis.mentions.find((one) => one.entity === entity);
          const location =
            mention &&
            new vscode.Location(workspace.uriOf(article), rangeOf(article.analysis, mention));
          if (location)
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
      if (symbols.length >= MOST_SYMBOLS) break;
      await breathe();
    }
    return symbols;
  };

export function navigation(workspace: Workspace): Feature {
  const references: vscode.ReferenceProvider = {
    async provideReferences(document, position) {
      const found = await workspace.withDocument(document);
      const mention =
        found && mentionAt(found.article.analysis, offsetAt(found.article.analysis, position));
      return (
        mention &&
        locationsOf(workspace, found.library.identitiesIn(found.article.path)[mention.entity])
      );
    },
  };
  return {
    commands: {
      async openQuote(argument: Argument) {
        const { article, quote } = await citationFor(workspace, argument);
        await select(workspace, article, extentOf(quote));
      },
      async openMention(argument: Argument) {
        const { article, selection } = await locate(workspace, argument);
        await select(workspace, article, mentionAt(article.analysis, selection.start) ?? selection);
      },
      async showMentions(argument?: Argument) {
        const locations = await locationsOf(
          workspace,
          (await identityFor(workspace, argument)).identity,
        );
        if (!locations.length) throw new Error("This speaker is not mentioned by name.");
        const editor = vscode.window.activeTextEditor;
        const from =
          locations.find(({ uri }) => uri.toString() === editor?.document.uri.toString()) ??
          locations[0];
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
        await workspace.scope.choose(
          document.uri,
          !workspace.scope.includes(document.uri, document),
        );
        await workspace.articles.read(document.uri);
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
