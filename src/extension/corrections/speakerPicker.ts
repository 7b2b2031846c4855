import * as vscode from "vscode";
import type { Entity } from "../../engine/analysis";
import { unique } from "../../engine/collections";
import { shorten } from "../../formats/plainText";
import { confirmation, type Decision, speakerFor } from "../../library/corrections/speakerChoice";
import type { Identity } from "../../library/identities";
import { type Choice, narrow } from "../../webview/choices";
import { plainLabel } from "../markup";
import { describeIdentity, identityItems } from "../pickLists";
import { pickAsTyped } from "../prompts";
import type { FullCitation } from "../targets";
import type { RemoteLibrary } from "../workspace/connection";

interface Item extends vscode.QuickPickItem {
  readonly decision?: Decision;
}

const HEADINGS = {
  likeliest: "likeliest",
  verdict: "",
  here: "in this article",
  elsewhere: "in other articles",
  new: "",
};
const TYPE_ORDER = { person: 0, unnamed: 1, organization: 2, place: 3 };

function choiceOf(identity: Identity, group: Choice["group"], own?: Entity): Choice {
  const decision: Decision = {
    verdict: "corrected",
    speaker: speakerFor(identity, own),
    identity: identity.id,
  };
  return { label: identity.name, description: describeIdentity(identity), group, decision };
}

/** Those of a quote's own article, likeliest first. */
export function localChoices(citation: FullCitation): Choice[] {
  const { article, quote, speaker } = citation;
  const here = article.identities;
  const entityOf = (identity: Identity): Entity =>
    article.analysis.entities[here.indexOf(identity)];
  const confirmed = confirmation(article, citation);
  const likeliest = unique(quote.candidates.map((entity) => here[entity])).filter(
    (identity) => identity.id !== speaker?.id,
  );
  const others = unique(here).filter(
    (identity) => identity.id !== speaker?.id && !likeliest.includes(identity),
  );
  const current = speaker && {
    ...choiceOf(speaker, "likeliest"),
    description: `current · ${describeIdentity(speaker)}`,
  };
  const nobody: Decision = speaker ? { verdict: "corrected", speaker: null } : confirmed;
  return [
    ...(current ? [{ ...current, decision: { ...confirmed, identity: speaker.id } }] : []),
    ...likeliest.map((identity) => choiceOf(identity, "likeliest", entityOf(identity))),
    {
      label: "Unknown speaker",
      description: speaker ? "" : "current",
      group: "verdict",
      decision: nobody,
    },
    { label: "Not a quote", description: "", group: "verdict", decision: { verdict: "rejected" } },
    ...others
      .sort((a, b) => TYPE_ORDER[a.type] - TYPE_ORDER[b.type])
      .map((identity) => choiceOf(identity, "here", entityOf(identity))),
  ];
}

/** The people of all the articles, and the bodies that are quoted, but for those to leave out. */
export async function libraryChoices(
  library: RemoteLibrary,
  leftOut: readonly Identity[] = [],
): Promise<Choice[]> {
  const items = await identityItems(library, {
    types: ["person", "place", "organization"],
    maySpeak: true,
  });
  const ids = new Set(leftOut.map(({ id }) => id));
  return items
    .filter(({ identity }) => !ids.has(identity.id))
    .map(({ identity }) => choiceOf(identity, "elsewhere"));
}

const itemOf = ({ label, description, group, decision }: Choice): Item => ({
  label: `${group === "new" ? "$(add) " : ""}${plainLabel(label)}`,
  description: plainLabel(description),
  alwaysShow: true,
  decision,
});

const withHeadings = (choices: readonly Choice[]): Item[] =>
  choices.flatMap((choice, i) => {
    const heading = { label: HEADINGS[choice.group], kind: vscode.QuickPickItemKind.Separator };
    return choice.group === choices[i - 1]?.group ? [itemOf(choice)] : [heading, itemOf(choice)];
  });

/** Offers the likeliest speakers first, and whatever is typed as a new name. */
export async function pickSpeaker(
  library: RemoteLibrary,
  citation: FullCitation,
): Promise<Decision | undefined> {
  const choices = [
    ...localChoices(citation),
    ...(await libraryChoices(library, citation.article.identities)),
  ];
  const placeholder = `Who said: ${shorten(citation.quote.statement, 90)}`;
  const itemsFor = (typed: string): Item[] =>
    typed ? narrow(choices, typed).map(itemOf) : withHeadings(choices);
  return (await pickAsTyped(itemsFor, { placeholder }))?.decision;
}
