import * as vscode from "vscode";
import { groupBy, unique } from "../../engine/collections";
import { causeOf, figure, shorten } from "../../formats/plainText";
import type { Correction } from "../../library/corrections";
import type { Echo } from "../../library/echoes";
import { namingKey } from "../../library/identities";
import { speakerName } from "../../library/library";
import type { Commands, Feature } from "../feature";
import { plainMessage } from "../markup";
import { correctionUri, type Stored } from "../workspace/store";
import type { Workspace } from "../workspace/workspace";
import { quoteRow } from "./rows";
import { paged, type Row, Tree } from "./tree";

type UnmatchedRow = Row & { readonly stored: Stored };

function fileRow(uri: vscode.Uri, cause: string): Row {
  return {
    key: uri.toString(),
    label: vscode.workspace.asRelativePath(uri),
    description: cause,
    icon: "error",
    command: { command: "vscode.open", title: "Open", arguments: [uri] },
  };
}

function wordsOf(correction: Correction): string {
  if (correction.kind === "identity") return `${correction.from.name} → ${correction.to.name}`;
  return shorten(correction.kind === "name" ? correction.anchor.exact : correction.anchors.map(({ exact }) => exact).join(" … "), 80);
}

function group<T>(label: string, icon: string, items: readonly T[], toRow: (item: T) => Row): Row[] {
  return items.length
    ? [
        {
          key: label,
          label,
          description: figure(items.length),
          icon,
          expanded: items.length < 6,
          children: () => paged(items, toRow),
        },
      ]
    : [];
}

/** Whatever wants a person's eye: disputes, likely merges, corrections that do not apply, and files that cannot be used. */
export class AttentionView implements Feature {
  readonly tree = new Tree("newsmark.attention", () => this.roots());
  readonly disposables: vscode.Disposable[];
  private readonly told = new Set<string>();

  readonly commands: Commands = {
    deleteCorrection: ({ key, stored }: Row & { stored?: Stored }) =>
      stored ? this.workspace.store.apply([{ folder: stored.folder, id: stored.id }]) : this.workspace.store.discard(key),
    retrySave: () => this.workspace.store.retry(),
  };

  constructor(private readonly workspace: Workspace) {
    this.disposables = [this.tree, workspace.onDidChange(() => this.update())];
  }

  private update(): void {
    this.tree.refresh();
    void vscode.commands.executeCommand("setContext", "newsmark.needsAttention", this.roots().length > 0);
    const fresh = [...this.workspace.store.damaged].filter((entry) => !this.told.has(entry.join()));
    for (const entry of fresh) this.told.add(entry.join());
    if (!fresh.length) return;
    const others = fresh.length > 1 ? ` ${fresh.length - 1} more are under Needs Attention.` : "";
    void vscode.window.showWarningMessage(
      plainMessage(
        `Newsmark cannot use ${vscode.workspace.asRelativePath(vscode.Uri.parse(fresh[0][0]))}: ${fresh[0][1]}. It is left as it is.${others}`,
      ),
    );
  }

  private unmatched(): Stored[] {
    const { workspace } = this;
    const all = workspace.store.all();
    const hasAliases = all.some(({ correction }) => correction.kind === "identity");
    const corrected = new Set(hasAliases ? workspace.library.identities.filter((identity) => identity.corrected).map(namingKey) : []);
    return all.filter((stored) => {
      const [uri, { correction }] = [workspace.dealer.articleOf(stored), stored];
      const analysis = uri && workspace.articles.entries.get(uri.toString())?.article?.analysis;
      if (!analysis)
        return workspace.isSettled && (correction.article ?? (correction.kind === "identity" && !corrected.has(namingKey(correction.to))));
      return correction.kind === "identity"
        ? !analysis.entities.some((entity) => namingKey(entity) === namingKey(correction.from))
        : analysis.unmatched.includes(stored.id);
    });
  }

  private roots(): Row[] {
    const { store, articles, watcher, echoes } = this.workspace;
    const disputeRow = ({ versions }: Echo): Row => ({
      ...quoteRow(versions[0]),
      description: unique(versions.map(({ speaker }) => speakerName(speaker))).join(" or "),
      context: "quote echo",
      children: () => paged(versions, (version) => ({ ...quoteRow(version), label: speakerName(version.speaker) })),
    });
    const suggestionRow = ([{ suggestion, versions }]: Echo[]): Row & { into?: string } => ({
      ...quoteRow(versions[0]),
      key: `${suggestion?.unnamed.id ?? ""} ${suggestion?.named.id ?? ""}`,
      label: `${speakerName(suggestion?.unnamed)} → ${speakerName(suggestion?.named)}`,
      description: "same words",
      icon: "git-merge",
      context: "suggestion echo",
      identity: suggestion?.unnamed.id,
      into: suggestion?.named.id,
    });
    const unmatchedRow = (stored: Stored): UnmatchedRow => ({
      ...fileRow(
        correctionUri(stored),
        stored.correction.article
          ? `${stored.correction.article.path}: ${this.workspace.dealer.articleOf(stored) ? "these words are gone" : "the article is gone"}`
          : "no article has this name",
      ),
      label: wordsOf(stored.correction),
      icon: "debug-disconnect",
      context: "unmatched",
      stored,
    });
    const suggestions = groupBy(
      echoes?.all.filter(({ suggestion }) => suggestion) ?? [],
      ({ suggestion }) => `${suggestion?.unnamed.id ?? ""} ${suggestion?.named.id ?? ""}`,
    );
    const unusable = [
      ...[...articles.entries.values()].flatMap(({ uri, problem }) => (problem ? [[uri.toString(), problem] as const] : [])),
      ...[...watcher.unreadable].map(([uri, error]) => [uri, causeOf(error)] as const),
      ...store.damaged,
    ];
    return [
      ...group("Corrections not saved", "save", [...store.unsaved], ([key, { correction, cause }]) => ({
        key,
        label: correction ? wordsOf(correction) : "A removal",
        description: cause,
        icon: "error",
        context: "unsaved",
      })),
      ...group("Files that cannot be used", "error", unusable, ([uri, cause]) => fileRow(vscode.Uri.parse(uri), cause)),
      ...group("Unmatched corrections", "debug-disconnect", this.unmatched(), unmatchedRow),
      ...group("Same words, different speakers", "warning", echoes?.all.filter(({ disputed }) => disputed) ?? [], disputeRow),
      ...group("Suggested merges", "git-merge", [...suggestions.values()], suggestionRow),
    ];
  }
}
