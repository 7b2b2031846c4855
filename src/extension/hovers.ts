import * as vscode from "vscode";
import { offsetAt } from "../engine/text/offsets";
import { touches } from "../engine/text/span";
import { ANY_DOCUMENT, type Feature } from "./feature";
import { HOVER_COMMANDS, nameHover, quoteHover } from "./hoverText";
import { citationAt, mentionAt, rangeOf } from "./targets";
import type { Workspace } from "./workspace/workspace";

function markdown(value: string): vscode.MarkdownString {
  return Object.assign(new vscode.MarkdownString(value), {
    isTrusted: { enabledCommands: HOVER_COMMANDS.map((name) => `newsmark.${name}`) },
  });
}

export function hovers(workspace: Workspace): Feature {
  const provider: vscode.HoverProvider = {
    async provideHover(document, position) {
      const found = await workspace.withDocument(document);
      if (!found) return undefined;
      const { library, article } = found;
      const offset = offsetAt(article.analysis, position);
      const [mention, citation] = [
        mentionAt(article.analysis, offset),
        citationAt(library, article, offset),
      ];
      const span = mention ?? citation?.quote.spans.find((one) => touches(one, offset));
      const contents = [
        mention && nameHover(library, article, mention),
        citation && quoteHover(citation, workspace.echoes?.of.get(citation)),
      ];
      return (
        span &&
        new vscode.Hover(
          contents.flatMap((content) => (content ? [markdown(content)] : [])),
          rangeOf(article.analysis, span),
        )
      );
    },
  };
  return { disposables: [vscode.languages.registerHoverProvider(ANY_DOCUMENT, provider)] };
}
