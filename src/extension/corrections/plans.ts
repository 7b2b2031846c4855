/** Takes the store's aliases to the planner, and its plans back to the store. */
import type * as vscode from "vscode";
import { unique } from "../../engine/collections";
import { type Alias, settleAliases } from "../../library/aliases";
import { changesFor, type Plan, type StoredAlias } from "../../library/corrections/plans";
import type { Change } from "../workspace/history";
import { folderAt, homeOf, prefixOf } from "../workspace/paths";
import type { Workspace } from "../workspace/workspace";

function storedAliases({ store }: Workspace): StoredAlias<vscode.Uri>[] {
  return store.all().flatMap((stored) => {
    const { folder, correction } = stored;
    if (correction.kind !== "identity") return [];
    const { id, from, to, article } = correction;
    const path = article && (store.pathOf(stored) ?? prefixOf(homeOf(folder)) + article.path);
    return { id, folder, from, to, article: path };
  });
}

export const standingAliases = (workspace: Workspace): Alias[] =>
  settleAliases(storedAliases(workspace)).standing.map(({ from, to, article }) => ({
    from,
    to,
    article,
  }));

export async function changesBy(workspace: Workspace, plan: Plan): Promise<Change[]> {
  if (!plan.added.length && !plan.withdrawn?.length) return [];
  // Where no article is in a folder, the user is told what corrections need.
  const homeless = plan.paths.some((path) => folderAt(path)) ? [] : plan.paths;
  const paths = unique([...homeless, ...plan.added.flatMap(({ article }) => article ?? [])]);
  const places = await workspace.store.referTo(paths.map((path) => ({ path })));
  const refs = new Map(paths.map((path, i) => [path, places[i].ref]));
  return changesFor(plan, storedAliases(workspace), {
    folderOf: (path) => folderAt(path)?.uri,
    refOf: (path) => refs.get(path),
  });
}
