import { append, compareText, maxBy } from "../engine/collections";
import type { NameCorrection, QuoteCorrection, TextCorrection } from "../engine/corrections/presets";
import { sharedWording } from "../engine/text/sketch";
import type { Alias } from "./identities";

/** The article that a correction was made in, described so that it can be found after a move. */
export interface Home {
  readonly path: string;
  readonly sketch: readonly number[];
  /** Other articles that were much like it then, and so are not it under a new name. */
  readonly lookalikes: readonly string[];
}

export interface IdentityCorrection extends Omit<Alias, "article"> {
  readonly kind: "identity";
}

export type Correction = { readonly id: string; readonly made: string } & (
  ((NameCorrection | QuoteCorrection) & { readonly article: Home }) | (IdentityCorrection & { readonly article?: Home })
);

/** Each article's sketch by its path; undefined for one that is there but has not been read. */
export type Sketches = ReadonlyMap<string, readonly number[] | undefined>;

/** Corrections, dealt to the articles as they now are. */
export interface Assignment {
  readonly byPath: ReadonlyMap<string, readonly TextCorrection[]>;
  readonly aliases: readonly Alias[];
  /** The present path of each correction's article. One whose article is gone is missing. */
  readonly pathOf: ReadonlyMap<string, string>;
}

const SAME_ARTICLE = 0.35;

function sharing(hashes: readonly number[], sketches: Sketches): [path: string, sketch: readonly number[] | undefined][] {
  const wanted = new Set(hashes);
  return [...sketches].filter(([, sketch]) => sketch?.some((value) => wanted.has(value)));
}

function similar(sketch: readonly number[], sketches: Sketches): [path: string, score: number][] {
  return sharing(sketch, sketches)
    .map(([path, other = []]): [string, number] => [path, sharedWording(sketch, other)])
    .filter(([, score]) => score >= SAME_ARTICLE)
    .sort(([a], [b]) => compareText(a, b));
}

export function homeOf(path: string, sketch: readonly number[], sketches: Sketches): Home {
  return {
    path,
    sketch,
    lookalikes: similar(sketch, sketches)
      .map(([other]) => other)
      .filter((other) => other !== path),
  };
}

/** An article is where it was if that file still resembles it; else in the file that most does; else where it was, rewritten. */
function locate(homes: readonly Home[], sketches: Sketches): Map<Home, string | undefined> {
  const isInPlace = ({ path, sketch }: Home): boolean =>
    sketches.has(path) && sharedWording(sketch, sketches.get(path) ?? sketch) >= SAME_ARTICLE;
  const lost = new Set(homes.filter((home) => !isInPlace(home)));
  const lostHashes = [...lost].flatMap(({ sketch }) => sketch);
  // One pass over all the articles serves every search.
  const near = new Map(lost.size ? sharing(lostHashes, sketches) : []);
  const search = ({ path, sketch, lookalikes }: Home): string | undefined => {
    const others = similar(sketch, near).filter(([other]) => !lookalikes.includes(other));
    return maxBy(others, ([, score]) => score)?.[0] ?? (sketches.has(path) ? path : undefined);
  };
  return new Map(homes.map((home) => [home, lost.has(home) ? search(home) : home.path]));
}

export function assign(corrections: readonly Correction[], sketches: Sketches): Assignment {
  const assignment = { byPath: new Map<string, TextCorrection[]>(), aliases: [] as Alias[], pathOf: new Map<string, string>() };
  const located = locate(
    corrections.flatMap(({ article }) => article ?? []),
    sketches,
  );
  for (const { article, ...correction } of [...corrections].sort((a, b) => compareText(a.made + a.id, b.made + b.id))) {
    const path = article && located.get(article);
    if (path !== undefined) assignment.pathOf.set(correction.id, path);
    if (correction.kind !== "identity") {
      if (path !== undefined) append(assignment.byPath, path, correction);
    } else if (!article || path !== undefined) {
      assignment.aliases.push({ from: correction.from, to: correction.to, article: path });
    }
  }
  return assignment;
}
