import type { EntityType, NameType, Placement } from "../analysis";
import { type Name, namesByToken, namesIn } from "../names/mentions";
import { type Page, runOf, spanOf } from "../text/page";
import type { Run, Span } from "../text/span";
import { type Anchor, AnchorText } from "./anchors";

export interface Speaker {
  readonly type: EntityType;
  readonly name: string;
  /**
   * The name as the article had it. Where that is given, no longer name that the article may gain
   * takes the words.
   */
  readonly written?: string;
  /** Where the name holds more than an article's name for the person would, such as a party tag. */
  readonly plainName?: string;
  /** Tells the speaker from namesakes in other articles. */
  readonly title?: string;
}

export interface NameCorrection {
  readonly kind: "name";
  readonly anchor: Anchor;
  /** Null for "not a name". */
  readonly type: NameType | null;
  readonly scope: "here" | "article";
}

export interface QuoteCorrection {
  readonly kind: "quote";
  readonly anchors: readonly Anchor[];
  /** Absent where there is only a note. */
  readonly verdict?: "confirmed" | "corrected" | "rejected";
  /** Null for unknown; absent to leave it to the analysis. */
  readonly speaker?: Speaker | null;
  readonly note?: string;
  /** For a rejection, the notes that the quote had then. Any other is a colleague's objection. */
  readonly notesSeen?: readonly string[];
}

/** In the order made: a later one overrides an earlier. */
export type TextCorrection = (NameCorrection | QuoteCorrection) & { readonly id: string };

export interface PlacedQuote extends QuoteCorrection {
  readonly id: string;
  readonly runs: readonly Run[];
}

interface PlacedName extends Run {
  readonly id: string;
  readonly type: NameType | null;
  readonly scope: NameCorrection["scope"];
}

/** Corrections, placed on an article's tokens. */
export interface PlacedCorrections {
  readonly names: PlacedName[];
  readonly quotes: PlacedQuote[];
  readonly placements: Placement[];
}

/** A correction's words in text order; none unless all of them are there. */
export function spansOf(correction: NameCorrection | QuoteCorrection, text: AnchorText): Span[] {
  if (correction.kind === "name" && correction.scope === "article")
    return text.findAll(correction.anchor.exact);
  const spans = (correction.kind === "name" ? [correction.anchor] : correction.anchors).map(
    (anchor) => text.find(anchor),
  );
  return spans.every((span) => span !== undefined) ? spans.sort((a, b) => a.start - b.start) : [];
}

export function placeCorrections(
  page: Page,
  corrections: readonly TextCorrection[],
): PlacedCorrections {
  const placed: PlacedCorrections = { names: [], quotes: [], placements: [] };
  if (!corrections.length) return placed;
  const text = new AnchorText(page.text);
  for (const correction of corrections) {
    const found = spansOf(correction, text).map((span) => runOf(page, span));
    const inProse = found.filter(({ from, to }) => from < to);
    const runs = correction.kind === "name" || inProse.length === found.length ? inProse : [];
    const { id } = correction;
    placed.placements.push({ id, spans: runs.map((run) => spanOf(page, run)) });
    if (correction.kind === "name")
      for (const run of runs)
        placed.names.push({ ...run, id, type: correction.type, scope: correction.scope });
    else if (runs.length) placed.quotes.push({ ...correction, runs });
  }
  return placed;
}

/**
 * Puts the user's names in place of the tagger's. One made for the whole article leaves longer
 * names that hold its words alone.
 */
export function withCorrectedNames(
  page: Page,
  found: readonly Name[],
  placed: PlacedCorrections,
): readonly Name[] {
  if (!placed.names.length) return found;
  const nameAt = namesByToken(page, found);
  for (const { from, to, type, scope, id } of placed.names) {
    const covered = nameAt.slice(from, to).flatMap((name) => name ?? []);
    if (scope === "article" && covered.some((name) => name.to - name.from > to - from)) continue;
    for (const name of covered) nameAt.fill(undefined, name.from, name.to);
    if (type) nameAt.fill({ from, to, type, correction: id }, from, to);
  }
  return namesIn(nameAt);
}
