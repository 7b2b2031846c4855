import * as vscode from "vscode";
import { unique } from "../../engine/collections";
import { shorten } from "../../formats/plainText";
import type { Article } from "../../library/article";
import { confirmation, type Decision, speakerFor } from "../../library/corrections/speakerChoice";
import type { Identity } from "../../library/identities";
import { type Citation, type Library } from "../../library/library";
import { type Choice, narrow } from "../../webview/choices";
import { plainLabel } from "../markup";
import { describeIdentity, identityItems } from "../pickLists";
import { pickList } from "../prompts";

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

function choiceOf(identity: Identity, group: Choice["group"], article?: Article): Choice {
  const decision: Decision = { verdict: "corrected", speaker: speakerFor(identity, article) };
  return { label: identity.name, description: describeIdentity(identity), group, decision };
}

/** Those of a quote's own article, likeliest first. */
export function localChoices(library: Library, citation: Citation): Choice[] {
  const { article, quote, speaker } = citation;
  const here = library.identitiesIn(article.path);
  const likeliest = unique(quote.candidates.map((entity) => here[entity])).filter(
    (identity) => identity !== speaker,
  );
  const others = unique(here).filter(
    (identity) => identity !== speaker && !likeliest.includes(identity),
  );
  const current = speaker && {
    ...choiceOf(speaker, "likeliest"),
    description: `current · ${describeIdentity(speaker)}`,
  };
  const nobody: Decision = speaker
    ? { verdict: "corrected", speaker: null }
    : confirmation(citation);
  return [
    ...(current ? [{ ...current, decision: confirmation(citation) }] : []),
    ...likeliest.map((identity) => choiceOf(identity, "likeliest", article)),
    {
      label: "Unknown speaker",
      description: speaker ? "" : "current",
      group: "verdict",
      decision: nobody,
    },
    { label: "Not a quote", description: "", group: "verdict", decision: { verdict: "rejected" } },
    ...others
      .sort((a, b) => TYPE_ORDER[a.type] - TYPE_ORDER[b.type])
      .map((identity) => choiceOf(identity, "here", article)),
  ];
}

/** The people of all the articles, and the bodies that are quoted, but for those to leave out. */
export async function libraryChoices(
  library: Library,
  leftOut: readonly Identity[] = [],
): Promise<Choice[]> {
  const maySpeak = (identity: Identity): boolean =>
    identity.type === "person" || (identity.type !== "unnamed" && library.bySpeaker.has(identity));
  const items = await identityItems(
    library,
    (identity) => maySpeak(identity) && !leftOut.includes(identity),
  );
  return items.map(({ identity }) => choiceOf(identity, "elsewhere"));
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
  library: Library,
  citation: Citation,
): Promise<Decision | undefined> {
  const choices = [
    ...localChoices(library, citation),
    ...(await libraryChoices(library, library.identitiesIn(citation.article.path))),
  ];
  const list = pickList<Item>();
  list.placeholder = `Who said: ${shorten(citation.quote.statement, 90)}`;
  const first = (): Item[] => list.items.filter(({ decision }) => decision).slice(0, 1);
  const fill = (typed: string): void => {
    list.items = typed ? narrow(choices, typed).map(itemOf) : withHeadings(choices);
    // The editor would rank the items by its own lights.
    list.activeItems = first();
  };
  fill(list.value);
  return new Promise((resolve) => {
    list.onDidChangeValue(fill);
    list.onDidAccept(() => {
      resolve((list.activeItems.at(0) ?? first().at(0))?.decision);
      list.hide();
    });
    list.onDidHide(() => {
      resolve(undefined);
      list.dispose();
    });
    list.show();
  });
}
