import * as vscode from "vscode";
import { compareText, groupBy } from "../../engine/collections";
import { decisionOf, describeEntry, subjectOf } from "../../formats/correctionText";
import { count } from "../../formats/plainText";
import { labelOf } from "../../library/article";
import { namingKey } from "../../library/aliases";
import type { Correction } from "../../library/corrections/entries";
import type { Commands, Feature } from "../feature";
import { point } from "../spotlight";
import { entryUri, type Stored } from "../workspace/store";
import type { Workspace } from "../workspace/workspace";
import { paged, type Row, Tree } from "./tree";

function iconOf(correction: Correction): string {
  if (correction.kind !== "quote") return correction.kind === "name" ? "symbol-key" : "git-merge";
  return { confirmed: "pass-filled", corrected: "edit", rejected: "close", note: "note" }[
    correction.verdict ?? "note"
  ];
}

/** In the user's own time zone. */
function dateOf({ made }: Correction): string {
  const time = new Date(made);
  return new Date(time.getTime() - time.getTimezoneOffset() * 60_000)
    .toISOString()
    .slice(0, 16)
    .replace("T", " ");
}

export function correctionRow(stored: Stored): Row & { readonly stored: Stored } {
  const { correction } = stored;
  const [subject, decision] = [subjectOf(correction), decisionOf(correction)];
  return {
    key: correction.id,
    label:
      correction.kind === "identity"
        ? `${subject} ${decision}`
        : `${decision[0].toUpperCase()}${decision.slice(1)}`,
    description:
      correction.kind === "identity" ? dateOf(correction) : `${dateOf(correction)} · ${subject}`,
    tooltip: `${describeEntry(correction)}\n${dateOf(correction)}`,
    icon: iconOf(correction),
    context: "correction",
    command: { command: "newsmark.openCorrection", title: "Open", arguments: [{ stored }] },
    stored,
  };
}

/** Every correction that stands, by article, newest first. */
export class CorrectionsView implements Feature {
  readonly tree = new Tree("newsmark.corrections", () => this.roots());
  readonly disposables: vscode.Disposable[];
  readonly commands: Commands = {
    openCorrection: ({ stored }: { stored: Stored }) => this.open(stored),
  };

  constructor(private readonly workspace: Workspace) {
    this.disposables = [this.tree, workspace.onDidChange(() => this.tree.refresh())];
  }

  /** Goes to a correction's words or name; or else to its article; or else to its own file. */
  private async open(stored: Stored): Promise<void> {
    const { folder, correction } = stored;
    const article = this.workspace.articleOf(stored);
    if (article) {
      const { placements, mentions, quotes, entities } = article.analysis;
      const entity =
        correction.kind === "identity"
          ? entities.findIndex((one) => namingKey(one) === namingKey(correction.from))
          : -1;
      const spans =
        placements.find(({ id }) => id === correction.id)?.spans ??
        mentions.filter((mention) => mention.entity === entity);
      const quoted = quotes.find(({ speaker }) => speaker === entity)?.spans ?? [];
      return point(this.workspace, article, spans.length ? spans : quoted);
    }
    const identity =
      correction.kind === "identity" ? this.workspace.identityNamed(correction.to) : undefined;
    if (identity)
      await vscode.commands.executeCommand("newsmark.showQuotes", { identity: identity.id });
    else await vscode.commands.executeCommand("vscode.open", entryUri(folder, correction.id));
  }

  private roots(): Promise<Row[]> {
    const { store, assigner } = this.workspace;
    const newestFirst = store
      .all()
      .sort((a, b) => compareText(b.correction.made, a.correction.made));
    const groups = groupBy(
      newestFirst,
      (stored) => assigner.articleOf(stored)?.toString() ?? stored.correction.article?.path ?? "",
    );
    return paged([...groups], ([key, own]) => {
      const article = this.workspace.articleOf(own[0]);
      const path = article?.path ?? own[0].correction.article?.path;
      return {
        key,
        label: article ? labelOf(article) : (path ?? "In all articles"),
        description: [count(own.length, "correction"), path && !article && "not found"]
          .filter(Boolean)
          .join(" · "),
        tooltip: path,
        icon: path ? "file" : "files",
        expanded: groups.size === 1,
        context: path && "corrected-article",
        corrections: own,
        children: () => paged(own, correctionRow),
      };
    });
  }
}
