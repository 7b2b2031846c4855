/** Outlets and dates that the user gives to files and folders. They are never written into them. */
import * as vscode from "vscode";
import { groupBy } from "../../engine/collections";
import { oneLine } from "../../engine/text/words";
import { readDetailsTable } from "../../formats/decisionTables";
import { causeOf, count } from "../../formats/plainText";
import type { ArticleHead } from "../../library/article";
import { typedDate } from "../../library/dates";
import { FROM_NAMES } from "../../library/pathDetails";
import { outletKey } from "../../library/outlets";
import { type Details, overruling } from "../../library/provenance";
import type { Feature } from "../feature";
import { plainLabel } from "../markup";
import { inform, warn } from "../messages";
import { answered, prompts } from "../prompts";
import { wholeLibrary } from "../status";
import { folderAt, homeOf, libraryPath, prefixOf } from "../workspace/paths";
import type { Workspace } from "../workspace/workspace";
import { readTableFile, someOf } from "./tables";

/** What a caller may give in place of the prompts. An empty value unsets. */
interface Choices {
  readonly uris?: readonly vscode.Uri[];
  readonly outlet?: string;
  readonly date?: string;
  readonly from?: keyof typeof FROM_NAMES | vscode.Uri;
  /** Whether what names give replaces the outlets or dates that articles have. By default not. */
  readonly replace?: boolean;
}

function whyNoDate(typed: string): string | undefined {
  try {
    if (typed.trim()) typedDate(typed);
    return undefined;
  } catch (error) {
    return causeOf(error);
  }
}

/** Library paths; a folder's ends in a slash. */
async function pathsOf(uris: readonly vscode.Uri[]): Promise<string[]> {
  const paths: string[] = [];
  for (const uri of uris) {
    homeOf(uri);
    const isFolder = (await vscode.workspace.fs.stat(uri)).type & vscode.FileType.Directory;
    paths.push(libraryPath(uri).replace(/[^/]$/, isFolder ? "$&/" : "$&"));
  }
  return paths;
}

async function askWhere(): Promise<vscode.Uri[]> {
  const document = vscode.window.activeTextEditor?.document;
  const folders = (vscode.workspace.workspaceFolders ?? []).map(({ name, uri }) => ({
    label: plainLabel(`Everything in ${name}`),
    uri,
  }));
  const items = [...(document ? [{ label: "This article", uri: document.uri }] : []), ...folders];
  const options = {
    title: "Set Outlet and Date",
    placeHolder: "For other files or folders, right-click them in the Explorer",
  };
  return [answered(await prompts().showQuickPick(items, options)).uri];
}

async function askWhat(): Promise<Choices | "table"> {
  const prompt = "Leave it empty to go by what the articles say";
  const items: (vscode.QuickPickItem & { choose(): Choices | "table" | Promise<Choices> })[] = [
    {
      label: "Type the outlet…",
      choose: async () => ({
        outlet: answered(await prompts().showInputBox({ title: "Outlet", prompt })),
      }),
    },
    {
      label: "Type the date…",
      choose: async () => ({
        date: answered(
          await prompts().showInputBox({
            title: "Date",
            placeHolder: "2021-03-09",
            prompt,
            validateInput: whyNoDate,
          }),
        ),
      }),
    },
    ...Object.entries(FROM_NAMES).map(([from, { label, example }]) => ({
      label,
      description: example,
      choose: () => ({ from }) as Choices,
    })),
    {
      label: "From a CSV file…",
      description: "with the columns path, outlet and date",
      choose: () => "table",
    },
  ];
  return answered(await prompts().showQuickPick(items, { title: "Set Outlet and Date" })).choose();
}

/** Whether an article has an outlet or a date, and some details give it another. */
function contradicts({ outlet, date }: Details, article: ArticleHead): boolean {
  const names = [article.outlet, article.publisher].flatMap((name) =>
    name ? outletKey(name) : [],
  );
  const hasOtherOutlet = !!outlet && names.length > 0 && !names.includes(outletKey(outlet));
  const hasOtherDate = !!date && !!article.published && !date.startsWith(article.published);
  return hasOtherOutlet || hasOtherDate;
}

async function askToReplace(articles: readonly ArticleHead[]): Promise<boolean> {
  const items = [
    { label: "Keep what they have", description: "and set only the others", replace: false },
    { label: "Replace it", replace: true },
  ];
  const options = {
    title: `The names disagree with ${count(articles.length, "article")}`,
    placeHolder: someOf(articles.map(({ path }) => path)),
  };
  return answered(await prompts().showQuickPick(items, options)).replace;
}

