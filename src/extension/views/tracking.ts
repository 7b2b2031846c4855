/**
 * Keeps a filter on the same speaker, article, outlet or echo when an edit, a correction or a
 * renamed file gives that a new name. It imports nothing from `vscode`.
 */
import { hash } from "../../engine/text/words";
import type { Citation } from "../../library/article";
import { type Filter, UNKNOWN, without } from "../../library/filter";
import type { RemoteLibrary } from "../workspace/connection";

/** A quote that met a condition, known again by its article and a hash of its first words. */
interface Witness {
  readonly path: string;
  readonly version: string;
  readonly words: number;
}

/** The conditions that name something, each with the value that a quote would meet. */
const NAMING = {
  speakers: ({ speaker }: Citation) => speaker && [speaker.id],
  path: ({ article }: Citation) => article.path,
  outlet: ({ article }: Citation) => article.publisher,
  echo: ({ echo }: Citation) => echo?.id,
};
type Key = keyof typeof NAMING;

/** It is plain data, to be kept over a reload. */
export interface Tracked {
  readonly filter: Filter;
  /** By the condition, as JSON. */
  readonly witnesses: Readonly<Partial<Record<string, readonly Witness[]>>>;
}

const WITNESSES = 5;

const wordsOf = ({ quote }: Citation): number => hash(quote.spans[0].text);

function namingKeys(filter: Filter): Key[] {
  const isOneSpeaker = filter.speakers?.length === 1 && filter.speakers[0] !== UNKNOWN;
  const keys = Object.keys(NAMING) as Key[];
  return keys.filter((key) => (key === "speakers" ? isOneSpeaker : filter[key]));
}

async function witnessesOf(library: RemoteLibrary, condition: Filter): Promise<Witness[]> {
  const { items } = await library.quotes(condition, { limit: WITNESSES });
  return items.map((one) => ({
    path: one.article.path,
    version: one.article.version,
    words: wordsOf(one),
  }));
}

async function quoteNow(library: RemoteLibrary, witness: Witness): Promise<Citation | undefined> {
  const [sameText] = await library.pathsWithVersion(witness.version);
  const article =
    (await library.article(witness.path)) ?? (sameText ? await library.article(sameText) : null);
  return article?.citations.find((citation) => wordsOf(citation) === witness.words);
}

/** The condition that the witnesses meet now. */
async function successorOf(
  library: RemoteLibrary,
  key: Key,
  witnesses: readonly Witness[],
): Promise<Filter | undefined> {
  for (const witness of witnesses) {
    const citation = await quoteNow(library, witness);
    const value = citation && NAMING[key](citation);
    if (value) return { [key]: value };
  }
  return undefined;
}

/**
 * `present` lacks the conditions whose quotes are all gone. `tracked` keeps them, since an undo or
 * the rest of a rename may bring them back.
 */
export async function track(
  library: RemoteLibrary,
  before: Tracked,
): Promise<{ tracked: Tracked; present: Filter }> {
  let { filter } = before;
  const witnesses: Record<string, readonly Witness[]> = {};
  const gone = new Set<keyof Filter>();
  for (const key of namingKeys(filter)) {
    const condition: Filter = { [key]: filter[key] };
    const former = before.witnesses[JSON.stringify(condition)] ?? [];
    const own = await witnessesOf(library, { ...condition, furniture: filter.furniture });
    const successor = own.length ? condition : await successorOf(library, key, former);
    if (!successor && former.length) gone.add(key);
    filter = { ...filter, ...successor };
    witnesses[JSON.stringify(successor ?? condition)] = own.length ? own : former;
  }
  return { tracked: { filter, witnesses }, present: without(filter, (key) => gone.has(key)) };
}

export const untracked = (filter: Filter): Tracked => ({ filter, witnesses: {} });
