import type * as vscode from "vscode";
import type { NameType } from "../../engine/analysis";
import { compareText } from "../../engine/collections";
import { count, describePlace, figure } from "../../formats/plainText";
import { labelOf } from "../../library/article";
import type { Identity } from "../../library/identities";
import { mentionsOf } from "../../library/library";
import { grouped, listed, sorted } from "../../library/pace";
import type { Feature } from "../feature";
import { spotOf } from "../targets";
import type { Workspace } from "../workspace/workspace";
import { TYPE_ICONS } from "./rows";
import { paged, type Row, Tree } from "./tree";

const GROUPS: readonly (readonly [NameType, string])[] = [
  ["person", "People"],
  ["place", "Places"],
  ["organization", "Organizations"],
];

function identityRow(identity: Identity): Row {
  const { id, name, type, place, titles, members } = identity;
  return {
    key: id,
    label: name,
    description: [
      count(new Set(members.map(({ article }) => article)).size, "article"),
      place ? describePlace(place) : titles.at(0),
    ]
      .filter(Boolean)
      .join(" · "),
    icon: identity.corrected ? "edit" : TYPE_ICONS[type],
    context: "identity",
    identity: id,
    children: async () =>
      paged(await listed(mentionsOf(identity)), ([article, mentions]) => {
        const spot = spotOf(article, mentions[0]);
        const command = { command: "newsmark.openMention", title: "Open", arguments: [{ spot }] };
        return {
          key: article.path,
          label: labelOf(article),
          description: count(mentions.length, "mention"),
          icon: "file",
          context: "mention",
          identity: id,
          spot,
          command,
        };
      }),
  };
}

/** The tree of people, places and organizations, those in most articles first. */
export class NamesView implements Feature {
  readonly tree = new Tree("newsmark.names", () => this.roots());
  readonly disposables: vscode.Disposable[];

  constructor(private readonly workspace: Workspace) {
    this.disposables = [
      this.tree,
      workspace.onDidChange(() => this.tree.follow(workspace.library)),
    ];
  }

  private async roots(): Promise<Row[]> {
    const byType = await grouped(this.workspace.library.identities, ({ type }) => type);
    return GROUPS.flatMap(([type, label]) => {
      const identities = byType.get(type);
      const children = async (): Promise<Row[]> =>
        paged(
          await sorted(
            identities ?? [],
            (a, b) => b.members.length - a.members.length || compareText(a.name, b.name),
          ),
          identityRow,
        );
      return identities
        ? [
            {
              key: type,
              label,
              description: figure(identities.length),
              icon: TYPE_ICONS[type],
              children,
            },
          ]
        : [];
    });
  }
}
