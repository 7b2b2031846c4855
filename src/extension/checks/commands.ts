/** Check Quotes, and what can be done about a verdict. */
import * as vscode from "vscode";
import { unique } from "../../engine/collections";
import { describeOmissions, summariseCheck } from "../../formats/checkText";
import { needsConversion } from "../../formats/import/extensions";
import { type CheckedQuote, needsWork } from "../../library/check/draft";
import { removalOf } from "../../library/corrections/entries";
import { checkPage } from "../../pages/check";
import { Links } from "../../pages/html";
import { ANY_DOCUMENT, type Feature } from "../feature";
import { markdown } from "../hovers";
import { plainLabel } from "../markup";
import { inform } from "../messages";
import type { Pages } from "../pages";
import { MOST_OFFERED } from "../pickLists";
import { answered, prompts } from "../prompts";
import { rangeBetween } from "../targets";
import { homeOf, pathInFolder, prefixOf } from "../workspace/paths";
import type { Workspace } from "../workspace/workspace";
import { Drafts } from "./drafts";
import { paraphraseText, type Place, quoteText } from "./hoverText";
import { nameSpeaker } from "./naming";

function draftFor(given: unknown): vscode.Uri {
  const uri = given instanceof vscode.Uri ? given : vscode.window.activeTextEditor?.document.uri;
  if (!uri) throw new Error("Open the draft first, or right-click it in the Explorer.");
  if (!vscode.workspace.getWorkspaceFolder(uri))
    throw new Error(
      "Save the draft in a folder with its sources, and open that with File > Open Folder.",
    );
  return uri;
}

