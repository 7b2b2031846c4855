/** Decisions that are about a folder's files or speakers, and not about words in an article. */
import type { Categorized } from "../categories";
import type { Acceptance } from "../check/verdict";
import type { OutletMerge } from "../outlets";
import type { Details } from "../provenance";

export type FolderDecision =
  | { readonly kind: "details"; readonly rows: readonly Details[] }
  | { readonly kind: "categories"; readonly rows: readonly Categorized[] }
  | ({ readonly kind: "outlet" } & OutletMerge)
  /** What a draft is checked against: files, and folders whose paths end in a slash. */
  | { readonly kind: "sources"; readonly draft: string; readonly sources: readonly string[] }
  | ({ readonly kind: "acceptance"; readonly draft: string } & Acceptance);

/** The same decision about files that have been renamed; undefined where it names none of them. */
export function withPathsRenamed(
  decision: FolderDecision,
  rename: (path: string) => string,
): FolderDecision | undefined {
  const renamed = renameIn(decision, rename);
  return JSON.stringify(renamed) === JSON.stringify(decision) ? undefined : renamed;
}

function renameIn(decision: FolderDecision, rename: (path: string) => string): FolderDecision {
  switch (decision.kind) {
    case "details":
      return {
        ...decision,
        rows: decision.rows.map((row) => ({ ...row, path: rename(row.path) })),
      };
    case "sources":
      return { ...decision, draft: rename(decision.draft), sources: decision.sources.map(rename) };
    case "acceptance":
      return { ...decision, draft: rename(decision.draft) };
    default:
      return decision;
  }
}

type AnyDecision =
  FolderDecision | { readonly kind: "name" | "quote" | "identity" | "code" | "sampled" };

export const acceptancesFor = (all: readonly AnyDecision[], draft: string): Acceptance[] =>
  all.flatMap((one) => (one.kind === "acceptance" && one.draft === draft ? one : []));

/** Undefined where none have been chosen. */
export const sourcesFor = (
  all: readonly AnyDecision[],
  draft: string,
): readonly string[] | undefined =>
  all.flatMap((one) => (one.kind === "sources" && one.draft === draft ? [one.sources] : [])).at(-1);

/** The paths of the files that are checked as drafts. */
export const draftsIn = (all: readonly AnyDecision[]): string[] =>
  all.flatMap((one) => (one.kind === "sources" ? one.draft : []));
