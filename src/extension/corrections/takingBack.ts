import { describeEntry } from "../../formats/correctionText";
import { type Correction, removalOf } from "../../library/corrections/entries";
import type { Feature } from "../feature";
import { plainLabel } from "../markup";
import { inform } from "../messages";
import { answered, prompts } from "../prompts";
import { type Argument, correctionIdsAt, locate } from "../targets";
import { homeOf, uriOf } from "../workspace/paths";
import type { Stored } from "../workspace/store";
import type { Workspace } from "../workspace/workspace";

async function askWhich(corrections: readonly Correction[]): Promise<readonly Correction[]> {
  if (corrections.length === 1) return corrections;
  const items = [
    ...corrections.toReversed().map((correction) => ({
      label: plainLabel(describeEntry(correction)),
      chosen: [correction],
    })),
    { label: `All ${corrections.length}`, chosen: corrections },
  ];
  return answered(await prompts().showQuickPick(items, { title: "Remove Which Correction?" }))
    .chosen;
}

/** Undo, redo and removal. */
export function takingBack(workspace: Workspace): Feature {
  const reverse = async (direction: "undo" | "redo"): Promise<string> => {
    const description = await workspace.history.reverse(direction);
    const done = direction === "undo" ? "Undone" : "Redone";
    const message = description
      ? `${done}: ${description}`
      : `There is no correction to ${direction}.`;
    inform(message);
    return message;
  };
  return {
    commands: {
      undo: () => reverse("undo"),
      redo: () => reverse("redo"),
      async resetAnnotation(argument?: Argument) {
        const { article, selection } = await locate(workspace, argument);
        const folder = homeOf(uriOf(article)).uri;
        const ids = correctionIdsAt(article.analysis, selection.start);
        const here = workspace.store
          .correctionsFor(uriOf(article))
          .filter(({ id }) => ids.includes(id));
        if (!here.length)
          throw new Error(
            "There is no correction at the cursor. Renames and merges are in the Corrections view.",
          );
        await workspace.history.apply([{ folder, entry: removalOf(await askWhich(here)) }]);
      },
      /** For a row that stands for a correction, or else for an unsaved entry. */
      async deleteCorrection({ key, stored }: { key: string; stored?: Stored }) {
        if (stored)
          await workspace.history.apply([
            { folder: stored.folder, entry: removalOf([stored.correction]) },
          ]);
        else await (await workspace.service()).discardUnsaved(key);
      },
      retrySave: async () => (await workspace.service()).retrySave(),
    },
  };
}
