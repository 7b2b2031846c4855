/** Turns the aliases that a rename, merge or split needs into entries for the store. */
import { groupBy, unique } from "../../engine/collections";
import { type Alias, aliasKey, displacedBy } from "../aliases";
import type { ArticleRef } from "./entries";
import type { Change } from "./history";

/** Its articles go by their paths in the library. */
export interface Plan {
  readonly added: readonly Alias[];
  readonly withdrawn?: readonly Alias[];
  /** The articles that it bears on. An alias for all articles is stored in each of their folders. */
  readonly paths: readonly string[];
}

export type StoredAlias<Folder> = Alias & { readonly id: string; readonly folder: Folder };

/** Where a correction to an article is stored, and how it knows the article. */
export interface Homes<Folder> {
  folderOf(path: string): Folder | undefined;
  refOf(path: string): ArticleRef | undefined;
}

/** Each entry supersedes the earlier ones that could not stand beside it. */
export function changesFor<Folder>(
  { added, withdrawn = [], paths }: Plan,
  stored: readonly StoredAlias<Folder>[],
  homes: Homes<Folder>,
): Change<Folder>[] {
  const keyOf = ({ from, article }: Alias): string => aliasKey(from, article);
  const byKey = new Map(stored.map((alias) => [keyOf(alias), alias]));
  const copies = groupBy(stored, keyOf);
  const copiesOf = (aliases: readonly Alias[]): StoredAlias<Folder>[] =>
    aliases.flatMap((alias) => copies.get(keyOf(alias)) ?? []);
  const foldersOf = (some: readonly string[]): Folder[] =>
    unique(some.flatMap((path) => homes.folderOf(path) ?? []));

  const additions = added.flatMap((alias) => {
    const { from, to, article } = alias;
    const displaced = copiesOf(displacedBy(alias, byKey));
    const folders = unique([
      ...foldersOf(article === undefined ? paths : [article]),
      ...displaced.map(({ folder }) => folder),
    ]);
    return folders.map((folder): Change<Folder> => {
      const supersedes = displaced.filter((one) => one.folder === folder).map(({ id }) => id);
      const ref = article === undefined ? undefined : homes.refOf(article);
      return { folder, entry: { kind: "identity", article: ref, from, to, supersedes } };
    });
  });
  const removals = copiesOf(withdrawn).map(({ folder, id }): Change<Folder> => ({
    folder,
    entry: { kind: "removal", supersedes: [id] },
  }));
  return [...additions, ...removals];
}
