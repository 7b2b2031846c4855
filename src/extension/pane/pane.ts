import * as vscode from "vscode";
import { offsetAt } from "../../engine/text/offsets";
import { oneLine } from "../../engine/text/words";
import { causeOf, count, figure, tally } from "../../formats/plainText";
import { typedDate } from "../../library/dates";
import { type Filter, isFiltered, QUOTE_KINDS } from "../../library/filter";
import { DEFAULT_SEED, typedSize } from "../../library/study/sample";
import { panePage } from "../../pages/pane";
import type { FromPane, ToPane } from "../../webview/paneMessages";
import { Coalescer } from "../coalesce";
import { coderName } from "../coder";
import type { Commands, Feature } from "../feature";
import { inBackground, setContext } from "../messages";
import { point } from "../spotlight";
import { citationAt, citationFor } from "../targets";
import type { Browsing } from "../views/browsing";
import { readString } from "../workspace/files";
import type { Workspace } from "../workspace/workspace";
import { entryOf } from "./entries";

const PAGE = 40;
/** A refresh keeps this many of the quotes that have been scrolled through. */
const MOST_KEPT = 1000;
const MOST_OUTLETS = 300;

function conditionOf(key: keyof Filter, value: string | null): Filter {
  if (value === null) return { [key]: undefined };
  if (key === "kinds")
    return { kinds: QUOTE_KINDS.filter((kind) => value.split(",").includes(kind)) };
  if (key === "anonymous" || key === "reprints") return { [key]: value === "true" };
  if (key === "category" || key === "code") {
    const [name, own] = value.split("\n");
    return { [key]: { name, value: own, ...(key === "code" && { coder: coderName() ?? "" }) } };
  }
  return { [key]: key === "since" || key === "until" ? typedDate(value) : value };
}

/** The Quotes pane: the quotes that `Browsing` picks out, a page at a time. */
export class QuotesPane implements Feature {
  readonly disposables: vscode.Disposable[];
  readonly commands: Commands = {
    followCursor: () => this.setFollowing(true),
    stopFollowingCursor: () => this.setFollowing(false),
  };
  private view?: vscode.WebviewView;
  private shown = { list: "", revision: -1, length: 0 };
  private asking = new vscode.CancellationTokenSource();
  private readonly work = new Coalescer();
  private isFollowing = false;

  constructor(
    private readonly workspace: Workspace,
    private readonly browsing: Browsing,
    private readonly extensionUri: vscode.Uri,
  ) {
    this.disposables = [
      workspace.onDidChange(() => this.refresh()),
      browsing.onDidChange(() => {
        this.asking.cancel();
        this.refresh();
      }),
      vscode.workspace.onDidChangeConfiguration(() => this.refresh()),
      vscode.window.onDidChangeTextEditorSelection(() => this.followCursor()),
      vscode.window.onDidChangeActiveTextEditor(() => this.followCursor()),
    ];
  }

  async attach(view: vscode.WebviewView): Promise<void> {
    this.view = view;
    view.webview.options = { enableScripts: true, localResourceRoots: [] };
    view.webview.onDidReceiveMessage((message: FromPane) => inBackground(this.receive(message)));
    view.onDidChangeVisibility(() => this.refresh());
    view.onDidDispose(() => {
      this.view = undefined;
    });
    view.webview.html = panePage(
      await readString(vscode.Uri.joinPath(this.extensionUri, "dist/pane.js")),
    );
  }

  private get list(): string {
    return JSON.stringify([this.browsing.shown, this.browsing.order, coderName()]);
  }

  private async post(message: ToPane): Promise<void> {
    await this.view?.webview.postMessage(message);
  }

  private async receive(message: FromPane): Promise<void> {
    switch (message.type) {
      case "ready":
        this.shown = { list: "", revision: -1, length: 0 };
        return this.refresh();
      case "more":
        return this.work.run("list", () => this.send(true));
      case "showLeftOut":
        return this.browsing.select({ ...this.browsing.selection, furniture: true });
      case "sort":
        return this.browsing.sort(message.order);
      case "narrow":
      case "draw":
        try {
          if (message.type === "draw") return this.draw(message.size, message.seed);
          return this.browsing.narrow(conditionOf(message.key, message.value));
        } catch (error) {
          return this.post({ type: "problem", message: causeOf(error) });
        }
      case "act": {
        const { action, spot } = message;
        if (action !== "open")
          return vscode.commands.executeCommand(`newsmark.${action}`, { spot });
        const { article, quote } = await citationFor(this.workspace, { spot });
        return point(article, quote.spans);
      }
    }
  }

