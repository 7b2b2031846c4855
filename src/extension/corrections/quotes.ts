import * as vscode from "vscode";
import { AnchorText } from "../../engine/corrections/anchors";
import type { Speaker } from "../../engine/corrections/presets";
import { type Span, touches } from "../../engine/text/span";
import type { Correction } from "../../library/corrections";
import type { Feature } from "../feature";
import { answered, type Argument, citationFor, locate } from "../targets";

import type { Workspace } from "../workspace/workspace";
import { confirmation, decide, decideQuote } from "./edits";
import { pickSpeaker } from "./speakerPicker";

/** Each command's second argument stands in for its prompt. */
export function quoteCommands(workspace: Workspace): Feature {
  const step = async (direction: "undo" | "redo"): Promise<void> => {
    const done = await workspace.store.step(direction);
    vscode.window.setStatusBarMessage(done ? `Newsmark: correction ${direction}ne` : `Newsmark: nothing to ${direction}`, 3000);
  };
  return {
    commands: {
      async setSpeaker(argument?: Argument, speaker?: Speaker | null) {
        const citation = await citationFor(workspace, argument);
        workspace.homeOf(citation.article);
        const given = speaker === null || speaker?.name;
        const decision = given
          ? { verdict: "corrected" as const, speaker }
          : (await pickSpeaker(workspace.library, citation, "Set Speaker"))?.decision;
        await decideQuote(workspace, citation, answered(decision));
      },
      async confirmQuote(argument?: Argument) {
        const citation = await citationFor(workspace, argument);
        await decideQuote(workspace, citation, confirmation(citation));
      },
      async rejectQuote(argument?: Argument) {
        await decideQuote(workspace, await citationFor(workspace, argument), { verdict: "rejected" });
      },
      async addNote(argument?: Argument, given?: unknown) {
        const citation = await citationFor(workspace, argument);
        const note =
          typeof given === "string"
            ? given
            : await vscode.window.showInputBox({
                title: "Note on This Quote",
                value: citation.quote.note,
                prompt: "An empty note removes it",
              });
        await decideQuote(workspace, citation, { note: answered(note).trim() || undefined });
      },
      async markQuote() {
        const { article, selection } = await locate(workspace);
        const text = (await workspace.textOf(article)).slice(selection.start, selection.end);
        // Marks around the whole selection are not among its words.
        const [, lead = "", , trail = ""] = /^(\s*["“‘'«])([^"“”«»]*)(["”’'»]\s*)$/.exec(text) ?? [];
        if (!text) throw new Error("Select the words of the quote first.");
        await decide(workspace, article, [{ start: selection.start + lead.length, end: selection.end - trail.length }], {
          verdict: "corrected",
        });
      },
      async resetAnnotation(argument?: Argument) {
        const { article, selection } = await locate(workspace, argument);
        const { folder } = workspace.homeOf(article);
        const [uri, text] = [workspace.uriOf(article).toString(), new AnchorText(await workspace.textOf(article))];
        const here = workspace.store
          .all()
          .filter(
            (stored) =>
              workspace.dealer.articleOf(stored)?.toString() === uri &&
              spansOf(stored.correction, text).some((span) => touches(span, selection.start)),
          );
        if (!here.length) throw new Error("There is no correction at the cursor.");
        await workspace.store.apply(here.map(({ id }) => ({ folder, id })));
      },
      undo: () => step("undo"),
      redo: () => step("redo"),
    },
  };
}

function spansOf(correction: Correction, text: AnchorText): Span[] {
  if (correction.kind === "identity") return [];
  if (correction.kind === "name" && correction.scope === "article") return text.findAll(correction.anchor.exact);
  return (correction.kind === "name" ? [correction.anchor] : correction.anchors).flatMap((anchor) => text.find(anchor) ?? []);
}
