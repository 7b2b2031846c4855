/** Keeps a verdict on each quote of the drafts in view, as diagnostics that follow the typing. */
import * as vscode from "vscode";
import {
  describeFinding,
  describeNamelessTalk,
  namelessTalkOf,
  describeOmissions,
  describeParaphrase,
  verdictLabel,
} from "../../formats/checkText";
import { needsConversion } from "../../formats/import/extensions";
import { shorten } from "../../formats/plainText";
import {
  type CheckedDraft,
  type CheckedQuote,
  isUnconfirmed,
  needsWork,
  urgency,
} from "../../library/check/draft";
import type { Match } from "../../library/check/match";
import type { NamelessTalk } from "../../library/check/namelessTalk";
import { RULE_NAMES } from "../../library/check/notes/rules";
import type { Paraphrase } from "../../library/check/paraphrases";
import { acceptancesFor, sourcesFor } from "../../library/corrections/folderDecisions";
import { Coalescer } from "../coalesce";
import { plainMessage } from "../markup";
import { inBackground, setContext, warn } from "../messages";
import { setting } from "../settings";
import { rangeBetween } from "../targets";
import { contentOf, openDocument } from "../workspace/documents";
import { homeOf, libraryPath, pathInFolder, prefixOf, uriOf } from "../workspace/paths";
import type { Workspace } from "../workspace/workspace";

const TYPING_PAUSE_MS = 400;
const { Error: ERROR, Warning, Information, Hint } = vscode.DiagnosticSeverity;
const SEVERITY_BY_URGENCY = [Information, Information, Warning, Warning, ERROR, ERROR];

/** A converted file's lines are not those of its text, so only its start can be pointed at. */
export const locationOf = (match: Match): vscode.Location =>
  new vscode.Location(
    uriOf(match.article),
    needsConversion(match.article.path) ? new vscode.Position(0, 0) : rangeBetween(match),
  );

function diagnosticOf(quote: CheckedQuote): vscode.Diagnostic {
  const message = `${verdictLabel(quote)}: ${describeFinding(quote)}.`;
  const relatedInformation = [quote.match, quote.elsewhere].flatMap((match) => {
    if (!match) return [];
    const words = shorten(match.wording, 300);
    return new vscode.DiagnosticRelatedInformation(
      locationOf(match),
      `${match.speaker ?? "The source"}: “${words}”`,
    );
  });
  const code = isUnconfirmed(quote) ? "speaker-not-checked" : quote.verdict;
  const diagnostic = remark(
    rangeBetween(quote),
    message,
    SEVERITY_BY_URGENCY[urgency(quote)],
    code,
  );
  return Object.assign(diagnostic, { relatedInformation });
}

function remark(
  range: vscode.Range,
  message: string,
  severity: vscode.DiagnosticSeverity,
  code: string,
): vscode.Diagnostic {
  return Object.assign(new vscode.Diagnostic(range, message, severity), {
    source: "Newsmark",
    code,
  });
}

function diagnosticsOf(draft: CheckedDraft): vscode.Diagnostic[] {
  const { quotes, paraphrases, notes, omissions } = draft;
  const top = new vscode.Range(0, 0, 0, 0);
  const open = quotes.filter(
    (quote) => !quote.awaitsSource && (needsWork(quote) || isUnconfirmed(quote)),
  );
  return [
    ...describeOmissions(draft).map((message, i) =>
      omissions[i].kind === "missing"
        ? remark(top, message, ERROR, "missing-source")
        : remark(top, message, Information, "left-out"),
    ),
    ...open.map(diagnosticOf),
    ...paraphrases.map((one) =>
      remark(rangeBetween(one), `Paraphrase: ${describeParaphrase(one)}.`, Hint, "paraphrase"),
    ),
    ...notes.map((note) => remark(rangeBetween(note), note.message, Information, note.rule)),
  ];
}

export class Drafts implements vscode.Disposable {
  private readonly diagnostics = vscode.languages.createDiagnosticCollection("newsmark");
  /** By URI, with the version of the document that was checked. */
  private readonly results = new Map<string, CheckedDraft & { readonly version: number }>();
  private readonly checking = new Coalescer();
  private readonly told = new Set<string>();
  private readonly subscriptions: vscode.Disposable[];
  private timer?: NodeJS.Timeout;