  /** The sample is of the quotes that are shown, so the selection becomes part of the filter. */
  private draw(size: string, seed: string): void {
    const { browsing } = this;
    if (!size.trim()) return browsing.narrow({ sample: undefined });
    const sample = { size: typedSize(size), seed: oneLine(seed) || DEFAULT_SEED };
    browsing.set({ ...(browsing.filter.sample ? browsing.filter : browsing.shown), sample });
  }

  private refresh(): void {
    if (this.view?.visible) inBackground(this.work.run("list", () => this.send(false)));
  }

  /** Sends the list afresh if it has changed; or else, on request, its next page. */
  private async send(wantsMore: boolean): Promise<void> {
    await this.browsing.upToDate();
    const { list, shown } = this;
    const { shown: filter, order } = this.browsing;
    const { revision, pending } = this.workspace.status;
    const isCurrent = shown.list === list && shown.revision === revision;
    if (isCurrent && !wantsMore) return;
    const offset = isCurrent ? shown.length : 0;
    const kept = !isCurrent && shown.list === list ? Math.min(shown.length, MOST_KEPT) : 0;
    this.asking = new vscode.CancellationTokenSource();
    const library = this.workspace.libraryUntil(this.asking.token);
    const answers = await Promise.all([
      isFiltered(filter)
        ? library.quotes(filter, { order, offset, limit: Math.max(kept, PAGE) })
        : undefined,
      isFiltered(filter) && !offset ? library.summary(filter) : undefined,
      offset ? [] : library.publishers(),
      isFiltered(filter) && !offset ? library.leftOut(filter) : 0,
      library.categories(),
      library.variables(),
    ]).catch((error: unknown) => {
      if (!(error instanceof vscode.CancellationError)) throw error;
    });
    if (!answers) return;
    const [page, summary, outlets, leftOut, categories, variables] = answers;
    const entries = page?.items.map((citation) => entryOf(citation, filter, coderName())) ?? [];
    this.shown = { list, revision, length: offset + entries.length };
    const sentences = [
      summary?.quotes ? tally(summary) : "No quotes match. Drop a filter to see more",
      summary?.undated && `Left out for want of a date: ${count(summary.undated, "article")}`,
      pending > 1 && "Articles are still being read",
    ];
    setContext("hasQuotesShown", !!page?.total);
    await this.post({
      type: "listing",
      list,
      filter,
      order,
      outlets: outlets.slice(0, MOST_OUTLETS),
      categories: [...categories],
      variables: [...variables],
      conditions: summary?.conditions ?? [],
      summary: sentences.filter(Boolean).join(". "),
      leftOut: leftOut ? `${figure(leftOut)} left out` : "",
      total: page?.total ?? 0,
      offset,
      entries,
    });
  }

  private setFollowing(isFollowing: boolean): void {
    this.isFollowing = isFollowing;
    setContext("followsCursor", isFollowing);
    this.followCursor();
  }

  /** Lists the article's quotes, and brings the one at the cursor into view. */
  private followCursor(): void {
    const editor = vscode.window.activeTextEditor;
    if (!this.isFollowing || !editor || !this.view?.visible) return;
    const follow = async (): Promise<void> => {
      const article = await this.workspace.articleIn(editor.document);
      if (!article) return;
      const { path, citations, analysis } = article;
      this.browsing.select({ path });
      const citation = citationAt(article, offsetAt(analysis, editor.selection.active));
      if (!citation) return;
      await this.work.run("list", () => this.send(false));
      const pages = Math.ceil((citations.indexOf(citation) + 1 - this.shown.length) / PAGE);
      for (let page = 0; page < pages; page++) await this.work.run("list", () => this.send(true));
      await this.post({ type: "current", id: citation.id });
    };
    inBackground(this.work.run("cursor", follow));
  }
}
