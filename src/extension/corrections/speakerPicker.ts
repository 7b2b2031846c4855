import * as vscode from "vscode";
import { unique } from "../../engine/collections";
import type { Speaker } from "../../engine/corrections/presets";
import { oneLine, wordKeys } from "../../engine/text/words";
import { shorten } from "../../formats/plainText";
import { entityOf, type Identity } from "../../library/identities";
import { type Citation, displayOf, type Library } from "../../library/library";
import { plainLabel } from "../markup";
import { identityItem, identityItems } from "../pickLists";
import { confirmation, type Decision } from "./edits";

/** Without a decision, the quote is skipped. */
export interface Choice extends vscode.QuickPickItem {
  readonly decision?: Decision;
}

const separator = (label: string): Choice => ({ label, kind: vscode.QuickPickItemKind.Separator });
const giveTo = (speaker: Speaker | null): Decision => ({ verdict: "corrected", speaker });

async function speakerChoices(library: Library, citation: Citation): Promise<Choice[]> {
  const { article, quote, speaker } = citation;
  const here = library.identitiesIn(article.path);
  const choice = (identity: Identity): Choice => {
    const own = identity.members.find((member) => member.article === article);
    const { type, name } = own ? entityOf(own) : identity;
    const { label, description } = identityItem(identity);
    return identity === speaker
      ? { label, description: `current · ${description ?? ""}`, decision: confirmation(citation) }
      : { label, description, decision: giveTo({ type, name }) };
  };
  const likeliest = unique([...(speaker ? [speaker] : []), ...quote.candidates.map((entity) => here[entity])]);
  const order = { person: 0, unnamed: 1, organization: 2, place: 3 };
  const others = unique(here)
    .filter((identity) => !likeliest.includes(identity))
    .sort((a, b) => order[a.type] - order[b.type]);
  const local = new Set(here);
  const elsewhere = await identityItems(
    library,
    (identity) => !local.has(identity) && (identity.type === "person" || (identity.type !== "unnamed" && library.bySpeaker.has(identity))),
  );
  return [
    separator("likeliest"),
    ...likeliest.map(choice),
    separator(""),
    { label: "$(question) Unknown speaker", decision: speaker ? giveTo(null) : confirmation(citation) },
    { label: "$(close) Not a quote", decision: { verdict: "rejected" } },
    separator("in this article"),
    ...others.map(choice),
    separator("in other articles"),
    ...elsewhere.map(({ identity }) => choice(identity)),
  ];
}

function newNames(typed: string): Choice[] {
  const name = oneLine(typed);
  const types = [
    ["person", "new person"],
    ["organization", "new organization"],
    ["unnamed", "new unnamed source"],
  ] as const;
  return wordKeys(name).length
    ? types.map(([type, description]) => ({
        label: `$(add) ${plainLabel(name)}`,
        description,
        alwaysShow: true,
        decision: giveTo({ type, name }),
      }))
    : [];
}

/** Offers the likeliest speakers first, and whatever is typed as a new name. `extra` choices follow the likeliest. */
export async function pickSpeaker(
  library: Library,
  citation: Citation,
  title: string,
  extra: readonly Choice[] = [],
): Promise<Choice | undefined> {
  const known = await speakerChoices(library, citation);
  known.splice(known.findIndex(({ decision }) => decision?.verdict === "rejected") + 1, 0, ...extra);
  const picker = vscode.window.createQuickPick<Choice>();
  Object.assign(picker, { title: plainLabel(title), placeholder: `Who said: ${shorten(displayOf(citation.quote), 90)}`, items: known });
  return new Promise((resolve) => {
    picker.onDidChangeValue((typed) => {
      // The editor would rank a new name above the known ones that it starts, so the order is set here.
      const wanted = wordKeys(typed);
      const fits = known.filter(
        ({ label, kind }) => !kind && wanted.every((start) => wordKeys(label).some((word) => word.startsWith(start))),
      );
      picker.items = typed ? [...fits.map((choice) => ({ ...choice, alwaysShow: true })), ...newNames(typed)] : known;
      picker.activeItems = picker.items.filter(({ kind }) => !kind).slice(0, 1);
    });
    picker.onDidAccept(() => {
      resolve(picker.activeItems[0]);
      picker.hide();
    });
    picker.onDidHide(() => {
      resolve(undefined);
      picker.dispose();
    });
    picker.show();
  });
}
