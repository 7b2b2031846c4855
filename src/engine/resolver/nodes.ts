/** The resolver's inputs. `model/training/resolver.py` is the twin of this folder. */
import { groupBy, maxBy } from "../collections";
import { VECTOR, VECTOR_ONE } from "../tagger/tagger";
import { LAYERS, type TagClass } from "../tagger/tags";
import type { Page } from "../text/page";
import type { Run } from "../text/span";
import { fold } from "../text/words";

const LINKED = ["names", "words", "frame", "post"] as const;
const KINDS = LINKED.flatMap((layer) => LAYERS[layer]);
const LAYER_OF = new Map(
  LINKED.flatMap((layer, index) => LAYERS[layer].map((kind) => [kind, index] as const)),
);

export type Kind = TagClass<(typeof LINKED)[number]>;

/** A tagged span, which can ask which other span it goes with. */
export interface Node extends Run {
  readonly kind: Kind;
}

/** How many values each feature of a pair has. */
export const PAIR_FEATURES = [21, 9, 9, 8, 7];
const BESIDE = 5;
/** A node's first token's vector, its last one's, their mean, and its fullest form's first. */
export const NODE_VECTORS = 4;

const layerOf = ({ kind }: Node): number => LAYER_OF.get(kind) ?? 0;

/** The number of binary digits. */
const magnitude = (count: number, most: number): number =>
  count > 0 ? Math.min(most, 32 - Math.clz32(count)) : 0;

const within = (value: number, least: number, most: number): number =>
  Math.min(most, Math.max(least, value));

/** What pairs of nodes are compared by. There are many pairs, so it is found once for each node. */
interface Setting extends Run {
  readonly sentence: number;
  readonly paragraph: number;
  /** How many sources there are up to it. */
  readonly sources: number;
  readonly firstWord: string;
  readonly lastWord: string;
  /** The words around it, and around its fullest form. */
  readonly beside: ReadonlySet<string>;
}

/** An article's nodes in text order, and what the networks are told of each one and each pair. */
export class Nodes {
  readonly all: readonly Node[];
  private readonly settings: readonly Setting[];
  /** How many nodes of its layer end in a node's last word, and the longest: "Ana Dov" for "Dov". */
  private readonly alike = new Map<Node, { count: number; fullest: Node }>();

  constructor(
    private readonly page: Page,
    nodes: readonly Node[],
  ) {
    this.all = nodes.toSorted((a, b) => a.from - b.from || layerOf(a) - layerOf(b));
    const words = page.tokens.map(({ text }) => fold(text));
    const endOf = (node: Node): string => `${layerOf(node)} ${words[node.to - 1]}`;
    for (const group of groupBy(this.all, endOf).values()) {
      const fullest = maxBy(group, ({ from, to }) => to - from) ?? group[0];
      for (const node of group) this.alike.set(node, { count: group.length, fullest });
    }
    const around = ({ from, to }: Run): string[] =>
      words.slice(Math.max(0, from - BESIDE), from).concat(words.slice(to, to + BESIDE));
    let sources = 0;
    this.settings = this.all.map((node) => {
      const { from, to, kind } = node;
      const { sentence, paragraph } = page.tokens[from];
      const [firstWord, lastWord] = [words[from], words[to - 1]];
      const beside = new Set(around(node).concat(around(this.fullest(node))));
      if (kind === "source") sources++;
      return { from, to, sentence, paragraph, sources, firstWord, lastWord, beside };
    });
  }

  /** For each node: its kind, how far on it is from the one before, and how many end in its word. */
  features(nodes: readonly Node[]): Int32Array {
    const stepTo = (i: number): number => {
      if (!i) return 3;
      const [before, token] = [nodes[i - 1], nodes[i]].map(({ from }) => this.page.tokens[from]);
      const paragraphs = Math.min(2, token.paragraph - before.paragraph);
      return Number(token.sentence !== before.sentence) + paragraphs;
    };
    return Int32Array.from(
      nodes.flatMap((node, i) => [
        KINDS.indexOf(node.kind),
        stepTo(i),
        magnitude(this.alike.get(node)?.count ?? 0, 5),
      ]),
    );
  }

  /** How far apart two nodes are, in four ways, and which words they share. */
  pairFeatures(askerIndex: number, otherIndex: number): number[] {
    const asker = this.settings[askerIndex];
    const other = this.settings[otherIndex];
    const isBeside = other.beside.has(asker.lastWord);
    const endsAlike = asker.lastWord === other.lastWord;
    const beginsAlike = asker.firstWord === other.firstWord;
    return [
      10 + magnitude(other.from - asker.to + 1, 10) - magnitude(asker.from - other.to + 1, 10),
      4 + within(other.sentence - asker.sentence, -4, 4),
      4 + within(other.paragraph - asker.paragraph, -4, 4),
      Number(endsAlike) + 2 * Number(beginsAlike) + 4 * Number(isBeside),
      Math.min(6, Math.abs(asker.sources - other.sources)),
    ];
  }

  vectors(nodes: readonly Node[], ofTokens: Int8Array): Float32Array {
    const values = new Float32Array(nodes.length * NODE_VECTORS * VECTOR);
    const add = (target: number, token: number, share: number): void => {
      for (let i = 0; i < VECTOR; i++)
        values[target * VECTOR + i] += (ofTokens[token * VECTOR + i] * share) / VECTOR_ONE;
    };
    for (const [index, node] of nodes.entries()) {
      const [row, { from, to }] = [index * NODE_VECTORS, node];
      add(row, from, 1);
      add(row + 1, to - 1, 1);
      for (let token = from; token < to; token++) add(row + 2, token, 1 / (to - from));
      add(row + 3, this.fullest(node).from, 1);
    }
    return values;
  }

  private fullest(node: Node): Node {
    return this.alike.get(node)?.fullest ?? node;
  }
}
