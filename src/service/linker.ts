/** Sets the articles against each other, one linking at a time. */
import { setImmediate } from "node:timers/promises";
import { isDeepStrictEqual } from "node:util";
import { linkStored } from "../index/index";
import type { Decisions, Links } from "../library/links";
import type { LinkerFunctions } from "./linkerThread";
import type { RenewableIndex } from "./renewableIndex";
import { startThread, type Thread } from "../worker/threads";

/** So many articles are linked sooner than a thread would start. */
export const SMALL_LIBRARY = 200;
const OUTLINES_AT_ONCE = 500;
/** Linking needs about half of this. With no limit, its garbage would grow to several times that. */
const [LEAST_HEAP_MB, HEAP_PER_OUTLINE_BYTE] = [100, 6];

export class Linker {
  /** How many articles there were at the start of the last linking. */
  lastSize = 0;
  private turn: Promise<void> = Promise.resolve();
  private thread?: Thread<LinkerFunctions>;

  /** Without a `script`, all linking is done on this thread. */
  constructor(
    private readonly context: { readonly index: RenewableIndex; readonly decisions: Decisions },
    private readonly script?: string,
  ) {}

  link(): Promise<void> {
    this.lastSize = this.context.index.use(({ bases }) => bases.size);
    const result = this.turn.then(() => this.run());
    this.turn = result.catch(() => undefined);
    return result;
  }

  async stop(): Promise<void> {
    await this.thread?.stop();
  }

  private async run(): Promise<void> {
    const { script } = this;
    const { index, decisions } = this.context;
    if (index.use((current) => current.isLinkedWith(decisions))) return;
    if (!script || this.lastSize < SMALL_LIBRARY) {
      return index.change((current) =>
        current.applyLinks(linkStored(current.outlines(), decisions), decisions),
      );
    }
    const links = await this.onThread(script, decisions);
    // Links made with older decisions would undo, for a while, what the user has just done.
    if (!isDeepStrictEqual(decisions, this.context.decisions)) return;
    const steps = index.use((current) => current.linkingSteps(links, decisions));
    for (let isDone = false; !isDone; await setImmediate()) {
      await index.change(() => {
        isDone = !!steps.next().done;
      });
    }
  }

  private async onThread(script: string, decisions: Decisions): Promise<Links> {
    const { index } = this.context;
    const megabytes = index.use((current) => current.sizeOfOutlines()) / 1e6;
    const resourceLimits = {
      maxOldGenerationSizeMb: LEAST_HEAP_MB + HEAP_PER_OUTLINE_BYTE * megabytes,
      maxYoungGenerationSizeMb: 16,
    };
    const thread = startThread<LinkerFunctions>(script, {}, { resourceLimits });
    this.thread = thread;
    try {
      for (let after = 0; ;) {
        const page = index.use((current) => current.outlinesAfter(after, OUTLINES_AT_ONCE));
        if (!page.length) return await thread.remote.link(decisions);
        await thread.remote.add(page.map(({ outline }) => outline));
        after = page[page.length - 1].article;
      }
    } finally {
      await thread.stop();
    }
  }
}
