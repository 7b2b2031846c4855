import { type Anchor, AnchorText } from "../../engine/corrections/anchors";
import { maxBy } from "../../engine/collections";
import { overlap, type Span } from "../../engine/text/span";
import type { Article, Citation } from "../../library/article";
import type { WorklistItem } from "../../service/worklists";
import type { Card } from "../../webview/reviewMessages";
import type { FullCitation } from "../targets";
import { openDocument } from "../workspace/documents";
import { uriOf } from "../workspace/paths";
import type { Workspace } from "../workspace/workspace";
import { cardFor } from "./cards";
import type { Task } from "./tasks";

export type Item = WorklistItem & {
  readonly id: number;
  /** Once the quote has been on a card. It tells it from the same words elsewhere. */
  anchor?: Anchor;
  /** Whether it needed no review when it was last looked at. */
  isSettled?: boolean;
};

export interface Dealt {
  readonly card: Card;
  readonly citation: FullCitation;
  readonly lead: Span;
}

interface Loaded {
  readonly article: Article;
  readonly text: string;
  readonly anchors: AnchorText;
}

function citationOf({ words, anchor }: Item, { article, anchors }: Loaded): Citation | undefined {
  const span = anchor && anchors.find(anchor);
  if (span) return article.citations.find(({ quote }) => overlap(quote.spans[0], span));
  const same = article.citations.filter(({ quote }) => quote.spans[0].text === words.text);
  if (anchor && same.length > 1) return undefined;
  return maxBy(same, ({ quote }) => -Math.abs(quote.spans[0].start - words.start));
}

/** The quotes that a review has yet to pass. Each is looked up afresh whenever it is wanted. */
export class Queue {
  private items: readonly Item[];
  /** Those that the worklist had no room for. */
  readonly unlisted: number;

  constructor(
    private readonly workspace: Workspace,
    readonly task: Task,
  ) {
    const { items, total } = task.worklist;
    this.items = items.map((item, id) => ({ ...item, id }));
    this.unlisted = total - items.length;
  }

  /** Cards for the first few quotes that no decision or edit has settled. */
  async deal(most: number): Promise<{ dealt: Dealt[]; isLast: boolean }> {
    const { items } = this;
    const articles = new Map<string, Loaded | undefined>();
    const dealt: Dealt[] = [];
    for (const [i, item] of items.entries()) {
      if (dealt.length === most) return { dealt, isLast: false };
      if (!articles.has(item.path)) articles.set(item.path, await this.read(item.path));
      const loaded = articles.get(item.path);
      const found = loaded && citationOf(item, loaded);
      const citation = found && { ...found, article: loaded.article };
      const question = citation && this.task.ask(citation, item);
      item.isSettled = !question;
      if (!loaded || !citation || !question) continue;
      item.anchor = loaded.anchors.anchor(citation.quote.spans[0]);
      const left = items.length - i + this.unlisted;
      dealt.push({
        citation,
        ...cardFor(citation, loaded.text, { ...question, id: item.id, left }),
      });
    }
    return { dealt, isLast: true };
  }

  /** A card's quote as it now is; undefined where it is gone. */
  async find(id: number): Promise<{ item: Item; citation: FullCitation } | undefined> {
    const item = this.items.find((one) => one.id === id);
    const loaded = item && (await this.read(item.path));
    const citation = loaded && citationOf(item, loaded);
    return citation && { item, citation: { ...citation, article: loaded.article } };
  }

  /** Takes a card's quote out, with the settled ones before it. */
  take(id: number): Item[] {
    const isTaken = (item: Item): boolean => item.id === id || (item.id < id && !!item.isSettled);
    const taken = this.items.filter(isTaken);
    this.items = this.items.filter((item) => !isTaken(item));
    return taken;
  }

  putBack(taken: readonly Item[]): void {
    this.items = [...taken, ...this.items].sort((a, b) => a.id - b.id);
  }

  /** An article with every correction and keystroke so far. */
  private async read(path: string): Promise<Loaded | undefined> {
    const { workspace } = this;
    await workspace.withCorrections();
    const document = openDocument(uriOf({ path }));
    if (document) await workspace.documents.share(document.uri);
    const [article, text, head] = await Promise.all([
      workspace.library.article(path),
      workspace.library.text(path),
      workspace.library.head(path),
    ]);
    if (head?.version !== article?.version) return this.read(path);
    return article && text !== undefined
      ? { article, text, anchors: new AnchorText(text) }
      : undefined;
  }
}
