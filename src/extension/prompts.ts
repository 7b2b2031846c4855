/**
 * Keeps keys that were meant for a prompt out of the article. When a prompt closes, the focus falls
 * to the editor, where the next key would replace whatever is selected. The linter sends every
 * prompt through here.
 */
import * as vscode from "vscode";
import { inBackground } from "./messages";

type Prompts = Pick<
  typeof vscode.window,
  "showQuickPick" | "showInputBox" | "showOpenDialog" | "showSaveDialog" | "showWorkspaceFolderPick"
>;

let held: vscode.QuickPick<vscode.QuickPickItem> | undefined;

/** A cancelled prompt ends its command quietly. */
export function answered<T>(answer: T | undefined): T {
  if (answer === undefined) throw new vscode.CancellationError();
  return answer;
}

export function dropSelections(): void {
  for (const editor of vscode.window.visibleTextEditors)
    if (editor.selections.some(({ isEmpty }) => !isEmpty))
      editor.selection = new vscode.Selection(editor.selection.start, editor.selection.start);
}

/** The editor's prompts, with no text left selected beneath them. */
export function prompts(): Prompts {
  dropSelections();
  return vscode.window;
}

/**
 * A list to fill. It is the one that holds the keyboard, if one does, with whatever has been typed
 * into it.
 */
function pickList<T extends vscode.QuickPickItem>(): vscode.QuickPick<T> {
  dropSelections();
  const list = held ?? vscode.window.createQuickPick();
  held = undefined;
  list.busy = false;
  return list as vscode.QuickPick<T>;
}

/** Resolves once the editor has had a list's changes. It sends them after a tick, and in order. */
async function screenUpdated(): Promise<void> {
  await new Promise((resolve) => setTimeout(resolve));
  await vscode.commands.executeCommand("noop");
}

/** A list that is made afresh for whatever is typed. Enter takes its first row, however quick. */
export function pickAsTyped<T extends vscode.QuickPickItem>(
  itemsFor: (typed: string) => readonly T[],
  options: { readonly title?: string; readonly placeholder: string },
): Promise<T | undefined> {
  const list = Object.assign(pickList<T>(), options);
  const first = (): T[] =>
    list.items.filter(({ kind }) => kind !== vscode.QuickPickItemKind.Separator).slice(0, 1);
  const fill = (typed: string): void => {
    list.items = itemsFor(typed);
    // The editor would rank the items by its own lights.
    list.activeItems = first();
  };
  fill(list.value);
  /** How many narrowed lists are on their way to the screen. */
  let unseen = 0;
  return new Promise((resolve) => {
    const close = (item?: T): void => {
      resolve(item);
      list.dispose();
    };
    list.onDidChangeValue((typed) => {
      fill(typed);
      unseen++;
      inBackground(screenUpdated().finally(() => unseen--));
    });
    list.onDidAccept(() => {
      // The editor tells of a row by its number, which in a newer list is someone else's.
      const picked = unseen ? undefined : list.selectedItems.at(0);
      const item = picked ?? first().at(0);
      if (item) close(item);
    });
    list.onDidHide(() => close());
    list.show();
  });
}

/** Runs a command that has to wait before it can prompt. An empty list takes the keys meanwhile. */
export async function holdingKeyboard<T>(title: string, command: () => Promise<T>): Promise<T> {
  const list = Object.assign(vscode.window.createQuickPick(), { title, busy: true });
  held = list;
  list.show();
  try {
    return await command();
  } finally {
    if (held === list) held = undefined;
    list.dispose();
  }
}

/**
 * A command whose second argument stands in for its prompts. Without that, it holds the keyboard.
 */
export function prompting<Argument, Given>(
  title: string,
  command: (argument?: Argument, given?: Given) => Promise<void>,
): (argument?: Argument, given?: Given) => Promise<void> {
  return (argument, given) =>
    given === undefined
      ? holdingKeyboard(title, () => command(argument))
      : command(argument, given);
}
