/** Turns what the user decided into changes for the store. */
import type * as vscode from "vscode";
import { type Anchor, AnchorText } from "../../engine/corrections/anchors";
import type { QuoteCorrection } from "../../engine/corrections/presets";
import type { Span } from "../../engine/text/span";
import type { Article } from "../../library/article";
import type { Correction } from "../../library/corrections";
import type { Citation } from "../../library/library";
import { type Change, newId, type Stored } from "../workspace/store";
import type { Workspace } from "../workspace/workspace";

type Unstamped<T> = T extends unknown ? Omit<T, "id" | "made"> : never;

export type Decision = Pick<QuoteCorrection, "verdict" | "speaker" | "note">;

export function change(folder: vscode.Uri, correction: Unstamped<Correction>, id = newId(correction.kind)): Change {
  return { folder, id, correction: { ...correction, id, made: new Date().toISOString() } };
}

export async function anchorsFor(workspace: Workspace, article: Article, spans: readonly Span[]): Promise<Anchor[]> {
  const text = new AnchorText(await workspace.textOf(article));
  return spans.map((span) => {
    const anchor = text.anchor(span);
    if (!anchor) throw new Error("Select at least one word, in a passage that the article does not repeat exactly.");
    return anchor;
  });
}

export function storedFor(workspace: Workspace, folder: vscode.Uri, id: string | undefined): Stored | undefined {
  return workspace.store.all().find((stored) => stored.id === id && stored.folder.toString() === folder.toString());
}

/** Adds a decision to whatever was decided about these words before. */
export async function decide(
  workspace: Workspace,
  article: Article,
  spans: readonly Span[],
  decision: Decision,
  earlierId?: string,
): Promise<void> {
  const { folder, home } = workspace.homeOf(article);
  const earlier = storedFor(workspace, folder, earlierId)?.correction;
  const kept: Decision = earlier?.kind === "quote" ? { verdict: earlier.verdict, speaker: earlier.speaker, note: earlier.note } : {};
  const whole = { ...kept, ...decision };
  const updated = change(
    folder,
    { kind: "quote", article: home, anchors: await anchorsFor(workspace, article, spans), ...whole },
    earlier?.id,
  );
  await workspace.store.apply([(whole.verdict ?? whole.note) ? updated : { folder, id: updated.id }]);
}

export const decideQuote = (workspace: Workspace, { article, quote }: Citation, decision: Decision): Promise<void> =>
  decide(workspace, article, quote.spans, decision, quote.correction);

/** The speaker as the quote's own article names them, which later renames and merges then apply to. */
export function confirmation({ article, quote }: Citation): Decision {
  const entity = quote.speaker === null ? undefined : article.analysis.entities[quote.speaker];
  return { verdict: "confirmed", speaker: entity ? { type: entity.type, name: entity.name } : null };
}
