/** The wiring: every feature, on one workspace. */
import * as vscode from "vscode";
import { causeOf } from "../formats/plainText";
import { codeActions } from "./corrections/codeActions";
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
import { plainMessage } from "./markup";
import { navigation, symbolFinder } from "./navigation";
import { pages } from "./pages";
import { review } from "./review/commands";
import { samples } from "./samples";
import { followSettings } from "./settings";
import { status } from "./status";
import { AttentionView } from "./views/attention";
import { CorrectionsView } from "./views/corrections";
import { NamesView } from "./views/names";
import { SpeakersView } from "./views/speakers";
import { Workspace } from "./workspace/workspace";

export interface Features {
  readonly workspace: Workspace;
  readonly views: {
    readonly speakers: SpeakersView;
    readonly names: NamesView;
    readonly attention: AttentionView;
    readonly corrections: CorrectionsView;
  };
  readonly commands: Commands;
  /** Runs a command, and tells the user if it fails. */
  run(command: string, args: unknown[]): Promise<unknown>;
  findSymbols(query: string): Promise<vscode.SymbolInformation[]>;
}

export function startFeatures(context: vscode.ExtensionContext): Features {
  context.subscriptions.push(followSettings());
  const workspace = new Workspace(context);
  const views = {
    speakers: new SpeakersView(workspace, context.workspaceState),
    names: new NamesView(workspace),
    attention: new AttentionView(workspace),
    corrections: new CorrectionsView(workspace),
  };
  const features: Feature[] = [
    ...Object.values(views),
    ...[
      highlights,
      hovers,
      navigation,
      status,
      exporting,
      importing,
      quoteCommands,
      nameCommands,
      identityCommands,
      codeActions,
      takingBack,
      settling,
    ].map((feature) => feature(workspace)),
    pages(workspace, context.extensionUri),
    review(workspace, context.extensionUri),
    samples(context),
  ];
  context.subscriptions.push(workspace, ...features.flatMap(({ disposables = [] }) => disposables));
  const commands: Commands = Object.fromEntries(
    features.flatMap((feature) => Object.entries(feature.commands ?? {})),
  );
  return {
    workspace,
    views,
    commands,
    findSymbols: symbolFinder(workspace),
    async run(command, args) {
      try {
        return await commands[command.replace("newsmark.", "")](...(args as never[]));
      } catch (error) {
        if (!(error instanceof vscode.CancellationError))
          void vscode.window.showErrorMessage(plainMessage(`Newsmark: ${causeOf(error)}`));
        return undefined;
      }
    },
  };
}
