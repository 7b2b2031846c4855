import { LONGEST_SEQUENCE, type Model, softmax } from "../model";
import { LAYERS } from "../tagger/tags";
import { type Kind, type Node, type Nodes, PAIR_FEATURES } from "./nodes";

/**
 * What a node can ask: whom it stands for or belongs to; and, of a content, its verb of saying, who
 * passed it on, and who else joined in it.
 */
const QUESTIONS = ["referent", "cue", "relay", "partner"] as const;
export type Question = (typeof QUESTIONS)[number];

/** What the resolver tells apart within a kind of node. */
export const SORTS = {
  content: ["none", "doubtful", "certain"],
  /** A reference stands for someone who is named elsewhere, and a body is that body's own name. */
  phrase: ["reference", "body", "unnamed", "anonymous", "group", "document"],
  post: ["none", "minor", "main"],
} as const;

/** A node's outputs: two vectors as an asker, two as an answer, "none" for each question, and its sorts. */
const PAIR = 96;
const [ASKS, ANSWERS, NONE, SORT] = [0, 2 * PAIR, 4 * PAIR, 4 * PAIR + QUESTIONS.length];
export const NODE_OUTPUTS = SORT + SORTS.phrase.length;

/** In nodes: how far back and ahead a referent may be, and how far the answer to another question. */
const [BACK, AHEAD, NEAR] = [300, 100, 32];

export interface Answer {
  /** Absent for "none of them". */
  readonly node?: Node;
  readonly chance: number;
}

const NAMES = new Set<Kind>(LAYERS.names);
export const isName = ({ kind }: Node): boolean => NAMES.has(kind);
export const isPhrase = ({ kind }: Node): boolean => kind === "source" || kind === "description";

/** Names and phrases look only back for their like, so no chain of referents runs in a circle. */
function mayAnswer(question: Question, asker: Node, other: Node, isEarlier: boolean): boolean {
  if (question === "partner") return isName(other);
  if (question !== "referent") return other.kind === question;
  if (isName(asker)) return isEarlier && isName(other);
  if (isName(other)) return true;
  return isPhrase(other) && (asker.kind === "content" || (isPhrase(asker) && isEarlier));
}

/** Says which of an article's tagged spans go together. It scores a pair only when asked. */
export class Resolver {
  private readonly outputs: Float32Array;
  private readonly indexes: ReadonlyMap<Node, number>;
  private readonly sum = new Float32Array(PAIR);

  constructor(
    readonly nodes: Nodes,
    vectors: Int8Array,
    private readonly model: Model,
  ) {
    this.indexes = new Map(nodes.all.map((node, index) => [node, index]));
    this.outputs = new Float32Array(nodes.all.length * NODE_OUTPUTS);
    for (let first = 0; first < nodes.all.length; first += LONGEST_SEQUENCE) {
      const part = nodes.all.slice(first, first + LONGEST_SEQUENCE);
      const outputs = model.resolver(nodes.features(part), nodes.vectors(part, vectors));
      this.outputs.set(outputs, first * NODE_OUTPUTS);
    }
  }

  /** Every possible answer, likeliest first. Their chances sum to 1. */
  answers(asker: Node, question: Question): Answer[] {
    const { all } = this.nodes;
    const [index, asked] = [this.indexOf(asker), QUESTIONS.indexOf(question)];
    const [back, ahead] = question === "referent" ? [BACK, AHEAD] : [NEAR, NEAR];
    const others: number[] = [];
    for (let i = Math.max(0, index - back); i <= index + ahead && i < all.length; i++)
      if (mayAnswer(question, asker, all[i], i < index)) others.push(i);
    const scores = others.map((other) => this.score(index, other, asked));
    const chances = softmax(Float32Array.of(...scores, this.rowOf(index)[NONE + asked]));
    return Array.from(chances, (chance, i) => ({ node: all[others[i]], chance })).sort(
      (a, b) => b.chance - a.chance,
    );
  }

  sortsOf<Sort extends string>(node: Node, sorts: readonly Sort[]): Record<Sort, number> {
    const chances = softmax(this.rowOf(this.indexOf(node)).slice(SORT, SORT + sorts.length));
    return Object.fromEntries(sorts.map((sort, i) => [sort, chances[i]])) as Record<Sort, number>;
  }

  private indexOf(node: Node): number {
    return this.indexes.get(node) as number;
  }

  private rowOf(index: number): Float32Array {
    return this.outputs.subarray(index * NODE_OUTPUTS, (index + 1) * NODE_OUTPUTS);
  }

  private score(asker: number, other: number, question: number): number {
    const { outputs, sum, model } = this;
    const [asks, answers] = [asker * NODE_OUTPUTS + ASKS, other * NODE_OUTPUTS + ANSWERS];
    for (let i = 0; i < PAIR; i++) sum[i] = outputs[asks + i] + outputs[answers + i];
    let table = 0;
    for (const [feature, value] of this.nodes.pairFeatures(asker, other).entries()) {
      for (let i = 0; i < PAIR; i++) sum[i] += model.pair[(table + value) * PAIR + i];
      table += PAIR_FEATURES[feature];
    }
    const weights = question * 2 * PAIR;
    let score = 0;
    for (let i = 0; i < PAIR; i++) {
      const product = outputs[asks + PAIR + i] * outputs[answers + PAIR + i];
      score += model.score[weights + i] * Math.max(0, sum[i]);
      score += model.score[weights + PAIR + i] * product;
    }
    return score;
  }
}
