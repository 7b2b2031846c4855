/** Which quotes the side panel shows. */
import * as vscode from "vscode";
import { KIND_LABELS, tally } from "../../formats/plainText";
import { type Filter, QUOTE_KINDS, type QuoteOrder } from "../../library/filter";
import type { Commands, Feature } from "../feature";
import { answered, prompts } from "../prompts";
import { type Argument, identityFor } from "../targets";
import type { Workspace } from "../workspace/workspace";

const defined = (filter: Filter): Filter =>
  Object.fromEntries(Object.entries(filter).filter(([, value]) => value !== undefined));

export class Browsing implements Feature {
  /** The conditions on the tree and the pane alike. */
  filter: Filter = {};
  /** Further conditions on the pane alone, from the row or the figure that was picked. */
  selection: Filter = {};
  order: QuoteOrder = "newest";
  private readonly changes = new vscode.EventEmitter<void>();
  readonly onDidChange = this.changes.event;
  readonly disposables = [this.changes];

  readonly commands: Commands = {
    searchQuotes: async (given?: unknown) => {
      const options = {
        title: "Search Quotes",
        prompt: 'Words from a quote, a "phrase", or a name',
        value: this.filter.words,
      };
      const words =
        typeof given === "string" ? given : answered(await prompts().showInputBox(options));
      this.narrow({ words: words.trim() || undefined });
      await this.reveal();
    },
    filterQuotes: async (given?: unknown) => {
      const items = QUOTE_KINDS.map((value) => ({
        value,
        label: KIND_LABELS[value],
        picked: this.filter.kinds?.includes(value) ?? true,
      }));
      const chosen = Array.isArray(given)
        ? items.filter(({ value }) => given.includes(value))
        : answered(
            await prompts().showQuickPick(items, { title: "Kinds of Quote", canPickMany: true }),
          );
      const isSome = chosen.length > 0 && chosen.length < items.length;
      this.narrow({ kinds: isSome ? chosen.map(({ value }) => value) : undefined });
      await this.reveal();
    },
    clearFilters: async () => {
      this.set({}, {});
      await this.reveal();
    },
    showQuotes: async (argument?: Argument) => {
      this.set({ speakers: [(await identityFor(this.workspace, argument)).identity.id] }, {});
      await this.reveal();
    },
    copyShown: async () => {
      const { library } = this.workspace;
      const [text, counts] = await Promise.all([
        library.citations(this.shown, this.order),
        library.tally(this.shown),
      ]);
      await vscode.env.clipboard.writeText(text);
      vscode.window.setStatusBarMessage(`Copied ${tally(counts)}`, 3000);
    },
  };

  constructor(private readonly workspace: Workspace) {}

  /** What the pane lists. */
  get shown(): Filter {
    return { ...this.filter, ...this.selection };
  }

  /** Sets some conditions, or drops those that are undefined, and keeps the others. */
  narrow(conditions: Filter): void {
    const others = Object.entries(this.selection).filter(([key]) => !(key in conditions));
    this.set({ ...this.filter, ...conditions }, Object.fromEntries(others));
  }

  select(selection: Filter): void {
    this.set(this.filter, selection);
  }

  sort(order: QuoteOrder): void {
    this.order = order;
    this.changes.fire();
  }

  /** Lists exactly these quotes. */
  async showInPane(filter: Filter): Promise<void> {
    // An empty selection would show the pane's welcome, and not every quote.
    this.set({}, Object.keys(defined(filter)).length ? filter : { kinds: QUOTE_KINDS });
    await vscode.commands.executeCommand("newsmark.quotes.focus");
  }

  private set(filter: Filter, selection: Filter): void {
    [this.filter, this.selection] = [defined(filter), defined(selection)];
    this.changes.fire();
  }

  private async reveal(): Promise<void> {
    await vscode.commands.executeCommand("newsmark.speakers.focus");
  }
}
