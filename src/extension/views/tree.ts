import * as vscode from "vscode";
import { figure } from "../../formats/plainText";
import { type Page, pageOf, type Range } from "../../index/paging";
import type { Filter } from "../../library/filter";
import type { Argument } from "../targets";

/** A row describes itself. It is also the argument of the commands in its menu. */
export interface Row extends Argument {
  /** Unique among its siblings, and the same after a refresh. */
  readonly key: string;
  readonly label: string;
  readonly description?: string;
  readonly tooltip?: string;
  readonly icon?: string;
  readonly colour?: string;
  /** What menus match on. */
  readonly context?: string;
  readonly command?: vscode.Command;
  readonly expanded?: boolean;
  /** The quotes that it stands for, which the pane lists when it is selected. */
  readonly filter?: Filter;
  readonly children?: () => readonly Row[] | Promise<readonly Row[]>;
  parent?: Row;
}

export type Pager<T> = (range: Required<Range>) => Page<T> | Promise<Page<T>>;

const PAGE = 100;
/** The editor has all its rows once it has asked for none for this long. */
const QUIET_MS = 250;

export const pagerOf =
  <T>(items: readonly T[]): Pager<T> =>
  (range) =>
    pageOf(items, range);

/** Rows for the first page of a list; the rest are under a last row, a page at a time. */
export async function paged<T>(
  pager: Pager<T>,
  toRow: (item: T) => Row,
  offset = 0,
): Promise<Row[]> {
  const { items, total } = await pager({ offset, limit: PAGE });
  const left = total - offset - PAGE;
  const more = {
    key: "more",
    label: `${figure(left)} more…`,
    icon: "ellipsis",
    children: () => paged(pager, toRow, offset + PAGE),
  };
  return [...items.map((item) => toRow(item)), ...(left > 0 ? [more] : [])];
}

export class Tree implements vscode.TreeDataProvider<Row>, vscode.Disposable {
  readonly view: vscode.TreeView<Row>;
  private readonly changes = new vscode.EventEmitter<void>();
  readonly onDidChangeTreeData = this.changes.event;
  private readonly selections = new vscode.EventEmitter<Row>();
  readonly onDidSelect = this.selections.event;
  private state?: string;
  private isSelectionUntold = false;
  private readonly settlings = new vscode.EventEmitter<void>();
  /** Fires when the editor has all its rows, and `onDidSelect` has told of any click. */
  readonly onDidSettle = this.settlings.event;
  private quiet?: NodeJS.Timeout;
  private asked = 0;
  /** The rows that the editor has been given since the last refresh, by id. */
  private readonly loaded = new Map<string, Row>();
  /** How often each row has been deselected, by its id without that number. */
  private readonly deselections = new Map<string, number>();

  constructor(
    id: string,
    private readonly roots: () => readonly Row[] | Promise<readonly Row[]>,
  ) {
    this.view = vscode.window.createTreeView(id, { treeDataProvider: this, showCollapseAll: true });
    this.view.onDidChangeSelection(() => {
      this.isSelectionUntold = true;
      this.tellSelection();
      this.awaitQuiet();
    });
  }

  private awaitQuiet(): void {
    clearTimeout(this.quiet);
    this.quiet = setTimeout(() => {
      this.quiet = undefined;
      if (this.isSettled) this.settlings.fire();
    }, QUIET_MS);
  }

  /** During a refresh the editor cannot say which row was picked, until it has the new rows. */
  private tellSelection(): void {
    const row = this.view.selection.at(0);
    if (!row || !this.isSelectionUntold) return;
    this.isSelectionUntold = false;
    this.selections.fire(row);
  }

  /** Until it is, an empty selection may be a click on a row that is being refreshed. */
  get isSettled(): boolean {
    return !this.quiet && !this.asked && this.loaded.size > 0;
  }

  find(test: (row: Row) => boolean): Row | undefined {
    return [...this.loaded.values()].find(test);
  }

  /** The editor has no call for this, but it forgets a row whose id changes. */
  deselect(row: Row): void {
    const path = this.pathOf(row);
    this.deselections.set(path, (this.deselections.get(path) ?? 0) + 1);
    this.refresh();
  }

  private pathOf({ parent, key }: Row): string {
    return parent ? `${this.idOf(parent)}/${key}` : key;
  }

  private idOf(row: Row): string {
    const path = this.pathOf(row);
    return `${path} ${this.deselections.get(path) ?? 0}`;
  }

  refresh(): void {
    this.loaded.clear();
    this.changes.fire();
  }

  /** Refreshes, unless what the rows come from is as it was last time. */
  follow(...sources: unknown[]): void {
    const state = JSON.stringify(sources);
    if (state !== this.state) this.refresh();
    this.state = state;
  }

  async getChildren(parent?: Row): Promise<Row[]> {
    this.asked++;
    try {
      const rows = await (parent ? (parent.children?.() ?? []) : this.roots());
      for (const row of rows) {
        row.parent = parent;
        this.loaded.set(this.idOf(row), row);
      }
      return [...rows];
    } finally {
      this.asked--;
      setImmediate(() => this.tellSelection());
      this.awaitQuiet();
    }
  }

  getParent(row: Row): Row | undefined {
    return row.parent;
  }

  getTreeItem(row: Row): vscode.TreeItem {
    const { Collapsed, Expanded, None } = vscode.TreeItemCollapsibleState;
    const whenParent = row.expanded ? Expanded : Collapsed;
    return {
      id: this.idOf(row),
      label: row.label,
      description: row.description,
      tooltip: row.tooltip ?? [row.label, row.description].filter(Boolean).join("\n"),
      iconPath:
        row.icon &&
        new vscode.ThemeIcon(row.icon, row.colour ? new vscode.ThemeColor(row.colour) : undefined),
      contextValue: row.context,
      command: row.command,
      collapsibleState: row.children ? whenParent : None,
    };
  }

  dispose(): void {
    this.view.dispose();
    this.changes.dispose();
    this.selections.dispose();
    this.settlings.dispose();
    clearTimeout(this.quiet);
  }
}
