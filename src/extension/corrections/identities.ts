import * as vscode from "vscode";
import { unique } from "../../engine/collections";
import { oneLine, wordKeys } from "../../engine/text/words";
import { byAliasKey, displacedBy, type Naming, namingKey } from "../../library/aliases";
import { labelOf } from "../../library/article";
import type { ArticleRef } from "../../library/corrections/entries";
import type { Identity } from "../../library/identities";
import { entityOf, type Member } from "../../library/linkage/member";
import { mapped } from "../../library/pace";
import type { Feature } from "../feature";
import { plainLabel } from "../markup";
import { identityItems } from "../pickLists";
import { prompting, prompts } from "../prompts";
import { answered, type Argument, identityFor } from "../targets";
import type { Change } from "../workspace/history";
import type { Workspace } from "../workspace/workspace";

async function askName(
  title: string,
  value: string,
  isTaken: (name: string) => boolean = () => false,
): Promise<string> {
  const validateInput = (name: string): string | undefined =>
    !wordKeys(name).length
      ? "Type a name."
      : isTaken(name)
        ? "Make the name differ, as in “Ana Dov (coach)”."
        : undefined;
  return oneLine(
    answered(await prompts().showInputBox({ title: plainLabel(title), value, validateInput })),
  );
}

/** Rename, merge and split. */
export function identityCommands(workspace: Workspace): Feature {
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

  const inArticles = (members: readonly Member[], to: Naming): Promise<Change[]> =>
    mapped(members, (member) => {
      const { folder, ref } = workspace.referTo(member.article);
      return alias(folder, entityOf(member), to, ref);
    });

  /** A description, a lone surname or a name that others have too means this speaker in these articles alone. */
  const isLocal = (identity: Identity): boolean =>
    identity.type === "unnamed" ||
    (identity.type === "person" && !identity.name.includes(" ")) ||
    workspace.library.identities.some(
      (other) =>
        other.id !== identity.id && other.type === identity.type && other.name === identity.name,
    );

  /** What makes a whole identity `to`. */
  const redirect = async (identity: Identity, to: Naming): Promise<Change[]> => {
    const folders = unique(
      identity.members.flatMap(
        ({ article }) => vscode.workspace.getWorkspaceFolder(workspace.uriOf(article)) ?? [],
      ),
    );
    return isLocal(identity) || !folders.length
      ? inArticles(identity.members, to)
      : folders.map(({ uri }) => alias(uri, identity, to));
  };

  return {
    commands: {
      renameSpeaker: prompting("Rename Speaker", async (argument?: Argument, given?: unknown) => {
        const { identity } = await identityFor(workspace, argument);
        const name =
          typeof given === "string"
            ? given
            : await askName(`Rename ${identity.name}`, identity.name);
        await workspace.history.apply(await redirect(identity, { type: identity.type, name }));
      }),
      async mergeSpeakers(argument?: Argument & { into?: string }) {
        const { identity } = await identityFor(workspace, argument);
        const { library } = workspace;
        const eligible = (other: Identity): boolean =>
          other.id !== identity.id &&
          (other.type !== "unnamed" ||
            (identity.type === "unnamed" &&
              other.members[0].article.path === identity.members[0].article.path));
        const into =
          library.identity(argument?.into ?? "") ??
          answered(
            await prompts().showQuickPick(identityItems(library, eligible), {
              title: plainLabel(`Merge ${identity.name} into…`),
              matchOnDescription: true,
            }),
          ).identity;
        const to = { type: into.type, name: into.name };
        await workspace.history.apply([
          ...(await redirect(identity, to)),
          ...(isLocal(into) ? await inArticles(into.members, to) : []),
        ]);
      },
      splitSpeaker: prompting("Split Speaker", async (argument?: Argument, given?: unknown) => {
        const { identity, article } = await identityFor(workspace, argument);
        const items = unique(identity.members.map((member) => member.article)).map((one) => ({
          label: plainLabel(labelOf(one)),
          article: one,
        }));
        if (identity.members.length < 2)
          throw new Error(
            `${identity.name} is in one article only. Use Set Speaker on the quotes that are someone else's.`,
          );
        const chosen = article
          ? [article]
          : answered(
              await prompts().showQuickPick(items, {
                title: plainLabel(`In which articles is ${identity.name} someone else?`),
                canPickMany: true,
              }),
            ).map((item) => item.article);
        const members = identity.members.filter((member) => chosen.includes(member.article));
        if (!members.length) return;
        const { type, name: own } = entityOf(members[0]);
        const taken = new Set(
          [
            identity,
            ...identity.members.filter((member) => !members.includes(member)).map(entityOf),
          ].map(namingKey),
        );
        const name =
          typeof given === "string"
            ? given
            : await askName("Who is it there?", own, (typed) =>
                taken.has(namingKey({ type, name: typed })),
              );
        await workspace.history.apply(await inArticles(members, { type, name }));
      }),
    },
  };
}
