import { LRUCache } from "lru-cache";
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
/** A question that comes again comes soon. */
const KEPT_ANSWERS = 200;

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
  private readonly pairRows = new Map<number, Float32Array>();
  private readonly answered = new LRUCache<string, readonly Answer[]>({ max: KEPT_ANSWERS });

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
  answers(asker: Node, question: Question): readonly Answer[] {
    const index = this.indexOf(asker);
    const key = `${question} ${index}`;
    const answers = this.answered.get(key) ?? this.ask(index, question);
    this.answered.set(key, answers);
    return answers;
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

  private ask(index: number, question: Question): Answer[] {
    const { all } = this.nodes;
    const asked = QUESTIONS.indexOf(question);
    const [back, ahead] = question === "referent" ? [BACK, AHEAD] : [NEAR, NEAR];
    const others: number[] = [];
    for (let i = Math.max(0, index - back); i <= index + ahead && i < all.length; i++)
      if (mayAnswer(question, all[index], all[i], i < index)) others.push(i);
    const scores = others.map((other) => this.score(index, other, asked));
    scores.push(this.rowOf(index)[NONE + asked]);
    const chances = softmax(new Float32Array(scores));
    const answers: Answer[] = others.map((other, i) => ({ node: all[other], chance: chances[i] }));
    answers.push({ node: undefined, chance: chances[others.length] });
    return answers.sort((a, b) => b.chance - a.chance);
  }

  /** The sum of the rows for a pair's features. Most pairs are far apart, and so share theirs. */
  private pairRow(features: readonly number[]): Float32Array {
    const key = features.reduce((total, value, i) => total * PAIR_FEATURES[i] + value, 0);
    const known = this.pairRows.get(key);
    if (known) return known;
    const row = new Float32Array(PAIR);
    let table = 0;
    for (const [feature, value] of features.entries()) {
      for (let i = 0; i < PAIR; i++) row[i] += this.model.pair[(table + value) * PAIR + i];
      table += PAIR_FEATURES[feature];
    }
    this.pairRows.set(key, row);
    return row;
  }

  private score(asker: number, other: number, question: number): number {
    const { outputs } = this;
    const asks = asker * NODE_OUTPUTS + ASKS;
    const answers = other * NODE_OUTPUTS + ANSWERS;
    const pair = this.pairRow(this.nodes.pairFeatures(asker, other));
    const weights = this.model.score;
    const first = question * 2 * PAIR;
    let score = 0;
    for (let i = 0; i < PAIR; i++) {
      const sum = outputs[asks + i] + outputs[answers + i] + pair[i];
      const product = outputs[asks + PAIR + i] * outputs[answers + PAIR + i];
      // Half of this is the sum where that is positive, and it needs no branch.
      const doubled = sum + Math.abs(sum);
      score += (weights[first + i] * doubled) / 2 + weights[first + PAIR + i] * product;
    }
    return score;
  }
}
