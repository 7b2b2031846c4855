import * as vscode from "vscode";
import { unique } from "../../engine/collections";
import { describeEntry, subjectOf } from "../../formats/correctionText";
import { figure } from "../../formats/plainText";
import type { SuggestedMerge } from "../../index/identityQueries";
import { speakerName } from "../../library/article";
import { isCorrection } from "../../library/corrections/entries";
import type { EchoSample } from "../../service/queries";
import { Coalescer } from "../coalesce";
import { disagreementRows, movedRows, unmatchedRows } from "../corrections/unsettled";
import type { Feature } from "../feature";
import { inBackground, setContext, warn } from "../messages";
import { uriOf } from "../workspace/paths";
import type { Workspace } from "../workspace/workspace";
import { quoteRow } from "./rows";
import { paged, type Pager, pagerOf, type Row, Tree } from "./tree";

type MergeRow = Row & { readonly into?: string };

const fileRow = (uri: vscode.Uri, cause: string): Row => ({
  key: uri.toString(),
  label: vscode.workspace.asRelativePath(uri),
  description: cause,
  icon: "error",
  command: { command: "vscode.open", title: "Open", arguments: [uri] },
});

const likelyMergeRow = ({ from, into, reason }: SuggestedMerge): MergeRow => ({
  key: `${from.id} ${into.id} ${reason}`,
  label: `${from.name} → ${into.name}`,
  description: reason,
  icon: "git-merge",
  context: "suggestion",
  command: {
    command: "newsmark.showQuotes",
    title: "Show Quotes",
    arguments: [{ identity: from.id }],
  },
  identity: from.id,
  into: into.id,
});

const suggestionRow = ({ echo: { id, suggestion }, versions }: EchoSample): MergeRow => ({
  ...quoteRow(versions[0]),
  key: id,
  label: `${speakerName(suggestion?.unnamed)} → ${speakerName(suggestion?.named)}`,
  description: "same words",
  icon: "git-merge",
  context: "suggestion echo",
  identity: suggestion?.unnamed.id,
  into: suggestion?.named.id,
});

const disputeRow = ({ versions }: EchoSample): Row => ({
  ...quoteRow(versions[0]),
  description: unique(versions.map(({ speaker }) => speakerName(speaker))).join(" or "),
  context: "quote echo",
  children: () =>
    versions.map((version) => ({ ...quoteRow(version), label: speakerName(version.speaker) })),
});

async function group<T>(
  label: string,
  icon: string,
  pager: Pager<T>,
  toRow: (item: T) => Row,
): Promise<Row[]> {
  const { total } = await pager({ offset: 0, limit: 1 });
  return total
    ? [
        {
          key: label,
          label,
          description: figure(total),
          icon,
          expanded: total < 6,
          children: () => paged(pager, toRow),
        },
      ]
    : [];
}

const groupOfRows = (label: string, icon: string, rows: readonly Row[]): Promise<Row[]> =>
  group(label, icon, pagerOf(rows), (row) => row);

/** What wants a person's eye: disputes, likely merges, idle corrections and unusable files. */
export class AttentionView implements Feature {
  readonly tree = new Tree("newsmark.attention", () => this.roots());
  readonly disposables: vscode.Disposable[];
  private readonly told = new Set<string>();
  private readonly updating = new Coalescer();

  constructor(private readonly workspace: Workspace) {
    this.disposables = [this.tree, workspace.onDidChange(() => this.update())];
  }

  private update(): void {
    const { status, store } = this.workspace;
    if (status.isSettled || status.pending > 0) {
      this.tree.refresh();
      inBackground(
        this.updating.run("", async () =>
          setContext("needsAttention", (await this.roots()).length > 0),
        ),
      );
    }
    const fresh = [...store.damaged].filter((entry) => !this.told.has(entry.join()));
    for (const entry of fresh) this.told.add(entry.join());
    if (!fresh.length) return;
    const [[uri, cause]] = fresh;
    const others = fresh.length > 1 ? ` ${fresh.length - 1} more are under Needs Attention.` : "";
    warn(
      `Newsmark cannot use ${vscode.workspace.asRelativePath(vscode.Uri.parse(uri))}: ` +
        `${cause}. It is left as it is.${others}`,
    );
  }

  private async roots(): Promise<Row[]> {
    const { workspace } = this;
    const { store, library } = workspace;
    const unsaved = store.state.stores
      .flatMap((one) => one.unsaved)
      .filter(({ cause }) => cause)
      .map(({ entry, cause }) => ({
        key: entry.id,
        label: isCorrection(entry) ? subjectOf(entry) : describeEntry(entry),
        description: cause,
        icon: "error",
        context: "unsaved",
      }));
    const unusable = [
      ...(await (await workspace.service()).problems()).map(([path, cause]) =>
        fileRow(uriOf({ path }), cause),
      ),
      ...[...store.damaged].map(([uri, cause]) => fileRow(vscode.Uri.parse(uri), cause)),
    ];
    const groups = await Promise.all([
      groupOfRows("Corrections not saved", "save", unsaved),
      groupOfRows("Files that cannot be used", "error", unusable),
      groupOfRows("Articles that have moved", "question", movedRows(workspace)),
      groupOfRows("Corrections that disagree", "git-compare", await disagreementRows(workspace)),
      groupOfRows("Unmatched corrections", "debug-disconnect", await unmatchedRows(workspace)),
      group(
        "Same words, different speakers",
        "warning",
        (range) => library.echoSamples("disputed", range),
        disputeRow,
      ),
      group(
        "Suggested merges",
        "git-merge",
        (range) => library.likelyMerges(range),
        likelyMergeRow,
      ),
      group(
        "Unnamed here, named elsewhere",
        "git-merge",
        (range) => library.echoSamples("suggesting", range),
        suggestionRow,
      ),
    ]);
    return groups.flat();
  }
}
