/** The benchmarks that run inside the extension host. */
import fs from "node:fs";
import { setTimeout } from "node:timers/promises";
import * as vscode from "vscode";
import type { Features } from "../../src/extension/features";
import type { Exports } from "../../src/extension/main";

type Figures = Record<string, string>;

const extension = vscode.extensions.getExtension<Exports>(
  "newsmark.newsmark",
) as vscode.Extension<Exports>;
const root = vscode.workspace.workspaceFolders?.[0].uri as vscode.Uri;
const since = (began: number): string => `${Math.round(performance.now() - began)} ms`;
const start = async (): Promise<Features> => (await extension.activate()).start();
const memory = (): string =>
  `${Math.round(process.memoryUsage().rss / 1e6)} MB now, ` +
  `${Math.round((process.resourceUsage().maxRSS * 1024) / 1e6)} MB at most`;

function until(event: vscode.Event<unknown>, holds: () => boolean): Promise<void> {
  return new Promise((resolve) => {
    const check = (): void => {
      if (!holds()) return;
      listener.dispose();
      resolve();
    };
    const listener = event(check);
    check();
  });
}

async function timed(work: () => Thenable<unknown>): Promise<number> {
  const began = performance.now();
  await work();
  return performance.now() - began;
}

/** The median, and the value that this share does not exceed. */
function spread(waits: readonly number[], share = 1): string {
  const sorted = waits.toSorted((a, b) => a - b);
  return [0.5, share]
    .map((at) => `${Math.round(sorted[Math.floor(at * (sorted.length - 1))])} ms`)
    .join(", ");
}

/**
 * Resolves just after the highlights for a document's present text have been handed to the editor.
 */
function highlighted(
  { workspace: { documents } }: Features,
  document: vscode.TextDocument,
): Promise<void> {
  const isFresh = (): boolean =>
    documents.highlights.get(document.uri.toString())?.documentVersion === document.version;
  return until(documents.onDidChange, isFresh);
}

/**
 * The clock also counts the time that the system gave to others, so the thread's own processor time
 * stands beside it.
 */
async function longestBlock(work: () => Promise<unknown>): Promise<string> {
  const usage = (process as { threadCpuUsage?: () => NodeJS.CpuUsage }).threadCpuUsage;
  const clocks = (): number[] => {
    const { user = NaN, system = NaN } = usage?.() ?? {};
    return [performance.now(), (user + system) / 1000];
  };
  let [last, longest] = [clocks(), [0, 0]];
  const timer = setInterval(() => {
    const now = clocks();
    [longest, last] = [longest.map((most, i) => Math.max(most, now[i] - last[i])), now];
  }, 2);
  await work();
  clearInterval(timer);
  return (
    `${Math.round(longest[0])} ms by the clock, ` + `${Math.round(longest[1])} ms of processor time`
  );
}

const execute = (command: string, ...args: unknown[]): Thenable<unknown> =>
  vscode.commands.executeCommand(`newsmark.${command}`, ...args);

/** Confirms quotes, renames a speaker and merges another, each time until the tree has followed. */
async function correcting({ workspace, views }: Features): Promise<Figures> {
  const { tree } = views.speakers;
  const [confirming, renaming, merging]: number[][] = [[], [], []];
  const block = await longestBlock(async () => {
    await workspace.settled();
    const [speaker] = await tree.getChildren();
    const quotes = (await tree.getChildren(speaker)).slice(0, 9);
    for (const { spot } of quotes) {
      const confirm = async (): Promise<unknown> => {
        await execute("confirmQuote", { spot });
        await workspace.withCorrections();
        return tree.getChildren();
      };
      confirming.push(await timed(confirm));
      await setTimeout(500);
    }
    await workspace.settled();
    const rename = async (): Promise<void> => {
      await execute("renameSpeaker", { identity: speaker.identity }, "Ana Dov");
      while ((await tree.getChildren())[0].label !== "Ana Dov") await setTimeout(20);
    };
    renaming.push(await timed(rename));
    const tenth = (await tree.getChildren())[9];
    const merge = async (): Promise<unknown> => {
      const [into] = await tree.getChildren();
      await execute("mergeSpeakers", { identity: tenth.identity, into: into.identity });
      await workspace.settled();
      return tree.getChildren();
    };
    merging.push(await timed(merge));
    for (let i = 0; i < quotes.length + 2; i++) await execute("undo");
    await workspace.settled();
  });
  return {
    "A confirmation to a fresh tree, median and longest": spread(confirming),
    "A rename to a fresh tree": `${Math.round(renaming[0])} ms`,
    "A merge to the final tree": `${Math.round(merging[0])} ms`,
    "Longest block while correcting": block,
  };
}

