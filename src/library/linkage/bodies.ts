/** Decides which articles' organizations are one. */
import type { Entity } from "../../engine/analysis";
import { unique } from "../../engine/collections";
import { acronymOf, bodyKey, initialsOf } from "../../engine/names/bodyName";

/** An acronym counts where it is too long to be chance, or where an article gives it. */
export function acronymsFor({ name, aliases }: Entity): string[] {
  if (acronymOf(name)) return [];
  return unique([
    ...initialsOf(name).filter((initials) => initials.length > 3),
    ...aliases.flatMap((alias) => acronymOf(alias) ?? []),
  ]);
}

/** Equal for one body. `meanings` are the keys of the bodies that its name is an acronym for. */
export const bodyLabel = (
  { name, country = "" }: Entity,
  meanings: readonly string[] = [],
): string => `body ${meanings.length === 1 ? meanings[0] : bodyKey(name)}@${country}`;
