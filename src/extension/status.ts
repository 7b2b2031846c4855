import * as vscode from "vscode";
import { count } from "../formats/plainText";
import type { Feature } from "./feature";
import { plainMessage } from "./markup";
import { fileName } from "./workspace/files";
import type { Workspace } from "./workspace/workspace";

/** Fewer files than this are read before anyone would wonder. */
const WORTH_SHOWING = 3;
const REFRESH_MS = 250;

/** Shows the progress of reading, lets it be paused, and says why an open file has no highlights. */
export function status(workspace: Workspace): Feature {
  const { articles } = workspace;
  const item = vscode.window.createStatusBarItem(
    "newsmark.progress",
    vscode.StatusBarAlignment.Left,
  );
  item.name = "Newsmark Progress";
  const told = new Map<string, string>();
  let timer: NodeJS.Timeout | undefined;
  let showing = false;

  const update = (): void => {
    timer = undefined;
    const left = `${count(articles.pending, "article")} left`;
    item.text = articles.paused
      ? `$(debug-pause) Newsmark paused: ${left}`
      : `$(sync~spin) Newsmark: ${left}`;
    item.tooltip = articles.paused ? "Resume reading" : "Pause reading";
    item.command = articles.paused ? "newsmark.resumeIndexing" : "newsmark.pauseIndexing";
    if (articles.paused || articles.pending >= WORTH_SHOWING) item.show();
    else item.hide();
    void vscode.commands.executeCommand(
      "setContext",
      "newsmark.reading",
      articles.paused ? "paused" : articles.pending >= WORTH_SHOWING ? "busy" : "done",
    );
    if (showing || articles.paused || articles.pending < WORTH_SHOWING) return;
    showing = true;
    void vscode.window.withProgress({ location: { viewId: "newsmark.speakers" } }, () =>
      workspace.settled().then(() => (showing = false)),
    );
  };
  const schedule = (): unknown => (timer ??= setTimeout(update, REFRESH_MS));

  const explain = (uri: vscode.Uri): void => {
    const problem = articles.entries.get(uri.toString())?.problem;
    if (
      !problem ||
      told.get(uri.toString()) === problem ||
      !vscode.window.visibleTextEditors.some(
        ({ document }) => document.uri.toString() === uri.toString(),
      )
    )
      return;
    told.set(uri.toString(), problem);
    void vscode.window.showWarningMessage(
      plainMessage(`Newsmark skipped ${fileName(uri)}: ${problem}.`),
    );
  };
  return {
    commands: {
      pauseIndexing: () => workspace.pause(true),
      resumeIndexing: () => workspace.pause(false),
    },
    disposables: [
      item,
      articles.onDidChange(schedule),
      articles.onDidChange(explain),
      workspace.onDidChange(schedule),
      { dispose: () => clearTimeout(timer) },
    ],
  };
}

/** The whole library, for work that must miss nothing. */
export async function wholeLibrary(workspace: Workspace): Promise<Workspace["library"]> {
  if (workspace.articles.paused) workspace.pause(false);
  if (!workspace.isSettled) {
    const cancelled = await vscode.window.withProgress(
      {
        location: vscode.ProgressLocation.Notification,
        title: "Newsmark: reading the articles",
        cancellable: true,
      },
      async (_, token) => {
        await workspace.settled(() => token.isCancellationRequested);
        return token.isCancellationRequested;
      },
    );
    if (cancelled) throw new vscode.CancellationError();
  }
  if (!workspace.library.articles.length)
    throw new Error("There are no articles. Open a folder with .txt or .news files.");
  return workspace.library;
}
