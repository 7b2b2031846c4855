import * as vscode from "vscode";
import { IMPORT_EXTENSIONS, isImportable } from "../formats/import/extensions";
import type { Source } from "../formats/import/importer";
import { type Outcome, summarise } from "../formats/import/outcome";
import { Discovery } from "../service/discovery";
import type { ImportFunctions, ImportHost } from "../service/importThread";
import { startThread } from "../service/threads";
import type { Feature } from "./feature";
import { plainLabel, plainMessage } from "./markup";
import { inBackground, inform } from "./messages";
import { answered, prompts } from "./prompts";
import {
  encodingIn,
  exists,
  fileName,
  filesUnder,
  readString,
  writeAtomically,
} from "./workspace/files";
import { libraryPath } from "./workspace/paths";
import type { Workspace } from "./workspace/workspace";

/** What a caller may give in place of the prompts. */
interface Choices {
  readonly from?: readonly vscode.Uri[] | "clipboard";
  readonly into?: vscode.Uri;
}

const REMEDY =
  'save it again as UTF-8 (in Excel, "CSV UTF-8"), ' +
  "or set files.encoding to its encoding, such as windows1252, while you import it";

async function askSources(): Promise<NonNullable<Choices["from"]>> {
  const items = [
    {
      label: "From files…",
      description: "web pages, Nexis, ProQuest, Factiva, JSON, CSV, Word, PDF, captions",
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

async function askTextColumn(file: string, names: readonly string[]): Promise<string | undefined> {
  const items = names.map((name) => ({ label: plainLabel(name), name: name.trim() }));
  return (
    await prompts().showQuickPick(items, {
      title: plainLabel(`Which column of ${file} holds the text?`),
      ignoreFocusOut: true,
    })
  )?.name;
}

/** A folder stands for the files under it that can be imported. */
async function expand(uri: vscode.Uri, inner = ""): Promise<vscode.Uri[]> {
  const facts = await vscode.workspace.fs.stat(uri).then(undefined, () => undefined);
  if (!facts || !(facts.type & vscode.FileType.Directory)) return [uri];
  const files: vscode.Uri[] = [];
  for (const [name, type] of (await vscode.workspace.fs.readDirectory(uri)).sort()) {
    const child = vscode.Uri.joinPath(uri, name);
    if (type === vscode.FileType.Directory)
      files.push(...(await expand(child, `${inner}${name}/`)));
    else if (isImportable(inner + name)) files.push(child);
  }
  return files;
}

async function askFolder(): Promise<vscode.Uri> {
  const folders = vscode.workspace.workspaceFolders ?? [];
  if (!folders.length) throw new Error("Open the folder that the articles should go into first.");
  return (folders.length > 1 ? answered(await prompts().showWorkspaceFolderPick()) : folders[0])
    .uri;
}

async function clipboardSource(): Promise<Source> {
  const text = await vscode.env.clipboard.readText();
  const other = /^\s*(\[\s*)?\{\s*"/.test(text) ? "json" : "txt";
  const extension = /^\s*<(!doctype html|html)/i.test(text) ? "html" : other;
  // The mark makes these bytes UTF-8 whatever the page or the settings say.
  const bytes = Buffer.from(`\uFEFF${text}`);
  return {
    name: `clipboard.${extension}`,
    size: () => Promise.resolve(bytes.length),
    read: () => Promise.resolve(bytes),
  };
}

const fileSource = (uri: vscode.Uri): Source => ({
  name: fileName(uri),
  size: async () => (await vscode.workspace.fs.stat(uri)).size,
  read: async () => vscode.workspace.fs.readFile(uri),
});

async function destination(
  workspace: Workspace,
  folder: vscode.Uri,
): Promise<Pick<ImportHost, "nextExisting" | "create">> {
  const paths = await new Discovery(filesUnder(folder)).articlesUnder("", () => undefined);
  const existing = paths.filter((path) => path.endsWith(".news"));
  return {
    async nextExisting() {
      const path = existing.pop();
      return path && readString(vscode.Uri.joinPath(folder, path)).catch(() => "");
    },
    async create(name, content) {
      const uri = vscode.Uri.joinPath(folder, name);
      if (await exists(uri)) return false;
      await writeAtomically(uri, Buffer.from(content));
      if (vscode.workspace.getWorkspaceFolder(uri)) await workspace.revisit([libraryPath(uri)]);
      return true;
    },
  };
}

async function tell(outcome: Outcome): Promise<void> {
  const { problems } = outcome;
  const summary = `Imported ${summarise(outcome)}.`;
  if (!problems.length) return inform(summary);
  const more = problems.length > 1 ? [`Show All ${problems.length}`] : [];
  if (
    await vscode.window.showWarningMessage(
      plainMessage(`${summary} Could not import ${problems[0]}`),
      ...more,
    )
  ) {
    await vscode.window.showTextDocument(
      await vscode.workspace.openTextDocument({ language: "log", content: problems.join("\n") }),
    );
  }
}

export function importing(workspace: Workspace, extensionUri: vscode.Uri): Feature {
  const run = async (choices: Choices | vscode.Uri = {}): Promise<Outcome> => {
    const given: Choices = choices instanceof vscode.Uri ? { into: choices } : choices;
    const folder = given.into ?? (await askFolder());
    const from = given.from ?? (await askSources());
    const sources =
      from === "clipboard"
        ? [await clipboardSource()]
        : (await Promise.all(from.map((uri) => expand(uri)))).flat().map(fileSource);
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
        size: (source) => sources[source].size(),
        read: (source) => sources[source].read(),
        askTextColumn: async (file, names) => (given.from ? undefined : askTextColumn(file, names)),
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
      const names = sources.map(({ name }) => name);
      try {
        return await thread.remote.run(names, { encoding: encodingIn(folder), remedy: REMEDY });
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
