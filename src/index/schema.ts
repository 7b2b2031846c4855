/** The tables. An index that another build wrote is thrown away, so there are no migrations. */

/** It keeps no text, so deleting a row takes the words that were put in. */
const searchTable = (name: string, options: string): string => `
CREATE VIRTUAL TABLE ${name} USING fts5(words, tokenize = 'ascii', content = '', ${options});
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
  ticket INTEGER NOT NULL,
  role TEXT,
  affiliation TEXT,
  PRIMARY KEY (article, entity, number)
) WITHOUT ROWID;
CREATE INDEX ${name}_by_quote ON ${name} (quote);`;

const holdersTable = (name: string): string => `
CREATE TABLE ${name} (key INTEGER, item INTEGER, PRIMARY KEY (key, item)) WITHOUT ROWID;`;

/** Adds a speaker to the totals of its kind, or takes it off. An article counts once. */
const retotal = (row: "new" | "old", sign: "+" | "-"): string => `
  INSERT INTO totals SELECT kind, ${sign}1, ${sign}${row}.quotes, ${sign}(NOT EXISTS (
    SELECT 1 FROM identities WHERE path = ${row}.path AND quotes > 0 AND row != ${row}.row
    AND kind IN (source_kind, 'unnamed')))
  FROM (SELECT ${row}.source_kind AS kind UNION ALL SELECT 'unnamed' WHERE ${row}.path NOT NULL)
  WHERE ${row}.quotes > 0
  ON CONFLICT DO UPDATE SET speakers = speakers + excluded.speakers,
    quotes = quotes + excluded.quotes, articles = articles + excluded.articles;`;

/** What only the linker reads. */
const EVIDENCE = `
CREATE TABLE linked (decisions TEXT NOT NULL);
CREATE TABLE agenda (can_wait INTEGER, task INTEGER, PRIMARY KEY (can_wait, task)) WITHOUT ROWID;
CREATE TABLE reads (key INTEGER, task INTEGER, PRIMARY KEY (key, task)) WITHOUT ROWID;
CREATE INDEX reads_by_task ON reads (task);

CREATE TABLE blocks (id INTEGER PRIMARY KEY, label TEXT NOT NULL UNIQUE);
CREATE TABLE directory (
  heading TEXT,
  value TEXT,
  count INTEGER NOT NULL,
  PRIMARY KEY (heading, value)
) WITHOUT ROWID;
CREATE TABLE outlines (id INTEGER PRIMARY KEY, names TEXT, metadata TEXT, marks TEXT, sketch TEXT);

-- Quotes by their runs of words, fullest first, and articles by their marks, earliest first.
${holdersTable("runs")}
CREATE VIEW quotes_in_order (id, a, b, c) AS
  SELECT quotes.id, -words, path, number FROM quotes JOIN articles ON articles.id = article;
${holdersTable("marks")}
CREATE VIEW articles_in_order (id, a, b, c) AS
  SELECT id, published = '', published, path FROM articles;`;

