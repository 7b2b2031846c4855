import * as vscode from "vscode";
import { figure } from "../../formats/plainText";
import { mapped } from "../../library/pace";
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
  readonly children?: () => readonly Row[] | Promise<readonly Row[]>;
  parent?: Row;
}

const PAGE = 200;

/** Rows for the first page of a list; the rest are under a last row, a page at a time. */
export async function paged<T>(
  items: readonly T[],
  toRow: (item: T) => Row,
  from = 0,
): Promise<Row[]> {
  const rows = await mapped(items.slice(from, from + PAGE), toRow);
  const left = items.length - from - PAGE;
  return left > 0
    ? [
        ...rows,
        {
          key: "more",
          label: `${figure(left)} more…`,
          icon: "ellipsis",
          children: () => paged(items, toRow, from + PAGE),
        },
      ]
    : rows;
}

const idOf = (row: Row): string => (row.parent ? `${idOf(row.parent)}/${row.key}` : row.key);

export class Tree implements vscode.TreeDataProvider<Row>, vscode.Disposable {
  readonly view: vscode.TreeView<Row>;
  private readonly changes = new vscode.EventEmitter<void>();
  readonly onDidChangeTreeData = this.changes.event;
  private sources: unknown[] = [];

  constructor(
    id: string,
    private readonly roots: () => readonly Row[] | Promise<readonly Row[]>,
  ) {
    this.view = vscode.window.createTreeView(id, { treeDataProvider: this, showCollapseAll: true });
  }

  refresh(): void {
    this.changes.fire();
  }

  /** Refreshes, unless the rows would come from the same things as last time. */
  follow(...sources: unknown[]): void {
    if (sources.some((source, i) => source !== this.sources[i])) this.refresh();
    this.sources = sources;
  }

  async getChildren(parent?: Row): Promise<Row[]> {
    const rows = await (parent ? (parent.children?.() ?? []) : this.roots());
    return rows.map((row) => Object.assign(row, { parent }));
  }

  getParent(row: Row): Row | undefined {
    return row.parent;
  }

  getTreeItem(row: Row): vscode.TreeItem {
    const { Collapsed, Expanded, None } = vscode.TreeItemCollapsibleState;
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
      collapsibleState: row.children ? (row.expanded ? Expanded : Collapsed) : None,
    };
  }

  dispose(): void {
    this.view.dispose();
    this.changes.dispose();
  }
}
