import * as vscode from "vscode";
import { diskFiles, type Files } from "../disk/files";
import { sweepTemporaries } from "../disk/replace";
import { IMPORT_EXTENSIONS } from "../formats/import/extensions";
import type { Input } from "../formats/import/importer";
import { type Outcome, summarise } from "../formats/import/outcome";
import type { Field } from "../formats/import/record";
import { isTaken, newsFilesIn, inputsAt } from "../service/importFolders";
import type { ImportFunctions, ImportHost } from "../service/importThread";
import { startThread } from "../worker/threads";
import type { Feature } from "./feature";
import { plainLabel, plainMessage } from "./markup";
import { inBackground, inform } from "./messages";
import { answered, prompts } from "./prompts";
import { decode, fileName, filesUnder, writeAtomically } from "./workspace/files";
import { libraryPath, pathInFolder } from "./workspace/paths";
import type { Workspace } from "./workspace/workspace";

/** What a caller may give in place of the prompts. */
interface Choices {
  readonly from?: readonly vscode.Uri[] | "clipboard";
  readonly into?: vscode.Uri;
}

const REMEDY =
  'save it again as UTF-8 (in Excel, "CSV UTF-8"), ' +
  "or set files.encoding to its encoding, such as windows1252, while you import it";

async function askInputs(): Promise<NonNullable<Choices["from"]>> {
  const items = [
    {
      label: "From files…",
      description:
        "web pages, Nexis, ProQuest, Factiva, JSON, CSV, Word, RTF, PDF, email, captions",
      dialog: { filters: { "Files that can be imported": [...IMPORT_EXTENSIONS] } },
    },
    { label: "From a folder…", dialog: { canSelectFiles: false, canSelectFolders: true } },
    { label: "From the clipboard" },
  ];
  const { dialog } = answered(await prompts().showQuickPick(items, { title: "Import Articles" }));
  return dialog
    ? answered(
        await prompts().showOpenDialog({ ...dialog, canSelectMany: true, openLabel: "Import" }),
      )
    : "clipboard";
}

const FIELD_NAMES: Record<Field, string> = {
  text: "text",
  title: "headline",
  outlet: "outlet",
  date: "date",
  author: "author",
  url: "URL",
};

async function askColumn(
  file: string,
  field: Field,
  names: readonly string[],
): Promise<string | undefined> {
  const columns = names.map((name) => ({ label: plainLabel(name), name }));
  const none = { label: "None of these", name: undefined };
  const picked = await prompts().showQuickPick(field === "text" ? columns : [none, ...columns], {
    title: plainLabel(`Which column of ${file} holds the ${FIELD_NAMES[field]}?`),
    ignoreFocusOut: true,
  });
  return picked?.name;
}

/** Files with the same columns are asked about once. */
function askingOnce(): ImportHost["askColumn"] {
  const answers = new Map<string, string | undefined>();
  return async (file, field, names) => {
    const question = JSON.stringify([field, names]);
    if (!answers.has(question)) answers.set(question, await askColumn(file, field, names));
    return answers.get(question);
  };
}

const filesAt = (folder: vscode.Uri): Files =>
  folder.scheme === "file" ? diskFiles(folder.fsPath) : filesUnder(folder);

const inputsOf = (uri: vscode.Uri): Promise<Input[]> =>
  inputsAt(filesAt(vscode.Uri.joinPath(uri, "..")), fileName(uri), fileName(uri));

async function askFolder(): Promise<vscode.Uri> {
  const folders = vscode.workspace.workspaceFolders ?? [];
  if (!folders.length) throw new Error("Open the folder that the articles should go into first.");
  return (folders.length > 1 ? answered(await prompts().showWorkspaceFolderPick()) : folders[0])
    .uri;
}

