import { stringify } from "csv-stringify/sync";
import { countLeading } from "../engine/text/span";
import { codePointAt } from "../engine/text/offsets";
import { paragraphSpans } from "../engine/text/paragraphs";
import { oneLine } from "../engine/text/words";
import { wordingOf } from "../library/library";
import type { FileFormat } from "./format";

const COLUMNS = [
  "id",
  "speaker",
  "speaker_type",
  "speaker_id",
  "title",
  "quote",
  "kind",
  "status",
  "confidence",
  "evidence",
  "hedge",
  "relay",
  "note",
  "outlet",
  "date",
  "headline",
  "path",
  "start",
  "end",
  "furniture",
  "context",
  "statement",
  "role",
  "affiliation",
  "unnamed_kind",
  "co_speakers",
  "time",
];
const CONTEXT = 400;
/** Excel's cells hold 32,767 characters. */
const LONGEST_CELL = 32_000;

const cell = (value: string): string =>
  value.length > LONGEST_CELL ? `${value.slice(0, LONGEST_CELL).toWellFormed()}…` : value;

export const csv: FileFormat = {
  label: "CSV",
  extension: "csv",
  async *write({ library, textOf }) {
    yield stringify([COLUMNS], { bom: true, record_delimiter: "windows" });
    for (const article of library.articles) {
      const { path, analysis } = article;
      const text = await textOf(article);
      const paragraphs = paragraphSpans(text);
      const paragraphAt = (offset: number): (typeof paragraphs)[number] =>
        paragraphs[countLeading(paragraphs, ({ start }) => start <= offset) - 1];
      const rows = library.citationsIn(path).map(({ id, speaker, coSpeakers, quote }) => {
        const [{ start }, { end }] = [quote.spans[0], quote.spans[quote.spans.length - 1]];
        const context = oneLine(
          text.slice(
            Math.max(paragraphAt(start).start, start - CONTEXT),
            Math.min(paragraphAt(end - 1).end, end + CONTEXT),
          ),
        ).toWellFormed();
        const { outlet, date, title } = analysis.metadata;
        return [
          id,
          speaker?.name,
          speaker?.type ?? "unknown",
          speaker?.id,
          speaker?.titles[0],
          wordingOf(quote),
          quote.kind,
          quote.status,
          quote.confidence,
          quote.evidence,
          quote.hedge?.text,
          quote.relay?.text,
          quote.note,
          outlet,
          date,
          title,
          path,
          codePointAt(analysis, start),
          codePointAt(analysis, end),
          quote.furniture,
          context,
          quote.statement,
          quote.role,
          quote.affiliation,
          speaker?.unnamedKind,
          coSpeakers.map(({ name }) => name).join("; "),
          quote.time,
        ];
      });
      yield stringify(rows, {
        escape_formulas: true,
        record_delimiter: "windows",
        quoted_match: /[\r\n;]/,
        cast: { string: cell },
      });
    }
  },
};
