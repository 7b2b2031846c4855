import { realpath } from "node:fs/promises";
import { dirname } from "node:path";
import * as vscode from "vscode";
import { sweepDrafts } from "../disk/replace";
import { checkExportName, companionName, FORMATS } from "../formats/exports";
import type { Format, Subject } from "../formats/format";
import { causeOf, count } from "../formats/plainText";
import { Library } from "../library/library";
import { breathe } from "../library/pace";
import type { Feature } from "./feature";
import { plainMessage } from "./markup";
import { prompts } from "./prompts";
import { wholeLibrary } from "./status";
import { answered, locate } from "./targets";
import { exists, fileName, replace, writeAtomically } from "./workspace/files";
import type { Workspace } from "./workspace/workspace";

/** What a caller may give in place of the prompts. */
interface Choices {
  readonly format?: string;
  readonly scope?: "article" | "workspace";
  readonly target?: vscode.Uri;
}

async function askScope(workspace: Workspace): Promise<Choices["scope"]> {
  const document = vscode.window.activeTextEditor?.document;
  if (!document || !workspace.scope.includes(document.uri, document)) return "workspace";
  const items = [
    { label: "All articles in the workspace", scope: "workspace" as const },
    { label: "This article", scope: "article" as const },
  ];
  return vscode.workspace.workspaceFolders?.length
    ? answered(await prompts().showQuickPick(items, { title: "Export" })).scope
    : "article";
}

/** An export's offsets are those of the text that was read, which unsaved edits set apart from the file. A program is not asked. */
async function offerToSave(
  workspace: Workspace,
  scope: Choices["scope"],
  isScripted: boolean,
): Promise<void> {
  const documents =
    scope === "article"
      ? [vscode.window.activeTextEditor?.document]
      : vscode.workspace.textDocuments;
  const edited = documents.filter(
    (one) => one?.isDirty && !one.isUntitled && workspace.scope.includes(one.uri, one),
  );
  if (!edited.length || isScripted) return;
  const [save, ignore] = ["Save and Export", "Export Without Saving"];
  const detail = "Unless they are saved, the export's offsets will not fit the files on disk.";
  const choice = await vscode.window.showWarningMessage(
    `There are unsaved edits in ${count(edited.length, "article")}.`,
    { modal: true, detail },
    save,
    ignore,
  );
  if (answered(choice) === ignore) return;
  for (const document of edited)
    if (!(await document?.save())) throw new vscode.CancellationError();
}

/** The same articles, under the same paths, that the command line would be given. */
async function subjectOf(workspace: Workspace, scope: Choices["scope"]): Promise<Subject> {
  const inFolder = (uri: vscode.Uri): boolean => !!vscode.workspace.getWorkspaceFolder(uri);
  const whole = scope === "article" ? undefined : await wholeLibrary(workspace);
  const all = whole?.articles ?? [(await locate(workspace)).article];
  const own = all.filter((article) => inFolder(workspace.uriOf(article)));
  const uris = new Map(
    (own.length ? own : all).map((article) => [
      own.length ? article : { ...article, path: fileName(workspace.uriOf(article)) },
      workspace.uriOf(article),
    ]),
  );
  const library =
    whole?.articles.length === own.length
      ? whole
      : await Library.build(uris.keys(), workspace.assigner.aliases());
  return { library, textOf: (article) => workspace.textOf(article, uris.get(article)) };
}

async function askTarget(name: string, filters?: Record<string, string[]>): Promise<vscode.Uri> {
  const folder = vscode.workspace.workspaceFolders?.at(0)?.uri;
  return answered(
    await prompts().showSaveDialog({
      defaultUri: folder && vscode.Uri.joinPath(folder, name),
      filters,
      saveLabel: "Export",
    }),
  );
}

/** A link is written through, so its target must not be an article either. */
async function writeFile(target: vscode.Uri, content: Uint8Array): Promise<void> {
  if (target.scheme === "file") {
    checkExportName(await realpath(target.fsPath).catch(() => target.fsPath));
    await sweepDrafts(dirname(target.fsPath));
  }
  await writeAtomically(target, content);
}

async function write(format: Format, subject: Subject, target: vscode.Uri): Promise<void> {
  const { fs } = vscode.workspace;
  if ("files" in format) {
    if (await exists(target)) throw new Error("it is there already; name a new folder");
    return replace(target, async (draft) => {
      for await (const [name, content] of format.files(subject))
        await fs.writeFile(vscode.Uri.joinPath(draft, name), Buffer.from(content));
    });
  }
  const chunks: Buffer[] = [];
  for await (const chunk of format.write(subject)) {
    chunks.push(Buffer.from(chunk));
    await breathe();
  }
  await writeFile(target, Buffer.concat(chunks));
  if (format.companion)
    await writeFile(
      target.with({ path: companionName(target.path, format.companion[0]) }),
      Buffer.from(format.companion[1]),
    );
}

export function exporting(workspace: Workspace): Feature {
  const run = async (choices: Choices = {}): Promise<vscode.Uri> => {
    const items = [...FORMATS.values()].map((format) => ({ label: format.label, format }));
    const format =
      FORMATS.get(choices.format ?? "") ??
      answered(await prompts().showQuickPick(items, { title: "Export as" })).format;
    const scope = choices.scope ?? (await askScope(workspace));
    await offerToSave(workspace, scope, !!choices.target);
    const subject = await subjectOf(workspace, scope);
    const target =
      choices.target ??
      (await ("files" in format
        ? askTarget("annotations-brat")
        : askTarget(`annotations.${format.extension}`, { [format.label]: [format.extension] })));
    try {
      checkExportName(target.path);
      if (workspace.articles.entries.has(target.toString())) throw new Error("it is an article");
      await vscode.window.withProgress(
        { location: vscode.ProgressLocation.Window, title: "Exporting" },
        () => write(format, subject, target),
      );
    } catch (error) {
      throw new Error(`Cannot export to ${fileName(target)}: ${causeOf(error)}`, { cause: error });
    }
    const skipped =
      scope === "article"
        ? 0
        : [...workspace.articles.entries.values()].filter(({ problem }) => problem).length;
    const message = `Exported ${count(subject.library.articles.length, "article")} to ${fileName(target)}.${skipped ? ` ${count(skipped, "file")} could not be read: see Needs Attention.` : ""}`;
    void vscode.window
      .showInformationMessage(plainMessage(message), ...("files" in format ? [] : ["Open"]))
      .then((open) => open && vscode.commands.executeCommand("vscode.open", target));
    return target;
  };
  return {
    commands: {
      export: run,
      exportJson: (choices?: Choices) =>
        run({ scope: choices?.scope, target: choices?.target, format: "json" }),
    },
  };
}
