import { isDeepStrictEqual as isSame } from "node:util";
import type * as vscode from "vscode";
import { leftOutText, NO_OUTLET, UNNAMED_SOURCES } from "../../formats/filterText";
import { count, tally, UNNAMED_LABELS } from "../../formats/plainText";
import { labelOf } from "../../library/article";
import {
  type Filter,
  isFiltered,
  NAMED_KINDS,
  type SourceKind,
  UNKNOWN,
  UNNAMED_KINDS,
} from "../../library/filter";
import type { Commands, Feature } from "../feature";
import { setContext } from "../messages";
import { answered, prompts } from "../prompts";
import type { Workspace } from "../workspace/workspace";
import type { Browsing } from "./browsing";
import { speakerRow } from "./rows";
import { paged, type Row, Tree } from "./tree";

const GROUPINGS = ["speaker", "article", "outlet"] as const;
type Grouping = (typeof GROUPINGS)[number];

const GROUPING = "grouping";
/** A filter that leaves no more quotes than this opens its speakers' rows. */
const FEW_QUOTES = 30;

/** The conditions of a row, or of the nearest above it that has some. */
const scopeOf = (row: Row | undefined): Filter | undefined =>
  row && (row.filter ?? scopeOf(row.parent));

/** The Quotes by Speaker tree. */
export class SpeakersView implements Feature {
  readonly tree = new Tree("newsmark.speakers", () => this.roots());
  readonly disposables: vscode.Disposable[];

  readonly commands: Commands = {
    groupQuotes: async (given?: unknown) => {
      const items = GROUPINGS.map((value) => ({
        value,
        label: `By ${value}`,
        description: value === this.grouping ? "current" : undefined,
      }));
      const { value } =
        items.find((item) => item.value === given) ??
        answered(await prompts().showQuickPick(items, { title: "Group Quotes" }));
      await this.state.update(GROUPING, value);
      this.tree.refresh();
    },
  };

  constructor(
    private readonly workspace: Workspace,
    private readonly browsing: Browsing,
    private readonly state: vscode.Memento,
  ) {
    const follow = (): void => {
      const { revision, articles, isSettled } = workspace.status;
      this.tree.follow(revision, !articles && isSettled, browsing.filter);
      this.showSelection();
    };
    this.disposables = [
      this.tree,
      workspace.onDidChange(follow),
      browsing.onDidChange(follow),
      this.tree.onDidSettle(() => this.showSelection()),
      this.tree.onDidSelect((row) => {
        const scope = scopeOf(row);
        if (scope) browsing.select(scope);
      }),
    ];
  }

  /** Selects the row whose quotes the pane lists; or where there is none, no row. */
  private showSelection(): void {
    const { tree, browsing } = this;
    const { filter, selection, shown } = browsing;
    const isListed = (scope: Filter): boolean => isSame({ ...filter, ...scope }, shown);
    const selected = tree.view.selection.at(0);
    const scope = scopeOf(selected);
    if (!tree.view.visible || !tree.isSettled || (scope && isListed(scope))) return;
    const row = isFiltered(selection) && tree.find((one) => !!one.filter && isListed(one.filter));
    // A refresh may take the row away first, and then its successor is selected.
    if (row) tree.view.reveal(row).then(undefined, () => undefined);
    else if (selected && scope) tree.deselect(selected);
  }

  private get grouping(): Grouping {
    return this.state.get<Grouping>(GROUPING, "speaker");
  }

  private emptiness(): string {
    const { articles, isSettled } = this.workspace.status;
    if (isFiltered(this.browsing.filter)) return "filtered";
    if (!isSettled) return "reading";
    return articles ? "noQuotes" : "noArticles";
  }

  private async roots(): Promise<Row[]> {
    await this.browsing.upToDate();
    const { filter } = this.browsing;
    const summary = isFiltered(filter) ? await this.workspace.library.summary(filter) : undefined;
    const conditions = summary?.conditions.map(({ label }) => label).join(", ") ?? "";
    this.tree.view.title = `Quotes by ${this.grouping[0].toUpperCase()}${this.grouping.slice(1)}`;
    this.tree.view.message = summary?.quotes ? `${tally(summary)}: ${conditions}` : undefined;
    setContext("quotes", this.emptiness());
    const isFew = !!summary && (summary.quotes <= FEW_QUOTES || filter.speakers?.length === 1);
    const [rows, leftOut] = await Promise.all([
      this.grouping === "speaker"
        ? this.speakerRows(filter, {}, isFew)
        : this.sourceRows(filter, this.grouping),
      this.leftOutRows(filter),
    ]);
    return [...rows, ...leftOut];
  }

  private async leftOutRows(filter: Filter): Promise<Row[]> {
    const quotes = await this.workspace.library.leftOut(filter);
    const scope = { furniture: true } as const;
    const row = {
      key: "left out",
      label: "Left out",
      description: `${count(quotes, "quote")} in captions, teasers and the like`,
      tooltip: leftOutText(quotes),
      icon: "circle-slash",
      filter: scope,
      children: () => this.speakerRows(filter, scope),
    };
    return quotes ? [row] : [];
  }

  private async speakerRows(filter: Filter, scope: Filter, expanded = false): Promise<Row[]> {
    const { library } = this.workspace;
    const both = { ...filter, ...scope };
    const rowsOf = (kinds: readonly SourceKind[]): Promise<Row[]> =>
      paged(
        (range) => library.speakers(both, kinds, range),
        (speaking) => {
          const row = speakerRow(library, speaking, filter, scope);
          // The editor keeps a known row as the user left it, so an opened one gets a new key.
          return expanded ? { ...row, key: `open ${row.key}`, expanded } : row;
        },
      );
    const [named, tallies, unknown] = await Promise.all([
      rowsOf(NAMED_KINDS),
      library.unnamedTallies(both, UNNAMED_KINDS),
      rowsOf([UNKNOWN]),
    ]);
    const kindRows = UNNAMED_KINDS.flatMap((kind): Row[] => {
      const counts = tallies.get(kind);
      const row = {
        key: kind,
        label: UNNAMED_LABELS[kind].all,
        expanded,
        filter: { ...scope, sourceKinds: [kind] },
      };
      return counts ? [{ ...row, description: tally(counts), children: () => rowsOf([kind]) }] : [];
    });
    const all = tallies.get("all");
    if (!all?.quotes) return [...named, ...unknown];
    const unnamed = {
      key: `unnamed ${String(expanded)}`,
      label: UNNAMED_SOURCES,
      description: tally(all),
      icon: "eye-closed",
      expanded,
      filter: { ...scope, sourceKinds: UNNAMED_KINDS },
      children: () => kindRows,
    };
    return [...named, unnamed, ...unknown];
  }

  private sourceRows(filter: Filter, grouping: "article" | "outlet"): Promise<Row[]> {
    return paged(
      (range) => this.workspace.library.originGroups(filter, grouping, range),
      ({ key, article, ...counts }) => {
        const scope = article ? { path: key } : { outlet: key };
        return {
          key: `${grouping} ${key}`,
          label: article ? labelOf(article) : key || NO_OUTLET,
          description: article ? count(counts.quotes, "quote") : tally(counts),
          icon: article ? "file" : "broadcast",
          filter: scope,
          children: () => this.speakerRows(filter, scope),
        };
      },
    );
  }
}
