import type * as vscode from "vscode";
import { causeOf } from "../../formats/plainText";
import type { FromPage, Move, Pass, ToPage } from "../../webview/reviewMessages";
import { Coalescer } from "../coalesce";
import { libraryChoices } from "../corrections/speakerPicker";
import { inBackground, reportFailure } from "../messages";
import { clearSpotlight, columnBeside, point } from "../spotlight";
import type { Step } from "../workspace/history";
import type { Workspace } from "../workspace/workspace";
import { type Dealt, type Item, Queue } from "./queue";
import type { Task } from "./tasks";

/** The page holds this many cards, the one that it shows among them. */
const HAND = 5;

interface Passed {
  readonly items: readonly Item[];
  /** Absent where the card was skipped. */
  readonly label?: string;
  readonly step?: Step;
}

/**
 * One run of the review page. It stores the page's moves in turn, deals the next cards afresh after
 * any change, and shows each quote in the editor beside.
 */
export class ReviewSession {
  private readonly queue: Promise<Queue>;
  private passed: Passed[] = [];
  private hand: readonly Dealt[] = [];
  private shown?: number;
  /** How many of the page's moves have been dealt with. */
  private moves = 0;
  private storing = Promise.resolve();
  private readonly jobs = new Coalescer();
  private isClosed = false;

  constructor(
    private readonly workspace: Workspace,
    private readonly panel: vscode.WebviewPanel,
    task: Promise<Task>,
  ) {
    this.queue = task.then((own) => new Queue(workspace, own));
    // The page itself says why there is no worklist.
    this.queue.catch(() => undefined);
  }

  /** Resolves once the page is closed and its decisions are stored. */
  async run(): Promise<void> {
    const { panel } = this;
    const following = this.workspace.onDidChange(() => this.start("deal"));
    panel.webview.onDidReceiveMessage((message: FromPage) => this.receive(message));
    panel.onDidChangeViewState(() => {
      if (panel.active) this.start("offerSpeakers", "show");
    });
    await new Promise((resolve) => panel.onDidDispose(resolve));
    this.isClosed = true;
    following.dispose();
    await this.storing;
    await this.jobs.run("show", () => Promise.resolve(clearSpotlight()));
  }

  private receive(message: FromPage): void {
    switch (message.type) {
      case "ready":
        // The page also starts afresh when it is moved to another window.
        this.storing = this.storing.then(() => {
          this.moves = 0;
        });
        return this.start("deal", "offerSpeakers");
      case "close":
        this.panel.dispose();
        return;
      case "show":
        this.shown = message.id;
        return this.start("show");
      default:
        this.storing = this.storing.then(() => this.make(message));
        return this.start("deal");
    }
  }

  private start(...jobs: ("deal" | "offerSpeakers" | "show")[]): void {
    for (const job of jobs)
      this.jobs
        .run(job, async () => (this.isClosed ? undefined : this[job]()))
        .catch((error: unknown) => this.post({ type: "problem", message: causeOf(error) }));
  }

  private post(message: ToPage): void {
    if (!this.isClosed) inBackground(this.panel.webview.postMessage(message));
  }

  /** A card whose decision fails is not passed, and so comes up again. */
  private async make(move: Move): Promise<void> {
    try {
      if (move.type === "takeBack") await this.takeBack();
      else await this.workspace.history.making(() => this.pass(move));
    } catch (error) {
      if (this.isClosed) reportFailure(error);
      else this.post({ type: "problem", message: causeOf(error) });
    }
    this.moves++;
  }

  private async pass(pass: Pass): Promise<void> {
    const { id, choice } = pass;
    const queue = await this.queue;
    if (!choice) {
      this.passed.push({ items: queue.take(id) });
      return;
    }
    const found = await queue.find(id);
    if (!found) throw new Error("That quote is no longer in the article, so nothing was stored.");
    const step = await queue.task.store(found.citation, found.item, pass);
    this.passed.push({ items: queue.take(id), label: choice.label, step });
    if ("decision" in choice && choice.decision.verdict !== "confirmed")
      this.start("offerSpeakers");
  }

  private async takeBack(): Promise<void> {
    const last = this.passed.pop();
    (await this.queue).putBack(last?.items ?? []);
    if (last?.step) await this.workspace.history.reverse("undo", last.step);
  }

  /** A card comes up again when its decision is undone from outside the page. */
  private recallUndone(queue: Queue): void {
    const undone = this.passed.filter(({ step }) => step && !this.workspace.history.stands(step));
    if (!undone.length) return;
    this.passed = this.passed.filter((one) => !undone.includes(one));
    queue.putBack(undone.flatMap(({ items }) => items));
  }

  /** Quick hands wait for the disk, or closing the window could lose a long line of decisions. */
  private async deal(): Promise<void> {
    const queue = await this.queue;
    await this.storing;
    this.recallUndone(queue);
    const { moves, passed } = this;
    const skipped = passed.filter(({ label }) => label === undefined).length;
    const last = passed.length ? (passed[passed.length - 1].label ?? "skipped") : undefined;
    const { dealt, isLast } = await queue.deal(HAND);
    this.hand = dealt;
    this.post({
      type: "cards",
      cards: dealt.map(({ card }) => card),
      isLast,
      moves,
      skipped,
      last,
    });
    if (!dealt.length && queue.unlisted)
      this.post({
        type: "problem",
        message: "There are more. Run the command again for the next.",
      });
  }

  private async offerSpeakers(): Promise<void> {
    await this.queue;
    await this.workspace.withCorrections();
    this.post({ type: "speakers", choices: await libraryChoices(this.workspace.library) });
  }

  /** The cursor of someone who is at work in an editor is left where it is. */
  private async show(): Promise<void> {
    const own = this.hand.find(({ card }) => card.id === this.shown);
    if (!own || !this.panel.active) return;
    const { article, quote } = own.citation;
    await point(article, quote.spans, { viewColumn: columnBeside(this.panel), lead: own.lead });
  }
}
