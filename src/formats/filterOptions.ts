/** A filter as people type it. The command line and the assistants' tools both offer these. */
import type { QuoteKind } from "../engine/analysis";
import { oneLine } from "../engine/text/words";
import type { Library } from "../index/library";
import { speakerName } from "../library/article";
import { spellingOf } from "../library/categories";
import { typedDate } from "../library/dates";
import {
  type Filter,
  fitsName,
  framed,
  namesOf,
  QUOTE_KINDS,
  searchWords,
  UNKNOWN,
} from "../library/filter";
import { DEFAULT_SEED, typedSize } from "../library/study/sample";
import { FURNITURE } from "./filterText";
import { count } from "./plainText";

type Pair = NonNullable<Filter["category"]>;
type Notify = (notice: string) => void;

export interface FilterFlags {
  readonly speaker?: string;
  readonly search?: string;
  readonly kind?: readonly QuoteKind[];
  readonly outlet?: string;
  readonly since?: string;
  readonly until?: string;
  readonly furniture?: true;
  readonly reprints?: boolean;
  readonly anonymous?: true;
  readonly category?: Pair;
  readonly code?: Pair;
  readonly coder?: string;
  readonly sample?: number;
  readonly seed?: string;
}

export interface FilterOption {
  readonly name: keyof FilterFlags;
  readonly about: string;
  readonly letter?: string;
  /** What its value is called. A switch has none. */
  readonly value?: string;
  /** It throws an error that says what to give. */
  parse?(this: void, typed: string, earlier?: unknown): unknown;
  /** A switch that is called "no-NAME", and sets its flag to false. */
  readonly isNegated?: true;
}

/** Reads a list with commas, and adds it to an earlier one. */
export const choicesFrom =
  <T extends string>(choices: readonly T[]) =>
  (typed: string, earlier: readonly T[] = []): T[] => {
    const names = typed
      .toLowerCase()
      .split(",")
      .map((name) => name.trim());
    const chosen = choices.filter((choice) => names.includes(choice));
    if (chosen.length < new Set(names).size) throw new Error(`Choose from ${choices.join(", ")}.`);
    return [...earlier, ...chosen];
  };

function typedWords(typed: string): string {
  if (!searchWords(typed).length) throw new Error("Give at least one word.");
  return typed;
}

export function typedName(typed: string): string {
  if (!oneLine(typed)) throw new Error("It cannot be empty.");
  return oneLine(typed);
}

function typedPair(typed: string): Pair {
  const [, name, value] = /^\s*([^=]*[^=\s])\s*=(.*)$/.exec(typed) ?? [];
  if (!name) throw new Error("Give NAME=VALUE, or NAME= for those with no value.");
  return { name, value: value.trim() };
}

const DATE = { value: "date", parse: (typed: string) => typedDate(typed) };
const PAIR = { value: "name=value", parse: typedPair };

export const FILTER_OPTIONS: readonly FilterOption[] = [
  {
    name: "speaker",
    letter: "s",
    value: "name",
    about: "only speakers with these words in their names",
  },
  {
    name: "search",
    value: "words",
    parse: typedWords,
    about: 'only quotes with these words, or this "phrase"',
  },
  {
    name: "kind",
    value: "kinds",
    parse: choicesFrom(QUOTE_KINDS),
    about: `only these kinds, with commas: ${QUOTE_KINDS.join(", ")}`,
  },
  { name: "outlet", value: "name", about: "only articles from this outlet" },
  { name: "since", ...DATE, about: "only articles from this year, month or day on" },
  { name: "until", ...DATE, about: "only articles up to the end of this year, month or day" },
  { name: "reprints", isNegated: true, about: "leave out the articles that repeat an earlier one" },
  { name: "anonymous", about: "only sources who were granted anonymity" },
  { name: "category", ...PAIR, about: "only speakers with this value of a category" },
  { name: "furniture", about: `only the quotes in ${FURNITURE}` },
  { name: "code", ...PAIR, about: "only quotes with this value of a variable" },
  {
    name: "sample",
    value: "number",
    parse: typedSize,
    about: "so many of the filtered quotes, at random",
  },
  {
    name: "seed",
    value: "text",
    parse: typedName,
    about: `the same seed draws the same sample (default: ${DEFAULT_SEED})`,
  },
];

export const hasFilter = (flags: FilterFlags): boolean =>
  FILTER_OPTIONS.some(({ name, isNegated }) => (isNegated ? flags[name] === false : flags[name]));

/** As the library spells it. It says where the library has no such name or value. */
function knownPair(
  typed: Pair,
  known: ReadonlyMap<string, readonly string[]>,
  noun: string,
  say: Notify,
): Pair {
  const name = spellingOf(typed.name, known.keys());
  const values = known.get(name);
  const value = spellingOf(typed.value, values);
  if (!values) say(`there is no ${noun} '${name}'`);
  else if (value && !values.includes(value)) say(`the ${noun} '${name}' has no value '${value}'`);
  return { name, value };
}

function speakersNamed(library: Library, words: string): string[] {
  const found = library
    .identities({ words })
    .items.filter(({ identity }) => namesOf(identity).some((name) => fitsName(words, name)))
    .filter(({ identity, quotes }) => quotes || library.leftOut({ speakers: [identity.id] }))
    .map(({ identity }) => identity.id);
  return fitsName(words, speakerName(undefined)) ? [...found, UNKNOWN] : found;
}

/** It says what a date leaves out, and where no article is from the outlet. */
export function filterFrom(
  library: Library,
  flags: FilterFlags,
  say: Notify,
  within: Filter = {},
): Filter {
  const { speaker, search, kind, outlet, since, until, furniture, anonymous, category } = flags;
  const { code, coder, sample: size, seed = DEFAULT_SEED } = flags;
  const publisher = outlet && library.publisherNamed(outlet);
  if (outlet && !publisher) say(`no article is from '${outlet}'`);
  const filter = {
    ...within,
    speakers: speaker ? speakersNamed(library, speaker) : undefined,
    words: search,
    kinds: kind,
    outlet: publisher ?? outlet,
    since,
    until,
    furniture,
    anonymous,
    reprints: flags.reprints === false ? false : undefined,
    category: category && knownPair(category, library.categories(), "category", say),
    code: code && { ...knownPair(code, library.variables(), "variable", say), coder },
  };
  const undated = library.undated(filter);
  if (undated)
    say(`${count(undated, "article")} left out, since the date is missing or not exact enough`);
  if (!size) return filter;
  const { quotes } = library.tally(filter);
  if (quotes < size)
    say(`the sample has only ${count(quotes, "quote")}, which is all that there are`);
  return framed({ ...filter, sample: { size, seed } });
}
