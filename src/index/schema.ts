/** The tables. An index that another build wrote is thrown away, so there are no migrations. */

/** Adds a member to its identity's counts, or takes it off. An article counts once. */
function recount(row: "new" | "old", sign: "+" | "-"): string {
  const others = `SELECT 1 FROM members
    WHERE article = ${row}.article AND entity != ${row}.entity AND +identity = ${row}.identity`;
  return `UPDATE identities SET
    quotes = quotes ${sign} ${row}.quotes,
    articles = articles ${sign} (NOT EXISTS (${others})),
    quoted_in = quoted_in ${sign} (${row}.quotes > 0 AND NOT EXISTS (${others} AND quotes > 0))
    WHERE id = ${row}.identity;`;
}

const searchTable = (name: string): string => `
CREATE VIRTUAL TABLE ${name} USING fts5(words, tokenize = 'ascii');
INSERT INTO ${name}(${name}, rank) VALUES ('secure-delete', 1);`;

/** One row for each speaker of each quote. Entity -1 is unknown. */
const speakersTable = (name: string): string => `
CREATE TABLE ${name} (
  article INTEGER NOT NULL,
  entity INTEGER NOT NULL,
  number INTEGER NOT NULL,
  quote INTEGER NOT NULL,
  is_first INTEGER NOT NULL,
  kind TEXT NOT NULL,
  status TEXT NOT NULL,
  confidence REAL NOT NULL,
  length INTEGER NOT NULL,
  role TEXT,
  affiliation TEXT,
  PRIMARY KEY (article, entity, number)
) WITHOUT ROWID;
CREATE INDEX ${name}_by_quote ON ${name} (quote);`;

export const SCHEMA = `
-- A digest of the decisions that the links were made with. It is empty while they are behind.
CREATE TABLE linked (decisions TEXT NOT NULL);
INSERT INTO linked VALUES ('');

CREATE TABLE articles (
  id INTEGER PRIMARY KEY,
  path TEXT NOT NULL UNIQUE,
  version TEXT NOT NULL,
  stamp TEXT NOT NULL,
  recipe TEXT NOT NULL,
  provenance TEXT NOT NULL DEFAULT '{}',
  publisher TEXT NOT NULL DEFAULT '',
  published TEXT NOT NULL DEFAULT '',
  first_day TEXT,
  last_day TEXT,
  sketch TEXT NOT NULL
);
CREATE TABLE contents (
  article INTEGER PRIMARY KEY,
  outline TEXT NOT NULL,
  analysis BLOB NOT NULL,
  text BLOB NOT NULL
);
CREATE TABLE quotes (
  id INTEGER PRIMARY KEY,
  article INTEGER NOT NULL,
  number INTEGER NOT NULL,
  data TEXT NOT NULL,
  sentence TEXT NOT NULL,
  UNIQUE (article, number)
);

-- The quotes of the story itself, and those in its captions, teasers and other furniture.
${speakersTable("attributions")}
${speakersTable("left_out")}
CREATE INDEX attributions_unknown ON attributions (article) WHERE entity = -1;

-- One row for each entity of each article.
CREATE TABLE members (
  article INTEGER NOT NULL,
  entity INTEGER NOT NULL,
  type TEXT NOT NULL,
  name TEXT NOT NULL,
  mentions INTEGER NOT NULL,
  body_mentions INTEGER NOT NULL,
  quotes INTEGER NOT NULL,
  identity TEXT,
  reason TEXT,
  PRIMARY KEY (article, entity)
) WITHOUT ROWID;
CREATE INDEX members_by_identity ON members (identity, quotes);

CREATE TABLE identities (
  row INTEGER PRIMARY KEY,
  id TEXT NOT NULL UNIQUE,
  type TEXT NOT NULL,
  name TEXT NOT NULL,
  source_kind TEXT NOT NULL,
  path TEXT,
  articles INTEGER NOT NULL DEFAULT 0,
  quotes INTEGER NOT NULL DEFAULT 0,
  quoted_in INTEGER NOT NULL DEFAULT 0,
  data TEXT NOT NULL
);
CREATE INDEX identities_by_quotes ON identities (quotes DESC, id, source_kind, quoted_in)
  WHERE quotes > 0;
CREATE INDEX unnamed_by_kind ON identities (source_kind, path, quotes) WHERE path IS NOT NULL;
CREATE INDEX identities_by_articles ON identities (type, articles DESC, name);
CREATE TRIGGER membership AFTER UPDATE OF identity ON members BEGIN
  ${recount("old", "-")}
  ${recount("new", "+")}
END;

CREATE TABLE categories (
  identity TEXT NOT NULL,
  name TEXT NOT NULL,
  value TEXT NOT NULL,
  PRIMARY KEY (identity, name)
) WITHOUT ROWID;
CREATE TABLE likely_merges (from_id TEXT NOT NULL, into_id TEXT NOT NULL, reason TEXT NOT NULL);

CREATE TABLE echoes (
  row INTEGER PRIMARY KEY,
  id TEXT NOT NULL UNIQUE,
  sources INTEGER NOT NULL,
  disputed INTEGER NOT NULL,
  differs INTEGER NOT NULL,
  suggestion TEXT,
  data TEXT NOT NULL
);
CREATE TABLE versions (
  article INTEGER NOT NULL,
  number INTEGER NOT NULL,
  echo INTEGER NOT NULL,
  rank INTEGER NOT NULL,
  PRIMARY KEY (article, number)
) WITHOUT ROWID;
CREATE INDEX versions_by_echo ON versions (echo, rank);

-- The edited articles whose rows in texts are behind. Deleting such a row for good is slow.
CREATE TABLE edited (article INTEGER PRIMARY KEY);

-- By the row of a quote, an identity and an article. The words are split and folded beforehand.
${searchTable("statements")}
${searchTable("names")}
${searchTable("texts")}
`;
