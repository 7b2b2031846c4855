/** Keeps a writer's own work from vouching for itself. */
import type { Analysis } from "../../engine/analysis";
import { readFrontMatter } from "../../engine/text/frontMatter";
import { countLeading, type Span } from "../../engine/text/span";
import { wordKeys } from "../../engine/text/words";
import type { SourceText } from "./sourceText";
import { spokenWords, type SpokenWord } from "./spoken";

/** Why a file is no source. */
export type OwnKind = "version" | "draft" | "results";

export interface Writing {
  readonly path: string;
  readonly text: string;
  readonly analysis: Analysis;
}

/** The titles of Newsmark's pages that repeat a draft's quotes. */
const RESULTS_TITLE = /^\W*(Quote Check|Find a Quotation|Compare Versions|Source Report)\W*$/m;
const RESULTS_LINE = /^\S.*:\d+:\d+: (verbatim|altered|other-speaker|not-found)\b/m;
/** In characters. */
const TOP = 1000;

const RUN_LENGTH = 4;
/** The runs of the reporter's own words that two versions share: how many, and what part of each. */
const SHARED = { runs: 10, ofOne: 0.5, ofOther: 0.2 };
const SHARED_WHERE_NAMED_ALIKE = { runs: 3, ofOne: 0.2, ofOther: 0 };
const VERSION_MARK =
  /^(v?\d{1,2}|copy|of|old|new|final|backup|bak|orig|original|rev|edited|earlier)$/;

/** "Pier v2.docx" and "old/pier (1).txt" are both "pier". */
const stemOf = (path: string): string =>
  wordKeys(path.replace(/^.*\/|\.\w+$/g, "").replace(/(?<=\p{L}{3})\d\d?$/u, ""))
    .filter((word) => !VERSION_MARK.test(word))
    .join(" ");

const headingOf = (text: string): string => text.trimStart().split(/[\r\n]/, 1)[0];

const runAt = (words: readonly SpokenWord[], at: number): string =>
  words
    .slice(at, at + RUN_LENGTH)
    .map(({ key }) => key)
    .join(" ");

/** The runs of words with any that are the reporter's. Every true source has the quoted ones. */
function reportersRuns(words: readonly SpokenWord[], { quotes }: Analysis): Set<string> {
  const isSpoken = new Uint8Array(words.length);
  const wordAt = (offset: number): number => countLeading(words, ({ start }) => start < offset);
  const spoken = quotes.flatMap(({ marked, cue, source }): readonly Span[] =>
    source && !cue ? [source, ...marked] : marked,
  );
  for (const { start, end } of spoken) isSpoken.fill(1, wordAt(start), wordAt(end));
  const runs = new Set<string>();
  for (let at = 0; at + RUN_LENGTH <= words.length; at++)
    if (isSpoken.subarray(at, at + RUN_LENGTH).includes(0)) runs.add(runAt(words, at));
  return runs;
}

function isResults({ written, text }: SourceText): boolean {
  const title = readFrontMatter(written).metadata.title ?? "";
  return (
    RESULTS_TITLE.test(`${title}\n${headingOf(text)}`) || RESULTS_LINE.test(written.slice(0, TOP))
  );
}

/** Tells the versions of one draft. */
function versionsOf(draft: Writing): (path: string, source: SourceText) => boolean {
  const heading = headingOf(draft.text.slice(readFrontMatter(draft.text).end));
  const own = reportersRuns(spokenWords(draft.text), draft.analysis);
  return (path, source) => {
    if (source.written === draft.text) return true;
    if (!source.words.some((_, at) => own.has(runAt(source.words, at)))) return false;
    const hasItsName = stemOf(path) === stemOf(draft.path) || isCalledDraft(path, source);
    // A story that someone else has published may be rewritten ever so lightly.
    const { outlet } = source.analysis.metadata;
    if (outlet && outlet !== draft.analysis.metadata.outlet && !hasItsName) return false;
    const isAlike = hasItsName || headingOf(source.text) === heading;
    const least = isAlike ? SHARED_WHERE_NAMED_ALIKE : SHARED;
    const theirs = reportersRuns(source.words, source.analysis);
    const shared = [...theirs].filter((run) => own.has(run)).length;
    const [less, more] = [shared / own.size, shared / theirs.size].sort((a, b) => a - b);
    return shared >= least.runs && more >= least.ofOne && less >= least.ofOther;
  };
}

export class OwnWork {
  /** By path, the files that were turned away, apart from the drafts themselves. */
  readonly leftOut = new Map<string, OwnKind>();
  private readonly admitted = new Set<string>();
  private readonly isVersion: ReturnType<typeof versionsOf>[];

  /** `isDraft` tells further drafts, whose versions are not looked for. */
  constructor(
    private readonly drafts: readonly Writing[],
    private readonly isDraft: (path: string, source: SourceText) => boolean,
  ) {
    this.isVersion = drafts.map(versionsOf);
  }

  /** Whether a file may be a source. */
  readonly admits = (path: string, source: SourceText): boolean => {
    if (this.admitted.has(path)) return true;
    if (this.leftOut.has(path) || this.drafts.some((draft) => draft.path === path)) return false;
    const kind = this.kindOf(path, source);
    if (kind) this.leftOut.set(path, kind);
    else this.admitted.add(path);
    return !kind;
  };

  private kindOf(path: string, source: SourceText): OwnKind | undefined {
    if (isResults(source)) return "results";
    if (this.isVersion.some((test) => test(path, source))) return "version";
    return this.isDraft(path, source) ? "draft" : undefined;
  }
}

/** "draft.txt", "pier-draft-2.docx" or "drafts/pier.md", where it shows no sign of being published. */
export function isCalledDraft(path: string, { written }: Pick<SourceText, "written">): boolean {
  const { outlet, url } = readFrontMatter(written).metadata;
  const isCalled = /(^|\/)drafts?\//i.test(path) || /^draft$| draft$/.test(stemOf(path));
  return isCalled && !outlet && !url;
}
