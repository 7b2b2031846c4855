import * as vscode from "vscode";
import { wordKeys } from "../engine/text/words";
import { causeOf, count } from "../formats/plainText";
import { labelOf, type Spot, spotOf } from "../library/article";
import { rememberedWords } from "../library/check/find";
import { draftsIn } from "../library/corrections/folderDecisions";
import type { Filter } from "../library/filter";
import type { Target } from "../pages/html";
import { Coalescer } from "./coalesce";
import type { Commands, Feature } from "./feature";
import { plainLabel } from "./markup";
import { inBackground, inform } from "./messages";
import { type PageKind, viewTypeOf } from "./pageKinds";
import { answered, prompts } from "./prompts";
import { askTarget, checkTarget } from "./saving";
import { columnBeside, point } from "./spotlight";
import { wholeLibrary } from "./status";
import { type Argument, citationFor, identityFor, locate } from "./targets";
import type { Browsing } from "./views/browsing";
import { track, type Tracked, untracked } from "./views/tracking";
import { fileName, writeAtomically } from "./workspace/files";
import { prefixOf, uriOf } from "./workspace/paths";
import type { Workspace } from "./workspace/workspace";

/** Gives a page's HTML as things now stand. A live page has links. */
export type Render = (isLive: boolean) => Promise<string>;

/** What a page is about. It is kept over a reload. */
interface Subject {
  /** The speaker or the article, followed through changes of name. */
  readonly tracked: Tracked;
  readonly words: string;
}

interface OpenPage {
  readonly panel: vscode.WebviewPanel;
  render: Render;
  /** What it was drawn from. */
  basis: string;
}

const MOST_MENTIONS = 1000;
const TITLES = {
  report: "Source Report",
  speaker: "Speaker",
  versions: "Compare Versions",
  find: "Find a Quotation",
};
const PANEL_OPTIONS = { enableScripts: true, enableFindWidget: true, localResourceRoots: [] };

const about = (filter: Filter, words = ""): Subject => ({ tracked: untracked(filter), words });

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
    showReport: () => this.showKind("report", about({})),
    showSpeaker: async (argument?: Argument) => {
      const { speakers } = this.browsing.shown;
      const selected = speakers?.length === 1 ? speakers[0] : undefined;
      const { identity } = await identityFor(this.workspace, argument, selected);
      await this.showKind("speaker", about({ speakers: [identity.id] }));
    },
    compareVersions: async (argument?: Argument) => {
      const { article, quote } = await citationFor(this.workspace, argument);
      await wholeLibrary(this.workspace);
      const { echo } = await citationFor(this.workspace, { spot: spotOf(article, quote.spans[0]) });
      if (!echo) return inform("No other article carries these words.");
      const subject = about({ path: article.path }, quote.spans[0].text);
      await this.showKind("versions", subject, vscode.ViewColumn.Beside);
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
      await this.showKind("find", about({}, words), vscode.ViewColumn.Beside);
    },
  };

  constructor(
    private readonly workspace: Workspace,
    private readonly browsing: Browsing,
    private readonly state: vscode.Memento,
  ) {
    this.disposables = [
      workspace.onDidChange(() => this.followChanges()),
      browsing.onDidChange(() => this.followChanges()),
    ];
  }

  async show(
    kind: string,
    title: string,
    column: vscode.ViewColumn,
    render: Render,
  ): Promise<void> {
    const basis = this.basisOf(kind);
    const html = await render(true);
    const panel =
      this.open.get(kind)?.panel ??
      this.adopt(
        kind,
        vscode.window.createWebviewPanel(viewTypeOf(kind), "", column, PANEL_OPTIONS),
      );
    this.open.set(kind, { panel, render, basis });
    panel.title = plainLabel(title);
    panel.webview.html = html;
    panel.reveal();
  }

  /** Takes back a page that was open before a reload. It is drawn once the articles are read. */
  restore(kind: PageKind, panel: vscode.WebviewPanel): void {
    const subject = this.state.get<Subject>(viewTypeOf(kind));
    if (!subject || this.open.has(kind)) {
      panel.dispose();
      return;
    }
    panel.webview.options = PANEL_OPTIONS;
    const render = this.rendererOf(kind, subject);
    this.open.set(kind, { panel: this.adopt(kind, panel), render, basis: "" });
    this.followChanges();
  }

  private async showKind(
    kind: PageKind,
    subject: Subject,
    column = vscode.ViewColumn.Active,
  ): Promise<void> {
    await wholeLibrary(this.workspace);
    const title = await this.titleOf(kind, subject.tracked.filter);
    await this.show(kind, title, column, this.rendererOf(kind, subject));
  }

  private async titleOf(kind: PageKind, { speakers }: Filter): Promise<string> {
    const speaker = speakers && (await this.workspace.library.identity(speakers[0]));
    return speaker?.name ?? TITLES[kind];
  }

  private rendererOf(kind: PageKind, { tracked: first, words }: Subject): Render {
    const { library } = this.workspace;
    let tracked = first;
    const render: Render = async (isLive) => {
      ({ tracked } = await track(library, tracked));
      await Promise.all([
        this.state.update(viewTypeOf(kind), { tracked, words }),
        this.browsing.upToDate(),
      ]);
      const { speakers: [id] = [""], path = "" } = tracked.filter;
      const title = plainLabel(await this.titleOf(kind, tracked.filter));
      const page = this.open.get(kind);
      if (page?.render === render) page.panel.title = title;
      const { filter } = this.browsing;
      return library.page({ page: kind, filter, id, path, words, drafts: this.drafts() }, isLive);
    };
    return render;
  }

  private drafts(): string[] {
    return (vscode.workspace.workspaceFolders ?? []).flatMap((folder) => {
      const { corrections } = this.workspace.store.ledgerOf(folder.uri);
      return draftsIn(corrections).map((path) => prefixOf(folder) + path);
    });
  }

  private adopt(kind: string, panel: vscode.WebviewPanel): vscode.WebviewPanel {
    panel.onDidDispose(() => this.open.delete(kind));
    panel.onDidChangeViewState(() => this.followChanges());
    panel.webview.onDidReceiveMessage((target: Target) => inBackground(this.follow(target, kind)));
    return panel;
  }

  /** It changes whenever a page of this kind may have. */
  private basisOf(kind: string): string {
    const filter = kind === "report" ? this.browsing.filter : {};
    return JSON.stringify([this.workspace.status.revision, filter]);
  }

  private followChanges(): void {
    for (const [kind, page] of this.open) {
      const basis = this.basisOf(kind);
      if (!this.workspace.status.isSettled || !page.panel.visible || page.basis === basis) continue;
      page.basis = basis;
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
    if ("filter" in target) return this.browsing.showInPane(target.filter, kind === "report");
    if ("speaker" in target)
      return vscode.commands.executeCommand("newsmark.showSpeaker", { identity: target.speaker });
    if ("sourcesOf" in target)
      return vscode.commands.executeCommand(
        "newsmark.chooseSources",
        uriOf({ path: target.sourcesOf }),
      );
    if ("action" in target)
      return target.action === "save"
        ? this.save(page)
        : vscode.commands.executeCommand("newsmark.settleCodes");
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