export function checking(workspace: Workspace, pages: Pages): Feature {
  const drafts = new Drafts(workspace);

  const askSources = async (uri: vscode.Uri): Promise<string[]> => {
    const found = await (await workspace.service()).possibleSources(prefixOf(homeOf(uri)));
    const files = found.filter((path) => path !== pathInFolder(uri)).sort();
    if (!files.length)
      throw new Error(
        "Put the sources (transcripts, articles, Word files, " +
          "PDFs or captions) in the draft's workspace folder.",
      );
    const folders = unique(
      files.flatMap((path) =>
        Array.from(path.matchAll(/\//g), ({ index }) => path.slice(0, index + 1)),
      ),
    );
    const chosen = drafts.sourcesOf(uri) ?? [];
    const items = unique(["", ...chosen, ...folders, ...files])
      .slice(0, MOST_OFFERED)
      .map((path) => ({
        path,
        label: plainLabel(path || "Everything in the folder"),
        picked: chosen.includes(path),
      }));
    const picked = answered(
      await prompts().showQuickPick(items, {
        title: "Check Against Which Sources?",
        canPickMany: true,
      }),
    );
    if (!picked.length) throw new Error("No source was ticked, so nothing was checked.");
    return picked.map(({ path }) => path);
  };

  /** Without `sources`, the draft is no longer checked. */
  const storeSources = async (uri: vscode.Uri, sources?: readonly string[]): Promise<void> => {
    const [folder, draft] = [homeOf(uri).uri, pathInFolder(uri)];
    const earlier = workspace.store
      .ledgerOf(folder)
      .corrections.filter((one) => one.kind === "sources" && one.draft === draft);
    const removal = removalOf(earlier);
    if (sources)
      await workspace.history.apply([
        { folder, entry: { kind: "sources", draft, sources, supersedes: removal.supersedes } },
      ]);
    else if (earlier.length) await workspace.history.apply([{ folder, entry: removal }]);
  };

  const prepare = async (given: unknown, sources?: unknown): Promise<vscode.Uri> => {
    const uri = draftFor(given);
    await workspace.withCorrections();
    const isGiven = Array.isArray(sources) && sources.every((path) => typeof path === "string");
    if (isGiven || !drafts.sourcesOf(uri))
      await storeSources(uri, isGiven ? sources : await askSources(uri));
    if (workspace.status.isPaused) await (await workspace.service()).pause(false);
    await vscode.window.withProgress(
      { location: vscode.ProgressLocation.Window, title: "Reading the sources" },
      () => workspace.settled(),
    );
    return uri;
  };

  const showResults = (uri: vscode.Uri): Promise<void> =>
    pages.show("check", "Quote Check", vscode.ViewColumn.Beside, async (isLive) =>
      checkPage([await drafts.check(uri)], new Links(isLive)),
    );

  const checkQuotes = async (given?: unknown, sources?: unknown): Promise<void> => {
    const uri = await prepare(given, sources);
    if (needsConversion(uri.path)) return showResults(uri);
    await vscode.window.showTextDocument(uri);
    const checked = await drafts.check(uri);
    inform([`Checked ${summariseCheck([checked])}.`, ...describeOmissions(checked)].join(" "));
  };

  const quoteAt = async ({ uri, line, character }: Place = {}): Promise<{
    uri: vscode.Uri;
    quote: CheckedQuote;
  }> => {
    const editor = vscode.window.activeTextEditor;
    const document = uri
      ? await vscode.workspace.openTextDocument(vscode.Uri.parse(uri))
      : editor?.document;
    const position = uri ? new vscode.Position(line ?? 0, character ?? 0) : editor?.selection.start;
    const quote = document && position && drafts.quoteAt(document, position);
    if (!quote)
      throw new Error("There is no checked quote at the cursor. Run Newsmark: Check Quotes first.");
    return { uri: document.uri, quote };
  };

  const placeOf = ({ uri }: vscode.TextDocument, { line, character }: vscode.Position): Place => ({
    uri: uri.toString(),
    line,
    character,
  });

  const hover: vscode.HoverProvider = {
    provideHover(document, position) {
      const quote = drafts.quoteAt(document, position);
      if (quote) {
        const content = quoteText(quote, placeOf(document, position));
        return new vscode.Hover(
          markdown(content, ["copySourceWording", "acceptQuote", "nameSourceSpeaker"]),
          rangeBetween(quote),
        );
      }
      const paraphrase = drafts.paraphraseAt(document, position);
      return (
        paraphrase &&
        new vscode.Hover(markdown(paraphraseText(paraphrase), []), rangeBetween(paraphrase))
      );
    },
  };
  const actions: vscode.CodeActionProvider = {
    provideCodeActions(document, { start }) {
      const quote = drafts.quoteAt(document, start);
      if (!quote || !needsWork(quote)) return [];
      const titles = {
        ...(quote.match && { copySourceWording: "Copy the source's wording" }),
        acceptQuote: "Accept as it is…",
      };
      return Object.entries(titles).map(([name, title]) => ({
        title,
        kind: vscode.CodeActionKind.QuickFix,
        command: { title, command: `newsmark.${name}`, arguments: [placeOf(document, start)] },
      }));
    },
  };

  return {
    commands: {
      checkQuotes,
      showCheck: async (given?: unknown) => showResults(await prepare(given)),
      chooseSources: async (given?: unknown) =>
        checkQuotes(given, await askSources(draftFor(given))),
      stopChecking: (given?: unknown) => storeSources(draftFor(given)),
      async acceptQuote(place?: Place, given?: unknown) {
        const { uri, quote } = await quoteAt(place);
        const options = {
          title: "Accept as It Is",
          prompt: "Why it may stand, for whoever checks next",
        };
        const note =
          typeof given === "string" ? given : answered(await prompts().showInputBox(options));
        const { words, speaker, verdict } = quote;
        const entry = {
          kind: "acceptance" as const,
          draft: pathInFolder(uri),
          words,
          speaker,
          verdict,
          note: note.trim(),
        };
        await workspace.history.apply([{ folder: homeOf(uri).uri, entry }]);
      },
      async nameSourceSpeaker(given?: Place | vscode.Uri, name?: unknown) {
        const isPlace = given && !(given instanceof vscode.Uri);
        const quotes = isPlace
          ? [(await quoteAt(given)).quote]
          : (await drafts.check(await prepare(given))).quotes;
        await nameSpeaker(workspace, quotes, name);
      },
      async copySourceWording(place?: Place) {
        const { match } = (await quoteAt(place)).quote;
        if (!match) throw new Error("No source has a passage like this quote.");
        await vscode.env.clipboard.writeText(match.wording);
        vscode.window.setStatusBarMessage("Copied the source's wording", 3000);
      },
    },
    disposables: [
      drafts,
      vscode.languages.registerHoverProvider(ANY_DOCUMENT, hover),
      vscode.languages.registerCodeActionsProvider(ANY_DOCUMENT, actions, {
        providedCodeActionKinds: [vscode.CodeActionKind.QuickFix],
      }),
    ],
  };
}