async function typing(features: Features): Promise<Figures> {
  const { workspace, views } = features;
  const { items } = await workspace.library.originGroups({}, "article", { limit: 200 });
  const { key } = items.find(({ quotes }) => quotes >= 25) ?? items[0];
  const editor = await vscode.window.showTextDocument(vscode.Uri.joinPath(root, key));
  const { document } = editor;
  await highlighted(features, document);
  await workspace.settled();
  const original = document.getText();
  const [highlights, trees]: number[][] = [[], []];
  const block = await longestBlock(async () => {
    for (let i = 0; i < 80; i++) {
      const text = document.getText();
      const position = document.positionAt(text.indexOf(" ", (i * 397) % (text.length - 200)));
      const { revision } = workspace.status;
      await editor.edit((edit) => edit.insert(position, i % 5 ? " also" : " Ana Dov"));
      const began = performance.now();
      highlights.push(await timed(() => highlighted(features, document)));
      await until(workspace.onDidChange, () => workspace.status.revision > revision);
      await views.speakers.tree.getChildren();
      trees.push(performance.now() - began);
      // Some pauses are long enough for the edits to be indexed for searches.
      await setTimeout(i % 20 === 19 ? 4000 : 100 + (i % 4) * 150);
      if (i % 10 === 0) await document.save();
    }
  });
  await editor.edit((edit) =>
    edit.replace(new vscode.Range(0, 0, document.lineCount, 0), original),
  );
  await document.save();
  return {
    "Last keystroke to fresh highlights, median and 95th percentile": spread(highlights, 0.95),
    "An edit to a fresh tree, median and 95th percentile": spread(trees, 0.95),
    "Longest block while typing, saving and refreshing": block,
  };
}

const SEARCHES = ["bridge", "health care", '"no comment"', "border wall", "tax", "climate change"];

async function searching({ workspace: { library } }: Features): Promise<Figures> {
  const [searches, finds]: number[][] = [[], []];
  for (const words of SEARCHES) {
    searches.push(await timed(() => library.quotes({ words }, { order: "newest", limit: 40 })));
    const { items } = await library.quotes({ words, kinds: ["direct"] }, { limit: 3 });
    for (const { quote } of items)
      finds.push(
        await timed(() => library.find(quote.statement.split(" ").slice(0, 25).join(" "))),
      );
  }
  return {
    "A search to its first page, median and longest": spread(searches),
    "Finding a quotation, median and longest": spread(finds),
  };
}

async function exporting(): Promise<Figures> {
  const target = vscode.Uri.joinPath(root, "../speakers.csv");
  return {
    "Longest block while exporting": await longestBlock(async () =>
      execute("export", { format: "speakers", scope: "workspace", target }),
    ),
  };
}

interface Marks {
  getMarks(): { name: string; startTime: number }[];
}

/**
 * The call of `activate`, from the editor's Startup Performance page, plus the loading of the code,
 * from the host's own marks. That page's "Load Code" also counts the extensions that load at the
 * same time.
 */
async function activationTime(): Promise<string> {
  const marks = (
    globalThis as unknown as { MonacoPerformanceMarks: Marks }
  ).MonacoPerformanceMarks.getMarks();
  const timeOf = (when: string): number =>
    marks.find(({ name }) => name.endsWith(`${when}LoadExtensionCode/${extension.id}`))
      ?.startTime ?? NaN;
  await vscode.commands.executeCommand("perfview.show");
  for (let tries = 0; tries < 100; tries++) {
    const call = /newsmark\.newsmark *\| *\w+ *\| *\d+ *\| *(\d+)/.exec(
      vscode.window.activeTextEditor?.document.getText() ?? "",
    );
    if (call) return `${Math.round(timeOf("did") - timeOf("will") + Number(call[1]))} ms`;
    await setTimeout(200);
  }
  throw new Error("The Startup Performance page does not list Newsmark.");
}

const PHASES: Record<string, () => Promise<Figures>> = {
  async activation() {
    await extension.activate();
    const [hostMemory, idleBlock] = [memory(), await longestBlock(() => setTimeout(20_000))];
    const took = await activationTime();
    const loaded = Object.keys(require.cache)
      .filter((file) => file.startsWith(`${extension.extensionPath}/dist/`))
      .map((file) => file.split("/").at(-1));
    return {
      "Activation without articles": `${took}; loaded: ${loaded.join(", ")}`,
      "Memory of the host without articles": hostMemory,
      "Longest block in 20 s of doing nothing": idleBlock,
    };
  },
  async cold() {
    const editor = await vscode.window.showTextDocument(vscode.Uri.joinPath(root, "article.txt"));
    const began = performance.now();
    await highlighted(await start(), editor.document);
    return { "First highlights on 1,000 words, from a cold start": since(began) };
  },
  async index() {
    const [began, { workspace }] = [performance.now(), await start()];
    await vscode.commands.executeCommand("newsmark.speakers.focus");
    const block = await longestBlock(() => workspace.settled());
    return {
      [`Taking in ${await workspace.library.size()} articles`]: since(began),
      "Longest block while reading": block,
      "Memory after reading": memory(),
    };
  },
  async reopen() {
    const [began, features] = [performance.now(), await start()];
    const { workspace, views } = features;
    let took = "";
    const block = await longestBlock(async () => {
      await views.speakers.tree.getChildren();
      took = since(began);
      await vscode.commands.executeCommand("newsmark.speakers.focus");
      await workspace.settled();
    });
    return {
      [`Reopening ${await workspace.library.size()} articles, to a full tree`]: took,
      "The same, with every file looked at": since(began),
      "Longest block while reopening": block,
      "Memory after reopening": memory(),
      ...(await searching(features)),
      ...(await typing(features)),
      "Memory after typing": memory(),
      ...(await exporting()),
      "Memory after all that": memory(),
    };
  },
  async correct() {
    return { ...(await correcting(await start())), "Memory after correcting": memory() };
  },
};

export async function run(): Promise<void> {
  // Let the editor finish its own start.
  await setTimeout(5000);
  fs.writeFileSync(
    process.env.NEWSMARK_RESULT ?? "",
    JSON.stringify(await PHASES[process.env.NEWSMARK_PHASE ?? ""]()),
  );
}
