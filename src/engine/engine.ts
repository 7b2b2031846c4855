import type { Analysis, Mention } from "./analysis";
import { placeCorrections, withCorrectedNames, type TextCorrection } from "./corrections/placement";
import type { GivenNames } from "./names/actor";
import { buildCast, toEntity } from "./names/cast";
import { findNames } from "./names/mentions";
import { withAddresses } from "./places/addresses";
import { Gazetteer } from "./places/gazetteer";
import { findQuotes, phraseAt } from "./quotes/quotes";
import type { Ranker } from "./quotes/ranker";
import { findTurns, withSpeakers } from "./quotes/unmarked/transcript";
import { Featurizer } from "./tagger/features";
import { type Network, Tagger } from "./tagger/tagger";
import { describePage } from "./text/metadata";
import { digest, layoutOf } from "./text/offsets";
import { furnitureAt, readPage } from "./text/page";
import { sketchOf } from "./text/sketch";

export interface Request {
  readonly text: string;
  readonly markdown?: boolean;
  readonly corrections?: readonly TextCorrection[];
}

/** The trained parts and the tables, loaded by whoever has files. */
export interface Resources {
  readonly network: Network;
  readonly vocabulary: Buffer;
  readonly places: Buffer;
  readonly givenNames: GivenNames;
  readonly rank: Ranker;
}

/** One article in, plain data out. The same request always gives the same analysis. */
export class Engine {
  private readonly gazetteer: Gazetteer;
  private readonly featurizer: Featurizer;
  private readonly tagger: Tagger;

  constructor(private readonly resources: Resources) {
    this.gazetteer = new Gazetteer(resources.places);
    this.featurizer = new Featurizer(resources.vocabulary, this.gazetteer);
    this.tagger = new Tagger(this.featurizer, resources.network);
  }

  analyse({ text, markdown, corrections = [] }: Request): Analysis {
    const page = readPage(text, {
      markdown,
      usualForm: this.featurizer.usualForm,
      rankOf: this.featurizer.rankOf,
    });
    const chances = this.tagger.tag(page);
    const placed = placeCorrections(page, corrections);
    const tagged = withAddresses(page, findNames(page, chances), this.gazetteer);
    const turns = findTurns(page, tagged);
    const names = withCorrectedNames(page, withSpeakers(page, tagged, turns), placed);
    const cast = buildCast(page, names, this.gazetteer, this.resources.givenNames);
    const quotes = findQuotes(
      { page, chances, cast, rank: this.resources.rank },
      turns,
      placed.quotes,
    );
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
      entities: cast.actors.map((actor) => toEntity(page, cast, actor)),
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
