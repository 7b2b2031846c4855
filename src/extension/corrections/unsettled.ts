/** The corrections that need a person: those that do not apply, and those on which colleagues differ. */
import * as vscode from "vscode";
import { describeEntry, subjectOf } from "../../formats/correctionText";
import { count } from "../../formats/plainText";
import { namingKey } from "../../library/aliases";
import { labelOf } from "../../library/article";
import { disagreementsIn, settlement } from "../../library/corrections/decisions";
import { isCorrection } from "../../library/corrections/entries";
import type { Disagreement } from "../../library/corrections/ledger";
import type { Feature } from "../feature";
import { plainLabel } from "../markup";
import { prompts } from "../prompts";
import { answered } from "../targets";
import { correctionRow } from "../views/corrections";
import type { Row } from "../views/tree";
import type { Change } from "../workspace/history";
import { pathInFolder } from "../workspace/scope";
import type { Stored } from "../workspace/store";
import type { Workspace } from "../workspace/workspace";

/** A row for an article's corrections, and perhaps for a file that the article could be. */
interface ArticleRow extends Row {
  readonly corrections: readonly Stored[];
  readonly path?: string;
}

interface SideRow extends Row {
  readonly change: Change;
}

function whyUnmatched(workspace: Workspace, stored: Stored): string | undefined {
  const { correction } = stored;
  if (!correction.article)
    return correction.kind === "identity" && !workspace.identityNamed(correction.to)
      ? "no article has this name"
      : undefined;
  const analysis = workspace.articleOf(stored)?.analysis;
  if (!analysis) return `${correction.article.path}: the article is gone`;
  const isMatched =
    correction.kind === "identity"
      ? analysis.entities.some((entity) => namingKey(entity) === namingKey(correction.from))
      : analysis.placements.find(({ id }) => id === correction.id)?.spans.length !== 0;
  return isMatched ? undefined : `${correction.article.path}: these words are gone`;
}

export function unmatchedRows(workspace: Workspace): Row[] {
  const lost = workspace.assigner.assignments.flatMap((assignment) => assignment.lost);
  const asked = new Set(
    lost.flatMap(({ candidates, corrections }) => (candidates.length ? corrections : [])),
  );
  return workspace.store.all().flatMap((stored) => {
    const isKnown = workspace.isSettled || workspace.articleOf(stored);
    const description =
      isKnown && !asked.has(stored.correction) ? whyUnmatched(workspace, stored) : undefined;
    const row = {
      label: subjectOf(stored.correction),
      description,
      icon: "debug-disconnect",
      context: "unmatched",
    };
    return description ? [{ ...correctionRow(stored), ...row }] : [];
  });
}

/** Articles that have moved, each with the files that fit it equally. */
export function movedRows(workspace: Workspace): ArticleRow[] {
  return workspace.assigner.assignments.flatMap(({ folder, lost }) =>
    lost
      .filter(({ candidates }) => candidates.length)
      .map(({ path, candidates, corrections: own }) => {
        const corrections = own.map((correction) => ({ folder, correction }));
        const candidateRow = (candidate: string): ArticleRow => ({
          key: candidate,
          label: candidate,
          icon: "file",
          context: "candidate",
          command: {
            command: "vscode.open",
            title: "Open",
            arguments: [vscode.Uri.joinPath(folder, candidate)],
          },
          corrections,
          path: candidate,
        });
        return {
          key: vscode.Uri.joinPath(folder, path).toString(),
          label: `Which file is ${path} now?`,
          description: count(own.length, "correction"),
          icon: "question",
          expanded: true,
          context: "corrected-article",
          corrections,
          children: () => candidates.map(candidateRow),
        };
      }),
  );
}

function disagreementRow(folder: vscode.Uri, disagreement: Disagreement): Row {
  const { applied, overruled } = disagreement;
  const sides = [applied, overruled].map((side): SideRow => {
    const change = { folder, draft: settlement(disagreement, side) };
    const row = isCorrection(side)
      ? correctionRow({ folder, correction: side })
      : { key: side.id, label: "Removed", icon: "trash" };
    return {
      ...row,
      description: side === applied ? "later, and applies" : "earlier",
      context: "side",
      change,
    };
  });
  const subject = [applied, overruled].find(isCorrection);
  return {
    key: `${applied.id} ${overruled.id}`,
    label: subject ? subjectOf(subject) : "",
    description: subject?.article?.path,
    tooltip: `Applies: ${describeEntry(applied)}\nEarlier: ${describeEntry(overruled)}`,
    icon: "git-compare",
    expanded: true,
    children: () => sides,
  };
}

export function disagreementRows(workspace: Workspace): Row[] {
  return workspace.assigner.assignments.flatMap(({ folder, byPath, disagreements }) => {
    const inText = [...byPath.values()]
      .filter((corrections) => corrections.length > 1)
      .flatMap((own) =>
        disagreementsIn(
          own,
          workspace.articleOf({ folder, correction: own[0] })?.analysis.placements ?? [],
        ),
      );
    return [...disagreements, ...inText].map((disagreement) =>
      disagreementRow(folder, disagreement),
    );
  });
}

export function settling(workspace: Workspace): Feature {
  const askPath = async (folder: vscode.Uri): Promise<string> => {
    const items = workspace.library.articles
      .map((article) => ({ article, uri: workspace.uriOf(article) }))
      .filter(
        ({ uri }) => vscode.workspace.getWorkspaceFolder(uri)?.uri.toString() === folder.toString(),
      )
      .map(({ article, uri }) => ({
        label: plainLabel(pathInFolder(uri)),
        detail: plainLabel(labelOf(article)),
        path: pathInFolder(uri),
      }));
    return answered(
      await prompts().showQuickPick(items, {
        title: "Which Article Are These Corrections For?",
        matchOnDetail: true,
      }),
    ).path;
  };
  return {
    commands: {
      async chooseArticle({ corrections, path }: ArticleRow) {
        const [{ folder }] = corrections;
        const own = corrections.map(({ correction }) => correction);
        await workspace.assigner.moveTo(folder, path ?? (await askPath(folder)), own);
      },
      async keepCorrection({ change }: SideRow) {
        await workspace.history.apply([change]);
      },
    },
  };
}
