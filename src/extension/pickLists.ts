import type * as vscode from "vscode";
import { outletOf } from "../library/article";
import type { Identity } from "../library/identities";
import type { Library } from "../library/library";
import { mapped, sorted } from "../library/pace";
import { plainLabel } from "./markup";

/** The editor filters a pick list in one go, so none is longer than this. */
export const MOST_OFFERED = 3000;

export interface IdentityItem extends vscode.QuickPickItem {
  readonly identity: Identity;
}

/** A few words that tell an identity from others in a list. */
export const describeIdentity = ({ type, members, titles }: Identity): string =>
  type === "unnamed" ? `unnamed, in ${outletOf(members[0].article)}` : (titles.at(0) ?? type);

const identityItem = (identity: Identity): IdentityItem => ({
  identity,
  label: plainLabel(identity.name),
  description: plainLabel(describeIdentity(identity)),
});

/** The most mentioned and quoted first. */
export async function identityItems(
  library: Library,
  wanted: (identity: Identity) => boolean,
): Promise<IdentityItem[]> {
  const weighed = await mapped(library.identities.filter(wanted), (identity) => ({
    identity,
    weight: identity.members.length + library.quotesOf(identity).length,
  }));
  const ranked = await sorted(weighed, (a, b) => b.weight - a.weight);
  return mapped(ranked.slice(0, MOST_OFFERED), ({ identity }) => identityItem(identity));
}
