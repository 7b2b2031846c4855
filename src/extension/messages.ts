/** Tells the user something, without waiting for them. */
import * as vscode from "vscode";
import { causeOf } from "../formats/plainText";
import { plainMessage } from "./markup";

export function reportFailure(error: unknown): void {
  if (error instanceof vscode.CancellationError) return;
  vscode.window.showErrorMessage(plainMessage(`Newsmark: ${causeOf(error)}`));
}

/** Lets some work go on by itself. If it fails, the user is told. */
export function inBackground(work: PromiseLike<unknown>): void {
  work.then(undefined, reportFailure);
}

export function inform(message: string): void {
  inBackground(vscode.window.showInformationMessage(plainMessage(message)));
}

export function warn(message: string): void {
  inBackground(vscode.window.showWarningMessage(plainMessage(message)));
}

const contexts = new Map<string, unknown>();

/** Sets a key that menus and welcome texts depend on. */
export function setContext(key: string, value: unknown): void {
  if (contexts.get(key) === value) return;
  contexts.set(key, value);
  inBackground(vscode.commands.executeCommand("setContext", `newsmark.${key}`, value));
}
