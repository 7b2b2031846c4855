/** What Review's page can be used for: doubtful speakers, a sample's speakers, and codes. */
import * as vscode from "vscode";
import { VALUE_KEYS } from "../../formats/codebookFile";
import { describePost } from "../../formats/plainText";
import { type Citation, speakerNames } from "../../library/article";
import { confirmation } from "../../library/corrections/speakerChoice";
import { isUnchecked } from "../../library/doubt";
import type { Draw } from "../../library/study/accuracy";
import {
  type Answer,
  type Codebook,
  codesOf,
  isDisputed,
  type Variable,
} from "../../library/study/codes";
import type { Worklist, WorklistItem } from "../../service/worklists";
import type { Choice } from "../../webview/choices";
import type { Pass, Value } from "../../webview/reviewMessages";
import { decideQuote } from "../corrections/edits";
import { localChoices } from "../corrections/speakerPicker";
import type { FullCitation } from "../targets";
import type { Change, Step } from "../workspace/history";
import type { Workspace } from "../workspace/workspace";
import type { Question } from "./cards";

export interface Task {
  readonly worklist: Worklist;
  /** Undefined where a decision or an edit has left nothing to ask. */
  ask(citation: FullCitation, item: WorklistItem): Question | undefined;
  store(citation: FullCitation, item: WorklistItem, pass: Pass): Promise<Step | undefined>;
}

const confirms = ({ decision }: Choice): boolean => decision.verdict === "confirmed";

const standingOf = (citation: Citation): string =>
  `${speakerNames(citation)} ${citation.quote.status}`;

/** How the service is told which quote is meant. */
const orderFor = ({ article, id }: FullCitation) => ({
  path: article.path,
  version: article.version,
  number: article.citations.findIndex((one) => one.id === id),
});

function reasonFor({ speaker, quote, echo }: Citation): string {
  if (echo?.disputed) return "outlets differ on the speaker";
  return speaker ? `${Math.round(quote.confidence * 100)}% sure` : "speaker unknown";
}

const whoSaidIt = (citation: FullCitation, reason: string): Question => ({
  standing: standingOf(citation),
  reason,
  evidence: `Evidence: ${citation.quote.evidence}`,
  // Enter alone confirms what stands, and never takes a guess that was too weak to show.
  choices: localChoices(citation).sort((a, b) => Number(confirms(b)) - Number(confirms(a))),
});

function storeSpeaker(
  workspace: Workspace,
  citation: FullCitation,
  pass: Pass,
  further?: readonly Change[],
): Promise<Step | undefined> {
  const choice = pass.choice as Choice;
  if (confirms(choice) && standingOf(citation) !== pass.standing)
    throw new Error("That quote's speaker had just changed, so it was not confirmed.");
  const decision = confirms(choice) ? confirmation(citation.article, citation) : choice.decision;
  return decideQuote(workspace, citation, decision, further);
}

export const reviewing = (workspace: Workspace, worklist: Worklist): Task => ({
  worklist,
  ask: (citation) => (isUnchecked(citation) ? whoSaidIt(citation, reasonFor(citation)) : undefined),
  store: (citation, _, pass) => storeSpeaker(workspace, citation, pass),
});

/** It asks about every quote, and gives no confidence, which would sway the verdict. */
export const reviewingSample = (
  workspace: Workspace,
  worklist: Worklist & { readonly draw: Draw },
): Task => ({
  worklist,
  ask: (citation) => whoSaidIt(citation, `sample with seed ${worklist.draw.seed}`),
  async store(citation, _, pass) {
    const service = await workspace.service();
    const { folder, entry } = await service.sampled({ ...orderFor(citation), draw: worklist.draw });
    return storeSpeaker(workspace, citation, pass, [{ folder: vscode.Uri.parse(folder), entry }]);
  },
});

/** Values of one character, such as a scale from 0 to 4, are their own keys. */
function valuesOf({ values }: Variable, remarkOn: (value: string) => string): Value[] {
  const areKeys = values.every(({ value }) => value.length === 1);
  return values.map(({ value, definition }, i) => ({
    key: areKeys ? value : VALUE_KEYS[i],
    value,
    label: value,
    description: [remarkOn(value), definition].filter(Boolean).join(" · "),
  }));
}

const NO_CODE: Value = { key: "Backspace", value: "", label: "No code", description: "" };

export interface Coding {
  readonly codebook: Codebook;
  readonly coder: string;
  /** "again" asks even where the coder has answered. Only "settling" shows the others' answers. */
  readonly mode: "coding" | "again" | "settling";
}

export async function storeCode(
  workspace: Workspace,
  citation: FullCitation,
  answer: Answer,
): Promise<Step | undefined> {
  return (await workspace.service()).code({ ...orderFor(citation), ...answer });
}

export function coding(
  workspace: Workspace,
  worklist: Worklist,
  { codebook, coder, mode }: Coding,
): Task {
  const isSettling = mode === "settling";
  const ask: Task["ask"] = (citation, { variable: name = "" }) => {
    const { answers, quote } = citation;
    const variable = codebook.find((one) => one.name === name);
    const own = isSettling ? undefined : codesOf(answers, coder).get(name);
    const isOpen = isSettling ? isDisputed(answers, name) : !own || mode === "again";
    if (!variable || !isOpen) return undefined;
    const codersOf = (value: string): string =>
      answers
        .filter((one) => one.variable === name && one.value === value)
        .map((one) => one.coder)
        .join(", ");
    const values = valuesOf(
      variable,
      isSettling ? codersOf : (value) => (value === own ? "yours" : ""),
    );
    return {
      standing: "",
      reason: `${isSettling ? "settling" : "coding"} ${name} as ${coder}`,
      evidence: [speakerNames(citation), describePost(quote)].filter(Boolean).join(", "),
      choices: [],
      coding: { question: variable.question || name, values: own ? [...values, NO_CODE] : values },
    };
  };
  return {
    worklist,
    ask,
    store: (citation, { variable = "" }, { choice }) =>
      storeCode(workspace, citation, {
        coder,
        variable,
        value: (choice as Value).value,
        settles: isSettling || undefined,
      }),
  };
}
