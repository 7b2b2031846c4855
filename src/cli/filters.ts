/** The options that choose some of the quotes. */
import type { Command } from "commander";
import { FILTER_OPTIONS, type FilterFlags, filterFrom } from "../formats/filterOptions";
import { leftOutText } from "../formats/filterText";
import type { Library } from "../index/library";
import type { Filter } from "../library/filter";
import { parser } from "./options";
import { say } from "./terminal";

export { type FilterFlags, hasFilter } from "../formats/filterOptions";

export function withFilterOptions(command: Command): Command {
  for (const { name, about, letter, value, parse = String, isNegated } of FILTER_OPTIONS) {
    const flags = `${letter ? `-${letter}, ` : ""}--${isNegated ? "no-" : ""}${name}`;
    if (value) command.option(`${flags} <${value}>`, about, parser(parse));
    else command.option(flags, about);
  }
  return command.hook("preAction", (own) => {
    const { sample, seed } = own.opts<FilterFlags>();
    if (seed && !sample) own.error("error: --seed is for --sample");
  });
}

export const filterOf = (library: Library, flags: FilterFlags): Filter =>
  filterFrom(library, flags, say);

export function sayLeftOut(library: Library, filter: Filter): void {
  const leftOut = library.leftOut(filter);
  if (leftOut) say(`${leftOutText(leftOut)}; to list them, add --furniture`);
}
