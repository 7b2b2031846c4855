/** The user's own categories for speakers. */
import * as vscode from "vscode";
import { unique } from "../../engine/collections";
import { oneLine } from "../../engine/text/words";
import { readCategoryTable } from "../../formats/decisionTables";
import { count } from "../../formats/plainText";
import { caseless, type Categorized, namesFor } from "../../library/categories";
import type { Feature } from "../feature";
import { plainLabel } from "../markup";
import { inform, warn } from "../messages";
import { answered, pickAsTyped, prompting } from "../prompts";
import { wholeLibrary } from "../status";
import { type Argument, identityFor } from "../targets";
import type { Workspace } from "../workspace/workspace";
import { readTableFile, someOf } from "./tables";

interface ValueItem extends vscode.QuickPickItem {
  readonly value: string;
}

/** What is typed comes first, so Enter takes it: as it is known, in any letter case, or as new. */
function itemsFor(typed: string, known: readonly string[], none?: string): ValueItem[] {
  const item = (value: string): ValueItem => ({
    label: plainLabel(value),
    value,
    alwaysShow: true,
  });
  const noValue = none ? [{ label: none, value: "" }] : [];
  if (!typed) return [...known.map(item), ...noValue];
  const [same, like] = [
    known.filter((value) => caseless(value) === caseless(typed)),
    known.filter((value) => caseless(value).includes(caseless(typed))),
  ];
  if (same.length) return unique([...same, ...like]).map(item);
  const isNone = caseless(typed) === caseless(none ?? "");
  return [...(isNone ? noValue : [{ ...item(typed), description: "new" }]), ...like.map(item)];
}

/** One of the known values, or a new one. `none` labels a choice that gives the empty string. */
async function askValue(
  title: string,
  known: readonly string[],
  placeholder: string,
  none?: string,
): Promise<string> {
  const options = { title: plainLabel(title), placeholder };
  const item = await pickAsTyped((typed) => itemsFor(oneLine(typed), known, none), options);
  return answered(item).value;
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
        folders.map(({ uri }) => ({ folder: uri, entry: { kind: "categories", rows } })),
      );
  };
  const setCategory = async (
    argument?: Argument,
    given?: { category?: string; value?: string },
  ): Promise<void> => {
    const { identity } = await identityFor(workspace, argument);
    const { name } = identity;
    const known = await workspace.library.categories();
    const category =
      given?.category ??
      (await askValue(
        `Which category, for ${name}?`,
        [...known.keys()],
        "Choose or type one, such as sector or party",
      ));
    const values = [...known].find(([one]) => caseless(one) === caseless(category))?.[1] ?? [];
    const value =
      given?.value ??
      (await askValue(`${name}: ${category}`, values, "Choose or type a value", "None"));
    await store(namesFor(identity).map((speaker) => ({ speaker, category, value })));
  };
  return {
    commands: {
      setCategory: prompting("Categorize a Speaker", setCategory),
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
          warn(
            `${done} These fit no speaker by name and roles, or more than one: ${someOf(unmatched)}.`,
          );
        else inform(done);
      },
    },
  };
}
