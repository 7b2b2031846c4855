import type { EntityType, NameType } from "../analysis";
import { type Name, namesByToken, namesIn } from "../names/mentions";
import { type Page, runOf } from "../text/page";
import type { Run, Span } from "../text/span";
import { type Anchor, AnchorText } from "./anchors";

export interface Speaker {
  readonly type: EntityType;
  readonly name: string;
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
}

/** In the order made: a later one overrides an earlier. */
export type TextCorrection = (NameCorrection | QuoteCorrection) & { readonly id: string };

export interface QuotePreset extends QuoteCorrection {
  readonly id: string;
  readonly runs: readonly Run[];
}

interface NamePreset extends Run {
  readonly id: string;
  readonly type: NameType | null;
  readonly scope: NameCorrection["scope"];
}

/** Corrections, placed on an article's tokens. */
export interface Presets {
  readonly names: NamePreset[];
  readonly quotes: QuotePreset[];
  readonly unmatched: string[];
}

export function placeCorrections(page: Page, corrections: readonly TextCorrection[]): Presets {
  const presets: Presets = { names: [], quotes: [], unmatched: [] };
  if (!corrections.length) return presets;
  const text = new AnchorText(page.text);
  const runsOf = (spans: readonly (Span | undefined)[]): Run[] =>
    spans.flatMap((span) => (span ? [runOf(page, span)] : [])).filter(({ from, to }) => from < to);
  for (const correction of corrections) {
    if (correction.kind === "quote") {
      const runs = runsOf(correction.anchors.map((anchor) => text.find(anchor))).sort((a, b) => a.from - b.from);
      if (runs.length === correction.anchors.length) presets.quotes.push({ ...correction, runs });
      else presets.unmatched.push(correction.id);
    } else {
      const { id, type, scope, anchor } = correction;
      // "Will" the name is not "will" the verb.
      const sameCase = ({ start }: Span): boolean => /\p{Lu}/u.test(page.text[start]) === /\p{Lu}/u.test(anchor.exact[0]);
      const runs = runsOf(scope === "article" ? text.findAll(anchor.exact).filter(sameCase) : [text.find(anchor)]);
      for (const run of runs) presets.names.push({ ...run, id, type, scope });
      if (!runs.length) presets.unmatched.push(id);
    }
  }
  return presets;
}

/** Puts the user's names in place of the tagger's. One made for the whole article leaves longer names that hold its words alone. */
export function presetNames(page: Page, found: readonly Name[], presets: Presets): readonly Name[] {
  if (!presets.names.length) return found;
  const nameAt = namesByToken(page, found);
  for (const { from, to, type, scope, id } of presets.names) {
    const covered = nameAt.slice(from, to).flatMap((name) => name ?? []);
    if (scope === "article" && covered.some((name) => name.to - name.from > to - from)) continue;
    for (const name of covered) nameAt.fill(undefined, name.from, name.to);
    if (type) nameAt.fill({ from, to, type, correction: id }, from, to);
  }
  return namesIn(nameAt);
}
