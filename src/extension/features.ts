/** The wiring: every feature, on one workspace. To add one, give it a file and a line here. */
import type * as vscode from "vscode";
import { checking } from "./checks/commands";
import { contexts } from "./contexts";
import { applying } from "./corrections/applying";
import { categoryCommands } from "./corrections/categories";
import { codeActions } from "./corrections/codeActions";
import { detailCommands } from "./corrections/details";
import { identityCommands } from "./corrections/identities";
import { nameCommands } from "./corrections/names";
import { quoteCommands } from "./corrections/quotes";
import { takingBack } from "./corrections/takingBack";
import { settling } from "./corrections/unsettled";
import { exporting } from "./exporting";
import type { Commands, Feature } from "./feature";
import { highlights } from "./highlights";
import { hovers } from "./hovers";
import { importing } from "./importing";
import { reportFailure } from "./messages";
import { navigation, symbolFinder } from "./navigation";
import { Pages } from "./pages";
import { QuotesPane } from "./pane/pane";
import { review } from "./review/commands";
import { samples } from "./samples";
import { followSettings } from "./settings";
import { status } from "./status";
import { AttentionView } from "./views/attention";
import { Browsing } from "./views/browsing";
import { CorrectionsView } from "./views/corrections";
import { filtering } from "./views/filtering";
import { NamesView } from "./views/names";
import { SpeakersView } from "./views/speakers";
import { Workspace } from "./workspace/workspace";

export interface Features {
  readonly workspace: Workspace;
  readonly views: {
    readonly speakers: SpeakersView;
    readonly quotes: QuotesPane;
    readonly names: NamesView;
    readonly attention: AttentionView;
    readonly corrections: CorrectionsView;
  };
  readonly pages: Pages;
  readonly commands: Commands;
  /** Runs a command, and tells the user if it fails. */
  run(command: string, args: unknown[]): Promise<unknown>;
  findSymbols(query: string, token: vscode.CancellationToken): Promise<vscode.SymbolInformation[]>;
}

export function startFeatures(context: vscode.ExtensionContext): Features {
  context.subscriptions.push(followSettings());
  const workspace = new Workspace(context);
  const browsing = new Browsing(workspace, context.workspaceState);
  const pages = new Pages(workspace, browsing, context.workspaceState);
  const views = {
    speakers: new SpeakersView(workspace, browsing, context.workspaceState),
    quotes: new QuotesPane(workspace, browsing, context.extensionUri),
    names: new NamesView(workspace),
    attention: new AttentionView(workspace),
    corrections: new CorrectionsView(workspace),
  };
  const simple = [
    highlights,
    hovers,
    navigation,
    status,
    contexts,
    quoteCommands,
    nameCommands,
    identityCommands,
    detailCommands,
    categoryCommands,
    applying,
    codeActions,
    takingBack,
    settling,
  ];
  const features: Feature[] = [
    ...Object.values(views),
    ...simple.map((feature) => feature(workspace)),
    browsing,
    filtering(workspace, browsing),
    pages,
    checking(workspace, pages),
    exporting(workspace, browsing),
    importing(workspace, context.extensionUri),
    review(workspace, browsing, context.extensionUri),
    samples(context),
  ];
  context.subscriptions.push(...features.flatMap(({ disposables = [] }) => disposables));
  const commands: Commands = Object.fromEntries(
    features.flatMap((feature) => Object.entries(feature.commands ?? {})),
  );
  return {
    workspace,
    views,
    pages,
    commands,
    findSymbols: symbolFinder(workspace),
    async run(command, args) {
      try {
        return await commands[command.replace("newsmark.", "")](...(args as never[]));
      } catch (error) {
        return reportFailure(error);
      }
    },
  };
}
