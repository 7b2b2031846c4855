/** Which of the stored corrections have no effect, and why. */
import type * as vscode from "vscode";
import { unique } from "../../engine/collections";
import { namingKey } from "../../library/aliases";
import { disagreementsIn } from "../../library/corrections/decisions";
import type { Disagreement } from "../../library/corrections/ledger";
import type { Stored } from "../workspace/store";
import type { Workspace } from "../workspace/workspace";

/** By id, for those of some corrections whose article, words or name are not there. */
export async function whyUnmatched(
  workspace: Workspace,
  some: readonly Stored[],
): Promise<Map<string, string | undefined>> {
  const { store, library, status } = workspace;
  const articles = await library.placementsIn(
    unique(some.flatMap((stored) => store.pathOf(stored) ?? [])),
  );
  const identityNamed = await workspace.renamedIdentities();
  const reasonFor = (stored: Stored): string | undefined => {
    const { correction } = stored;
    const article = articles.get(store.pathOf(stored) ?? "");
    if (!article && !status.isSettled) return undefined;
    if (!correction.article)
      return correction.kind === "identity" && !identityNamed(correction.to)
        ? "no article has this name"
        : undefined;
    if (!article) return "the article is gone";
    const isMatched =
      correction.kind === "identity"
        ? article.names.includes(namingKey(correction.from))
        : article.placements.find(({ id }) => id === correction.id)?.spans.length !== 0;
    return isMatched ? undefined : "these words are gone";
  };
  return new Map(some.map((stored) => [stored.correction.id, reasonFor(stored)]));
}

export async function disagreementsOf({
  store,
  library,
}: Workspace): Promise<(Disagreement & { readonly folder: vscode.Uri })[]> {
  const all = [];
  for (const { folder, prefix, byPath, disagreements } of store.assignments) {
    const contested = [...byPath].filter(([, corrections]) => corrections.length > 1);
    const articles = await library.placementsIn(contested.map(([path]) => prefix + path));
    const inText = contested.flatMap(([path, own]) =>
      disagreementsIn(own, articles.get(prefix + path)?.placements ?? []),
    );
    all.push(...[...disagreements, ...inText].map((sides) => ({ folder, ...sides })));
  }
  return all;
}

/** By id, for those of some corrections that are unmatched or overruled. */
export async function whyUnapplied(
  workspace: Workspace,
  some: readonly Stored[],
): Promise<Map<string, string | undefined>> {
  const reasons = await whyUnmatched(workspace, some);
  for (const { overruled } of await disagreementsOf(workspace))
    reasons.set(overruled.id, "another correction disagrees");
  return reasons;
}
