/**
 * The JSON export, which is also what the package's `annotate` returns. It imports nothing, so its
 * types ship as they are.
 */

/** Offsets count Unicode code points, end excluded. */
export interface TextSpan {
  start: number;
  end: number;
  text: string;
}

export type AnnotationStatus = "automatic" | "confirmed" | "corrected";
export type Furniture = "byline" | "caption" | "credit" | "teaser" | "footer";

export interface AnnotatedEntity {
  id: string;
  type: "person" | "place" | "organization" | "unnamed";
  name: string;
  aliases: string[];
  titles: string[];
  status: AnnotationStatus;
  /**
   * For an unnamed source: someone whose name is withheld, a group, a document, or a description
   * that was not resolved.
   */
  unnamedKind?: "withheld" | "group" | "document" | "unresolved";
  /** An unnamed source who was granted anonymity. */
  anonymous?: true;
  /** The user's own, by the category's name. */
  categories?: Record<string, string>;
  placeKind?: "continent" | "area" | "sea" | "country" | "region" | "county" | "capital" | "town";
  region?: string;
  country?: string;
  latitude?: number;
  longitude?: number;
}

export interface AnnotatedMention extends TextSpan {
  type: "person" | "place" | "organization";
  entity: string;
  status: AnnotationStatus;
  furniture?: Furniture;
}

export interface AnnotatedQuote {
  id: string;
  kind: "direct" | "mixed" | "indirect";
  /** One line that can be read or cited alone. Absent only in exports of release 0.1. */
  statement?: string;
  /** The article's own sentence or sentences around it. Absent in exports before release 0.3. */
  sentence?: string;
  spans: TextSpan[];
  cue: TextSpan | null;
  source: TextSpan | null;
  /** An entity's id, or null for unknown. */
  speaker: string | null;
  /** The ids of the others in a joint statement. */
  coSpeakers?: string[];
  /** A transcript turn's time, as written. */
  time?: string;
  confidence: number;
  evidence: string;
  status: AnnotationStatus;
  /** The speaker's, as this article gives them. */
  role?: string;
  affiliation?: string;
  hedge?: TextSpan;
  relay?: TextSpan;
  furniture?: Furniture;
  note?: string;
  /** By variable: as settled, or else as all its coders have it. One in dispute is absent. */
  codes?: Record<string, string>;
}

export interface AnnotatedArticle {
  path: string;
  title?: string;
  outlet?: string;
  /** The outlet under the one name that all its spellings share. */
  publisher?: string;
  /** As written. */
  date?: string;
  /** ISO 8601, as exact as the article allows. */
  published?: string;
  author?: string;
  url?: string;
  /** The path of the article whose text this one repeats. */
  reprintOf?: string;
  mentions: AnnotatedMention[];
  quotes: AnnotatedQuote[];
  furniture: (TextSpan & { kind: Furniture })[];
}

export interface AnnotatedEcho {
  /** Absent only in exports of release 0.1, as is `size`. */
  id?: string;
  /** How many versions there are. */
  size?: number;
  quotes: string[];
  sources: number;
  disputed: boolean;
}

export interface Annotations {
  version: 1;
  offsets: "codePoints";
  entities: AnnotatedEntity[];
  articles: AnnotatedArticle[];
  echoes: AnnotatedEcho[];
}

/** One line of JSON Lines: an article, with the entities and echoes that it refers to. */
export type ArticleLine = AnnotatedArticle & Omit<Annotations, "articles">;

/** Offsets count code points, and lines and columns count from 1. */
export interface FilePlace {
  path: string;
  start: number;
  end: number;
  line: number;
  column: number;
}

export interface SourcePassage extends FilePlace {
  text: string;
  before: string;
  after: string;
  speaker: string | null;
  evidence?: string;
  time?: string;
  outlet?: string;
  published?: string;
}

export interface WordDifference {
  kind: "same" | "honest" | "changed" | "added" | "cut" | "stitched";
  quoted: string;
  source: string;
  /** A "remark" is added in round brackets, and "speaker" is where another person's words begin. */
  stake?: "negation" | "number" | "name" | "remark" | "speaker";
  /** The source's words are only fillers, repeats or a false start. */
  tidied?: true;
}

export interface QuoteVerdict extends FilePlace {
  text: string;
  /** As the draft has it. */
  speaker: string | null;
  verdict: "verbatim" | "altered" | "other-speaker" | "not-found";
  /** One of its differences has a stake. */
  serious: boolean;
  /** It leaves out fillers, repeats or false starts. */
  tidied: boolean;
  speakerChecked: boolean;
  message: string;
  match: SourcePassage | null;
  /** For "not-found", the nearest passage. */
  nearest?: SourcePassage;
  /** For a quote that was stitched together, the other passage. */
  elsewhere?: SourcePassage;
  differences: WordDifference[];
  /** The user's note, where they have accepted the quote as it is. */
  accepted?: string;
}

/** A paraphrase has no verdict. */
export interface TracedParaphrase extends FilePlace {
  text: string;
  speaker: string | null;
  message: string;
  closest: SourcePassage | null;
  speakerChecked: boolean;
}

/** A file that a draft's check went without. */
export interface OmittedSource {
  /** The draft's. */
  path: string;
  source: string;
  kind: "missing" | "version" | "draft" | "results";
  message: string;
}

export interface CheckResult {
  version: 1;
  quotes: QuoteVerdict[];
  paraphrases: TracedParaphrase[];
  omitted: OmittedSource[];
  /** One for each source that is a transcript without named speakers. */
  warnings: { source: string; message: string }[];
  notes: (FilePlace & { rule: string; message: string })[];
}

export interface FoundQuotation {
  match: SourcePassage;
  /** From 0 to 1. */
  closeness: number;
  differences: WordDifference[];
  /** Those that carried it, earliest first. */
  articles: {
    path: string;
    line: number;
    outlet?: string;
    published?: string;
    speaker: string | null;
  }[];
}
