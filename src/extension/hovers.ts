import * as vscode from "vscode";
import type { Mention } from "../engine/analysis";
import { offsetAt } from "../engine/text/offsets";
import { touches } from "../engine/text/span";
import type { Article, Citation } from "../library/article";
import { coderName } from "./coder";
import { ANY_DOCUMENT, type Feature } from "./feature";
import { HOVER_COMMANDS, MOST_SOURCES, nameHover, partialNotice, quoteHover } from "./hoverText";
import { citationAt, mentionAt, rangeOf } from "./targets";
import type { RemoteLibrary } from "./workspace/connection";
import type { Workspace } from "./workspace/workspace";

/** So many of an echo's versions are enough to name a few outlets and speakers. */
const MOST_VERSIONS = 30;

/** Markdown in which only these commands can be links. */
export function markdown(value: string, commands: readonly string[]): vscode.MarkdownString {
  const enabledCommands = commands.map((name) => `newsmark.${name}`);
  return Object.assign(new vscode.MarkdownString(value), { isTrusted: { enabledCommands } });
}

async function aboutName(
  library: RemoteLibrary,
  article: Article,
  mention: Mention,
): Promise<string> {
  const { id } = article.identities[mention.entity];
  const [counts, { items }, spellings, reasonHere] = await Promise.all([
    library.countsOf(id),
    library.appearances(id, { limit: MOST_SOURCES }),
    library.spellings(id),
    library.reasonJoined(article.path, mention.entity),
  ]);
  return nameHover(article, mention, { ...counts, appearances: items, spellings, reasonHere });
}

async function aboutQuote(library: RemoteLibrary, citation: Citation): Promise<string> {
  const versions =
    citation.echo && (await library.versions(citation.echo.id, { limit: MOST_VERSIONS }));
  const hasCodebook = (await library.codebook()).length > 0;
  return quoteHover(citation, versions?.items ?? [], { hasCodebook, coder: coderName() });
}

export function hovers(workspace: Workspace): Feature {
  const provider: vscode.HoverProvider = {
    async provideHover(document, position, token) {
      const library = workspace.libraryUntil(token);
      const article = await workspace.articleIn(document, library);
      if (!article) return undefined;
      const offset = offsetAt(article.analysis, position);
      const [mention, citation] = [
        mentionAt(article.analysis, offset),
        citationAt(article, offset),
      ];
      const span = mention ?? citation?.quote.spans.find((one) => touches(one, offset));
      if (!span) return undefined;
      // Asked first, so that the counts are at least as far on as the notice says.
      const { pending, isListing } = await (await workspace.service()).status();
      const contents = [
        mention && (await aboutName(library, article, mention)),
        citation && (await aboutQuote(library, citation)),
        (pending > 0 || isListing) && partialNotice(pending),
      ];
      const parts = contents.flatMap((content) =>
        content ? markdown(content, HOVER_COMMANDS) : [],
      );
      return new vscode.Hover(parts, rangeOf(article.analysis, span));
    },
  };
  return { disposables: [vscode.languages.registerHoverProvider(ANY_DOCUMENT, provider)] };
}
