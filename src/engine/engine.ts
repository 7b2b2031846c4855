import type { Analysis, Mention } from "./analysis";
import { placeCorrections, withCorrectedNames, type TextCorrection } from "./corrections/placement";
import type { Model } from "./model";
import type { GivenNames } from "./names/actor";
import { buildCast, toEntity } from "./names/cast";
import { findNames, type Name } from "./names/mentions";
import { findPosts } from "./names/posts";
import { withAddresses } from "./places/addresses";
import { Gazetteer } from "./places/gazetteer";
import type { Calibration } from "./quotes/confidence";
import { findContents } from "./quotes/contents";
import { findQuotes, phraseAt } from "./quotes/quotes";
import { findStatements } from "./quotes/statements";
import { findTurns, withSpeakers } from "./quotes/unmarked/transcript";
import { type Node, Nodes } from "./resolver/nodes";
import { Resolver } from "./resolver/resolver";
import { decode, joinAdjacent } from "./tagger/decode";
import { Featurizer } from "./tagger/features";
import { withFurniture } from "./tagger/furniture";
import { Tagger } from "./tagger/tagger";
import { describePage } from "./text/metadata";
import { digest, layoutOf } from "./text/offsets";
import { furnitureAt, type Page, readPage } from "./text/page";
import { sketchOf } from "./text/sketch";

export interface Request {
  readonly text: string;
  readonly markdown?: boolean;
  readonly corrections?: readonly TextCorrection[];
}

/** The trained parts and the tables, loaded by whoever has files. */
export interface Resources {
  readonly model: Model;
  readonly vocabulary: Buffer;
  readonly places: Buffer;
  readonly givenNames: GivenNames;
  readonly calibration: Calibration;
}

/** The resolver can pass over a span that is offered in doubt, but cannot find one that is not. */
const [FRAME_EAGERNESS, POST_EAGERNESS] = [1.5, 3];

/** The spans that the resolver links, other than the contents. */
function nodesOf(page: Page, chances: Float32Array, names: readonly Name[]): Node[] {
  const framing = page.paragraphs.flatMap((paragraph) => [
    ...decode(chances, paragraph, "frame", FRAME_EAGERNESS).filter(
      ({ from }) => !page.tokens[from].quoted,
    ),
    ...joinAdjacent(decode(chances, paragraph, "post", POST_EAGERNESS)),
  ]);
  const named = names.map(({ from, to, type, facility }): Node => ({
    from,
    to,
    kind: facility ? "facility" : type,
  }));
  return [...named, ...framing];
}

/** One article in, plain data out. The same request always gives the same analysis. */
export class Engine {
  private readonly gazetteer: Gazetteer;
  private readonly featurizer: Featurizer;
  private readonly tagger: Tagger;

  constructor(private readonly resources: Resources) {
    this.gazetteer = new Gazetteer(resources.places);
    this.featurizer = new Featurizer(resources.vocabulary, this.gazetteer);
    this.tagger = new Tagger(this.featurizer, resources.model.tagger);
  }

  analyse({ text, markdown, corrections = [] }: Request): Analysis {
    const { model, givenNames, calibration } = this.resources;
    const { usualForm, rankOf } = this.featurizer;
    const untagged = readPage(text, { markdown, usualForm, rankOf });
    const { chances, vectors } = this.tagger.tag(untagged);
    const page = withFurniture(untagged, chances);
    const placed = placeCorrections(page, corrections);
    const tagged = withAddresses(page, findNames(page, chances, rankOf), this.gazetteer);
    const turns = findTurns(page, tagged);
    const names = withCorrectedNames(page, withSpeakers(page, tagged, turns), placed);
    const contents = findContents(page, chances);
    const nodes = new Nodes(page, [...nodesOf(page, chances, names), ...contents]);
    const resolver = new Resolver(nodes, vectors, model);
    const cast = buildCast(page, names, resolver, this.gazetteer, givenNames);
    const posts = findPosts(page, cast, resolver, rankOf);
    const context = { page, cast, resolver, posts, usualForm };
    const statements = findStatements(context, contents, turns);
    const quotes = findQuotes(context, statements, placed.quotes, calibration);
    const mentions = cast.actors.flatMap((actor, entity) =>
      actor.mentions.map(({ correction, ...run }): Mention => {
        const furniture = furnitureAt(page, run.from);
        return {
          ...phraseAt(page, run),
          entity,
          ...(furniture && { furniture }),
          ...(correction && { correction }),
        };
      }),
    );
    return {
      version: digest(text),
      metadata: describePage(page),
      entities: cast.actors.map((actor) => toEntity(page, actor, posts.get(actor))),
      mentions: mentions.sort((a, b) => a.start - b.start),
      quotes,
      furniture: page.paragraphs.flatMap(({ role, ...run }) =>
        role === "body" || role === "headline" ? [] : [{ ...phraseAt(page, run), kind: role }],
      ),
      placements: placed.placements,
      sketch: sketchOf(text),
      ...layoutOf(text),
    };
  }
}
