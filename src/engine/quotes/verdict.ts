/** Who said one statement, by the resolver's answers. */
import type { Actor } from "../names/actor";
import type { Node } from "../resolver/nodes";
import { phraseOf } from "../text/page";
import { describedKey } from "./described";
import type { Context, Statement } from "./context";
import { isSure, nameIn, pairIn, ranked, type Referents } from "./referents";

export interface Verdict {
  readonly speaker?: Actor;
  readonly partner?: Actor;
  /** That of the likeliest speaker, even where it is too low to name one. */
  readonly chance: number;
  /** Likeliest first. */
  readonly candidates: readonly Actor[];
  /** The statement's own source phrase. */
  readonly source?: Node;
}

const CANDIDATES = 5;
/** With this chance of being one speaker's, a statement is not called joint. */
const ALONE_AT = 0.3;
/** A source phrase with less chance than this is another statement's. */
const OWN_SOURCE_AT = 0.2;

/** The source phrases in a statement's paragraph or its cue's that may be its own, likeliest first. */
function sourcesOf({ page, resolver }: Context, asker: Node, { cue }: Statement): Node[] {
  if (asker.kind === "source") return [asker];
  const paragraphs = [asker, cue ?? asker].map(({ from }) => page.tokens[from].paragraph);
  return resolver
    .answers(asker, "referent")
    .flatMap(({ node, chance }) => (node?.kind === "source" && chance >= OWN_SOURCE_AT ? node : []))
    .filter(({ from }) => paragraphs.includes(page.tokens[from].paragraph));
}

/** Any mention of the other in a joint statement will do, as where the source is "they". */
function partnerOf({ resolver }: Context, content: Node): Node | undefined {
  const answers = resolver.answers(content, "partner");
  const isAlone = answers.some(({ node, chance }) => !node && chance >= ALONE_AT);
  return isAlone ? undefined : answers.find(({ node }) => node)?.node;
}

export function weigh(context: Context, referents: Referents, statement: Statement): Verdict {
  const { asker } = statement;
  if (!asker) return { chance: 0, candidates: [] };
  const chances = referents.of(asker);
  const candidates = ranked(chances).slice(0, CANDIDATES);
  const sources = sourcesOf(context, asker, statement);
  const speaker = candidates.at(0);
  const chance = (speaker && chances.get(speaker)) ?? 0;
  if (!isSure(chances, speaker)) return { chance, candidates, source: sources.at(0) };
  const meantBy = (node: Node | undefined): Actor | undefined =>
    node && ranked(referents.of(node)).at(0);
  const source = sources.find((one) => meantBy(one) === speaker);
  const answered = asker.kind === "content" ? meantBy(partnerOf(context, asker)) : undefined;
  const pair = source ? pairIn(context, source).map((name) => context.cast.actorOf.get(name)) : [];
  const partner = pair.find((one) => one !== speaker) ?? answered;
  // One whom the article only describes is not in the cast, unless it speaks itself.
  const isJoint = partner !== speaker && partner?.mentions.length;
  return {
    speaker,
    partner: isJoint ? partner : undefined,
    chance,
    candidates,
    source,
  };
}

/** Why this speaker, in plain words. `previous` is the speaker of the statement before. */
export function evidenceFor(
  context: Context,
  { cue }: Statement,
  { speaker, source }: Verdict,
  previous: Actor | undefined,
): string {
  const { page } = context;
  if (!source) {
    if (!speaker) return "no source is given for these words";
    return speaker === previous
      ? `no source of its own; continues the words of ${speaker.name}`
      : `no source of its own; the passage is about ${speaker.name}`;
  }
  const phrase = `'${phraseOf(page, source)}'`;
  const isNamed = !!nameIn(context, source);
  if (!speaker)
    return isNamed
      ? `${phrase} is named nearby, but these may be someone else's words`
      : `the text does not make clear who ${phrase} is`;
  const how = cue ? `${phrase}, with '${phraseOf(page, cue)}'` : phrase;
  const isSame = describedKey(phrase) === describedKey(speaker.name);
  if (isNamed) return isSame ? `named as ${how}` : `named as ${how}; that is ${speaker.name}`;
  return isSame ? `described as ${how}` : `${phrase}, resolved to ${speaker.name}`;
}
