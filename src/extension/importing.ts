import * as vscode from "vscode";
import type { Destination, Outcome, Source } from "../formats/import/importer";
import { count } from "../formats/plainText";
import type { Feature } from "./feature";
import { plainMessage } from "./markup";
import { prompts } from "./prompts";
import { answered } from "./targets";
import { exists, fileName, readString, writeAtomically } from "./workspace/files";
import type { Workspace } from "./workspace/workspace";

/** What a caller may give in place of the prompts. */
interface Choices {
  readonly from?: readonly vscode.Uri[] | "clipboard";
  readonly into?: vscode.Uri;
}

const FILTERS = { "Web pages, JSON, CSV and Word files": ["html", "htm", "json", "jsonl", "ndjson", "csv", "tsv", "docx", "txt"] };

async function askSources(): Promise<NonNullable<Choices["from"]>> {
  const items = [{ label: "From files…", description: "saved web pages, JSON, CSV, Word, Nexis Uni" }, { label: "From the clipboard" }];
  const choice = answered(await prompts().showQuickPick(items, { title: "Import Articles" }));
  return choice === items[0]
    ? answered(await prompts().showOpenDialog({ canSelectMany: true, filters: FILTERS, openLabel: "Import" }))
    : "clipboard";
}

async function askFolder(): Promise<vscode.Uri> {
  const folders = vscode.workspace.workspaceFolders ?? [];
  if (!folders.length) throw new Error("Open the folder that the articles should go into first.");
  return (folders.length > 1 ? answered(await prompts().showWorkspaceFolderPick()) : folders[0]).uri;
}

async function clipboardSource(): Promise<Source> {
  const text = await vscode.env.clipboard.readText();
  const extension = /^\s*<(!doctype html|html)/i.test(text) ? "html" : /^\s*(\[\s*)?\{\s*"/.test(text) ? "json" : "txt";
  // The mark makes these bytes UTF-8 whatever the page or the settings say.
  const bytes = Buffer.from(`\uFEFF${text}`);
  return { name: `clipboard.${extension}`, size: () => Promise.resolve(bytes.length), read: () => Promise.resolve(bytes) };
}

const fileSource = (uri: vscode.Uri): Source => ({
  name: fileName(uri),
  size: async () => (await vscode.workspace.fs.stat(uri)).size,
  read: async () => vscode.workspace.fs.readFile(uri),
});

function destination(workspace: Workspace, folder: vscode.Uri): Destination {
  return {
    async *existing() {
      for (const uri of await workspace.scope.scan(folder, () => undefined))
        if (uri.path.endsWith(".news")) yield await readString(uri).catch(() => "");
    },
    async create(name, content) {
      const uri = vscode.Uri.joinPath(folder, name);
      if (await exists(uri)) return false;
      await writeAtomically(uri, Buffer.from(content));
      workspace.articles.enqueue(uri);
      return true;
    },
  };
}

async function tell({ created, duplicates, problems }: Outcome): Promise<void> {
  const summary = `Imported ${count(created.length, "article")}${duplicates ? `; ${duplicates} there already` : ""}.`;
  if (!problems.length) return void vscode.window.showInformationMessage(summary);
  const more = problems.length > 1 ? [`Show All ${problems.length}`] : [];
  if (await vscode.window.showWarningMessage(plainMessage(`${summary} Could not import ${problems[0]}`), ...more)) {
    await vscode.window.showTextDocument(await vscode.workspace.openTextDocument({ language: "log", content: problems.join("\n") }));
  }
}

export function importing(workspace: Workspace): Feature {
  const run = async (choices: Choices | vscode.Uri = {}): Promise<Outcome> => {
    const given: Choices = choices instanceof vscode.Uri ? { into: choices } : choices;
    const folder = given.into ?? (await askFolder());
    const from = given.from ?? (await askSources());
    const sources = from === "clipboard" ? [await clipboardSource()] : from.map(fileSource);
    const { importArticles } = await import("../formats/import/importer");
    const chosen = vscode.workspace.getConfiguration("files", folder).get<string>("encoding") ?? "utf8";
    const decoding = {
      encoding: chosen.startsWith("utf8") ? undefined : chosen.replace(/^(windows|utf|iso8859|koi8)(?=.)/, "$1-"),
      remedy: `save it again as UTF-8 (in Excel, "CSV UTF-8"), or set files.encoding to its encoding, such as windows1252, while you import it`,
    };
    const outcome = await vscode.window.withProgress({ location: vscode.ProgressLocation.Notification, title: "Importing articles" }, () =>
      importArticles(sources, destination(workspace, folder), decoding),
    );
    if (outcome.created.length === 1) await vscode.window.showTextDocument(vscode.Uri.joinPath(folder, outcome.created[0]));
    void tell(outcome);
    return outcome;
  };
  return { commands: { import: run } };
}