export const SCHEMA = `
CREATE TABLE articles (
  id INTEGER PRIMARY KEY,
  path TEXT NOT NULL UNIQUE,
  version TEXT NOT NULL,
  stamp TEXT NOT NULL,
  recipe TEXT NOT NULL,
  lot INTEGER,
  text_rank TEXT,
  -- The article that this is a reprint of.
  leader INTEGER,
  outlet TEXT NOT NULL DEFAULT '',
  publisher TEXT NOT NULL DEFAULT '',
  published TEXT NOT NULL DEFAULT '',
  first_day TEXT,
  last_day TEXT,
  provenance TEXT NOT NULL DEFAULT '{}'
);
CREATE INDEX articles_by_lot ON articles (lot);
CREATE INDEX articles_by_outlet ON articles (outlet, publisher);
CREATE INDEX reprints ON articles (leader) WHERE leader IS NOT NULL;
CREATE TABLE contents (article INTEGER PRIMARY KEY, text BLOB NOT NULL, findings BLOB NOT NULL);

CREATE TABLE quotes (
  id INTEGER PRIMARY KEY,
  article INTEGER NOT NULL,
  number INTEGER NOT NULL,
  -- The fuller quote that this echoes. An echo has the row of its fullest version.
  leader INTEGER,
  echo INTEGER AS (coalesce(leader, id)),
  words INTEGER NOT NULL,
  wording BLOB
);
CREATE INDEX quotes_by_article ON quotes (article);
CREATE INDEX echoing ON quotes (leader) WHERE leader IS NOT NULL;

-- The quotes of the story itself, and those in its captions, teasers and other furniture.
${speakersTable("attributions")}
${speakersTable("left_out")}
CREATE INDEX attributions_unknown ON attributions (article) WHERE entity = -1;

-- Each distinct entity, under a digest of itself.
CREATE TABLE entities (id INTEGER PRIMARY KEY, uses INTEGER NOT NULL, data TEXT NOT NULL);

-- One row for each entity of each article. Its block decides its cluster, and that its identity.
CREATE TABLE members (
  article INTEGER NOT NULL,
  entity INTEGER NOT NULL,
  digest INTEGER NOT NULL,
  mentions INTEGER NOT NULL,
  body_mentions INTEGER NOT NULL,
  quotes INTEGER NOT NULL,
  form INTEGER NOT NULL,
  lot INTEGER NOT NULL,
  block INTEGER,
  cluster INTEGER,
  identity INTEGER,
  is_joined_by_user INTEGER NOT NULL,
  reason TEXT,
  PRIMARY KEY (article, entity)
) WITHOUT ROWID;
CREATE INDEX members_by_block ON members (block, form, lot, cluster, reason) WHERE block IS NOT NULL;
CREATE INDEX members_by_cluster ON members (cluster, form, lot, identity);
CREATE INDEX members_by_identity ON members (identity, article, quotes);

CREATE TABLE identities (
  row INTEGER PRIMARY KEY,
  id TEXT NOT NULL,
  type TEXT NOT NULL,
  name TEXT NOT NULL,
  source_kind TEXT NOT NULL,
  path TEXT,
  articles INTEGER NOT NULL DEFAULT 0,
  quotes INTEGER NOT NULL DEFAULT 0,
  quoted_in INTEGER NOT NULL DEFAULT 0,
  data TEXT NOT NULL
);
CREATE INDEX identities_by_id ON identities (id);
CREATE INDEX identities_by_quotes ON identities (quotes DESC, id, source_kind, quoted_in)
  WHERE quotes > 0;
CREATE INDEX unnamed_by_path ON identities (path) WHERE path IS NOT NULL;
CREATE INDEX identities_by_articles ON identities (type, articles DESC, name);

-- For each kind of source, and for all the unnamed. Only the unnamed have their articles counted.
CREATE TABLE totals (kind TEXT PRIMARY KEY, speakers INTEGER, quotes INTEGER, articles INTEGER);
CREATE TRIGGER totalling AFTER UPDATE OF quotes, source_kind, path ON identities BEGIN
  ${retotal("old", "-")}
  ${retotal("new", "+")}
  DELETE FROM totals WHERE speakers = 0;
END;

CREATE TABLE categories (
  identity INTEGER NOT NULL,
  name TEXT NOT NULL,
  value TEXT NOT NULL,
  PRIMARY KEY (identity, name)
) WITHOUT ROWID;

-- Two members who may be one person. Each is given by its article and its entity's digest.
CREATE TABLE near_misses (
  task INTEGER,
  turn INTEGER,
  article INTEGER NOT NULL,
  digest INTEGER NOT NULL,
  other_article INTEGER NOT NULL,
  other_digest INTEGER NOT NULL,
  reason TEXT NOT NULL,
  PRIMARY KEY (task, turn)
) WITHOUT ROWID;

CREATE TABLE echoes (
  row INTEGER PRIMARY KEY,
  id TEXT NOT NULL,
  rank TEXT NOT NULL,
  sources INTEGER NOT NULL,
  disputed INTEGER NOT NULL,
  differs INTEGER NOT NULL,
  suggestion TEXT,
  data TEXT NOT NULL
);
CREATE INDEX echoes_by_id ON echoes (id);

-- The edited articles, with the text by which they are still found. Deleting that for good is slow.
CREATE TABLE edited (article INTEGER PRIMARY KEY, text BLOB NOT NULL);

-- By the row of a quote, an identity and an article. The words are split and folded beforehand.
${searchTable("statements", "columnsize = 0")}
${searchTable("names", "columnsize = 0")}
${searchTable("texts", "columnsize = 1")}
${EVIDENCE}
`;
