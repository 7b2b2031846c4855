/** The one model behind the tree, the Quotes pane and the report. */
import { isDeepStrictEqual as isSame } from "node:util";
import * as vscode from "vscode";
import {
  definedIn,
  type Filter,
  framed,
  isFiltered,
  QUOTE_KINDS,
  type QuoteOrder,
  without,
} from "../../library/filter";
import { Coalescer } from "../coalesce";
import type { Feature } from "../feature";
import { inBackground } from "../messages";
import type { Workspace } from "../workspace/workspace";
import { track, type Tracked, untracked } from "./tracking";

/** What the user last asked for. It outlasts a reload. */
interface Wanted {
  readonly filter: Tracked;
  readonly selection: Tracked;
  readonly order: QuoteOrder;
}

const STORED = "browsing";
const NOTHING: Wanted = { filter: untracked({}), selection: untracked({}), order: "newest" };

/**
 * The tree lists what passes the filter, and the pane the selected part of that. Where the tree has
 * no such part, nothing is selected, and so the pane is never empty beside a tree that is not.
 */
export class Browsing implements Feature {
  filter: Filter = {};
  /** The further conditions of the row or the figure that was picked. */
  selection: Filter = {};
  private wanted: Wanted;
  /** What `filter` and `selection` were last worked out from. */
  private basis?: { readonly wanted: Wanted; readonly revision: number };
  private readonly work = new Coalescer();
  private readonly changes = new vscode.EventEmitter<void>();
  readonly onDidChange = this.changes.event;
  readonly disposables: vscode.Disposable[];

  constructor(
    private readonly workspace: Workspace,
    private readonly state: vscode.Memento,
  ) {
    this.wanted = state.get<Wanted>(STORED, NOTHING);
    this.disposables = [this.changes, workspace.onDidChange(() => inBackground(this.upToDate()))];
  }

  get order(): QuoteOrder {
    return this.wanted.order;
  }

  /** What the pane lists. */
  get shown(): Filter {
    return { ...this.filter, ...this.selection };
  }

  /** Sets some conditions, or drops those that are undefined, and keeps the others. */
  narrow(conditions: Filter): void {
    const others = without(this.selection, (key) => key in conditions);
    this.set({ ...this.filter, ...conditions }, others);
  }

  /** `selection` may repeat the filter's conditions. */
  select(selection: Filter): void {
    const further = without(selection, (key) => isSame(selection[key], this.filter[key]));
    if (!isSame(further, this.selection)) this.set(this.filter, further);
  }

  sort(order: QuoteOrder): void {
    this.wanted = { ...this.wanted, order };
    this.changes.fire();
    inBackground(this.upToDate());
  }

  set(filter: Filter, selection: Filter = {}): void {
    [this.filter, this.selection] = [framed(definedIn(filter)), definedIn(selection)];
    const { wanted } = this;
    this.wanted = {
      filter: { ...wanted.filter, filter: this.filter },
      selection: { ...wanted.selection, filter: this.selection },
      order: wanted.order,
    };
    this.changes.fire();
    inBackground(this.upToDate());
  }

  /** Lists exactly these quotes in the pane. The filter stays if they were counted under it. */
  async showInPane(quotes: Filter, isUnderFilter: boolean): Promise<void> {
    if (!isUnderFilter) this.set({});
    // An empty selection would show the pane's welcome, and not every quote.
    this.select(isFiltered(quotes) ? quotes : { kinds: QUOTE_KINDS });
    await vscode.commands.executeCommand("newsmark.quotes.focus");
  }

  /** Resolves once the conditions fit the library as it stands. */
  upToDate(): Promise<void> {
    return this.work.run("follow", () => this.follow());
  }

  private async follow(): Promise<void> {
    const { wanted, basis } = this;
    const { library, status } = this.workspace;
    if (basis?.wanted === wanted && basis.revision === status.revision) return;
    const filter = await track(library, wanted.filter);
    const selection = await track(library, wanted.selection);
    const isHidden = await this.hides(framed(filter.present), selection.present);
    if (this.wanted !== wanted) return;
    this.wanted = { ...wanted, filter: filter.tracked, selection: selection.tracked };
    this.basis = { wanted: this.wanted, revision: status.revision };
    if (!isSame(this.wanted, this.state.get(STORED, NOTHING)))
      inBackground(this.state.update(STORED, this.wanted));
    const before = [this.filter, this.selection];
    [this.filter, this.selection] = [framed(filter.present), isHidden ? {} : selection.present];
    if (!isSame([this.filter, this.selection], before)) this.changes.fire();
  }

  /** Whether a filter passes some quotes, but none of those selected. */
  private async hides(filter: Filter, selection: Filter): Promise<boolean> {
    if (!isFiltered(filter) || !isFiltered(selection)) return false;
    const { library } = this.workspace;
    if ((await library.tally({ ...filter, ...selection })).quotes) return false;
    return (await library.tally(filter)).quotes > 0;
  }
}
