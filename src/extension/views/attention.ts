import * as vscode from "vscode";
import { groupBy, unique } from "../../engine/collections";
import { describeEntry, subjectOf } from "../../formats/correctionText";
import { causeOf, figure } from "../../formats/plainText";
import { labelOf } from "../../library/article";
import { isCorrection } from "../../library/corrections/entries";
import type { Echo } from "../../library/echoes";
import { type LikelyMerge, speakerName } from "../../library/library";
import { disagreementRows, movedRows, unmatchedRows } from "../corrections/unsettled";
import type { Feature } from "../feature";
import { plainMessage } from "../markup";
import type { Workspace } from "../workspace/workspace";
import { quoteRow } from "./rows";
import { paged, type Row, Tree } from "./tree";

function fileRow(uri: vscode.Uri, cause: string): Row {
  return {
    key: uri.toString(),
    label: vscode.workspace.asRelativePath(uri),
    description: cause,
    icon: "error",
    command: { command: "vscode.open", title: "Open", arguments: [uri] },
  };
}

function likelyMergeRow({ from, into, reason }: LikelyMerge): Row & { into: string } {
  return {
    key: `${from.id} ${into.id} ${reason}`,
    label: `${from.name} → ${into.name}`,
    description: `${reason} · ${labelOf(from.members[0].article)}`,
    icon: "git-merge",
    context: "suggestion",
    command: {
      command: "newsmark.showQuotes",
      title: "Show Quotes",
      arguments: [{ identity: from.id }],
    },
    identity: from.id,
    into: into.id,
  };
}

function group<T>(
  label: string,
  icon: string,
  items: readonly T[],
  toRow: (item: T) => Row,
): Row[] {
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

  constructor(private readonly workspace: Workspace) {
    this.disposables = [this.tree, workspace.onDidChange(() => this.update())];
  }

  private update(): void {
    this.tree.refresh();
    void vscode.commands.executeCommand(
      "setContext",
      "newsmark.needsAttention",
      this.roots().length > 0,
    );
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

  private roots(): Row[] {
    const { store, articles, watcher, echoes } = this.workspace;
    const disputeRow = ({ versions }: Echo): Row => ({
      ...quoteRow(versions[0]),
      description: unique(versions.map(({ speaker }) => speakerName(speaker))).join(" or "),
      context: "quote echo",
      children: () =>
        paged(versions, (version) => ({
          ...quoteRow(version),
          label: speakerName(version.speaker),
        })),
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
    const suggestions = groupBy(
      echoes?.all.filter(({ suggestion }) => suggestion) ?? [],
      ({ suggestion }) => `${suggestion?.unnamed.id ?? ""} ${suggestion?.named.id ?? ""}`,
    );
    const merges = [
      ...this.workspace.library.likelyMerges().map((merge) => () => likelyMergeRow(merge)),
      ...[...suggestions.values()].map((same) => () => suggestionRow(same)),
    ];
    const unsaved = [...store.unsaved].filter(([, { cause }]) => cause);
    const unusable = [
      ...[...articles.entries.values()].flatMap(({ uri, problem }) =>
        problem ? [[uri.toString(), problem] as const] : [],
      ),
      ...[...watcher.unreadable].map(([uri, error]) => [uri, causeOf(error)] as const),
      ...store.damaged,
    ];
    return [
      ...group("Corrections not saved", "save", unsaved, ([key, { entry, cause }]) => ({
        key,
        label: isCorrection(entry) ? subjectOf(entry) : describeEntry(entry),
        description: cause,
        icon: "error",
        context: "unsaved",
      })),
      ...group("Files that cannot be used", "error", unusable, ([uri, cause]) =>
        fileRow(vscode.Uri.parse(uri), cause),
      ),
      ...group("Articles that have moved", "question", movedRows(this.workspace), (row) => row),
      ...group(
        "Corrections that disagree",
        "git-compare",
        disagreementRows(this.workspace),
        (row) => row,
      ),
      ...group(
        "Unmatched corrections",
        "debug-disconnect",
        unmatchedRows(this.workspace),
        (row) => row,
      ),
      ...group(
        "Same words, different speakers",
        "warning",
        echoes?.all.filter(({ disputed }) => disputed) ?? [],
        disputeRow,
      ),
      ...group("Suggested merges", "git-merge", merges, (toRow) => toRow()),
    ];
  }
}
