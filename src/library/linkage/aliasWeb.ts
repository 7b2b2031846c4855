/** Which of the user's aliases bear on a cluster, and on which other clusters they bear too. */
import type { Entity } from "../../engine/analysis";
import { append, unique } from "../../engine/collections";
import { type Alias, formsOf, type Naming, slugOf } from "../aliases";

const localKey = (naming: Naming, path: string): string => `${slugOf(naming)}@${path}`;
const isLocal = (key: string): boolean => key.includes("@");

/** The keys of all whom an alias may move, and of all whom it may move them to. */
export function keysOf(alias: Alias): string[] {
  const { article } = alias;
  const fromKey = (naming: Naming): string =>
    article === undefined ? slugOf(naming) : localKey(naming, article);
  return unique([...formsOf(alias, "from").map(fromKey), ...formsOf(alias, "to").map(slugOf)]);
}

export class AliasWeb {
  /** Positions among the aliases. */
  private readonly byKey = new Map<string, number[]>();
  private readonly keys: readonly string[][];
  private readonly articles: ReadonlySet<string | undefined>;
  private readonly sources: ReadonlySet<string>;

  constructor(private readonly aliases: readonly Alias[]) {
    this.keys = aliases.map(keysOf);
    this.keys.forEach((keys, i) => keys.forEach((key) => append(this.byKey, key, i)));
    this.articles = new Set(aliases.map(({ article }) => article));
    this.sources = new Set(
      aliases.filter(({ article }) => article === undefined).map(({ from }) => slugOf(from)),
    );
  }

  /** The key of an entity that an alias singles out in its article. */
  singlingOut(entity: Entity, path: string): string | undefined {
    const key = this.articles.has(path) ? localKey(entity, path) : "";
    return this.byKey.has(key) ? key : undefined;
  }

  /** Whether an alias moves whoever has a name, in any article. */
  moves(naming: Naming): boolean {
    return this.sources.has(slugOf(naming));
  }

  /** Some keys, and all that aliases lead to from them, other than those of single articles. */
  reach(start: readonly string[]): Set<string> {
    const reached = new Set(start);
    for (const key of reached) {
      const onward = (this.byKey.get(key) ?? []).flatMap((i) => this.keys[i]);
      for (const other of onward) if (!isLocal(other)) reached.add(other);
    }
    return reached;
  }

  /** In the order made. */
  aliasesWith(keys: Iterable<string>): Alias[] {
    const positions = unique([...keys].flatMap((key) => this.byKey.get(key) ?? []));
    return positions.sort((a, b) => a - b).map((i) => this.aliases[i]);
  }
}
