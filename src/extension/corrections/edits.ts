/** Turns what the user decided into changes for the store. */
import { type Anchor, AnchorText } from "../../engine/corrections/anchors";
import type { NameCorrection, QuoteCorrection } from "../../engine/corrections/placement";
import type { Span } from "../../engine/text/span";
import type { ArticleHead, Citation } from "../../library/article";
import { draftDecision } from "../../library/corrections/decisions";
import type { Decision } from "../../library/corrections/speakerChoice";
import type { Step } from "../workspace/history";
import type { Workspace } from "../workspace/workspace";

/** Stores a decision about some words of an article, in place of earlier ones on the same point. */
export async function decide(
  workspace: Workspace,
  article: ArticleHead,
  spans: readonly Span[],
  decisionOn: (anchors: Anchor[]) => NameCorrection | QuoteCorrection,
): Promise<Step | undefined> {
  const [{ folder, ref }] = await workspace.assignments.referTo([article]);
  const text = new AnchorText(await workspace.textOf(article));
  const anchors = spans.map((span) => text.anchor(span));
  if (!anchors.every((anchor) => anchor !== undefined))
    throw new Error(
      "Select at least one word, in a passage that the article does not repeat exactly.",
    );
  await workspace.store.ready();
  const made = workspace.assignments.madeFor(folder, ref.path);
  const drafts = draftDecision(decisionOn(anchors), ref, text, made);
  return workspace.history.apply(drafts.map((draft) => ({ folder, draft })));
}

export const decideQuote = (
  workspace: Workspace,
  { article, quote }: Citation,
  decision: Decision,
): Promise<Step | undefined> =>
  decide(workspace, article, quote.spans, (anchors) => ({ kind: "quote", anchors, ...decision }));
