import type { NameType } from "../../engine/analysis";
import type { NameCorrection } from "../../engine/corrections/placement";
import { overlap, type Span, touches } from "../../engine/text/span";
import { words } from "../../engine/text/words";
import type { Article } from "../../library/article";
import type { Feature } from "../feature";
import { plainLabel } from "../markup";
import { answered, prompting, prompts } from "../prompts";
import { type Argument, locate, mentionAt } from "../targets";
import type { Workspace } from "../workspace/workspace";
import { decide } from "./edits";

type NameDecision = Pick<NameCorrection, "type" | "scope">;

const TYPES = [
  ["person", "Person"],
  ["place", "Place"],
  ["organization", "Organization"],
  [null, "Not a name"],
] as const;
const SCOPES = [
  ["here", "here"],
  ["article", "throughout the article"],
] as const;

export function nameCommands(workspace: Workspace): Feature {
  const save = async (
    article: Article,
    span: Span,
    { type, scope }: NameDecision,
  ): Promise<void> => {
    await decide(workspace, article, [span], ([anchor]) => ({ kind: "name", anchor, type, scope }));
  };
  /** The selection, or else the name or word at the cursor. */
  const markAs = async (type: NameType): Promise<void> => {
    const { article, selection } = await locate(workspace);
    const selected = words(await workspace.textOf(article)).filter((word) =>
      selection.start < selection.end ? overlap(word, selection) : touches(word, selection.start),
    );
    if (!selected.length) throw new Error("Select the name first.");
    const atCursor =
      selection.start === selection.end ? mentionAt(article.analysis, selection.start) : undefined;
    await save(
      article,
      atCursor ?? { start: selected[0].start, end: selected[selected.length - 1].end },
      { type, scope: "here" },
    );
  };
  const mark = (type: NameType) => () => workspace.history.making(() => markAs(type));
  return {
    commands: {
      markPerson: mark("person"),
      markPlace: mark("place"),
      markOrganization: mark("organization"),
      changeName: prompting(
        "Change or Remove Name",
        async (argument?: Argument, given?: Partial<NameDecision>) => {
          const { article, selection } = await locate(workspace, argument);
          const mention = mentionAt(article.analysis, selection.start);
          if (!mention)
            throw new Error(
              "There is no name at the cursor. To add one, " +
                "select it and run Newsmark: Mark as Person, Place or Organization.",
            );
          const items = TYPES.flatMap(([type, label]) =>
            SCOPES.map(([scope, description]) => ({ label, description, type, scope })),
          );
          const chosen =
            items.find(({ type, scope }) => type === given?.type && scope === given.scope) ??
            (await prompts().showQuickPick(items, {
              title: plainLabel(`What is “${mention.text}”?`),
              matchOnDescription: true,
            }));
          await save(article, mention, answered(chosen));
        },
      ),
    },
  };
}
