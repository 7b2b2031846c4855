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
const since = (began: number): string => `${Math.round(performance.now() - began)} ms`;
const start = async (): Promise<Features> => (await extension.activate()).start();
const memory = (): string =>
  `${Math.round(process.memoryUsage().rss / 1e6)} MB now, ${Math.round((process.resourceUsage().maxRSS * 1024) / 1e6)} MB at most`;

/** Resolves just after the highlights for a document's present text have been handed to the editor. */
function highlighted(
  { workspace: { articles } }: Features,
  document: vscode.TextDocument,
): Promise<void> {
  const isFresh = (): boolean =>
    articles.entries.get(document.uri.toString())?.documentVersion === document.version;
  return new Promise((resolve) => {
    const listener = articles.onDidChange(() => isFresh() && resolve(void listener.dispose()));
    if (isFresh()) resolve(void listener.dispose());
  });
}

/** The clock also counts the time that the system gave to others, so the thread's own processor time stands beside it. */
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
  return `${Math.round(longest[0])} ms by the clock, ${Math.round(longest[1])} ms of processor time`;
}

/** Confirms quotes and renames a speaker, each time until the tree has followed, then takes it all back. */
async function correcting({ workspace, views }: Features): Promise<Figures> {
  const waits: number[] = [];
  const correct = async (command: string, ...args: unknown[]): Promise<void> => {
    const [began, before] = [performance.now(), await workspace.settled()];
    await vscode.commands.executeCommand(`newsmark.${command}`, ...args);
    await workspace.settled(() => workspace.library !== before);
    await views.speakers.tree.getChildren();
    waits.push(performance.now() - began);
    await workspace.settled();
  };
  const block = await longestBlock(async () => {
    await workspace.settled();
    const [speaker] = await views.speakers.tree.getChildren();
    const quotes = (await views.speakers.tree.getChildren(speaker)).slice(0, 9);
    for (const { spot } of quotes) await correct("confirmQuote", { spot });
    await correct("renameSpeaker", { identity: speaker.identity }, "Ana Dov");
    for (let i = 0; i <= quotes.length; i++) await correct("undo");
  });
  waits.sort((a, b) => a - b);
  return {
    "A correction to a fresh tree, median and longest": `${Math.round(waits[waits.length >> 1])} ms, ${Math.round(waits[waits.length - 1])} ms`,
    "Longest block while correcting": block,
  };
}

async function typing(features: Features): Promise<Figures> {
  const { workspace } = features;
  const editor = await vscode.window.showTextDocument(
    workspace.uriOf(
      workspace.library.articles.find(({ analysis }) => analysis.quotes.length >= 25) ??
        workspace.library.articles[0],
    ),
  );
  await highlighted(features, editor.document);
  await workspace.settled();
  const original = editor.document.getText();
  const waits: number[] = [];
  const block = await longestBlock(async () => {
    for (let i = 0; i < 80; i++) {
      const offset = editor.document
        .getText()
        .indexOf(" ", (i * 397) % (editor.document.getText().length - 200));
      await editor.edit((edit) =>
        edit.insert(editor.document.positionAt(offset), i % 5 ? " also" : " Ana Dov"),
      );
      const began = performance.now();
      await highlighted(features, editor.document);
      waits.push(performance.now() - began);
      // Some pauses end in the middle of a rebuild of the library, and some after it.
      await setTimeout(i % 4 < 3 ? 150 + (i % 4) * 200 : i * 50);
      if (i % 10 === 0) await editor.document.save();
    }
  });
  await editor.edit((edit) =>
    edit.replace(new vscode.Range(0, 0, editor.document.lineCount, 0), original),
  );
  await editor.document.save();
  return {
    "Last keystroke to fresh highlights, median and 95th percentile": `${Math.round(waits.sort((a, b) => a - b)[40])} ms, ${Math.round(waits[75])} ms`,
    "Longest block while typing, saving and refreshing": block,
  };
}

interface Marks {
  getMarks(): { name: string; startTime: number }[];
}

/**
 * The call of `activate`, from the editor's Startup Performance page, plus the loading of the code, from the host's own marks.
 * That page's "Load Code" also counts the extensions that load at the same time.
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
    const editor = await vscode.window.showTextDocument(
      vscode.Uri.joinPath(vscode.workspace.workspaceFolders?.[0].uri as vscode.Uri, "article.txt"),
    );
    const began = performance.now();
    await highlighted(await start(), editor.document);
    return { "First highlights on 1,000 words, from a cold start": since(began) };
  },
  async index() {
    const [began, { workspace }] = [performance.now(), await start()];
    await vscode.commands.executeCommand("newsmark.speakers.focus");
    const block = await longestBlock(() =>
      workspace.settled().then(() => workspace.articles.cache.save()),
    );
    return {
      [`Reading ${workspace.library.articles.length} articles`]: since(began),
      "Longest block while reading and saving": block,
      "Memory after reading": memory(),
    };
  },
  async reopen() {
    const [began, features] = [performance.now(), await start()];
    const { workspace, views } = features;
    let took = "";
    const block = await longestBlock(async () => {
      void vscode.commands.executeCommand("newsmark.speakers.focus");
      await workspace.settled(
        () =>
          !workspace.watcher.busy &&
          !workspace.articles.busy &&
          workspace.library.articles.length >= Math.max(1, workspace.articles.entries.size),
      );
      await views.speakers.tree.getChildren();
      took = since(began);
      await workspace.settled();
    });
    const opened = {
      [`Reopening ${workspace.library.articles.length} articles, to a full tree`]: took,
      "The same, with echoes": since(began),
      "Longest block while reopening": block,
      "Memory after reopening": memory(),
    };
    const used = {
      ...(await typing(features)),
      ...(await correcting(features)),
      "Memory after typing and correcting": memory(),
    };
    await workspace.articles.cache.save();
    return { ...opened, ...used };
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
