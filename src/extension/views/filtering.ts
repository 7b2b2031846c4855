/** The commands that choose which quotes the side panel shows, and the one that copies them. */
import * as vscode from "vscode";
import { leftOutText } from "../../formats/filterText";
import { KIND_LABELS, tally } from "../../formats/plainText";
import { isFiltered, QUOTE_KINDS } from "../../library/filter";
import type { Feature } from "../feature";
import { inform, setContext } from "../messages";
import { answered, prompts } from "../prompts";
import { type Argument, identityFor } from "../targets";
import type { Workspace } from "../workspace/workspace";
import type { Browsing } from "./browsing";

async function revealTree(): Promise<void> {
  await vscode.commands.executeCommand("newsmark.speakers.focus");
}

export const filtering = (workspace: Workspace, browsing: Browsing): Feature => ({
  disposables: [browsing.onDidChange(() => setContext("isFiltered", isFiltered(browsing.shown)))],
  commands: {
    async searchQuotes(given?: unknown) {
      const options = {
        title: "Search Quotes",
        prompt: 'Words from a quote, a "phrase", or a name',
        value: browsing.filter.words,
      };
      const words =
        typeof given === "string" ? given : answered(await prompts().showInputBox(options));
      browsing.narrow({ words: words.trim() || undefined });
      await revealTree();
    },
    async filterQuotes(given?: unknown) {
      const items = QUOTE_KINDS.map((value) => ({
        value,
        label: KIND_LABELS[value],
        picked: browsing.filter.kinds?.includes(value) ?? true,
      }));
      const chosen = Array.isArray(given)
        ? items.filter(({ value }) => given.includes(value))
        : answered(
            await prompts().showQuickPick(items, { title: "Kinds of Quote", canPickMany: true }),
          );
      const isSome = chosen.length > 0 && chosen.length < items.length;
      browsing.narrow({ kinds: isSome ? chosen.map(({ value }) => value) : undefined });
      await revealTree();
    },
    async clearFilters() {
      browsing.set({});
      await revealTree();
    },
    async showQuotes(argument?: Argument) {
      browsing.set({ speakers: [(await identityFor(workspace, argument)).identity.id] });
      await revealTree();
    },
    async copyShown() {
      await browsing.upToDate();
      const [text, counts, leftOut] = await Promise.all([
        workspace.library.citations(browsing.shown, browsing.order),
        workspace.library.tally(browsing.shown),
        workspace.library.leftOut(browsing.shown),
      ]);
      await vscode.env.clipboard.writeText(text);
      const message = `Copied ${tally(counts)}${leftOut ? `. ${leftOutText(leftOut)}.` : ""}`;
      if (leftOut) inform(message);
      else vscode.window.setStatusBarMessage(message, 3000);
    },
  },
});
