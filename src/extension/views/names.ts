import type * as vscode from "vscode";
import type { NameType } from "../../engine/analysis";
import { count, describePlace, figure } from "../../formats/plainText";
import type { Counted } from "../../index/identityQueries";
import { labelOf, spotOf } from "../../library/article";
import type { Mentions } from "../../service/queries";
import type { Feature } from "../feature";
import type { RemoteLibrary } from "../workspace/connection";
import type { Workspace } from "../workspace/workspace";
import { TYPE_ICONS } from "./rows";
import { paged, type Row, Tree } from "./tree";

const GROUPS: readonly (readonly [NameType, string])[] = [
  ["person", "People"],
  ["place", "Places"],
  ["organization", "Organizations"],
];

function articleRow(identity: string, { article, spans }: Mentions): Row {
  const spot = spotOf(article, spans[0]);
  return {
    key: article.path,
    label: labelOf(article),
    description: count(spans.length, "mention"),
    icon: "file",
    context: "mention",
    identity,
    spot,
    command: { command: "newsmark.openMention", title: "Open", arguments: [{ spot }] },
  };
}

function identityRow(library: RemoteLibrary, { identity, articles }: Counted): Row {
  const { id, name, type, place, titles } = identity;
  return {
    key: id,
    label: name,
    description: [count(articles, "article"), place ? describePlace(place) : titles.at(0)]
      .filter(Boolean)
      .join(" · "),
    icon: identity.corrected ? "edit" : TYPE_ICONS[type],
    context: "identity",
    identity: id,
    children: () =>
      paged(
        async (range) => ({ items: await library.mentions(id, range), total: articles }),
        (mentions) => articleRow(id, mentions),
      ),
  };
}

/** The tree of people, places and organizations, those in most articles first. */
export class NamesView implements Feature {
  readonly tree = new Tree("newsmark.names", () => this.roots());
  readonly disposables: vscode.Disposable[];

  constructor(private readonly workspace: Workspace) {
    this.disposables = [
      this.tree,
      workspace.onDidChange(() => this.tree.follow(workspace.status.revision)),
    ];
  }

  private async roots(): Promise<Row[]> {
    const { library } = this.workspace;
    const rows: Row[] = [];
    for (const [type, label] of GROUPS) {
      const { total } = await library.identities({ types: [type] }, { limit: 0 });
      const children = (): Promise<Row[]> =>
        paged(
          (range) => library.identities({ types: [type] }, range),
          (counted) => identityRow(library, counted),
        );
      if (total)
        rows.push({
          key: type,
          label,
          description: figure(total),
          icon: TYPE_ICONS[type],
          children,
        });
    }
    return rows;
  }
}
