import { LRUCache } from "lru-cache";
import { unique } from "../../engine/collections";
import { codePointAt, layoutOf } from "../../engine/text/offsets";
import { paragraphSpans } from "../../engine/text/paragraphs";
import { countLeading, type Span } from "../../engine/text/span";
import { oneLine } from "../../engine/text/words";
import { articlesIn, type Library } from "../../index/library";
import { type Citation, extentOf, joinedSpans } from "../../library/article";
import { codesOf, isBy } from "../../library/study/codes";
import { describeCategories, describeCodes } from "../plainText";
import type { ExportOptions, FileFormat } from "./format";
import { exportedCategories } from "./speakers";
import { type Cell, table } from "./table";

const CONTEXT = 400;

class ArticleText {
  private readonly paragraphs: readonly Span[];
  private readonly layout;

  constructor(private readonly text: string) {
    this.paragraphs = paragraphSpans(text);
    this.layout = layoutOf(text);
  }

  codePointAt(offset: number): number {
    return codePointAt(this.layout, offset);
  }

  around({ start, end }: Span): string {
    const from = Math.max(this.paragraphAt(start).start, start - CONTEXT);
    const to = Math.min(this.paragraphAt(end - 1).end, end + CONTEXT);
    return oneLine(this.text.slice(from, to)).toWellFormed();
  }

  private paragraphAt(offset: number): Span {
    return this.paragraphs[countLeading(this.paragraphs, ({ start }) => start <= offset) - 1];
  }
}

type Row = Citation & { readonly text: ArticleText };

/** Programs read these by position, so a new column goes last. */
const COLUMNS: Record<string, (row: Row) => Cell> = {
  id: ({ id }) => id,
  speaker: ({ speaker }) => speaker?.name,
  speaker_type: ({ speaker }) => speaker?.type ?? "unknown",
  speaker_id: ({ speaker }) => speaker?.id,
  title: ({ speaker }) => speaker?.titles[0],
  quote: ({ quote }) => joinedSpans(quote),
  kind: ({ quote }) => quote.kind,
  status: ({ quote }) => quote.status,
  confidence: ({ quote }) => quote.confidence,
  evidence: ({ quote }) => quote.evidence,
  hedge: ({ quote }) => quote.hedge?.text,
  relay: ({ quote }) => quote.relay?.text,
  note: ({ quote }) => quote.note,
  outlet: ({ article }) => article.outlet,
  date: ({ article }) => article.date,
  headline: ({ article }) => article.title,
  path: ({ article }) => article.path,
  start: ({ quote, text }) => text.codePointAt(extentOf(quote).start),
  end: ({ quote, text }) => text.codePointAt(extentOf(quote).end),
  furniture: ({ quote }) => quote.furniture,
  context: ({ quote, text }) => text.around(extentOf(quote)),
  statement: ({ quote }) => quote.statement,
  role: ({ quote }) => quote.role,
  affiliation: ({ quote }) => quote.affiliation,
  published: ({ article }) => article.published,
  echo: ({ echo }) => echo?.id,
  categories: ({ speaker }) => describeCategories(speaker),
  unnamed_kind: ({ speaker }) => speaker?.unnamedKind,
  co_speakers: ({ coSpeakers }) => coSpeakers.map(({ name }) => name).join("; "),
  time: ({ quote }) => quote.time,
  publisher: ({ article }) => article.publisher,
  author: ({ article }) => article.author,
  url: ({ article }) => article.url,
  reprint_of: ({ article }) => article.reprintOf,
  anonymous: ({ speaker }) => speaker?.anonymous && "true",
};

export const CODE_COLUMN = "code:";

/** `exported_codes` lets `apply` tell a typed code from one that the table came with. */
function codeColumns(library: Library, { coder }: ExportOptions): typeof COLUMNS {
  const variables = [...library.variables().keys()];
  const coders = ({ answers }: Row): string => {
    const shown = answers.filter((answer) => !coder || isBy(answer, coder));
    return unique(shown.map((answer) => answer.coder))
      .sort()
      .join("; ");
  };
  const valueOf = (name: string) => (row: Row) => codesOf(row.answers, coder).get(name);
  const columns = Object.fromEntries(variables.map((name) => [CODE_COLUMN + name, valueOf(name)]));
  const asExported = (row: Row): string => describeCodes(row, coder);
  return variables.length ? { coded_by: coders, exported_codes: asExported, ...columns } : {};
}

function* citations(library: Library, { filter, order }: ExportOptions): Generator<Citation> {
  if (filter) for (const key of library.quoteKeys(filter, order)) yield library.citation(key);
  else for (const article of articlesIn(library)) yield* article.citations;
}

function* rows(library: Library, options: ExportOptions): Generator<Row> {
  const texts = new LRUCache<string, ArticleText>({
    max: 50,
    memoMethod: (path) => new ArticleText(library.text(path) ?? ""),
  });
  for (const citation of citations(library, options))
    yield { ...citation, text: texts.memo(citation.article.path) };
}

export const csv: FileFormat = {
  label: "CSV of quotes",
  extension: "csv",
  takesFilter: true,
  write: (library, options) =>
    table(
      { ...COLUMNS, ...exportedCategories(library), ...codeColumns(library, options) },
      rows(library, options),
    ),
};
