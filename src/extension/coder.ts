import * as vscode from "vscode";
import { oneLine } from "../engine/text/words";
import { answered, prompts } from "./prompts";
import { setting } from "./settings";

/** The name under which this user codes. Hovers and the pane show no code but theirs. */
export const coderName = (): string | undefined =>
  oneLine(setting<string>("newsmark.coder") ?? "") || undefined;

/** It asks the first time. */
export async function askCoderName(): Promise<string> {
  const known = coderName();
  if (known) return known;
  const typed = await prompts().showInputBox({
    title: "Your Name as a Coder",
    prompt: "It is stored with your codes. Initials will do",
    validateInput: (text) => (oneLine(text) ? undefined : "Type a name."),
  });
  const name = oneLine(answered(typed));
  await vscode.workspace
    .getConfiguration("newsmark")
    .update("coder", name, vscode.ConfigurationTarget.Global);
  return name;
}
