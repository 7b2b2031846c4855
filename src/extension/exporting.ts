import fs from "node:fs/promises";
import os from "node:os";
import path from "node:path";
import * as vscode from "vscode";
import { sum } from "../engine/collections";
import { isOutside } from "../formats/articlePath";
import { FORMATS } from "../formats/export/exports";
import { type ExportOptions, filterInForce, type Format } from "../formats/export/format";
import { leftOutText } from "../formats/filterText";
import { causeOf, count, tally } from "../formats/plainText";
import type { ExportOrder } from "../service/facade";
import type { Feature } from "./feature";
import { plainMessage } from "./markup";
import { inBackground } from "./messages";
import { answered, prompts } from "./prompts";
import { askTarget, checkTarget } from "./saving";
import { wholeLibrary } from "./status";
import { locate } from "./targets";
import type { Browsing } from "./views/browsing";
import { exists, fileName, replace } from "./workspace/files";
import { libraryPath, uriOf } from "./workspace/paths";
import type { Workspace } from "./workspace/workspace";

/** What a caller may give in place of the prompts. */
interface Choices {
  readonly format?: string;
  readonly scope?: "article" | "workspace";
  readonly target?: vscode.Uri;
}

type Order = Omit<ExportOrder, "target">;

async function askFormat(
  given: string | undefined,
  isOffered: (format: Format) => boolean = () => true,
): Promise<string> {
  const items = [...FORMATS]
    .filter(([, format]) => isOffered(format))
    .map(([name, { label }]) => ({ name, label }));
  return (
    items.find(({ name }) => name === given) ??
    answered(await prompts().showQuickPick(items, { title: "Export as" }))
  ).name;
}

async function askScope(workspace: Workspace): Promise<Choices["scope"]> {
  const document = vscode.window.activeTextEditor?.document;
  if (!document || !workspace.scope.includes(document)) return "workspace";
  if (!vscode.workspace.workspaceFolders?.length) return "article";
  const items = [
    { label: "All articles in the workspace", scope: "workspace" as const },
    { label: "This article", scope: "article" as const },
  ];
  return answered(await prompts().showQuickPick(items, { title: "Export" })).scope;
}

/** An export's offsets are those of the text that was read, which unsaved edits set apart. */
async function offerToSave(workspace: Workspace, scope: Choices["scope"]): Promise<void> {
  const documents =
    scope === "article"
      ? [vscode.window.activeTextEditor?.document]
      : vscode.workspace.textDocuments;
  const edited = documents.filter(
    (one) => one?.isDirty && !one.isUntitled && workspace.scope.includes(one),
  );
  if (!edited.length) return;
  const [save, ignore] = ["Save and Export", "Export Without Saving"];
  const message = `There are unsaved edits in ${count(edited.length, "article")}.`;
  const detail = "Unless they are saved, the export's offsets will not fit the files on disk.";
  if (
    answered(
      await vscode.window.showWarningMessage(message, { modal: true, detail }, save, ignore),
    ) === ignore
  )
    return;
  for (const document of edited)
    if (!(await document?.save())) throw new vscode.CancellationError();
}

/** The same articles, under the same paths, that the command line would be given. */
async function articlesOf(
  workspace: Workspace,
  scope: Choices["scope"],
): Promise<Order["articles"]> {
  const isAll = scope !== "article";
  if (isAll) await wholeLibrary(workspace);
  if (isAll && !workspace.documents.uris().map(libraryPath).some(isOutside)) return undefined;
  const paths = isAll ? await workspace.library.paths() : [(await locate(workspace)).article.path];
  const own = paths.filter((one) => !isOutside(one));
  return own.length
    ? own.map((one) => [one, one])
    : paths.map((one) => [one, fileName(uriOf({ path: one }))]);
}

/** The service writes to the local disk, so an export to another file system is copied there. */
async function write(workspace: Workspace, order: Order, target: vscode.Uri): Promise<void> {
  const service = await workspace.service();
  if (target.scheme === "file") return service.export({ ...order, target: target.fsPath });
  const scratch = await fs.mkdtemp(path.join(os.tmpdir(), "newsmark-"));
  try {
    await service.export({ ...order, target: path.join(scratch, fileName(target)) });
    for (const name of await fs.readdir(scratch)) {
      const copy = (temporary: vscode.Uri): Thenable<void> =>
        vscode.workspace.fs.copy(vscode.Uri.file(path.join(scratch, name)), temporary);
      await replace(vscode.Uri.joinPath(target, "..", name), copy);
    }
  } finally {
    await fs.rm(scratch, { recursive: true, force: true });
  }
}

async function leftOutOf({ library }: Workspace, format: Format, order: Order): Promise<number> {
  const filter = filterInForce(format, order);
  if (!filter) return 0;
  const filters = order.articles?.map(([one]) => ({ ...filter, path: one })) ?? [filter];
  return sum(await Promise.all(filters.map((one) => library.leftOut(one))));
}

export function exporting(workspace: Workspace, browsing: Browsing): Feature {
  /** `what` says what was exported. */
  const deliver = async (
    order: Order,
    given: vscode.Uri | undefined,
    what: string,
  ): Promise<vscode.Uri> => {
    const format = FORMATS.get(order.format) as Format;
    const isFolder = "files" in format;
    const stem = order.format === "speakers" ? "speakers" : "annotations";
    const ask = (): Promise<vscode.Uri> =>
      isFolder
        ? askTarget(`${stem}-${order.format}`)
        : askTarget(`${stem}.${format.extension}`, { [format.label]: [format.extension] });
    const target = given ?? (await ask());
    try {
      await checkTarget(workspace, target);
      if (isFolder && (await exists(target)))
        throw new Error("it is there already; name a new folder");
      await vscode.window.withProgress(
        { location: vscode.ProgressLocation.Window, title: "Exporting" },
        () => write(workspace, order, target),
      );
    } catch (error) {
      throw new Error(`Cannot export to ${fileName(target)}: ${causeOf(error)}`, { cause: error });
    }
    const { problems } = workspace.status;
    const skipped =
      problems && order.articles?.length !== 1
        ? ` ${count(problems, "file")} could not be read: see Needs Attention.`
        : "";
    const leftOut = await leftOutOf(workspace, format, order);
    const furniture = leftOut ? ` ${leftOutText(leftOut)}.` : "";
    const answer = vscode.window.showInformationMessage(
      plainMessage(`Exported ${what} to ${fileName(target)}.${furniture}${skipped}`),
      ...(isFolder ? [] : ["Open"]),
    );
    inBackground(
      answer.then((open) => open && vscode.commands.executeCommand("vscode.open", target)),
    );
    return target;
  };

  const run = async (choices: Choices = {}): Promise<vscode.Uri> => {
    const format = await askFormat(choices.format);
    const scope = choices.scope ?? (await askScope(workspace));
    // A program is not asked.
    if (!choices.target) await offerToSave(workspace, scope);
    const articles = await articlesOf(workspace, scope);
    return deliver(
      { format, articles },
      choices.target,
      count(articles?.length ?? (await workspace.library.size()), "article"),
    );
  };

  return {
    commands: {
      export: run,
      exportJson: (choices?: Choices) =>
        run({ scope: choices?.scope, target: choices?.target, format: "json" }),
      async exportShown(choices?: Choices) {
        const shown: ExportOptions = { filter: browsing.shown, order: browsing.order };
        const format = await askFormat(
          choices?.format,
          (one) => "write" in one && !!one.takesFilter,
        );
        return deliver(
          { format, ...shown },
          choices?.target,
          tally(await workspace.library.tally(browsing.shown)),
        );
      },
    },
  };
}
