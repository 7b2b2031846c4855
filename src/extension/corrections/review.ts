import * as vscode from "vscode";
import { append } from "../../engine/collections";
import { count } from "../../formats/plainText";
import { outletOf } from "../../library/article";
import type { Citation } from "../../library/library";
import { needsReview } from "../../library/review";
import type { Feature } from "../feature";
import { wholeLibrary } from "../status";
import { extentOf, reveal } from "../targets";
import type { Workspace } from "../workspace/workspace";
import { decideQuote } from "./edits";
import { pickSpeaker } from "./speakerPicker";

const SKIP = { label: "$(debug-step-over) Skip for now" };

/** Steps through unknown, doubtful and disputed attributions, until none is left or the user presses Escape. */
export function review(workspace: Workspace): Feature {
  const run = async (): Promise<void> => {
    // Where each skipped quote starts, by path, so that only those articles are unpacked.
    const skipped = new Map<string, number[]>();
    const isSkipped = ({ article, quote }: Citation): boolean => !!skipped.get(article.path)?.includes(quote.spans[0].start);
    for (let library = await wholeLibrary(workspace); ; library = await workspace.settled()) {
      const echoes = await library.echoes();
      const left = (await needsReview(library, echoes)).filter((citation) => !isSkipped(citation));
      const next = left.at(0);
      if (!next)
        return void vscode.window.showInformationMessage(
          `Nothing is left to review${skipped.size ? `, apart from ${count([...skipped.values()].flat().length, "quote")} that you skipped` : ""}.`,
        );
      await reveal(workspace, next.article, extentOf(next.quote), { preserveFocus: true });
      const reason = echoes.of.get(next)?.disputed
        ? "outlets differ on the speaker"
        : next.speaker
          ? `${Math.round(next.quote.confidence * 100)}% sure`
          : "speaker unknown";
      const choice = await pickSpeaker(library, next, `Review: ${left.length} left · ${reason} · ${outletOf(next.article)}`, [SKIP]);
      if (!choice) return;
      if (choice.decision) await decideQuote(workspace, next, choice.decision);
      else append(skipped, next.article.path, next.quote.spans[0].start);
    }
  };
  return { commands: { review: run } };
}
