import type { Gender } from "./names/lexicon";
import type { Place } from "./places/gazetteer";
import type { Metadata } from "./text/frontMatter";
import type { FurnitureKind } from "./text/page";
import type { Span } from "./text/span";

export type NameType = "person" | "place" | "organization";
export type EntityType = NameType | "unnamed";
/**
 * Someone whose name is withheld, a group, a document, or a description of someone whom the
 * analysis could not pick out.
 */
export type UnnamedKind = "withheld" | "group" | "document" | "unresolved";
export type QuoteKind = "direct" | "mixed" | "indirect";
export type Status = "automatic" | "confirmed" | "corrected";

export interface Phrase extends Span {
  readonly text: string;
}

/** What tells a person from namesakes in other articles. It is never shown or exported. */
export interface Traits {
  /** One word for each, in its usual form. */
  readonly roles: readonly string[];
  readonly gender?: Gender;
  /** The names of others in the article who bear the same surname. */
  readonly isNot: readonly string[];
}

/** Someone or something within one article. */
export interface Entity {
  readonly type: EntityType;
  readonly name: string;
  readonly aliases: readonly string[];
  readonly titles: readonly string[];
  readonly traits?: Traits;
  readonly unnamedKind?: UnnamedKind;
  /** An unnamed source who was granted anonymity, as in "asked not to be named". */
  readonly anonymous?: true;
  readonly place?: Place;
  /** For a place that its article leaves in doubt, those that it could be, likeliest first. */
  readonly possiblePlaces?: readonly Place[];
  /** The country of a body whose name every country uses, such as "Foreign Ministry". */
  readonly country?: string;
  /** Named by the user, and not by the text. */
  readonly chosen?: boolean;
}

export interface Mention extends Phrase {
  /** An index into the article's entities. */
  readonly entity: number;
  readonly furniture?: FurnitureKind;
  /** The id of the correction that made it. */
  readonly correction?: string;
}

/** The article's own sentence or sentences around a quote, on one line. */
export interface Sentence {
  readonly text: string;
  /** Where a paraphrase's words are in it. A direct quote has its marks to show that. */
  readonly reported: readonly Span[];
  /** Where it can be begun by a reader who knows the speaker: "denied that…". */
  readonly predicate: number;
}

export interface Quote {
  readonly kind: QuoteKind;
  /** One line that can be read or cited alone. */
  readonly statement: string;
  readonly sentence: Sentence;
  readonly spans: readonly Phrase[];
  /** The parts of the spans that are the speaker's own words. */
  readonly marked: readonly Span[];
  readonly cue: Phrase | null;
  readonly source: Phrase | null;
  /** An index into the article's entities, or null for unknown. */
  readonly speaker: number | null;
  /** The others in a joint statement. */
  readonly coSpeakers?: readonly number[];
  /** A transcript turn's time, as written. */
  readonly time?: string;
  /** The chance that the line is true: a statement, whole, and the likeliest speaker's, named or not. */
  readonly confidence: number;
  /** Possible speakers, likeliest first. */
  readonly candidates: readonly number[];
  /** Why this speaker, in plain words. */
  readonly evidence: string;
  readonly status: Status;
  /** The speaker's, as this article gives them. */
  readonly role?: string;
  readonly affiliation?: string;
  readonly hedge?: Phrase;
  /** Who passed the words on, as in "told CNN". */
  readonly relay?: Phrase;
  readonly furniture?: FurnitureKind;
  readonly note?: string;
}

/** Where a correction's words are. */
export interface Placement {
  readonly id: string;
  /** None where the words are not in the text. */
  readonly spans: readonly Span[];
}

/** All that is known of one version of one article. It is in text order, with UTF-16 offsets. */
export interface Analysis {
  /** A digest of the text. */
  readonly version: string;
  readonly metadata: Metadata;
  readonly entities: readonly Entity[];
  readonly mentions: readonly Mention[];
  readonly quotes: readonly Quote[];
  readonly furniture: readonly (Phrase & { readonly kind: FurnitureKind })[];
  readonly placements: readonly Placement[];
  readonly sketch: readonly number[];
  readonly lineStarts: readonly number[];
  /** Where each character of two UTF-16 units starts. */
  readonly surrogates: readonly number[];
}
