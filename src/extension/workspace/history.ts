import type * as vscode from "vscode";
import type * as history from "../../library/corrections/history";
import type { Request } from "../../service/planner";
import type { RemoteService } from "./connection";
import type { StoreView } from "./store";

export type Change = history.Change<vscode.Uri>;
/** Its number, by which the service knows it. */
export type Step = number;

/** Sends the user's changes to the service, which can undo them for as long as the window lasts. */
export class History {
  private readonly underWay = new Set<Promise<unknown>>();
  private last?: Promise<unknown>;

  constructor(
    private readonly store: StoreView,
    private readonly service: () => Promise<RemoteService>,
  ) {}

  /** One step for undo. It rejects if a write fails, though the step then stands. */
  apply(changes: readonly history.Change<vscode.Uri | string>[]): Promise<Step | undefined> {
    const sent = changes.map(({ folder, entry }) => ({ folder: folder.toString(), entry }));
    return this.send((service) => service.correct(sent));
  }

  /** The same for a rename, a merge or a split. */
  identify(request: Request): Promise<Step | undefined> {
    return this.send((service) => service.identify(request));
  }

  /**
   * Runs an action that asks the user nothing more, yet takes a moment to make its step. An undo
   * that is asked for meanwhile waits for it, and so does not take back the step before.
   */
  making<T>(action: () => Promise<T>): Promise<T> {
    const work = action().finally(() => this.underWay.delete(work));
    this.underWay.add(work);
    return work;
  }

  /** Resolves once the view of the store has every change that has been sent. */
  async reported(): Promise<void> {
    await Promise.allSettled([this.last]);
  }

  stands(step: Step): boolean {
    return this.store.state.standing.includes(step);
  }

  async reverse(direction: history.Direction, step?: Step): Promise<string | undefined> {
    await Promise.allSettled(this.underWay);
    return this.send((service) => service.reverse(direction, step));
  }

  private send<T>(change: (service: RemoteService) => Promise<T>): Promise<T> {
    const result = this.service().then(change);
    this.last = result;
    return result;
  }
}
