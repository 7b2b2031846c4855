/** The JSON export, which is also what the package's `annotate` returns. It imports nothing, so its types ship as they are. */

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
  /** For an unnamed source: someone whose name is withheld, a group, a document, or a description that was not resolved. */
  unnamedKind?: "withheld" | "group" | "document" | "unresolved";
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
}

export interface AnnotatedArticle {
  path: string;
  title?: string;
  outlet?: string;
  date?: string;
  author?: string;
  url?: string;
  /** The path of the article whose text this one repeats. */
  reprintOf?: string;
  mentions: AnnotatedMention[];
  quotes: AnnotatedQuote[];
  furniture: (TextSpan & { kind: Furniture })[];
}

export interface AnnotatedEcho {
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