export function detailCommands(workspace: Workspace): Feature {
  const store = async (rows: readonly Details[]): Promise<void> => {
    const changes = [...groupBy(rows, ({ path }) => folderAt(path))].flatMap(([folder, own]) => {
      if (!folder) return [];
      const inner = own.map((row) => ({ ...row, path: row.path.slice(prefixOf(folder).length) }));
      const earlier = workspace.store
        .ledgerOf(folder.uri)
        .corrections.flatMap((one) => (one.kind === "details" ? one.rows : []));
      return {
        folder: folder.uri,
        entry: { kind: "details" as const, rows: overruling(inner, earlier) },
      };
    });
    await workspace.history.apply(changes);
  };

  const fromTable = async (
    file: vscode.Uri | undefined,
    under: readonly string[],
  ): Promise<void> => {
    const rows = await readTableFile(file, "Outlets and Dates", readDetailsTable);
    const known = new Set(await (await wholeLibrary(workspace)).paths());
    // A row's path may be from the workspace, from the chosen folder, or absolute.
    const pathOf = (path: string): string | undefined =>
      [path, ...under.map((folder) => folder + path), libraryPath(vscode.Uri.file(path))].find(
        (one) => known.has(one),
      );
    const missing = rows.filter(({ path }) => !pathOf(path)).map(({ path }) => path);
    await store(
      rows.flatMap((row) => (pathOf(row.path) ? { ...row, path: pathOf(row.path) ?? "" } : [])),
    );
    const done = `Set details for ${count(rows.length - missing.length, "article")}.`;
    if (missing.length) warn(`${done} No article has these paths: ${someOf(missing)}.`);
    else inform(done);
  };

  const fromNames = async (
    from: keyof typeof FROM_NAMES,
    under: readonly string[],
    mayReplace: (articles: readonly ArticleHead[]) => Promise<boolean>,
  ): Promise<string> => {
    const articles = (await (await wholeLibrary(workspace)).heads()).filter(({ path }) =>
      under.some((top) => path === top || (!/[^/]$/.test(top) && path.startsWith(top))),
    );
    const named = articles.flatMap((article) => {
      const { path } = article;
      const top =
        under.find((one) => one !== path && path.startsWith(one)) ?? path.replace(/[^/]*$/, "");
      const details = FROM_NAMES[from].read(path, top);
      return details ? { article, row: { path, ...details } } : [];
    });
    const isDisputed = ({ row, article }: (typeof named)[number]): boolean =>
      contradicts(row, article);
    const disputed = named.filter(isDisputed).map(({ article }) => article);
    const isReplacing = disputed.length > 0 && (await mayReplace(disputed));
    const rows = named.filter((one) => isReplacing || !isDisputed(one)).map(({ row }) => row);
    const done = `Set details for ${rows.length} of ${count(articles.length, "article")}.`;
    await store(rows);
    const whyNone = named.length
      ? "They keep what they have."
      : "Their names do not give any, so nothing has changed.";
    const message = `${done} ${rows.length ? "Newsmark: Undo Correction takes that back." : whyNone}`;
    inform(message);
    return message;
  };

  const askOutlet = async (title: string, outlets: readonly string[]): Promise<string> =>
    answered(
      await prompts().showQuickPick(
        outlets.map((outlet) => ({ label: plainLabel(outlet), outlet })),
        { title: plainLabel(title) },
      ),
    ).outlet;

  return {
    commands: {
      /** The Explorer passes the file that was clicked, and then all that are selected. */
      async setDetails(first?: vscode.Uri | Choices, selected?: readonly vscode.Uri[]) {
        const given: Choices =
          first instanceof vscode.Uri
            ? { uris: selected?.length ? selected : [first] }
            : (first ?? {});
        const paths = await pathsOf(given.uris ?? (await askWhere()));
        const choices =
          (given.from ?? given.outlet ?? given.date) === undefined ? await askWhat() : given;
        if (choices === "table") return fromTable(undefined, paths);
        const { from, outlet, date } = choices;
        if (from)
          return from instanceof vscode.Uri
            ? fromTable(from, paths)
            : fromNames(from, paths, (articles) =>
                given.from ? Promise.resolve(!!given.replace) : askToReplace(articles),
              );
        await store(
          paths.map((path) => ({
            path,
            outlet: outlet && oneLine(outlet),
            date: date?.trim() && typedDate(date),
          })),
        );
      },
      async mergeOutlets(given?: { from?: string; to?: string }) {
        const outlets = await (await wholeLibrary(workspace)).publishers();
        if (outlets.length < 2) throw new Error("The articles name fewer than two outlets.");
        const from = given?.from ?? (await askOutlet("Merge which outlet?", outlets));
        const to =
          given?.to ??
          (await askOutlet(
            `Merge ${from} into…`,
            outlets.filter((outlet) => outlet !== from),
          ));
        const folders = vscode.workspace.workspaceFolders ?? [];
        await workspace.history.apply(
          folders.map(({ uri }) => ({ folder: uri, entry: { kind: "outlet", from, to } })),
        );
      },
    },
  };
}
