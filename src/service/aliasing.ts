/** Takes the stores' aliases to the planner, and its plans back as changes to the stores. */
import { unique } from "../engine/collections";
import type { Speaker } from "../engine/corrections/placement";
import { NO_HOME } from "../formats/articlePath";
import type { Library } from "../index/library";
import { settleAliases } from "../library/aliases";
import type { Change } from "../library/corrections/history";
import { changesFor, type Plan, type StoredAlias } from "../library/corrections/plans";
import { locate } from "./folder";
import { Planner, type Request } from "./planner";
import type { Service } from "./service";

/** What to store for a quote's speaker, with the aliases that take it to whoever was picked. */
export interface Chosen {
  readonly speaker: Speaker;
  readonly changes: readonly Change<string>[];
}

/** One of these serves one step, on a library that shows every correction so far. */
export class Aliasing {
  private readonly stored: readonly StoredAlias<string>[];
  private readonly planner: Planner;

  constructor(
    private readonly service: Service,
    library: Library,
  ) {
    this.stored = service.assigner.assignments.flatMap(({ id: folder, prefix, ledger, pathOf }) =>
      ledger.corrections.flatMap((one) => {
        if (one.kind !== "identity") return [];
        const article = one.article && prefix + (pathOf.get(one.id) ?? one.article.path);
        return { id: one.id, folder, from: one.from, to: one.to, article };
      }),
    );
    this.planner = new Planner(library, settleAliases(this.stored).standing);
  }

  carryOut(request: Request): Change<string>[] {
    return this.changesBy(this.planner.plan(request));
  }

  choose(...choice: Parameters<Planner["choose"]>): Chosen {
    const { speaker, plan } = this.planner.choose(...choice);
    return { speaker, changes: this.changesBy(plan) };
  }

  private changesBy(plan: Plan): Change<string>[] {
    if (!plan.added.length && !plan.withdrawn?.length) return [];
    const { assigner, folders } = this.service;
    const folderOf = (path: string): string | undefined => locate(folders, path)?.folder.id;
    const articles = unique(plan.added.flatMap(({ article }) => article ?? []));
    if (!plan.paths.some(folderOf) || !articles.every(folderOf)) throw new Error(NO_HOME);
    const refs = assigner.referTo(articles);
    return changesFor(plan, this.stored, { folderOf, refOf: (path) => refs.get(path) });
  }
}
