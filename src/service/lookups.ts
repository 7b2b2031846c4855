/**
 * Answers for an assistant. They draw on the folders' own printed files alone: not on drafts, which
 * it may have written itself, nor on links, nor on documents that the editor has from elsewhere.
 */
import { setTimeout } from "node:timers/promises";
import { unique } from "../engine/collections";
import { positionAt } from "../engine/text/offsets";
import { type FilterFlags, filterFrom } from "../formats/filterOptions";
import { leftOutText } from "../formats/filterText";
import { count } from "../formats/plainText";
import type { Speaking } from "../index/identityQueries";
import type { Library } from "../index/library";
import type { Page, Range } from "../index/paging";
import { find, sourcesIn, unprintedIn } from "../index/sources";
import { type Citation, extentOf } from "../library/article";
import { type CheckedDraft, checkDraft, type SourcesWhere } from "../library/check/draft";
import type { Quotation } from "../library/check/find";
import { RULE_NAMES } from "../library/check/notes/rules";
import { isCalledDraft } from "../library/check/ownWork";
import { type Filter, NAMED_KINDS, UNKNOWN, UNNAMED_KINDS } from "../library/filter";
import { draftsOf } from "./drafts";
import type { Service } from "./service";

export interface Lookup<T> {
  readonly found: T;
  /** Some files have yet to be read. */
  readonly isPartial: boolean;
  /** Pages fit together only where this is the same. */
  readonly revision: number;
  /** What was left out. They hold no text of an article. */
  readonly notices: readonly string[];
}

export type PlacedCitation = Citation & { readonly line: number };
export type SpeakingAs = Speaking & { readonly roles: readonly string[] };

interface Scope {
  readonly library: Library;
  /** The paths of the articles that must not show. */
  readonly except: readonly string[];
  readonly say: (notice: string) => void;
}

/** How long an answer waits for the reading to end. */
const PATIENCE_MS = 3000;
const QUOTES_FOR_ROLES = 10;

function filterIn({ library, except, say }: Scope, flags: FilterFlags): Filter {
  const filter = filterFrom(library, flags, say, except.length ? { except } : {});
  if (filter.speakers?.length === 0) say(`no speaker is named '${flags.speaker}'`);
  const leftOut = library.leftOut(filter);
  if (leftOut) say(`${leftOutText(leftOut)}; to list them, set furniture`);
  return filter;
}

export class Lookups {
  private listed?: { readonly stamp: string; readonly files: Promise<Set<string>> };

  constructor(private readonly service: Service) {}

  speakers(flags: FilterFlags, range: Range): Promise<Lookup<Page<SpeakingAs>>> {
    return this.answer((scope) => {
      const { library, except, say } = scope;
      const filter = filterIn(scope, flags);
      const unknown = library.speakers(filter, [UNKNOWN]).items.at(0);
      if (unknown) say(`the speaker of ${count(unknown.quotes, "further quote")} is unknown`);
      // An identity's titles come from every article that names it, those left out among them.
      const namedInOthers = new Set(except.flatMap((path) => library.identityIdsIn(path)));
      const rolesOf = ({ speaker }: Speaking): readonly string[] => {
        if (!speaker || !namedInOthers.has(speaker.id)) return speaker?.titles ?? [];
        const own = library.quotes({ except, speakers: [speaker.id] }, { limit: QUOTES_FOR_ROLES });
        const saidFirst = own.items.filter((citation) => citation.speaker?.id === speaker.id);
        return unique(saidFirst.flatMap(({ quote }) => quote.role ?? []));
      };
      const { items, total } = library.speakers(filter, [...NAMED_KINDS, ...UNNAMED_KINDS], range);
      return { items: items.map((one) => ({ ...one, roles: rolesOf(one) })), total };
    });
  }

  quotes(flags: FilterFlags, range: Range): Promise<Lookup<Page<PlacedCitation>>> {
    return this.answer((scope) => {
      const { library } = scope;
      const filter = filterIn(scope, flags);
      const { items, total } = library.quotes(filter, { ...range, order: "newest" });
      const paths = unique(items.map(({ article }) => article.path));
      const layouts = Object.fromEntries(paths.map((path) => [path, library.layoutOf(path)]));
      const lineOf = ({ article, quote }: Citation): number =>
        positionAt(layouts[article.path], extentOf(quote).start).line;
      return {
        items: items.map((citation) => ({ ...citation, line: lineOf(citation) })),
        // A page beyond the last has no row to give the total.
        total: total || library.tally(filter).quotes,
      };
    });
  }

  quotation(words: string): Promise<Lookup<Quotation[]>> {
    return this.answer(({ library, except }) =>
      find(library, words, draftsOf(this.service), except),
    );
  }

  /** The text enters neither the index nor the store of readings. */
  async check(text: string): Promise<Lookup<CheckedDraft>> {
    const analysis = await this.service.indexer.analyse({ text, markdown: true, isUnsaved: true });
    return this.answer(({ library, except }) => {
      const printed = unprintedIn(library, draftsOf(this.service));
      const sourcesWhere: SourcesWhere = (isOthersWork) =>
        sourcesIn(library, {
          admits: (path, source) =>
            !except.includes(path) && isOthersWork(path, source) && printed.admits(path, source),
        });
      return checkDraft({ path: "", text, analysis }, sourcesWhere, { rulesOff: RULE_NAMES });
    });
  }

  private async answer<T>(work: (scope: Scope) => T): Promise<Lookup<T>> {
    const { service } = this;
    await Promise.race([service.settled(), setTimeout(PATIENCE_MS, undefined, { ref: false })]);
    const stamp = this.stamp();
    if (this.listed?.stamp !== stamp) this.listed = { stamp, files: this.ownFiles() };
    const own = await this.listed.files;
    return service.index.use(({ library, bases }) => {
      const { isSettled, pending, problems, revision } = service.status;
      const isPartial = !isSettled || pending > 0 || stamp !== this.stamp();
      const chosenDrafts = draftsOf(service);
      const isDraft = (path: string): boolean =>
        chosenDrafts.includes(path) ||
        (/draft/i.test(path) && isCalledDraft(path, { written: library.text(path) ?? "" }));
      const except = [...bases.keys()].filter((path) => !own.has(path) || isDraft(path));
      const notices = [
        isPartial && `the files are still being read, ${pending} to go; ask again for the rest`,
        problems > 0 && `${count(problems, "file")} could not be read`,
        except.length > 0 &&
          `${count(except.length, "file")} left out, as drafts, links or from outside the folder`,
      ].filter((notice) => notice !== false);
      const found = work({ library, except, say: (notice) => notices.push(notice) });
      return { found, isPartial, revision, notices };
    });
  }

  private stamp(): string {
    return `${this.service.index.revision} ${this.service.indexer.files.size}`;
  }

  private async ownFiles(): Promise<Set<string>> {
    const files = [...this.service.indexer.files];
    const own = this.service.folders.map(async (folder) => {
      const { prefix } = folder;
      const inner = files.flatMap((path) =>
        path.startsWith(prefix) ? path.slice(prefix.length) : [],
      );
      return (await folder.withoutLinks(inner)).map((path) => prefix + path);
    });
    return new Set((await Promise.all(own)).flat());
  }
}
