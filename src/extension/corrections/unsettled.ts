/**
 * The corrections that need a person: those that do not apply, and those on which colleagues
 * differ.
 */
import * as vscode from "vscode";
import { describeEntry, subjectOf } from "../../formats/correctionText";
import { count } from "../../formats/plainText";
import { labelOf } from "../../library/article";
import { settlement } from "../../library/corrections/decisions";
import { isCorrection } from "../../library/corrections/entries";
import type { Disagreement } from "../../library/corrections/ledger";
import type { Feature } from "../feature";
import { plainLabel } from "../markup";
import { answered, prompts } from "../prompts";
import { correctionRow } from "../views/corrections";
import type { Row } from "../views/tree";
import type { Change } from "../workspace/history";
import { homeOf, prefixOf } from "../workspace/paths";
import type { Stored } from "../workspace/store";
import type { Workspace } from "../workspace/workspace";
import { disagreementsOf, whyUnmatched } from "./unapplied";

/** A row for an article's corrections, and perhaps for a file that the article could be. */
interface ArticleRow extends Row {
  readonly corrections: readonly Stored[];
  readonly path?: string;
}

interface SideRow extends Row {
  readonly change: Change;
}

export async function unmatchedRows(workspace: Workspace): Promise<Row[]> {
  const { store } = workspace;
  const lost = store.assignments.flatMap((assignment) => assignment.lost);
  const asked = new Set(
    lost.flatMap(({ candidates, corrections }) =>
      candidates.length ? corrections.map(({ id }) => id) : [],
    ),
  );
  const all = store.all().filter(({ correction }) => !asked.has(correction.id));
  const reasons = await whyUnmatched(workspace, all);
  return all.flatMap((stored) => {
    const reason = reasons.get(stored.correction.id);
    const description = [stored.correction.article?.path, reason].filter(Boolean).join(": ");
    const row = {
      label: subjectOf(stored.correction),
      description,
      icon: "debug-disconnect",
      context: "unmatched",
    };
    return reason ? { ...correctionRow(stored), ...row } : [];
  });
}

/** Articles that have moved, each with the files that fit it equally. */
export function movedRows(workspace: Workspace): ArticleRow[] {
  return workspace.store.assignments.flatMap(({ folder, lost }) =>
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
    const change = { folder, entry: settlement(disagreement, side) };
    const row = isCorrection(side)
      ? correctionRow({ folder, correction: side })
      : { key: side.id, label: "Removed", icon: "trash" };
    return {
      ...row,
      description: side === applied ? "applies" : "does not apply",
      context: "side",
      change,
    };
  });
  const subject = [applied, overruled].find(isCorrection);
  return {
    key: `${applied.id} ${overruled.id}`,
    label: subject ? subjectOf(subject) : "",
    description: subject?.article?.path,
    tooltip: `Applies: ${describeEntry(applied)}\nDoes not apply: ${describeEntry(overruled)}`,
    icon: "git-compare",
    expanded: true,
    children: () => sides,
  };
}

export const disagreementRows = async (workspace: Workspace): Promise<Row[]> =>
  (await disagreementsOf(workspace)).map(({ folder, ...sides }) => disagreementRow(folder, sides));

export function settling(workspace: Workspace): Feature {
  const askPath = async (folder: vscode.Uri): Promise<string> => {
    const prefix = prefixOf(homeOf(folder));
    const articles = (await workspace.library.heads()).filter(({ path }) =>
      path.startsWith(prefix),
    );
    const items = articles.map((article) => {
      const path = article.path.slice(prefix.length);
      return { label: plainLabel(path), detail: plainLabel(labelOf(article)), path };
    });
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
        const chosen = path ?? (await askPath(folder));
        await workspace.history.making(async () => {
          const service = await workspace.service();
          const moves = await service.movesTo(folder.toString(), chosen, own);
          await workspace.history.apply(moves.map((entry) => ({ folder, entry })));
        });
      },
      async keepCorrection({ change }: SideRow) {
        await workspace.history.apply([change]);
      },
    },
  };
}
