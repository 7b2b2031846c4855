import type * as vscode from "vscode";
import type { Span } from "../../engine/text/span";
import { causeOf } from "../../formats/plainText";
import { isUnchecked } from "../../library/doubt";
import type { Agenda } from "../../service/queries";
import type { Card, FromPage, ToPage } from "../../webview/reviewMessages";
import { decideQuote } from "../corrections/edits";
import { libraryChoices } from "../corrections/speakerPicker";
import { inBackground, reportFailure } from "../messages";
import { clearSpotlight, columnBeside, point } from "../spotlight";
import type { FullCitation } from "../targets";
import type { Step } from "../workspace/history";
import type { Workspace } from "../workspace/workspace";
import { cardFor } from "./cards";

/** The page holds this many cards beyond the one that it shows. */
const AHEAD = 4;

/**
 * One run of the review page: it sends the cards, shows each quote in the editor beside, and stores
 * the decisions in turn.
 */
export class ReviewSession {
  private readonly sent: { citation: FullCitation; lead: Span; step?: Step }[] = [];
  private position = 0;
  private nextInAgenda = 0;
  private isClosed = false;
  private readonly turns = {
    sending: Promise.resolve(),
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
        return this.inTurn("sending", () => this.begin());
      case "close":
        this.panel.dispose();
        return;
      case "show":
        this.position = message.card;
        this.inTurn("showing", () => this.show(message.card));
        return this.inTurn("sending", () => this.sendCards());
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
      else if (line === "storing") reportFailure(error);
    });
  }

  private post(message: ToPage): void {
    if (!this.isClosed) inBackground(this.panel.webview.postMessage(message));
  }

  /** The page also starts afresh when it is moved to another window. */
  private async begin(): Promise<void> {
    await this.turns.storing;
    this.sent.length = 0;
    [this.position, this.nextInAgenda] = [0, 0];
    if (!(await this.agenda).items.length) this.post({ type: "cards", cards: [], isLast: true });
    await this.sendCards();
    this.post({ type: "speakers", choices: await libraryChoices(this.workspace.library) });
  }

  private async sendCards(): Promise<void> {
    const { items, total } = await this.agenda;
    if (this.nextInAgenda === items.length) return;
    // Quick hands wait for the disk, or closing the window could lose a long line of decisions.
    await this.turns.storing;
    const cards: Card[] = [];
    while (this.sent.length <= this.position + AHEAD && this.nextInAgenda < items.length) {
      const left = total - this.nextInAgenda;
      const citation = await this.stillUnchecked(items[this.nextInAgenda]);
      this.nextInAgenda++;
      const text =
        citation && (await this.workspace.textOf(citation.article).catch(() => undefined));
      if (!citation || text === undefined) continue;
      const { card, lead } = cardFor(citation, text, left);
      this.sent.push({ citation, lead });
      cards.push(card);
    }
    const isLast = this.nextInAgenda === items.length;
    if (cards.length || isLast) this.post({ type: "cards", cards, isLast });
    if (isLast && total > items.length)
      this.post({ type: "problem", message: "There are more. Run Review again for the next." });
  }

  /** An earlier decision, or an edit, may have settled a quote since the agenda was made. */
  private async stillUnchecked({
    path,
    words,
  }: Agenda["items"][number]): Promise<FullCitation | undefined> {
    const article = await this.workspace.library.article(path);
    const same = article?.citations.filter(({ quote }) => quote.spans[0].text === words.text) ?? [];
    const citation =
      same.length === 1 ? same[0] : same.find(({ quote }) => quote.spans[0].start === words.start);
    return article && citation && isUnchecked(citation) ? { ...citation, article } : undefined;
  }

  /** A card that has been passed by now is not shown. */
  private async show(card: number): Promise<void> {
    const own = this.sent.at(card);
    if (!own || card !== this.position || this.isClosed) return;
    const { article, quote } = own.citation;
    await point(article, quote.spans, { viewColumn: columnBeside(this.panel), lead: own.lead });
  }
}
