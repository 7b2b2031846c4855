import * as vscode from "vscode";
import type { Span } from "../engine/text/span";
import { Links, type Target } from "../formats/pages/html";
import { reportPage } from "../formats/pages/report";
import { comparisonPage } from "../formats/pages/versions";
import { count, figure, shorten } from "../formats/plainText";
import { type Article, labelOf } from "../library/article";
import { mentionsOf, speakerName } from "../library/library";
import { mapped } from "../library/pace";
import type { Feature } from "./feature";
import { plainLabel, plainMessage } from "./markup";
import { MOST_OFFERED } from "./pickLists";
import { prompts } from "./prompts";
import { point } from "./spotlight";
import { wholeLibrary } from "./status";
import { type Argument, citationFor, extentOf, spotOf } from "./targets";
import { readString } from "./workspace/files";
import type { Workspace } from "./workspace/workspace";

interface Destination extends vscode.QuickPickItem {
  readonly article: Article;
  readonly span: Span;
}

function destinations(target: Target): Promise<Destination[]> {
  const item = (article: Article, span: Span, label: string, about: string): Destination => ({
    article,
    span,
    label: plainLabel(shorten(label, 160)),
    detail: plainLabel(`${about} · ${labelOf(article)}`),
  });
  if ("quotes" in target)
    return mapped(target.quotes.slice(0, MOST_OFFERED), ({ article, quote, speaker }) =>
      item(article, extentOf(quote), quote.statement, speakerName(speaker)),
    );
  return mapped(mentionsOf(target.mentionsOf), ([article, mentions]) =>
    item(article, mentions[0], mentions[0].text, count(mentions.length, "mention")),
  );
}

/** The source report and Compare Versions. Each has one panel, whose figures lead to their quotes. */
export function pages(workspace: Workspace, extensionUri: vscode.Uri): Feature {
  const open = new Map<string, { panel: vscode.WebviewPanel; links: Links }>();

  const follow = async (target: Target, panel: vscode.WebviewPanel): Promise<void> => {
    const items = await destinations(target);
    const total = "quotes" in target ? target.quotes.length : items.length;
    const chosen =
      items.length === 1
        ? items[0]
        : await prompts().showQuickPick(items, {
            title: `${items.length < total ? `The first ${figure(items.length)} of ` : ""}${count(total, "quotes" in target ? "quote" : "article")}`,
            matchOnDetail: true,
          });
    if (!chosen) return;
    if (
      workspace.library.article(chosen.article.path)?.analysis.version !==
      chosen.article.analysis.version
    ) {
      return void vscode.window.showWarningMessage(
        plainMessage(
          `${chosen.article.path} has changed since this page was made. Run its command again.`,
        ),
      );
    }
    await point(workspace, chosen.article, [chosen.span], {
      viewColumn:
        panel.viewColumn === vscode.ViewColumn.One ? vscode.ViewColumn.Two : vscode.ViewColumn.One,
    });
  };

  const show = (title: string, column: vscode.ViewColumn, html: string, links: Links): void => {
    let panel = open.get(title)?.panel;
    if (!panel) {
      const created = (panel = vscode.window.createWebviewPanel("newsmark.page", title, column, {
        enableScripts: true,
        enableFindWidget: true,
        localResourceRoots: [],
      }));
      created.onDidDispose(() => open.delete(title));
      created.webview.onDidReceiveMessage((index: number) => {
        const target = open.get(title)?.links.targets.at(index);
        if (target) void follow(target, created);
      });
    }
    open.set(title, { panel, links });
    panel.webview.html = html;
    panel.reveal();
  };

  return {
    commands: {
      async showReport() {
        const [library, links] = [await wholeLibrary(workspace), new Links(true)];
        show(
          "Source Report",
          vscode.ViewColumn.Active,
          await reportPage(
            library,
            await readString(vscode.Uri.joinPath(extensionUri, "dist/outlines.path")),
            links,
          ),
          links,
        );
      },
      async compareVersions(argument?: Argument) {
        const { article, quote } = await citationFor(workspace, argument);
        const library = await wholeLibrary(workspace);
        const echo = (await library.echoes()).of.get(
          await citationFor(workspace, { spot: spotOf(article, quote.spans[0]) }),
        );
        if (!echo)
          return void vscode.window.showInformationMessage("No other article carries these words.");
        const links = new Links(true);
        show("Compare Versions", vscode.ViewColumn.Beside, comparisonPage(echo, links), links);
      },
    },
    disposables: [{ dispose: () => open.forEach(({ panel }) => void panel.dispose()) }],
  };
}
