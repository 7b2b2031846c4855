/** An article as labelled spans and relations: the shape that Label Studio and brat share. */
import { groupBy } from "../../engine/collections";
import { countLeading } from "../../engine/text/span";
import { type Article, speakerName } from "../../library/article";
import type { AnnotationStatus, TextSpan } from "../annotations";
import { wireArticle } from "./json";

export const NAME_LABELS = {
  person: "Person",
  place: "Place",
  organization: "Organization",
} as const;
export const QUOTE_LABELS = { direct: "Direct", mixed: "Mixed", indirect: "Indirect" } as const;
/** For a source phrase that is no name: "she", "a senior official". */
export const SOURCE_LABEL = "Source";

export interface Region {
  readonly label: string;
  readonly spans: readonly TextSpan[];
  readonly status: AnnotationStatus;
  /** Who or what it is, or who said it. */
  readonly note: string;
  readonly confidence?: number;
  /** For a quote, the region that stands for its speaker. */
  readonly saidBy?: Region;
}

export function regionsOf(article: Article): Region[] {
  const { mentions, quotes } = wireArticle(article);
  const identities = new Map(article.identities.map((identity) => [identity.id, identity]));
  const regions: Region[] = [];
  const named = groupBy(mentions, ({ entity }) => entity);
  const regionOf = new Map(
    mentions.map((mention) => [
      mention,
      {
        label: NAME_LABELS[mention.type],
        spans: [mention],
        status: mention.status,
        note: speakerName(identities.get(mention.entity)),
      },
    ]),
  );
  const sources = new Map<string, Region>();
  for (const { kind, spans, source, speaker, status, confidence, note, evidence } of quotes) {
    const name = speakerName(identities.get(speaker ?? ""));
    const own = named.get(speaker ?? "") ?? [];
    const position = (source ?? spans[0]).end;
    const nearest = own.at(Math.max(0, countLeading(own, ({ start }) => start < position) - 1));
    let saidBy: Region | undefined = nearest && regionOf.get(nearest);
    // A pronoun or description stands for the speaker, unless the user has overruled it with
    // someone named in the article.
    if (
      speaker &&
      source &&
      !(nearest && (nearest.start >= source.start || status === "corrected"))
    ) {
      const key = `${source.start} ${speaker}`;
      saidBy = sources.get(key) ?? { label: SOURCE_LABEL, spans: [source], status, note: name };
      sources.set(key, saidBy);
    }
    regions.push({
      label: QUOTE_LABELS[kind],
      spans,
      status,
      confidence,
      saidBy,
      note: `Speaker: ${name} (${evidence})${note ? `. Note: ${note}` : ""}`,
    });
  }
  return [...regionOf.values(), ...sources.values(), ...regions];
}
