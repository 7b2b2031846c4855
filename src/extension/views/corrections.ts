import * as vscode from "vscode";
import { compareText, groupBy } from "../../engine/collections";
import { decisionOf, describeEntry, isAboutWords, subjectOf } from "../../formats/correctionText";
import { count, figure } from "../../formats/plainText";
import { namingKey } from "../../library/aliases";
import { labelOf } from "../../library/article";
import type { Correction } from "../../library/corrections/entries";
import { whyUnapplied } from "../corrections/unapplied";
import type { Commands, Feature } from "../feature";
import { point } from "../spotlight";
import { entryUri, type Stored } from "../workspace/store";
import type { Workspace } from "../workspace/workspace";
import { paged, pagerOf, type Row, Tree } from "./tree";

const ICONS = {
  name: "symbol-key",
  identity: "git-merge",
  details: "calendar",
  outlet: "broadcast",
  categories: "tag",
  sources: "references",
  acceptance: "pass",
  code: "symbol-enum",
  sampled: "beaker",
};
const VERDICT_ICONS = {
  confirmed: "pass-filled",
  corrected: "edit",
  rejected: "close",
  note: "note",
};

const iconOf = (correction: Correction): string =>
  correction.kind === "quote"
    ? VERDICT_ICONS[correction.verdict ?? "note"]
    : ICONS[correction.kind];

/** In the user's own time zone. */
function dateOf({ made }: Correction): string {
  const time = new Date(made);
  const local = new Date(time.getTime() - time.getTimezoneOffset() * 60_000);
  return local.toISOString().slice(0, 16).replace("T", " ");
}

export function correctionRow(stored: Stored): Row & { readonly stored: Stored } {
  const { correction } = stored;
  const [subject, decision, date] = [
    subjectOf(correction),
    decisionOf(correction),
    dateOf(correction),
  ];
  const texts = isAboutWords(correction)
    ? {
        label: `${decision[0].toUpperCase()}${decision.slice(1)}`,
        description: `${date} · ${subject}`,
      }
    : { label: `${subject} ${decision}`, description: date };
  return {
    key: correction.id,
    ...texts,
    tooltip: `${describeEntry(correction)}\n${date}`,
    icon: iconOf(correction),
    context: "correction",
    command: { command: "newsmark.openCorrection", title: "Open", arguments: [{ stored }] },
    stored,
  };
}

function rowWithState(stored: Stored, whyNot: string | undefined): Row {
  const row = correctionRow(stored);
  if (!whyNot) return row;
  return {
    ...row,
    label: `Not applied · ${row.label}`,
    description: `${whyNot} · ${row.description}`,
    tooltip: `Not applied: ${whyNot}\n${row.tooltip}`,
    icon: "warning",
    colour: "list.warningForeground",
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
    const article = await this.workspace.library.article(this.workspace.store.pathOf(stored) ?? "");
    if (article) {
      const { placements, mentions, quotes, entities } = article.analysis;
      const entity =
        correction.kind === "identity"
          ? entities.findIndex((one) => namingKey(one) === namingKey(correction.from))
          : -1;
      const inStudy = await this.workspace.library.studyPlacements(article.path);
      const spans =
        [...placements, ...inStudy].find(({ id }) => id === correction.id)?.spans ??
        mentions.filter((mention) => mention.entity === entity);
      const quoted = quotes.find(({ speaker }) => speaker === entity)?.spans ?? [];
      return point(article, spans.length ? spans : quoted);
    }
    const identity =
      correction.kind === "identity" && (await this.workspace.renamedIdentities())(correction.to);
    const file =
      "draft" in correction
        ? vscode.Uri.joinPath(folder, correction.draft)
        : entryUri(folder, correction.id);
    if (identity)
      await vscode.commands.executeCommand("newsmark.showQuotes", { identity: identity.id });
    else await vscode.commands.executeCommand("vscode.open", file);
  }

  private roots(): Promise<Row[]> {
    const { store, library } = this.workspace;
    const newestFirst = store
      .all()
      .sort((a, b) => compareText(b.correction.made, a.correction.made));
    const groups = groupBy(
      newestFirst,
      (stored) => store.pathOf(stored) ?? stored.correction.article?.path ?? "",
    );
    return paged(
      async (range) => {
        const { items, total } = await pagerOf([...groups])(range);
        const reasons = await whyUnapplied(
          this.workspace,
          items.flatMap(([, own]) => own),
        );
        const withHead = async ([path, own]: [string, Stored[]]) => ({
          path,
          own,
          reasons,
          unapplied: own.filter(({ correction }) => reasons.get(correction.id)).length,
          article: await library.head(store.pathOf(own[0]) ?? ""),
        });
        return { items: await Promise.all(items.map(withHead)), total };
      },
      ({ path, own, reasons, unapplied, article }) => ({
        key: path,
        label: article ? labelOf(article) : path || "In all articles",
        description: [
          unapplied && `${figure(unapplied)} not applied`,
          count(own.length, "correction"),
          path && !article && "not found",
        ]
          .filter(Boolean)
          .join(" · "),
        tooltip: path || undefined,
        icon: path ? "file" : "files",
        colour: unapplied ? "list.warningForeground" : undefined,
        expanded: groups.size === 1,
        context: path && "corrected-article",
        corrections: own,
        children: () =>
          paged(pagerOf(own), (stored) => rowWithState(stored, reasons.get(stored.correction.id))),
      }),
    );
  }
}
