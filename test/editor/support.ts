import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { setTimeout } from "node:timers/promises";
import * as vscode from "vscode";

export const extension = vscode.extensions.getExtension("newsmark.newsmark");
export const features = async () => (await extension.activate()).start();
export const run = (command, ...args) =>
  vscode.commands.executeCommand(`newsmark.${command}`, ...args);
export const fileAt = (name) => path.join(vscode.workspace.workspaceFolders[0].uri.fsPath, name);

/** Retries a check until it holds, since file events and analyses come in their own time. */
export async function eventually(check) {
  for (const deadline = Date.now() + 40_000; ; await setTimeout(40)) {
    try {
      return await check(await (await features()).workspace.settled());
    } catch (error) {
      if (Date.now() > deadline) throw error;
    }
  }
}

/** Writes a file from outside the editor. */
export function write(name, content) {
  fs.mkdirSync(path.dirname(fileAt(name)), { recursive: true });
  fs.writeFileSync(fileAt(name), content);
}

/** Opens an article, and puts the cursor in some words or selects them. */
export async function cursorIn(file, words, select = false) {
  const editor = await vscode.window.showTextDocument(
    typeof file === "string" ? vscode.Uri.file(fileAt(file)) : file,
  );
  const offset = editor.document.getText().indexOf(words);
  assert.ok(offset >= 0, `${words} is not in the article`);
  const [start, end] = (select ? [offset, offset + words.length] : [offset + 1, offset + 1]).map(
    (at) => editor.document.positionAt(at),
  );
  editor.selection = new vscode.Selection(start, end);
  return editor;
}

export async function hoverOn(file, words) {
  const { document, selection } = await cursorIn(file, words);
  const hovers = await vscode.commands.executeCommand(
    "vscode.executeHoverProvider",
    document.uri,
    selection.start,
  );
  return hovers
    .flatMap(({ contents }) => contents.map(({ value }) => value.replace(/\\(.)/g, "$1")))
    .join("\n");
}

/** A view's rows, under the rows whose labels hold these words. */
export async function rows(view, ...trail) {
  const { tree } = (await features()).views[view];
  let found = await tree.getChildren();
  for (const words of trail) {
    const row = found.find(({ label }) => label.includes(words));
    assert.ok(row, `no row "${words}" among ${found.map(({ label }) => label).join(" | ")}`);
    found = await tree.getChildren(row);
  }
  return found;
}

export const labels = async (...path) => (await rows(...path)).map(({ label }) => label);

export const citationsIn = async (library, path) => (await library.article(path))?.citations ?? [];
/** "speaker status" for each quote of an article. */
export const speakersIn = async (library, path) =>
  (await citationsIn(library, path)).map(
    ({ speaker, quote }) => `${speaker?.name ?? "unknown"} ${quote.status}`,
  );
export const expectSpeakers = (path, expected) =>
  eventually(async (library) => assert.deepEqual(await speakersIn(library, path), expected));
export const expectArticles = (size) =>
  eventually(async (library) => assert.equal(await library.size(), size));

/** Presses Enter in the pick list until `done` holds. */
export const acceptUntil = (done) =>
  eventually(async (library) => {
    if (await done(library)) return;
    await vscode.commands.executeCommand("workbench.action.acceptSelectedQuickOpenItem");
    await setTimeout(1500);
    assert.fail("the pick list did not take effect");
  });

/** Leaves the workspace as it began: the samples, and nothing open. */
export async function reset() {
  await run("resumeIndexing");
  await run("clearFilters");
  await run("groupQuotes", "speaker");
  while (vscode.window.tabGroups.all.some(({ tabs }) => tabs.some(({ isDirty }) => isDirty)))
    await vscode.commands.executeCommand("workbench.action.revertAndCloseActiveEditor");
  await vscode.commands.executeCommand("workbench.action.closeAllEditors");
  // The editor reports nothing of a file that is deleted within a moment of being made.
  await setTimeout(400);
  for (const name of fs.readdirSync(fileAt(".")))
    if (!/^00\d_/.test(name)) fs.rmSync(fileAt(name), { recursive: true, force: true });
  const { workspace } = await features();
  await eventually(async (library) =>
    assert.deepEqual(
      [
        await library.size(),
        workspace.status.problems,
        workspace.store.all(),
        workspace.store.damaged.size,
      ],
      [3, 0, [], 0],
    ),
  );
}

export const sample = (index) =>
  fs
    .readdirSync(fileAt("."))
    .filter((name) => /^00\d_/.test(name))
    .sort()[index];
