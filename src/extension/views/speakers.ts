import * as vscode from "vscode";
import type { UnnamedKind } from "../../engine/analysis";
import { append, compareText, groupBy, unique } from "../../engine/collections";
import { count, KIND_LABELS, tally, UNNAMED_LABELS } from "../../formats/plainText";
import { labelOf } from "../../library/article";
import type { Identity } from "../../library/identities";
import { type Citation, rankSpeakers } from "../../library/library";
import { breathe, each, grouped } from "../../library/pace";
import { type Filter, passes, QUOTE_KINDS } from "../../library/search";
import type { Commands, Feature } from "../feature";
import { prompts } from "../prompts";
import { answered, type Argument, identityFor } from "../targets";
import type { Workspace } from "../workspace/workspace";
import { speakerRow } from "./rows";
import { paged, type Row, Tree } from "./tree";

const GROUPINGS = ["speaker", "article", "outlet"] as const;
type Grouping = (typeof GROUPINGS)[number];

const NO_FILTER: Filter = { kinds: QUOTE_KINDS, words: "" };
const GROUPING = "grouping";

/** The Quotes by Speaker tree. */
export class SpeakersView implements Feature {
  readonly tree = new Tree("newsmark.speakers", () => this.roots());
  readonly disposables: vscode.Disposable[];
  private filter = NO_FILTER;
  /** The one speaker to show, by id. */
  private only?: string;

  readonly commands: Commands = {
    searchQuotes: async (words?: unknown) => {
      const asked =
        typeof words === "string"
          ? words
          : await prompts().showInputBox({
              title: "Search Quotes",
              prompt: "Words from a quote, or a speaker's name",
              value: this.filter.words,
            });
      await this.show({ ...this.filter, words: answered(asked).trim() });
    },
    filterQuotes: async (kinds?: unknown) => {
      const items = QUOTE_KINDS.map((value) => ({
        value,
        label: KIND_LABELS[value],
        picked: this.filter.kinds.includes(value),
      }));
      const chosen = Array.isArray(kinds)
        ? items.filter(({ value }) => kinds.includes(value))
        : answered(
            await prompts().showQuickPick(items, { title: "Kinds of Quote", canPickMany: true }),
          );
      await this.show({
        ...this.filter,
        kinds: chosen.length ? chosen.map(({ value }) => value) : QUOTE_KINDS,
      });
    },
    clearFilters: () => this.show(NO_FILTER),
    groupQuotes: async (given?: unknown) => {
      const items = GROUPINGS.map((value) => ({
        value,
        label: `By ${value}`,
        description: value === this.grouping ? "current" : undefined,
      }));
      const { value } =
        items.find((item) => item.value === given) ??
        answered(await prompts().showQuickPick(items, { title: "Group Quotes" }));
      await this.state.update(GROUPING, value);
      await this.show(this.filter, this.only);
    },
    showQuotes: async (argument?: Argument) =>
      this.show(NO_FILTER, (await identityFor(this.workspace, argument)).identity.id),
  };

  constructor(
    private readonly workspace: Workspace,
    private readonly state: vscode.Memento,
  ) {
    this.disposables = [
      this.tree,
      workspace.onDidChange(() =>
        this.tree.follow(
          workspace.library,
          workspace.echoes,
          !workspace.library.articles.length && workspace.isSettled,
        ),
      ),
    ];
  }

  private get grouping(): Grouping {
    return this.state.get<Grouping>(GROUPING, "speaker");
  }

  private get isFiltered(): boolean {
    return !!this.filter.words || this.filter.kinds.length < QUOTE_KINDS.length || !!this.only;
  }

  private async show(filter: Filter, only?: string): Promise<void> {
    [this.filter, this.only] = [filter, only];
    this.tree.refresh();
    await vscode.commands.executeCommand("newsmark.speakers.focus");
  }

  private async shown(): Promise<ReadonlyMap<Identity | undefined, readonly Citation[]>> {
    const { library } = this.workspace;
    if (!this.isFiltered) return library.bySpeaker;
    const [wanted, found] = [passes(this.filter), new Map<Identity | undefined, Citation[]>()];
    for (const { path } of library.articles) {
      await each(library.citationsIn(path), (citation) => {
        const speakers = [citation.speaker, ...citation.coSpeakers].filter(
          (speaker) => !this.only || speaker?.id === this.only,
        );
        if (speakers.length && !citation.quote.furniture && wanted(citation))
          for (const speaker of speakers) append(found, speaker, citation);
      });
    }
    return found;
  }

