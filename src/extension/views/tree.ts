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

const idOf = (row: Row): string => (row.parent ? `${idOf(row.parent)}/${row.key}` : row.key);

export class Tree implements vscode.TreeDataProvider<Row>, vscode.Disposable {
  readonly view: vscode.TreeView<Row>;
  private readonly changes = new vscode.EventEmitter<void>();
  readonly onDidChangeTreeData = this.changes.event;
  private readonly selections = new vscode.EventEmitter<Row>();
  readonly onDidSelect = this.selections.event;
  private state?: string;
  private isSelectionUntold = false;

  constructor(
    id: string,
    private readonly roots: () => readonly Row[] | Promise<readonly Row[]>,
  ) {
    this.view = vscode.window.createTreeView(id, { treeDataProvider: this, showCollapseAll: true });
    this.view.onDidChangeSelection(() => {
      this.isSelectionUntold = true;
      this.tellSelection();
    });
  }

  /** During a refresh the editor cannot say which row was picked, until it has the new rows. */
  private tellSelection(): void {
    const row = this.view.selection.at(0);
    if (!row || !this.isSelectionUntold) return;
    this.isSelectionUntold = false;
    this.selections.fire(row);
  }

  refresh(): void {
    this.changes.fire();
  }

  /** Refreshes, unless what the rows come from is as it was last time. */
  follow(...sources: unknown[]): void {
    const state = JSON.stringify(sources);
    if (state !== this.state) this.refresh();
    this.state = state;
  }

  async getChildren(parent?: Row): Promise<Row[]> {
    const rows = await (parent ? (parent.children?.() ?? []) : this.roots());
    setImmediate(() => this.tellSelection());
    return rows.map((row) => Object.assign(row, { parent }));
  }

  getParent(row: Row): Row | undefined {
    return row.parent;
  }

  getTreeItem(row: Row): vscode.TreeItem {
    const { Collapsed, Expanded, None } = vscode.TreeItemCollapsibleState;
    const whenParent = row.expanded ? Expanded : Collapsed;
    return {
      id: idOf(row),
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
  }
}
