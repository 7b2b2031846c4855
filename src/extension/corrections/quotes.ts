import * as vscode from "vscode";
import type { Speaker } from "../../engine/corrections/placement";
import { spotOf } from "../../library/article";
import { confirmation, type Decision } from "../../library/corrections/speakerChoice";
import { isDoubtful } from "../../library/doubt";
import type { Feature } from "../feature";
import { inBackground } from "../messages";
import { answered, dropSelections, holdingKeyboard, prompting, prompts } from "../prompts";
import { type Argument, citationFor, type FullCitation, locate } from "../targets";
import { homeOf, uriOf } from "../workspace/paths";
import type { Workspace } from "../workspace/workspace";
import { decide, decideQuote } from "./edits";
import { pickSpeaker } from "./speakerPicker";

export function quoteCommands(workspace: Workspace): Feature {
  const decideAt = (
    argument: Argument | undefined,
    decisionOn: (citation: FullCitation) => Decision,
  ): Promise<void> =>
    workspace.history.making(async () => {
      const citation = await citationFor(workspace, argument);
      await decideQuote(workspace, citation, decisionOn(citation));
    });

  const setSpeaker = async (argument?: Argument, speaker?: Speaker | null): Promise<void> => {
    const citation = await citationFor(workspace, argument);
    // An article that cannot take corrections is refused before anything is asked.
    homeOf(uriOf(citation.article));
    const isGiven = speaker === null || speaker?.name;
    const decision = isGiven
      ? { verdict: "corrected" as const, speaker }
      : await pickSpeaker(workspace.library, citation);
    await decideQuote(workspace, citation, answered(decision));
  };

  const addNote = async (argument?: Argument, given?: unknown): Promise<void> => {
    const citation = await citationFor(workspace, argument);
    const options = {
      title: "Note on This Quote",
      value: citation.quote.note,
      prompt: "An empty note removes it",
    };
    const note =
      typeof given === "string" ? given : answered(await prompts().showInputBox(options));
    await decideQuote(workspace, citation, { note: note.trim() });
  };

  const markQuote = async (): Promise<void> => {
    const { article, selection } = await locate(workspace);
    const text = (await workspace.textOf(article)).slice(selection.start, selection.end);
    if (!text) throw new Error("Select the words of the quote first.");
    dropSelections();
    // Marks around the whole selection are not among its words.
    const [, lead = "", , trail = ""] = /^(\s*["“‘'«])([^"“”«»]*)(["”’'»]\s*)$/.exec(text) ?? [];
    const span = { start: selection.start + lead.length, end: selection.end - trail.length };
    await decide(workspace, article, [span], (anchors) => ({
      kind: "quote",
      anchors,
      verdict: "corrected",
    }));

    const spot = { ...spotOf(article, span), offset: Math.floor((span.start + span.end) / 2) };
    const { quote, speaker } = await citationFor(workspace, { spot });
    // A program that runs this command is not kept waiting for the answer.
    if (!speaker || !quote.cue || isDoubtful({ ...quote, status: "automatic" }))
      inBackground(vscode.commands.executeCommand("newsmark.setSpeaker", { spot }));
  };

  return {
    commands: {
      setSpeaker: prompting("Set Speaker", setSpeaker),
      addNote: prompting("Note on This Quote", addNote),
      markQuote: () => holdingKeyboard("Mark as Quote", markQuote),
      confirmQuote: (argument?: Argument) =>
        decideAt(argument, (citation) => confirmation(citation.article, citation)),
      rejectQuote: (argument?: Argument) => decideAt(argument, () => ({ verdict: "rejected" })),
    },
  };
}
