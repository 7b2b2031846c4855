import { oneLine, wordKeys } from "../../engine/text/words";
import type { Appearance } from "../../index/identityQueries";
import { labelOf } from "../../library/article";
import type { Identity } from "../../library/identities";
import type { Feature } from "../feature";
import { plainLabel } from "../markup";
import { identityItem, identityItems, MOST_OFFERED } from "../pickLists";
import { answered, holdingKeyboard, prompting, prompts } from "../prompts";
import { type Argument, identityFor } from "../targets";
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
  const { library, history } = workspace;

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
    await history.identify({ rename: identity.id, name });
  };

  const merge = async (argument?: Argument & { into?: string }): Promise<void> => {
    const { identity } = await identityFor(workspace, argument);
    const into = (await library.identity(argument?.into ?? "")) ?? (await askInto(identity));
    await history.identify({ merge: identity.id, into: into.id });
  };

  const split = async (argument?: Argument, given?: unknown): Promise<void> => {
    const { identity, path } = await identityFor(workspace, argument);
    const all = (await library.appearances(identity.id)).items;
    if (all.length < 2)
      throw new Error(
        `${identity.name} is in one article only. ` +
          "Use Set Speaker on the quotes that are someone else's.",
      );
    const paths = path ? [path] : await askArticles(identity, all);
    const there = all.filter(({ article }) => paths.includes(article.path));
    if (!there.length) return;
    const isTaken = (name: string): boolean =>
      wordKeys(name).join() === wordKeys(identity.name).join();
    const likeliest = there.find(({ name }) => !isTaken(name)) ?? there[0];
    const name =
      typeof given === "string"
        ? given
        : await askName("Who is it there?", likeliest.name, isTaken);
    await history.identify({ split: identity.id, paths, name });
  };

  return {
    commands: {
      renameSpeaker: prompting("Rename Speaker", rename),
      mergeSpeakers: (argument?: Argument & { into?: string }) =>
        argument?.into ? merge(argument) : holdingKeyboard("Merge Speakers", () => merge(argument)),
      splitSpeaker: prompting("Split Speaker", split),
    },
  };
}