  private async roots(): Promise<Row[]> {
    const { library, isSettled } = this.workspace;
    const bySpeaker = await this.shown();
    const citations = (): Citation[] => unique([...bySpeaker.values()].flat());
    const conditions = [
      this.only && library.identity(this.only)?.name,
      this.filter.words && `“${this.filter.words}”`,
      this.filter.kinds.length < QUOTE_KINDS.length &&
        this.filter.kinds.map((kind) => KIND_LABELS[kind].toLowerCase()).join(" or "),
    ];
    this.tree.view.title = `Quotes by ${this.grouping[0].toUpperCase()}${this.grouping.slice(1)}`;
    this.tree.view.message =
      bySpeaker.size && this.isFiltered
        ? `${tally(citations())}: ${conditions.filter(Boolean).join(", ")}`
        : undefined;
    const emptiness = this.isFiltered
      ? "filtered"
      : library.articles.length
        ? "noQuotes"
        : isSettled
          ? "noArticles"
          : "reading";
    void vscode.commands.executeCommand("setContext", "newsmark.quotes", emptiness);
    await breathe();
    return this.grouping === "speaker" ? this.speakerRows(bySpeaker) : this.sourceRows(citations());
  }

  private async speakerRows(
    bySpeaker: ReadonlyMap<Identity | undefined, readonly Citation[]>,
  ): Promise<Row[]> {
    const { echoes } = this.workspace;
    const tiers = await grouped(bySpeaker, ([speaker]) =>
      speaker ? (speaker.unnamedKind ?? "named") : "unknown",
    );
    const expanded = this.isFiltered && bySpeaker.size <= 3;
    const rows = async (tier: "named" | UnnamedKind | "unknown"): Promise<Row[]> =>
      paged(await rankSpeakers(tiers.get(tier) ?? []), ([speaker, citations]) => ({
        ...speakerRow(speaker, citations, echoes),
        ...(expanded && { key: `open ${speaker?.id ?? ""}`, expanded }),
      }));
    const kinds = Object.entries(UNNAMED_LABELS) as [UnnamedKind, { all: string }][];
    const quotesOf = (kind: UnnamedKind): Citation[] =>
      tiers.get(kind)?.flatMap(([, citations]) => citations) ?? [];
    const kindRow = (kind: UnnamedKind, label: string): Row => ({
      key: kind,
      label,
      description: tally(quotesOf(kind)),
      expanded,
      children: () => rows(kind),
    });
    const unnamed = kinds.flatMap(([kind]) => quotesOf(kind));
    const group: Row = {
      key: `unnamed ${String(expanded)}`,
      label: "Unnamed sources",
      description: tally(unnamed),
      icon: "eye-closed",
      expanded,
      children: () =>
        kinds.filter(([kind]) => tiers.has(kind)).map(([kind, { all }]) => kindRow(kind, all)),
    };
    return [
      ...(await rows("named")),
      ...(unnamed.length ? [group] : []),
      ...(await rows("unknown")),
    ];
  }

  private async sourceRows(citations: readonly Citation[]): Promise<Row[]> {
    const byArticle = this.grouping === "article";
    const groups = await grouped(citations, ({ article }) =>
      byArticle ? article.path : (article.analysis.metadata.outlet ?? ""),
    );
    const ordered = [...groups].sort(
      ([a, as], [b, bs]) =>
        Number(!a) - Number(!b) || (byArticle ? 0 : bs.length - as.length) || compareText(a, b),
    );
    return paged(ordered, ([key, own]) => ({
      key: `${this.grouping} ${key}`,
      label: byArticle ? labelOf(own[0].article) : key || "Outlet not stated",
      description: byArticle ? count(own.length, "quote") : tally(own),
      icon: byArticle ? "file" : "broadcast",
      children: () => this.speakerRows(groupBy(own, ({ speaker }) => speaker)),
    }));
  }
}
