/** Sets the articles against each other, one linking at a time. */
import { setImmediate } from "node:timers/promises";
import { linkStored } from "../index/index";
import type { Decisions, Links } from "../library/links";
import type { LinkerFunctions } from "./linkerThread";
import type { RenewableIndex } from "./renewableIndex";
import { startThread, type Thread } from "./threads";

/** So many articles are linked sooner than a thread would start. */
export const SMALL_LIBRARY = 200;
const OUTLINES_AT_ONCE = 500;

export class Linker {
  /** How many articles there were at the start of the last linking. */
  lastSize = 0;
  private turn: Promise<void> = Promise.resolve();
  private thread?: Thread<LinkerFunctions>;

  /** Without a `script`, all linking is done on this thread. */
  constructor(
    private readonly index: RenewableIndex,
    private readonly script?: string,
  ) {}

  link(decisions: Decisions): Promise<void> {
    this.lastSize = this.index.use(({ bases }) => bases.size);
    const result = this.turn.then(() => this.run(decisions));
    this.turn = result.catch(() => undefined);
    return result;
  }

  async stop(): Promise<void> {
    await this.thread?.stop();
  }

  private async run(decisions: Decisions): Promise<void> {
    const { index, script } = this;
    if (index.use((current) => current.isLinkedWith(decisions))) return;
    if (!script || this.lastSize < SMALL_LIBRARY) {
      return index.change((current) =>
        current.applyLinks(linkStored(current.outlines(), decisions), decisions),
      );
    }
    const links = await this.onThread(script, decisions);
    const steps = index.use((current) => current.linkingSteps(links, decisions));
    for (let isDone = false; !isDone; await setImmediate()) {
      await index.change(() => {
        isDone = !!steps.next().done;
      });
    }
  }

  private async onThread(script: string, decisions: Decisions): Promise<Links> {
    const thread = startThread<LinkerFunctions>(
      script,
      {},
      { resourceLimits: { maxOldGenerationSizeMb: 8192 } },
    );
    this.thread = thread;
    try {
      for (let after = 0; ;) {
        const page = this.index.use((current) => current.outlinesAfter(after, OUTLINES_AT_ONCE));
        if (!page.length) return await thread.remote.link(decisions);
        await thread.remote.add(page.map(({ outline }) => outline));
        after = page[page.length - 1].article;
      }
    } finally {
      await thread.stop();
    }
  }
}
