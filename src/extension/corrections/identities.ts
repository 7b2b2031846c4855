import type * as vscode from "vscode";
import { unique } from "../../engine/collections";
import { oneLine, wordKeys } from "../../engine/text/words";
import type { Appearance } from "../../index/identityQueries";
import { byAliasKey, displacedBy, type Naming, namingKey } from "../../library/aliases";
import { labelOf } from "../../library/article";
import type { ArticleRef } from "../../library/corrections/entries";
import type { Identity } from "../../library/identities";
import type { Feature } from "../feature";
import { plainLabel } from "../markup";
import { identityItem, identityItems, MOST_OFFERED } from "../pickLists";
import { answered, prompting, prompts } from "../prompts";
import { type Argument, identityFor } from "../targets";
import type { Change } from "../workspace/history";
import { folderAt } from "../workspace/paths";
import type { Workspace } from "../workspace/workspace";

async function askName(
  title: string,
  value: string,
  isTaken: (name: string) => boolean = () => false,
): Promise<string> {
  const validateInput = (name: string): string | undefined => {
    if (!wordKeys(name).length) return "Type a name.";
    return isTaken(name) ? "Make the name differ, as in “Ana Dov (coach)”." : undefined;
  };
  return oneLine(
    answered(await prompts().showInputBox({ title: plainLabel(title), value, validateInput })),
  );
}

async function askArticles({ name }: Identity, members: readonly Appearance[]): Promise<string[]> {
  const articles = new Map(members.map(({ article }) => [article.path, article]));
  const items = [...articles.values()]
    .slice(0, MOST_OFFERED)
    .map((article) => ({ label: plainLabel(labelOf(article)), path: article.path }));
  const title = plainLabel(`In which articles is ${name} someone else?`);
  return answered(await prompts().showQuickPick(items, { title, canPickMany: true })).map(
    ({ path }) => path,
  );
}

/** Rename, merge and split. */
export function identityCommands(workspace: Workspace): Feature {
  const { library } = workspace;
  const membersOf = async ({ id }: Identity): Promise<readonly Appearance[]> =>
    (await library.appearances(id)).items;

  /** A change that supersedes the earlier ones that could not stand beside it. */
  const alias = (folder: vscode.Uri, from: Naming, to: Naming, article?: ArticleRef): Change => {
    const standing = workspace.store
      .ledgerOf(folder)
      .corrections.filter((correction) => correction.kind === "identity")
      .map((correction) => ({ ...correction, article: correction.article?.path }));
    const supersedes = displacedBy({ from, to, article: article?.path }, byAliasKey(standing)).map(
      ({ id }) => id,
    );
    return {
      folder,
      draft: {
        kind: "identity",
        article,
        from: { type: from.type, name: from.name },
        to,
        supersedes,
      },
    };
  };

  const inArticles = async (members: readonly Appearance[], to: Naming): Promise<Change[]> => {
    const places = await workspace.assignments.referTo(members.map(({ article }) => article));
    return places.map(({ folder, ref }, i) => alias(folder, members[i], to, ref));
  };

  /** A description, a lone surname or a shared name means this speaker in these articles alone. */
  const isLocal = async ({ type, name }: Identity): Promise<boolean> =>
    type === "unnamed" ||
    (type === "person" && !name.includes(" ")) ||
    (await library.namesakes(type, name)) > 1;

  /** What makes a whole identity `to`. */
  const redirect = async (identity: Identity, to: Naming): Promise<Change[]> => {
    const folders = unique(
      (await library.pathsNaming(identity.id)).flatMap((path) => folderAt(path) ?? []),
    );
    if (!folders.length || (await isLocal(identity)))
      return inArticles(await membersOf(identity), to);
    return folders.map(({ uri }) => alias(uri, identity, to));
  };

  const askInto = async (identity: Identity): Promise<Identity> => {
    const here = identity.path ? ((await library.article(identity.path))?.identities ?? []) : [];
    const all = [
      ...here.filter(({ type }) => type !== "place").map(identityItem),
      ...(await identityItems(library, { types: ["person", "place", "organization"] })),
    ];
    const items = new Map(all.map((item) => [item.identity.id, item]));
    items.delete(identity.id);
    const options = { title: plainLabel(`Merge ${identity.name} into…`), matchOnDescription: true };
    return answered(await prompts().showQuickPick([...items.values()], options)).identity;
  };

  const rename = async (argument?: Argument, given?: unknown): Promise<void> => {
    const { identity } = await identityFor(workspace, argument);
    const name =
      typeof given === "string" ? given : await askName(`Rename ${identity.name}`, identity.name);
    await workspace.history.apply(await redirect(identity, { type: identity.type, name }));
  };

  const merge = async (argument?: Argument & { into?: string }): Promise<void> => {
    const { identity } = await identityFor(workspace, argument);
    const into = (await library.identity(argument?.into ?? "")) ?? (await askInto(identity));
    const to = { type: into.type, name: into.name };
    const pinned = (await isLocal(into)) ? await inArticles(await membersOf(into), to) : [];
    await workspace.history.apply([...(await redirect(identity, to)), ...pinned]);
  };

  const split = async (argument?: Argument, given?: unknown): Promise<void> => {
    const { identity, path } = await identityFor(workspace, argument);
    const all = await membersOf(identity);
    if (all.length < 2)
      throw new Error(
        `${identity.name} is in one article only. ` +
          "Use Set Speaker on the quotes that are someone else's.",
      );
    const chosen = new Set(path ? [path] : await askArticles(identity, all));
    const members = all.filter(({ article }) => chosen.has(article.path));
    if (!members.length) return;
    const [{ type, name: own }] = members;
    const taken = new Set(
      [identity, ...all.filter(({ article }) => !chosen.has(article.path))].map(namingKey),
    );
    const isTaken = (name: string): boolean => taken.has(namingKey({ type, name }));
    const name =
      typeof given === "string" ? given : await askName("Who is it there?", own, isTaken);
    await workspace.history.apply(await inArticles(members, { type, name }));
  };

  return {
    commands: {
      renameSpeaker: prompting("Rename Speaker", rename),
      mergeSpeakers: merge,
      splitSpeaker: prompting("Split Speaker", split),
    },
  };
}
