import * as vscode from "vscode";
import type { Span } from "../../engine/text/span";
import { causeOf } from "../../formats/plainText";
import type { Echoes } from "../../library/echoes";
import type { Citation } from "../../library/library";
import { isUnchecked } from "../../library/review";
import type { Card, FromPage, ToPage } from "../../webview/reviewMessages";
import { decideQuote } from "../corrections/edits";
import { libraryChoices } from "../corrections/speakerPicker";
import { plainMessage } from "../markup";
import { clearSpotlight, point } from "../spotlight";
import type { Step } from "../workspace/history";
import type { Workspace } from "../workspace/workspace";
import { cardFor } from "./cards";

export interface Agenda {
  readonly citations: readonly Citation[];
  readonly echoes?: Echoes;
}

/** The page holds this many cards beyond the one that it shows. */
const AHEAD = 4;

/** One run of the review page: it sends the cards, shows each quote in the editor beside, and stores the decisions in turn. */
export class ReviewSession {
  private readonly sent: { citation: Citation; lead: Span; step?: Step }[] = [];
  private position = 0;
  private nextInAgenda = 0;
  private isClosed = false;
  private readonly turns = {
    dealing: Promise.resolve(),
    storing: Promise.resolve(),
    showing: Promise.resolve(),
  };

  constructor(
    private readonly workspace: Workspace,
    private readonly panel: vscode.WebviewPanel,
    private readonly agenda: Promise<Agenda>,
  ) {}

  /** Resolves once the page is closed and its decisions are stored. */
  async run(): Promise<void> {
    this.panel.webview.onDidReceiveMessage((message: FromPage) => this.receive(message));
    await new Promise((resolve) => this.panel.onDidDispose(resolve));
    this.isClosed = true;
    await Promise.all([this.turns.storing, this.turns.showing]);
    clearSpotlight();
  }

  private receive(message: FromPage): void {
    switch (message.type) {
      case "ready":
        return this.inTurn("dealing", () => this.begin());
      case "close":
        return this.panel.dispose() as void;
      case "show":
        this.position = message.card;
        this.inTurn("showing", () => this.show(message.card));
        return this.inTurn("dealing", () => this.deal());
      case "decide":
        return this.inTurn("storing", async () => {
          const own = this.sent[message.card];
          own.step = await decideQuote(this.workspace, own.citation, message.decision);
        });
      case "takeBack":
        return this.inTurn("storing", async () => {
          const own = this.sent[message.card];
          if (own.step) await this.workspace.history.reverse("undo", own.step);
          own.step = undefined;
        });
    }
  }

  private inTurn(line: keyof ReviewSession["turns"], task: () => Promise<void>): void {
    this.turns[line] = this.turns[line].then(task).catch((error: unknown) => {
      if (!this.isClosed) this.post({ type: "problem", message: causeOf(error) });
      else if (line === "storing")
        void vscode.window.showErrorMessage(plainMessage(`Newsmark: ${causeOf(error)}`));
    });
  }

  private post(message: ToPage): void {
    if (!this.isClosed) void this.panel.webview.postMessage(message);
  }

  /** The page also starts afresh when it is moved to another window. */
  private async begin(): Promise<void> {
    await this.turns.storing;
    this.sent.length = 0;
    [this.position, this.nextInAgenda] = [0, 0];
    if (!(await this.agenda).citations.length)
      this.post({ type: "cards", cards: [], isLast: true });
    await this.deal();
    this.post({ type: "speakers", choices: await libraryChoices(this.workspace.library) });
  }

  private async deal(): Promise<void> {
    const { citations, echoes } = await this.agenda;
    if (this.nextInAgenda === citations.length) return;
    const cards: Card[] = [];
    while (this.sent.length <= this.position + AHEAD && this.nextInAgenda < citations.length) {
      const left = citations.length - this.nextInAgenda;
      const planned = citations[this.nextInAgenda++];
      const { library } = this.workspace;
      // An earlier decision, or an edit, may have settled it.
      const words = planned.quote.spans[0];
      const same = library
        .citationsIn(planned.article.path)
        .filter(({ quote }) => quote.spans[0].text === words.text);
      const citation =
        same.length === 1
          ? same[0]
          : same.find(({ quote }) => quote.spans[0].start === words.start);
      const echo = echoes?.of.get(planned);
      if (!citation || !isUnchecked(citation, echo)) continue;
      const text = await this.workspace.textOf(citation.article).catch(() => undefined);
      if (text === undefined) continue;
      const { card, lead } = cardFor(library, citation, text, left, echo);
      this.sent.push({ citation, lead });
      cards.push(card);
    }
    const isLast = this.nextInAgenda === citations.length;
    if (cards.length || isLast) this.post({ type: "cards", cards, isLast });
  }

  /** A card that has been passed by now is not shown. */
  private async show(card: number): Promise<void> {
    const own = this.sent.at(card);
    if (!own || card !== this.position || this.isClosed) return;
    const viewColumn =
      this.panel.viewColumn === vscode.ViewColumn.One
        ? vscode.ViewColumn.Two
        : vscode.ViewColumn.One;
    await point(this.workspace, own.citation.article, own.citation.quote.spans, {
      viewColumn,
      lead: own.lead,
    });
  }
}
