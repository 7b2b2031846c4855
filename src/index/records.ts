/**
 * Turns rows into the library's plain data. One of these serves one query, and parses each row
 * once.
 */
import { memoize, unique } from "../engine/collections";
import { type ArticleHead, type Citation, quoteId } from "../library/article";
import type { Echo } from "../library/echoes";
import type { Identity } from "../library/identities";
import { JOINED_BY_USER } from "../library/linkage/renaming";
import { type Contents, contentsOf } from "./contents";
import { type Database, parsed } from "./database";
import { studyOf } from "./studyView";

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
  readonly echo: string | null;
}

const QUOTE = `SELECT article, number, echoes.data AS echo, path, version, provenance
  FROM quotes JOIN articles ON articles.id = article LEFT JOIN echoes ON echoes.row = quotes.echo
  WHERE quotes.id = ?`;

/** A member's entity, for a query of `members`. */
export const ENTITY = "(SELECT data FROM entities WHERE entities.id = digest)";
export const REASON = `iif(is_joined_by_user, '${JOINED_BY_USER}', reason)`;
/** The row of the identity with an id. */
export const ROW = "(SELECT row FROM identities WHERE id = ?)";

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
    const { analysis } = contentsOf(this.database, row.article) as Contents;
    const quote = analysis.quotes[row.number];
    const identityOf = (entity: number): Identity => {
      const sql = `SELECT id FROM members JOIN identities ON row = identity
        WHERE article = ? AND entity = ?`;
      return this.identity(this.database.column<string>(sql, row.article, entity)[0]);
    };
    const speaker = quote.speaker === null ? undefined : identityOf(quote.speaker);
    return {
      id: quoteId(row.path, row.number),
      article: headOf(row),
      quote,
      speaker,
      coSpeakers: unique(quote.coSpeakers?.map(identityOf) ?? []).filter(
        (other) => other !== speaker,
      ),
      echo: row.echo ? this.echo(row.echo) : undefined,
      answers: studyOf(this.database).in(row.path).coded.get(row.number)?.answers ?? [],
    };
  }
}
