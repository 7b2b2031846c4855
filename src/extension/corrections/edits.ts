/** Turns what the user decided into changes for the store. */
import { type Anchor, AnchorText } from "../../engine/corrections/anchors";
import type { NameCorrection, QuoteCorrection } from "../../engine/corrections/placement";
import type { Span } from "../../engine/text/span";
import type { ArticleHead, Citation } from "../../library/article";
import { entriesFor } from "../../library/corrections/decisions";
import type { Decision } from "../../library/corrections/speakerChoice";
import type { Chosen } from "../../service/aliasing";
import type { Change, Step } from "../workspace/history";
import { uriOf } from "../workspace/paths";
import type { Workspace } from "../workspace/workspace";

type DecisionOn = (anchors: Anchor[]) => NameCorrection | QuoteCorrection;

async function changesOn(
  workspace: Workspace,
  article: ArticleHead,
  spans: readonly Span[],
  decisionOn: DecisionOn,
): Promise<Change[]> {
  const { folder, ref } = await workspace.store.referTo(article);
  const text = new AnchorText(await workspace.textOf(article));
  const anchors = spans.map((span) => text.anchor(span));
  if (!anchors.every((anchor) => anchor !== undefined))
    throw new Error(
      "Select at least one word, in a passage that the article does not repeat exactly.",
    );
  await workspace.history.reported();
  const made = workspace.store.correctionsFor(uriOf(article));
  const entries = entriesFor(decisionOn(anchors), ref, text, made);
  return entries.map((entry) => ({ folder, entry }));
}

/** Stores a decision about some words of an article, in place of earlier ones on the same point. */
export const decide = (
  workspace: Workspace,
  article: ArticleHead,
  spans: readonly Span[],
  decisionOn: DecisionOn,
): Promise<Step | undefined> =>
  workspace.history.making(async () =>
    workspace.history.apply(await changesOn(workspace, article, spans, decisionOn)),
  );

/** A decision as it is stored, with the aliases that take its speaker to whoever was picked. */
async function asStored(
  workspace: Workspace,
  path: string,
  { identity, ...decision }: Decision,
): Promise<{ decision: Decision; aliases: Chosen["changes"] }> {
  if (decision.verdict !== "corrected" || !decision.speaker) return { decision, aliases: [] };
  const service = await workspace.service();
  const { speaker, changes } = await service.chooseSpeaker(path, decision.speaker, identity);
  return { decision: { ...decision, speaker }, aliases: changes };
}

/** Any `further` changes are part of the same step. */
export const decideQuote = (
  workspace: Workspace,
  { article, quote }: Citation,
  chosen: Decision,
  further: readonly Change[] = [],
): Promise<Step | undefined> =>
  workspace.history.making(async () => {
    const { decision, aliases } = await asStored(workspace, article.path, chosen);
    const changes = await changesOn(workspace, article, quote.spans, (anchors) => ({
      kind: "quote",
      anchors,
      ...decision,
    }));
    return workspace.history.apply([...changes, ...aliases, ...further]);
  });
