import * as vscode from "vscode";
import { CODEBOOK_PATH, FIRST_CODEBOOK } from "../../formats/codebookFile";
import type { Codebook } from "../../library/study/codes";
import type { Worklist } from "../../service/worklists";
import { askCoderName } from "../coder";
import type { Commands } from "../feature";
import { inform } from "../messages";
import { wholeLibrary } from "../status";
import { type Argument, citationFor } from "../targets";
import type { Browsing } from "../views/browsing";
import { writeAtomically } from "../workspace/files";
import { libraryPath } from "../workspace/paths";
import type { Workspace } from "../workspace/workspace";
import { coding, type Coding, type Task } from "./tasks";

/** Where there is none to use, it opens the file, which it writes if need be, and ends the command. */
async function usableCodebook(workspace: Workspace): Promise<Codebook> {
  const folders = vscode.workspace.workspaceFolders ?? [];
  if (!folders.length)
    throw new Error("Codes are kept in the workspace folder. Open one with File > Open Folder.");
  const files = folders.map(({ uri }) => vscode.Uri.joinPath(uri, CODEBOOK_PATH));
  // The watcher may not yet have told of a codebook that was just saved.
  await workspace.revisit(files.map(libraryPath));
  const codebook = await workspace.library.codebook();
  if (codebook.length) return codebook;
  const { damaged } = workspace.store;
  const broken = files.find((file) => damaged.has(file.toString()));
  const isThere = await vscode.workspace.fs.stat(files[0]).then(Boolean, () => false);
  if (!broken && !isThere) await writeAtomically(files[0], Buffer.from(FIRST_CODEBOOK));
  await vscode.window.showTextDocument(broken ?? files[0]);
  if (broken) throw new Error(`Cannot use the codebook: ${damaged.get(broken.toString())}`);
  inform("This is your codebook. Edit and save it, then run Code Quotes again.");
  throw new vscode.CancellationError();
}

export function codingCommands(
  workspace: Workspace,
  browsing: Browsing,
  run: (title: string, task: Promise<Task>) => Promise<void>,
): Commands {
  const start = async (
    title: string,
    mode: Coding["mode"],
    worklistFor: (own: Coding) => Promise<Worklist>,
  ): Promise<void> => {
    const own = { mode, codebook: await usableCodebook(workspace), coder: await askCoderName() };
    await run(
      title,
      worklistFor(own).then((worklist) => coding(workspace, worklist, own)),
    );
  };

  const codeOne = (argument: Argument): Promise<void> =>
    start("Code Quote", "again", async ({ codebook }) => {
      const { article, quote } = await citationFor(workspace, argument);
      const words = quote.spans[0];
      const items = codebook.map(({ name }) => ({ path: article.path, words, variable: name }));
      return { items, total: items.length };
    });

  const codeShown = (): Promise<void> =>
    start("Code Quotes", "coding", async ({ coder }) =>
      (await wholeLibrary(workspace)).codingWorklist(browsing.shown, coder),
    );

  return {
    codeQuotes: (argument?: Argument) => (argument?.spot ? codeOne(argument) : codeShown()),
    settleCodes: () =>
      start("Settle Codes", "settling", async () =>
        (await wholeLibrary(workspace)).settlingWorklist(browsing.filter),
      ),
  };
}
