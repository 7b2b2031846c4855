/** Links a large library, so that the service can go on answering. It ends with its job. */
import { type Decisions, link, type Links } from "../library/links";
import type { Outline } from "../library/outline";
import { serve } from "../worker/threads";

const outlines: Outline[] = [];

const functions = {
  add(stored: readonly string[]): void {
    for (const json of stored) outlines.push(JSON.parse(json) as Outline);
  },
  link: (decisions: Decisions): Links => link(outlines, decisions),
};

export type LinkerFunctions = typeof functions;

serve(functions);