  constructor(private readonly workspace: Workspace) {
    const schedule = (): void => {
      clearTimeout(this.timer);
      this.timer = setTimeout(() => this.checkVisible(), TYPING_PAUSE_MS);
    };
    this.subscriptions = [
      this.diagnostics,
      workspace.onDidChange(schedule),
      vscode.workspace.onDidChangeTextDocument(
        ({ document }) => this.sourcesOf(document.uri) && schedule(),
      ),
      vscode.workspace.onDidSaveTextDocument(schedule),
      vscode.workspace.onDidChangeConfiguration(schedule),
      vscode.workspace.onDidCloseTextDocument(({ uri }) => this.forget(uri)),
      vscode.window.onDidChangeActiveTextEditor(schedule),
    ];
  }

  /** Undefined where none have been chosen. */
  sourcesOf(uri: vscode.Uri): readonly string[] | undefined {
    const folder = vscode.workspace.getWorkspaceFolder(uri);
    return (
      folder && sourcesFor(this.workspace.store.ledgerOf(folder.uri).corrections, pathInFolder(uri))
    );
  }

  /** Checks a draft, open or not, against what has been read so far. */
  async check(uri: vscode.Uri): Promise<CheckedDraft> {
    const [folder, document] = [
      homeOf(uri),
      needsConversion(uri.path) ? undefined : openDocument(uri),
    ];
    const version = document?.version;
    const notes = setting<Partial<Record<string, boolean>>>("newsmark.check.notes");
    const service = await this.workspace.service();
    const { problems, ...checked } = await service.check({
      path: libraryPath(uri),
      prefix: prefixOf(folder),
      sources: this.sourcesOf(uri) ?? [],
      document: document && (await contentOf(document)),
      acceptances: acceptancesFor(
        this.workspace.store.ledgerOf(folder.uri).corrections,
        pathInFolder(uri),
      ),
      strict: setting<boolean>("newsmark.check.strict"),
      rulesOff: RULE_NAMES.filter((rule) => notes?.[rule] === false),
    });
    for (const problem of problems.filter((one) => !this.told.has(one))) {
      this.told.add(problem);
      warn(`Newsmark cannot use the source ${problem}.`);
    }
    for (const talk of namelessTalkOf([checked])) inBackground(this.warnOnce(uri, talk));
    if (version !== undefined && version === document?.version && this.sourcesOf(uri)) {
      this.results.set(uri.toString(), { ...checked, version });
      this.diagnostics.set(uri, diagnosticsOf(checked));
    }
    return checked;
  }

  quoteAt(document: vscode.TextDocument, position: vscode.Position): CheckedQuote | undefined {
    return this.resultFor(document)?.quotes.findLast((one) => rangeBetween(one).contains(position));
  }

  paraphraseAt(document: vscode.TextDocument, position: vscode.Position): Paraphrase | undefined {
    return this.resultFor(document)?.paraphrases.findLast((one) =>
      rangeBetween(one).contains(position),
    );
  }

  dispose(): void {
    clearTimeout(this.timer);
    for (const subscription of this.subscriptions) subscription.dispose();
  }

  /** Undefined where the document has changed since its check. */
  private resultFor({ uri, version }: vscode.TextDocument): CheckedDraft | undefined {
    const result = this.results.get(uri.toString());
    return result?.version === version ? result : undefined;
  }

  private async warnOnce(draft: vscode.Uri, talk: NamelessTalk): Promise<void> {
    if (this.told.has(talk.path)) return;
    this.told.add(talk.path);
    const message = plainMessage(describeNamelessTalk(talk));
    const buttons = talk.labels.length ? ["Name a Speaker"] : [];
    if (await vscode.window.showWarningMessage(message, ...buttons))
      await vscode.commands.executeCommand("newsmark.nameSourceSpeaker", draft);
  }

  private forget(uri: vscode.Uri): void {
    if (this.results.delete(uri.toString())) this.diagnostics.delete(uri);
  }

  /** While sources are still being read, "not found" would be a false alarm. */
  private checkVisible(): void {
    const active = vscode.window.activeTextEditor?.document.uri;
    setContext("isDraft", !!active && !!this.sourcesOf(active));
    const { pending, isListing } = this.workspace.status;
    for (const { document } of vscode.window.visibleTextEditors) {
      const { uri } = document;
      if (!this.sourcesOf(uri)) this.forget(uri);
      else if (pending <= 1 && !isListing) {
        const run = async (): Promise<void> => {
          await this.check(uri);
        };
        inBackground(this.checking.run(uri.toString(), run));
      }
    }
  }
}
