import * as vscode from "vscode";
import { unique } from "../../engine/collections";
import type { Speaker } from "../../engine/corrections/presets";
import { oneLine, wordKeys } from "../../engine/text/words";
import { labelOf } from "../../library/article";
import { entityOf, type Identity, type Member, namingKey } from "../../library/identities";
import { mapped } from "../../library/pace";
import type { Feature } from "../feature";
import { plainLabel } from "../markup";
import { identityItems } from "../pickLists";
import { answered, type Argument, identityFor } from "../targets";
import type { Change } from "../workspace/store";
import type { Workspace } from "../workspace/workspace";
import { change } from "./edits";

async function askName(title: string, value: string, isTaken: (name: string) => boolean = () => false): Promise<string> {
  const validateInput = (name: string): string | undefined =>
    !wordKeys(name).length ? "Type a name." : isTaken(name) ? "Make the name differ, as in “Ana Dov (coach)”." : undefined;
  return oneLine(answered(await vscode.window.showInputBox({ title: plainLabel(title), value, validateInput })));
}

/** Rename, merge and split. Each command's second argument stands in for its prompts. */
export function identityCommands(workspace: Workspace): Feature {
  const inArticles = (members: readonly Member[], to: Speaker): Promise<Change[]> =>
    mapped(members, (member) => {
      const { folder, home } = workspace.homeOf(member.article);
      const { type, name } = entityOf(member);
      return change(folder, { kind: "identity", article: home, from: { type, name }, to });
    });

  /** A description, a lone surname or a name that others have too means this speaker in these articles alone. */
  const isLocal = (identity: Identity): boolean =>
    identity.type === "unnamed" ||
    (identity.type === "person" && !identity.name.includes(" ")) ||
    workspace.library.identities.some((other) => other.id !== identity.id && other.type === identity.type && other.name === identity.name);

  /** What makes a whole identity `to`. Earlier corrections that led to it are pointed on, so that no chain or circle builds up. */
  const redirect = async (identity: Identity, to: Speaker): Promise<Change[]> => {
    const earlier = workspace.store
      .all()
      .flatMap(({ folder, id, correction }) =>
        correction.kind === "identity" &&
        identity.corrected &&
        identity.type !== "unnamed" &&
        namingKey(correction.to) === namingKey(identity)
          ? [change(folder, { ...correction, to }, id)]
          : [],
      );
    const folders = unique(identity.members.flatMap(({ article }) => vscode.workspace.getWorkspaceFolder(workspace.uriOf(article)) ?? []));
    if (isLocal(identity) || !folders.length) return [...earlier, ...(await inArticles(identity.members, to))];
    return [
      ...earlier,
      ...folders.map(({ uri }) => change(uri, { kind: "identity", from: { type: identity.type, name: identity.name }, to })),
    ];
  };

  return {
    commands: {
      async renameSpeaker(argument?: Argument, given?: unknown) {
        const { identity } = await identityFor(workspace, argument);
        const name = typeof given === "string" ? given : await askName(`Rename ${identity.name}`, identity.name);
        await workspace.store.apply(await redirect(identity, { type: identity.type, name }));
      },
      async mergeSpeakers(argument?: Argument & { into?: string }) {
        const { identity } = await identityFor(workspace, argument);
        const { library } = workspace;
        const eligible = (other: Identity): boolean =>
          other.id !== identity.id &&
          (other.type !== "unnamed" || (identity.type === "unnamed" && other.members[0].article.path === identity.members[0].article.path));
        const into =
          library.identity(argument?.into ?? "") ??
          answered(
            await vscode.window.showQuickPick(identityItems(library, eligible), {
              title: plainLabel(`Merge ${identity.name} into…`),
              matchOnDescription: true,
            }),
          ).identity;
        const to = { type: into.type, name: into.name };
        await workspace.store.apply([...(await redirect(identity, to)), ...(isLocal(into) ? await inArticles(into.members, to) : [])]);
      },
      async splitSpeaker(argument?: Argument, given?: unknown) {
        const { identity, article } = await identityFor(workspace, argument);
        const items = unique(identity.members.map((member) => member.article)).map((one) => ({
          label: plainLabel(labelOf(one)),
          article: one,
        }));
        if (identity.members.length < 2)
          throw new Error(`${identity.name} is in one article only. Use Set Speaker on the quotes that are someone else's.`);
        const chosen = article
          ? [article]
          : answered(
              await vscode.window.showQuickPick(items, {
                title: plainLabel(`In which articles is ${identity.name} someone else?`),
                canPickMany: true,
              }),
            ).map((item) => item.article);
        const members = identity.members.filter((member) => chosen.includes(member.article));
        if (!members.length) return;
        const { type, name: own } = entityOf(members[0]);
        const taken = new Set([identity, ...identity.members.filter((member) => !members.includes(member)).map(entityOf)].map(namingKey));
        const name =
          typeof given === "string"
            ? given
            : await askName("Who is it there?", own, (typed) => taken.has(namingKey({ type, name: typed })));
        await workspace.store.apply(await inArticles(members, { type, name }));
      },
    },
  };
}
