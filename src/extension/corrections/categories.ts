/** The user's own categories for speakers. */
import * as vscode from "vscode";
import { oneLine } from "../../engine/text/words";
import { readCategoryTable } from "../../formats/decisionTables";
import { count } from "../../formats/plainText";
import { type Categorized, namesFor } from "../../library/categories";
import type { Feature } from "../feature";
import { plainLabel } from "../markup";
import { inform, warn } from "../messages";
import { answered, prompts } from "../prompts";
import { wholeLibrary } from "../status";
import { type Argument, identityFor } from "../targets";
import type { Workspace } from "../workspace/workspace";
import { readTableFile, someOf } from "./tables";

/** One of the known values, or a new one. `none` labels a choice that gives the empty string. */
async function askValue(
  title: string,
  known: readonly string[],
  example: string,
  none?: string,
): Promise<string> {
  const items = [
    ...known.map((value) => ({ label: plainLabel(value), value })),
    { label: "$(add) New…", value: undefined },
    ...(none ? [{ label: none, value: "" }] : []),
  ];
  const picked = known.length
    ? answered(await prompts().showQuickPick(items, { title: plainLabel(title) })).value
    : undefined;
  const validateInput = (typed: string): string | undefined =>
    typed.trim() ? undefined : "Type a word or two.";
  return (
    picked ??
    oneLine(
      answered(
        await prompts().showInputBox({
          title: plainLabel(title),
          placeHolder: example,
          validateInput,
        }),
      ),
    )
  );
}

export function categoryCommands(workspace: Workspace): Feature {
  const store = async (rows: readonly Categorized[]): Promise<void> => {
    const folders = vscode.workspace.workspaceFolders ?? [];
    if (!folders.length)
      throw new Error(
        "Categories are kept in the workspace folder. Open one with File > Open Folder.",
      );
    if (rows.length)
      await workspace.history.apply(
        folders.map(({ uri }) => ({ folder: uri, draft: { kind: "categories", rows } })),
      );
  };
  return {
    commands: {
      async setCategory(argument?: Argument, given?: { category?: string; value?: string }) {
        const { identity } = await identityFor(workspace, argument);
        const { name } = identity;
        const known = await workspace.library.categories();
        const category =
          given?.category ??
          (await askValue(`Which category, for ${name}?`, [...known.keys()], "sector, party…"));
        const value =
          given?.value ??
          (await askValue(`${name}: ${category}`, known.get(category) ?? [], "", "None"));
        await store(namesFor(identity).map((speaker) => ({ speaker, category, value })));
      },
      async importCategories(file?: unknown) {
        const rows = await readTableFile(
          file instanceof vscode.Uri ? file : undefined,
          "Speakers' Categories",
          readCategoryTable,
        );
        const { decisions, speakers, unmatched } = await (
          await wholeLibrary(workspace)
        ).categorized(rows);
        await store(decisions);
        const done = `Set categories for ${count(speakers, "speaker")}.`;
        if (unmatched.length)
          warn(`${done} These names fit no speaker, or more than one: ${someOf(unmatched)}.`);
        else inform(done);
      },
    },
  };
}
