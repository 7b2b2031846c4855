import * as vscode from "vscode";
import { wordKeys } from "../engine/text/words";
import { causeOf, count } from "../formats/plainText";
import { labelOf, type Spot, spotOf } from "../library/article";
import { rememberedWords } from "../library/check/find";
import type { Target } from "../pages/html";
import type { PageOrder } from "../service/queries";
import { Coalescer } from "./coalesce";
import type { Commands, Feature } from "./feature";
import { plainLabel } from "./markup";
import { inBackground, inform } from "./messages";
import { answered, prompts } from "./prompts";
import { askTarget, checkTarget } from "./saving";
import { columnBeside, point } from "./spotlight";
import { wholeLibrary } from "./status";
import { type Argument, citationFor, identityFor, locate } from "./targets";
import type { Browsing } from "./views/browsing";
import { fileName, writeAtomically } from "./workspace/files";
import { uriOf } from "./workspace/paths";
import type { Workspace } from "./workspace/workspace";

/** Gives a page's HTML as things now stand. A live page has links. */
export type Render = (isLive: boolean) => Promise<string>;

interface OpenPage {
  readonly panel: vscode.WebviewPanel;
  render: Render;
  /** The library's revision when it was drawn. */
  revision: number;
}

const MOST_MENTIONS = 1000;

function whyNotWords(text: string): string | undefined {
  try {
    rememberedWords(text);
    return undefined;
  } catch (error) {
    return causeOf(error).replace(/^g/, "G");
  }
}

/** The pages in editor tabs. Each kind has one panel, which follows edits and corrections. */
export class Pages implements Feature {
  private readonly open = new Map<string, OpenPage>();
  private readonly drawing = new Coalescer();
  readonly disposables: vscode.Disposable[];

  readonly commands: Commands = {
    showReport: () =>
      this.showOrder("Source Report", { page: "report", filter: this.browsing.filter }),
    showSpeaker: async (argument?: Argument) => {
      const selected = this.browsing.shown.speakers;
      const isFromPane =
        !argument?.identity &&
        !argument?.spot &&
        selected?.length === 1 &&
        (await this.workspace.library.identity(selected[0]));
      const { id, name } = isFromPane || (await identityFor(this.workspace, argument)).identity;
      await this.showOrder(name, { page: "speaker", id });
    },
    compareVersions: async (argument?: Argument) => {
      const { article, quote } = await citationFor(this.workspace, argument);
      await wholeLibrary(this.workspace);
      const { echo } = await citationFor(this.workspace, { spot: spotOf(article, quote.spans[0]) });
      if (!echo) return inform("No other article carries these words.");
      await this.showOrder(
        "Compare Versions",
        { page: "versions", path: article.path, words: quote.spans[0].text },
        vscode.ViewColumn.Beside,
      );
    },
    findQuotation: async (given?: unknown) => {
      const editor = vscode.window.activeTextEditor;
      const options = {
        title: "Find a Quotation",
        prompt: "The words, as you remember them",
        value: editor?.document.getText(editor.selection).slice(0, 1000),
        validateInput: whyNotWords,
      };
      const words =
        typeof given === "string" ? given : answered(await prompts().showInputBox(options));
      await this.showOrder("Find a Quotation", { page: "find", words }, vscode.ViewColumn.Beside);
    },
  };

  constructor(
    private readonly workspace: Workspace,
    private readonly browsing: Browsing,
  ) {
    this.disposables = [
      workspace.onDidChange(() => this.followChanges()),
      {
        dispose: () =>
          vscode.Disposable.from(
            ...[...this.open.values()].map(({ panel }) => panel),
          ).dispose() as unknown,
      },
    ];
  }

  async show(
    kind: string,
    title: string,
    column: vscode.ViewColumn,
    render: Render,
  ): Promise<void> {
    const { revision } = this.workspace.status;
    const html = await render(true);
    const panel = this.open.get(kind)?.panel ?? this.createPanel(kind, column);
    this.open.set(kind, { panel, render, revision });
    panel.title = plainLabel(title);
    panel.webview.html = html;
    panel.reveal();
  }

  private async showOrder(
    title: string,
    order: PageOrder,
    column = vscode.ViewColumn.Active,
  ): Promise<void> {
    const library = await wholeLibrary(this.workspace);
    await this.show(order.page, title, column, (isLive) => library.page(order, isLive));
  }

  private createPanel(kind: string, column: vscode.ViewColumn): vscode.WebviewPanel {
    const options = { enableScripts: true, enableFindWidget: true, localResourceRoots: [] };
    const panel = vscode.window.createWebviewPanel("newsmark.page", "", column, options);
    panel.onDidDispose(() => this.open.delete(kind));
    panel.onDidChangeViewState(() => this.followChanges());
    panel.webview.onDidReceiveMessage((target: Target) => inBackground(this.follow(target, kind)));
    return panel;
  }

  private followChanges(): void {
    const { revision, isSettled } = this.workspace.status;
    for (const [kind, page] of this.open) {
      if (!isSettled || !page.panel.visible || page.revision === revision) continue;
      page.revision = revision;
      const draw = async (): Promise<void> => {
        const html = await page.render(true);
        if (this.open.get(kind) === page && page.panel.webview.html !== html)
          page.panel.webview.html = html;
      };
      inBackground(this.drawing.run(kind, draw));
    }
  }

  private async follow(target: Target, kind: string): Promise<void> {
    const page = this.open.get(kind);
    if (!page) return;
    if ("filter" in target) return this.browsing.showInPane(target.filter);
    if ("speaker" in target)
      return vscode.commands.executeCommand("newsmark.showSpeaker", { identity: target.speaker });
    if ("action" in target) return this.save(page);
    const { spot, end } = "spot" in target ? target : await this.askMention(target.mentionsOf);
    // A source of a check need not be an article, and may be a file that the editor cannot show.
    if (!(await this.workspace.library.head(spot.path)))
      return vscode.commands.executeCommand("vscode.open", uriOf(spot), columnBeside(page.panel));
    const { article } = await locate(this.workspace, { spot });
    await point(article, [{ start: spot.offset, end }], { viewColumn: columnBeside(page.panel) });
  }

  private async askMention(id: string): Promise<{ spot: Spot; end: number }> {
    const items = (await this.workspace.library.mentions(id, { limit: MOST_MENTIONS })).map(
      ({ article, spans }) => ({
        label: plainLabel(labelOf(article)),
        description: count(spans.length, "mention"),
        spot: spotOf(article, spans[0]),
        end: spans[0].end,
      }),
    );
    return items.length === 1
      ? items[0]
      : answered(await prompts().showQuickPick(items, { title: count(items.length, "article") }));
  }

  private async save({ panel, render }: OpenPage): Promise<void> {
    const target = await askTarget(`${wordKeys(panel.title).join("-")}.html`, {
      "Web page": ["html"],
    });
    await checkTarget(this.workspace, target);
    await writeAtomically(target, Buffer.from(await render(false)));
    inform(`Saved ${fileName(target)}.`);
  }
}