async function clipboardInput(): Promise<Input> {
  const text = await vscode.env.clipboard.readText();
  const other = /^\s*(\[\s*)?\{\s*"/.test(text) ? "json" : "txt";
  const extension = /^\s*<(!doctype html|html)/i.test(text) ? "html" : other;
  // The mark makes these bytes UTF-8 whatever the page or the settings say.
  const bytes = Buffer.from(`\uFEFF${text}`);
  return {
    name: `clipboard.${extension}`,
    origin: "clipboard",
    size: () => Promise.resolve(bytes.length),
    read: () => Promise.resolve(bytes),
  };
}

async function destination(
  workspace: Workspace,
  folder: vscode.Uri,
): Promise<Pick<ImportHost, "nextExisting" | "create">> {
  if (folder.scheme === "file") await sweepTemporaries(folder.fsPath);
  const root = vscode.workspace.getWorkspaceFolder(folder)?.uri;
  const inner = root ? pathInFolder(folder).replace(/[^/]$/, "$&/") : "";
  const existing = newsFilesIn(filesAt(root ?? folder), inner);
  return {
    async nextExisting() {
      const next = await existing.next();
      return next.done ? undefined : next.value;
    },
    async create(name, content) {
      const uri = vscode.Uri.joinPath(folder, name);
      if (await isTaken(filesAt(folder), name)) return false;
      await writeAtomically(uri, Buffer.from(content));
      if (vscode.workspace.getWorkspaceFolder(uri)) await workspace.revisit([libraryPath(uri)]);
      return true;
    },
  };
}

async function tell(outcome: Outcome): Promise<void> {
  const { problems, skipped } = outcome;
  const summary = `Imported ${summarise(outcome)}.`;
  const leftOut = [...problems, ...skipped.map(({ notice }) => notice)];
  if (!leftOut.length) return inform(summary);
  const show = "Show What Was Left Out";
  const answer = problems.length
    ? vscode.window.showWarningMessage(
        plainMessage(`${summary} Could not import ${problems[0]}`),
        show,
      )
    : vscode.window.showInformationMessage(plainMessage(summary), show);
  if (!(await answer)) return;
  await vscode.window.showTextDocument(
    await vscode.workspace.openTextDocument({ language: "log", content: leftOut.join("\n") }),
  );
}

export function importing(workspace: Workspace, extensionUri: vscode.Uri): Feature {
  const run = async (choices: Choices | vscode.Uri = {}): Promise<Outcome> => {
    const given: Choices = choices instanceof vscode.Uri ? { into: choices } : choices;
    const folder = given.into ?? (await askFolder());
    const from = given.from ?? (await askInputs());
    const inputs =
      from === "clipboard"
        ? [await clipboardInput()]
        : (await Promise.all(from.map(inputsOf))).flat();
    const target = await destination(workspace, folder);
    const notification = {
      location: vscode.ProgressLocation.Notification,
      title: "Importing articles",
      cancellable: true,
    };
    const outcome = await vscode.window.withProgress(notification, async (bar, token) => {
      let percent = 0;
      const host: ImportHost = {
        ...target,
        size: (input) => inputs[input].size(),
        read: (input) => inputs[input].read(),
        decode: (bytes, file) =>
          decode(bytes, {
            uri: vscode.Uri.joinPath(folder, file.slice(file.lastIndexOf("/") + 1)),
          }),
        askColumn: given.from ? () => Promise.resolve(undefined) : askingOnce(),
        progress(share) {
          const increment = Math.floor(100 * share) - percent;
          percent += increment;
          if (increment) bar.report({ increment });
        },
      };
      const thread = startThread<ImportFunctions>(
        vscode.Uri.joinPath(extensionUri, "dist/importThread.js").fsPath,
        host,
      );
      token.onCancellationRequested(() => thread.remote.stop());
      const named = inputs.map(({ name, origin }) => ({ name, origin }));
      try {
        return await thread.remote.run(named, REMEDY);
      } finally {
        await thread.stop();
      }
    });
    if (outcome.created.length === 1)
      await vscode.window.showTextDocument(vscode.Uri.joinPath(folder, outcome.created[0]));
    inBackground(tell(outcome));
    return outcome;
  };
  return { commands: { import: run } };
}
