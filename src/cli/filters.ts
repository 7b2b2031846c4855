/** The options that choose some of the quotes. */
import { type Command, InvalidArgumentError } from "commander";
import type { QuoteKind } from "../engine/analysis";
import { oneLine } from "../engine/text/words";
import { FURNITURE, leftOutText } from "../formats/filterText";
import { count } from "../formats/plainText";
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
import { listOf, parser } from "./options";
import { say } from "./terminal";

type Pair = NonNullable<Filter["category"]>;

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

function parseSearch(value: string): string {
  if (!searchWords(value).length) throw new InvalidArgumentError("Give at least one word.");
  return value;
}

export function parseName(typed: string): string {
  if (!oneLine(typed)) throw new InvalidArgumentError("It cannot be empty.");
  return oneLine(typed);
}

function parsePair(typed: string): Pair {
  const [, name, value] = /^\s*([^=]*[^=\s])\s*=(.*)$/.exec(typed) ?? [];
  if (!name) throw new InvalidArgumentError("Give NAME=VALUE, or NAME= for those with no value.");
  return { name, value: value.trim() };
}

export const withFilterOptions = (command: Command): Command =>
  command
    .option("-s, --speaker <name>", "only speakers with these words in their names")
    .option(
      "--search <words>",
      'only quotes with these words, or this "phrase"',
      parser(parseSearch),
    )
    .option(
      "--kind <kinds>",
      `only these kinds, with commas: ${QUOTE_KINDS.join(", ")}`,
      listOf(QUOTE_KINDS),
    )
    .option("--outlet <name>", "only articles from this outlet")
    .option("--since <date>", "only articles from this year, month or day on", parser(typedDate))
    .option(
      "--until <date>",
      "only articles up to the end of this year, month or day",
      parser(typedDate),
    )
    .option("--no-reprints", "leave out the articles that repeat an earlier one")
    .option("--anonymous", "only sources who were granted anonymity")
    .option("--category <name=value>", "only speakers with this value of a category", parsePair)
    .option("--furniture", `only the quotes in ${FURNITURE}`)
    .option("--code <name=value>", "only quotes with this value of a variable", parsePair)
    .option("--sample <number>", "so many of the filtered quotes, at random", parser(typedSize))
    .option(
      "--seed <text>",
      `the same seed draws the same sample (default: ${DEFAULT_SEED})`,
      parseName,
    )
    .hook("preAction", (own) => {
      const { sample, seed } = own.opts<FilterFlags>();
      if (seed && !sample) own.error("error: --seed is for --sample");
    });

const SET_BY_VALUE = [
  "speaker",
  "search",
  "kind",
  "outlet",
  "since",
  "until",
  "furniture",
  "anonymous",
  "category",
  "code",
  "sample",
] as const;

export const hasFilter = (flags: FilterFlags): boolean =>
  flags.reprints === false || SET_BY_VALUE.some((name) => flags[name]);

/** As the library spells it. It says where the library has no such name or value. */
function knownPair(typed: Pair, known: ReadonlyMap<string, readonly string[]>, noun: string): Pair {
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
export function filterOf(library: Library, flags: FilterFlags): Filter {
  const { speaker, search, kind, outlet, since, until, furniture, anonymous, category } = flags;
  const { code, coder, sample: size, seed = DEFAULT_SEED } = flags;
  const publisher = outlet && library.publisherNamed(outlet);
  if (outlet && !publisher) say(`no article is from '${outlet}'`);
  const filter = {
    speakers: speaker ? speakersNamed(library, speaker) : undefined,
    words: search,
    kinds: kind,
    outlet: publisher ?? outlet,
    since,
    until,
    furniture,
    anonymous,
    reprints: flags.reprints === false ? false : undefined,
    category: category && knownPair(category, library.categories(), "category"),
    code: code && { ...knownPair(code, library.variables(), "variable"), coder },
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

export function sayLeftOut(library: Library, filter: Filter): void {
  const leftOut = library.leftOut(filter);
  if (leftOut) say(`${leftOutText(leftOut)}; to list them, add --furniture`);
}
