/**
 * Turns rows into the library's plain data. One of these serves one query, and parses each row
 * once.
 */
import type { Quote } from "../engine/analysis";
import { memoize, unique } from "../engine/collections";
import type { Sentence } from "../engine/quotes/wording";
import { type ArticleHead, type Citation, quoteId } from "../library/article";
import type { Echo } from "../library/echoes";
import type { Identity } from "../library/identities";
import { type Database, parsed } from "./database";

export interface HeadRow {
  readonly path: string;
  readonly version: string;
  readonly provenance: string;
}

export const headOf = ({ path, version, provenance }: HeadRow): ArticleHead => ({
  path,
  version,
  ...parsed<object>(provenance),
});

interface QuoteRow extends HeadRow {
  readonly article: number;
  readonly number: number;
  readonly data: string;
  readonly sentence: string;
  readonly echo: string | null;
}

const QUOTE = `SELECT quotes.article, quotes.number, quotes.data, echoes.data AS echo,
  sentence, path, version, provenance
  FROM quotes JOIN articles ON articles.id = quotes.article
  LEFT JOIN versions USING (article, number) LEFT JOIN echoes ON echoes.row = versions.echo
  WHERE quotes.id = ?`;

export class Records {
  readonly identity = memoize((id) =>
    parsed<Identity>(
      this.database.column<string>("SELECT data FROM identities WHERE id = ?", id)[0],
    ),
  );
  private readonly echo = memoize(parsed<Echo>);

  constructor(private readonly database: Database) {}

  citation(quoteRow: number): Citation {
    const [row] = this.database.all<QuoteRow>(QUOTE, quoteRow);
    const quote = parsed<Quote>(row.data);
    const identityOf = (entity: number): Identity => {
      const sql = "SELECT identity FROM members WHERE article = ? AND entity = ?";
      return this.identity(this.database.column<string>(sql, row.article, entity)[0]);
    };
    const speaker = quote.speaker === null ? undefined : identityOf(quote.speaker);
    return {
      id: quoteId(row.path, row.number),
      article: headOf(row),
      quote,
      sentence: parsed<Sentence>(row.sentence),
      speaker,
      coSpeakers: unique(quote.coSpeakers?.map(identityOf) ?? []).filter(
        (other) => other !== speaker,
      ),
      echo: row.echo ? this.echo(row.echo) : undefined,
    };
  }
}
