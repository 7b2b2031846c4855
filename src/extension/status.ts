import * as vscode from "vscode";
import { count, timeLeft } from "../formats/plainText";
import type { Feature } from "./feature";
import { inBackground, inform, setContext, warn } from "./messages";
import type { RemoteLibrary } from "./workspace/connection";
import { fileName } from "./workspace/files";
import type { Workspace } from "./workspace/workspace";

/** Fewer files than this are read before anyone would wonder. */
const WORTH_SHOWING = 3;

/**
 * Shows the progress of reading, lets it be paused, and says why an open file has no highlights.
 */
export function status(workspace: Workspace): Feature {
  const item = vscode.window.createStatusBarItem(
    "newsmark.progress",
    vscode.StatusBarAlignment.Left,
  );
  item.name = "Newsmark Progress";
  const told = new Map<string, string>();
  let isShowing = false;

  const showInView = async (): Promise<void> => {
    isShowing = true;
    await vscode.window.withProgress({ location: { viewId: "newsmark.speakers" } }, () =>
      workspace.settled(),
    );
    isShowing = false;
  };

  const update = (): void => {
    const { pending, secondsLeft, isPaused } = workspace.status;
    const isBusy = !isPaused && pending >= WORTH_SHOWING;
    const left = `${count(pending, "article")} to read`;
    const time = secondsLeft === undefined ? "" : `, ${timeLeft(secondsLeft)}`;
    item.text = isPaused
      ? `$(debug-pause) Newsmark paused: ${left}`
      : `$(sync~spin) Newsmark: ${left}${time}`;
    item.tooltip = isPaused ? "Resume reading" : "Pause reading";
    item.command = isPaused ? "newsmark.resumeIndexing" : "newsmark.pauseIndexing";
    if (isPaused || isBusy) item.show();
    else item.hide();
    if (isPaused) setContext("reading", "paused");
    else setContext("reading", isBusy ? "busy" : "done");
    if (isBusy && !isShowing) inBackground(showInView());
  };

  const explain = (uri: vscode.Uri): void => {
    const problem = workspace.documents.highlights.get(uri.toString())?.problem;
    if (!problem || told.get(uri.toString()) === problem) return;
    told.set(uri.toString(), problem);
    warn(`Newsmark skipped ${fileName(uri)}: ${problem}.`);
  };

  return {
    commands: {
      pauseIndexing: async () => (await workspace.service()).pause(true),
      resumeIndexing: async () => (await workspace.service()).pause(false),
      async clearCache() {
        const open = await (await workspace.service()).clearCache();
        const rest = open ? ", but for what other windows and commands have open" : "";
        inform(
          `The cache is cleared${rest}. ` +
            "The articles that are here now are being read afresh. Corrections are kept.",
        );
      },
    },
    disposables: [item, workspace.documents.onDidChange(explain), workspace.onDidChange(update)],
  };
}

/** The whole library, for work that must miss nothing. */
export async function wholeLibrary(workspace: Workspace): Promise<RemoteLibrary> {
  if (workspace.status.isPaused) await (await workspace.service()).pause(false);
  if (workspace.status.isSettled) await workspace.settled();
  else {
    const options = {
      location: vscode.ProgressLocation.Notification,
      title: "Newsmark: reading the articles",
      cancellable: true,
    };
    await vscode.window.withProgress(
      options,
      (_, token) =>
        new Promise((resolve, reject) => {
          token.onCancellationRequested(() => reject(new vscode.CancellationError()));
          workspace.settled().then(resolve, reject);
        }),
    );
  }
  if (!(await workspace.library.size()))
    throw new Error("There are no articles. Open a folder with .txt or .news files.");
  return workspace.library;
}
