import type * as vscode from "vscode";
import type { IdentitySearch } from "../index/identityQueries";
import type { Identity } from "../library/identities";
import { plainLabel } from "./markup";
import type { RemoteLibrary } from "./workspace/connection";

/** The editor filters a pick list in one go, so none is longer than this. */
export const MOST_OFFERED = 3000;

export interface IdentityItem extends vscode.QuickPickItem {
  readonly identity: Identity;
}

/** A few words that tell an identity from others in a list. */
export const describeIdentity = ({ type, path, titles }: Identity): string =>
  path ? `unnamed, in ${path.slice(path.lastIndexOf("/") + 1)}` : (titles.at(0) ?? type);

export const identityItem = (identity: Identity): IdentityItem => ({
  identity,
  label: plainLabel(identity.name),
  description: plainLabel(describeIdentity(identity)),
});

/** Those in most articles first. */
export async function identityItems(
  library: RemoteLibrary,
  search: IdentitySearch = {},
): Promise<IdentityItem[]> {
  const { items } = await library.identities(search, { limit: MOST_OFFERED });
  return items.map(({ identity }) => identityItem(identity));
}
