/** A study's entries on the quotes as they now are. They are placed when first asked for. */
import { isDeepStrictEqual } from "node:util";
import { groupBy } from "../engine/collections";
import { AnchorText } from "../engine/corrections/anchors";
import { type Answer, standingAnswers } from "../library/study/codes";
import { NO_STUDY, place, type Placed, type Study, type StudyEntry } from "../library/study/study";
import { contentsOf } from "./contents";
import type { Database } from "./database";

/** A quote, by its article's row and its index there. */
export type QuotePlace = readonly [article: number, number: number];

export interface CodedQuote {
  readonly place: QuotePlace;
  readonly answers: readonly Answer[];
}

interface InArticle {
  readonly placed: readonly Placed[];
  /** By the quote's index. */
  readonly coded: ReadonlyMap<number, CodedQuote>;
}

const NOTHING: InArticle = { placed: [], coded: new Map() };

const idsOf = (entries: readonly StudyEntry[] = []): string => entries.map(({ id }) => id).join();

function answersAmong(placed: readonly Placed[]): Answer[] {
  const codes = placed.flatMap(({ entry }) => (entry.kind === "code" ? entry : []));
  return standingAnswers(codes).map(({ coder, variable, value, settles }) => ({
    coder,
    variable,
    value,
    settles,
  }));
}

export class StudyView {
  study = NO_STUDY;
  /** It goes up whenever an entry has changed. */
  edition = 0;
  private readonly known = new Map<string, InArticle>();

  constructor(private readonly database: Database) {}

  /** Says whether anything has changed. */
  update(study: Study): boolean {
    const before = this.study;
    const paths = new Set([...before.byPath.keys(), ...study.byPath.keys()]);
    const changed = [...paths].filter(
      (path) => idsOf(before.byPath.get(path)) !== idsOf(study.byPath.get(path)),
    );
    this.study = study;
    for (const path of changed) this.known.delete(path);
    if (changed.length) this.edition++;
    return changed.length > 0 || !isDeepStrictEqual(before.codebook, study.codebook);
  }

  /** For an article that has changed. */
  forget(path: string): void {
    this.known.delete(path);
  }

  in(path: string): InArticle {
    const entries = this.study.byPath.get(path);
    if (!entries) return NOTHING;
    const own = this.known.get(path) ?? this.placeIn(path, entries);
    this.known.set(path, own);
    return own;
  }

  codedQuotes(): CodedQuote[] {
    return [...this.study.byPath.keys()].flatMap((path) => [...this.in(path).coded.values()]);
  }

  private placeIn(path: string, entries: readonly StudyEntry[]): InArticle {
    const [article] = this.database.column<number>("SELECT id FROM articles WHERE path = ?", path);
    const contents = article && contentsOf(this.database, article);
    if (!contents) return NOTHING;
    const text = new AnchorText(contents.text);
    const placed = entries.map((entry) => place(entry, text, contents.analysis.quotes));
    const coded = new Map<number, CodedQuote>();
    for (const [number, own] of groupBy(placed, (one) => one.number)) {
      const answers = answersAmong(own);
      if (number !== undefined && answers.length)
        coded.set(number, { place: [article, number], answers });
    }
    return { placed, coded };
  }
}

const views = new WeakMap<Database, StudyView>();

export function studyOf(database: Database): StudyView {
  const view = views.get(database) ?? new StudyView(database);
  views.set(database, view);
  return view;
}
