import { append, groupBy, unique } from "../../engine/collections";
import type { TextCorrection } from "../../engine/corrections/placement";
import { digest } from "../../engine/text/offsets";
import { type Alias, settleAliases } from "../aliases";
import type { Study, StudyEntry } from "../study/study";
import { type Correction, gistOf, isFolderDecision, isStudyEntry } from "./entries";
import type { Disagreement, Ledger } from "./ledger";
import type { Sketches } from "./similarity";
import { findWhereabouts } from "./whereabouts";

/** Corrections whose article is not at its path, and is not known to be at another. */
export interface LostArticle {
  readonly path: string;
  /** The files that it could be; none where it is gone. */
  readonly candidates: readonly string[];
  readonly corrections: readonly Correction[];
}

/** A ledger's corrections, given to the articles as they now are. */
export interface Assignment {
  readonly byPath: ReadonlyMap<string, readonly (Correction & TextCorrection)[]>;
  readonly studyByPath: Study["byPath"];
  readonly aliases: readonly Alias[];
  /** The present path of each correction's article, by the correction's id. */
  readonly pathOf: ReadonlyMap<string, string>;
  readonly lost: readonly LostArticle[];
  /** Those that can be seen without the articles' text. */
  readonly disagreements: readonly Disagreement[];
}

/** Where the article is has no bearing on its analysis. */
export function correctionsDigest(corrections: readonly TextCorrection[]): string {
  return corrections.length ? digest(corrections.map((one) => one.id + gistOf(one)).join()) : "";
}

export function assign(
  { corrections, moves, disagreements }: Ledger,
  sketches: Sketches,
): Assignment {
  const whereabouts = findWhereabouts(
    corrections.flatMap(({ article }) => article ?? []),
    sketches,
    moves,
  );
  const byPath = new Map<string, (Correction & TextCorrection)[]>();
  const studyByPath = new Map<string, StudyEntry[]>();
  const pathOf = new Map<string, string>();
  const aliases: (Alias & { readonly correction: Correction })[] = [];
  const lost: { path: string; candidates: readonly string[]; correction: Correction }[] = [];
  for (const correction of corrections) {
    const { path, candidates = [] } =
      (correction.article && whereabouts.get(correction.article)) ?? {};
    if (path !== undefined) pathOf.set(correction.id, path);
    if (correction.article && path === undefined)
      lost.push({ path: correction.article.path, candidates, correction });
    else if (correction.kind === "identity")
      aliases.push({
        from: correction.from,
        to: correction.to,
        forms: correction.forms,
        article: path,
        correction,
      });
    else if (path === undefined || isFolderDecision(correction)) continue;
    else if (isStudyEntry(correction)) append(studyByPath, path, correction);
    else append(byPath, path, correction);
  }
  const { standing, overruled } = settleAliases(aliases);
  return {
    byPath,
    studyByPath,
    pathOf,
    aliases: standing.map(({ from, to, article, forms }) => ({
      from,
      to,
      article,
      forms,
    })),
    lost: [...groupBy(lost, ({ path }) => path)].map(([path, same]) => ({
      path,
      candidates: unique(same.flatMap(({ candidates }) => candidates)),
      corrections: same.map(({ correction }) => correction),
    })),
    disagreements: [
      ...disagreements,
      ...overruled.map(({ alias, by }) => ({
        overruled: alias.correction,
        applied: by.correction,
      })),
    ],
  };
}
