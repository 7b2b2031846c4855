/** Takes back an exported CSV that was edited in a spreadsheet. */
import * as vscode from "vscode";
import { describeChanged, readEditedTable } from "../../formats/editedTable";
import { count } from "../../formats/plainText";
import type { Applied, RowNote } from "../../service/applying";
import { askCoderName } from "../coder";
import type { Feature } from "../feature";
import { inform } from "../messages";
import { answered, prompts } from "../prompts";
import { wholeLibrary } from "../status";
import type { Workspace } from "../workspace/workspace";
import { plainLabel } from "../markup";
import { readTableFile } from "./tables";

const rowsUnder = (label: string, notes: readonly RowNote[]): vscode.QuickPickItem[] => [
  { label, kind: vscode.QuickPickItemKind.Separator },
  ...notes.map(({ row, text }) => ({ label: `Row ${row}`, description: plainLabel(text) })),
];

/** Lists every row that matters. Only the first item goes on. */
async function confirm({ changed, problems, passedOver }: Applied, coder?: string): Promise<void> {
  const store = {
    label: changed.length
      ? `$(check) Store ${describeChanged(changed)}`
      : "There is nothing to store",
    description: coder && plainLabel(`as ${coder}`),
  };
  const items = [
    store,
    ...rowsUnder("cannot be stored", problems),
    ...rowsUnder("to store", changed),
    ...rowsUnder("passed over", passedOver),
  ];
  const title = `Apply an Edited CSV: ${count(problems.length, "problem")}`;
  const options = { title, matchOnDescription: true, ignoreFocusOut: true };
  let picked;
  while (picked !== store) picked = answered(await prompts().showQuickPick(items, options));
}

export const applying = (workspace: Workspace): Feature => ({
  commands: {
    async applyTable(file?: unknown) {
      const given = file instanceof vscode.Uri ? file : undefined;
      const table = await readTableFile(given, "Apply an Edited CSV", readEditedTable);
      const coder = table.rows.some(({ codes }) => codes.length) ? await askCoderName() : undefined;
      await wholeLibrary(workspace);
      const service = await workspace.service();
      await confirm(await service.applyTable(table, coder, true), coder);
      const { changed } = await workspace.history.making(() => service.applyTable(table, coder));
      if (changed.length)
        inform(`Stored ${describeChanged(changed)}. Undo Correction takes it all back.`);
    },
  },
});
