/** An article's labels as columns with a number for each token. `batches.py` reads them. */
import { LAYERS, type Layer, type TagClass } from "../../src/engine/tagger/tags";
import { layoutOf } from "../../src/engine/text/offsets";
import { type Page, phraseOf, runOf } from "../../src/engine/text/page";
import { countLeading, type Run, type Span } from "../../src/engine/text/span";
import { isWord } from "../../src/engine/text/tokens";
import { bare, HONORIFICS } from "../../src/engine/names/lexicon";
import type { Article, FullLabels, LabelledSpeaker, LabelledStatement, Pair } from "./corpus";

const LINKED = ["names", "words", "frame", "post"] as const;
export const TARGETS = [
  ...(Object.keys(LAYERS) as Layer[]).map((layer) => `${layer}.tag` as const),
  ...LINKED.flatMap((layer) => [`${layer}.entity`, `${layer}.sort`] as const),
  ...(["words.cue", "words.source", "words.relay", "words.partner"] as const),
];
type Target = (typeof TARGETS)[number];

const UNLABELLED = -1;
/** These two follow `SORTS` in `resolver.ts`. */
const PHRASE_SORTS = ["reference", "org", "unnamed", "anonymous", "group", "document"];
const [MINOR, MAIN] = [1, 2];

const overlaps = (a: Run, b: Run): boolean => a.from < b.to && b.from < a.to;

/** Entities count from 1. A cue, source or relay is given as the token after it, or 0 for none. */
export class Targets {
  readonly columns: Record<Target, Int16Array>;
  private readonly astral: readonly number[];

  constructor(
    private readonly page: Page,
    article: Article,
  ) {
    const column = (): Int16Array => new Int16Array(page.tokens.length).fill(UNLABELLED);
    this.columns = Object.fromEntries(TARGETS.map((name) => [name, column()])) as never;
    this.astral = layoutOf(page.text).surrogates.map((unit, i) => unit - i);
    if (article.statements) this.addStatements(article as FullLabels);
    if (article.mentions) this.addNames(article);
    for (const said of article.said ?? []) this.markSpeech(this.run(said), said.type !== "none");
  }

  private run(span: Pair | Span): Run {
    const [start, end] = ("start" in span ? [span.start, span.end] : span).map(
      (point) => point + countLeading(this.astral, (at) => at < point),
    );
    return runOf(this.page, { start, end });
  }

  private fill(target: Target, { from, to }: Run, value: number): void {
    this.columns[target].fill(value, from, to);
  }

  private paint(target: Target, run: Run, classIndex: number): void {
    this.fill(target, run, 2 * classIndex + 2);
    if (run.from < run.to) this.columns[target][run.from] = 2 * classIndex + 1;
  }

  private tag<L extends Layer>(layer: L, run: Run, name: TagClass<L>): void {
    this.paint(`${layer}.tag`, run, (LAYERS[layer] as readonly string[]).indexOf(name));
  }

  private link(layer: (typeof LINKED)[number], run: Run, entity: number, sort: number): void {
    this.fill(`${layer}.entity`, run, entity);
    this.fill(`${layer}.sort`, run, sort);
  }

  private markSpeech(run: Run, isSpeech: boolean): void {
    this.fill("marks.tag", run, isSpeech ? 2 : 0);
  }

  private addNames({ mentions = [], namesEnd = this.page.text.length }: Article): void {
    this.fill("names.tag", this.run([0, namesEnd]), 0);
    for (const mention of mentions) {
      const { from, to } = this.run(mention);
      // Some of the people who labelled names took an honorific for part of one.
      const isDressed =
        mention.type === "person" &&
        to - from > 1 &&
        HONORIFICS.has(bare(this.page.tokens[from].text));
      this.tag("names", { from: from + Number(isDressed), to }, mention.type);
    }
  }

  private addStatements({ speakers, statements, furniture }: FullLabels): void {
    for (const target of TARGETS)
      if (!/^(names|marks)\.tag/.test(target)) this.columns[target].fill(0);
    for (const [start, end, kind] of furniture) this.tag("furniture", this.run([start, end]), kind);
    // A document's words are its named author's.
    const resolve = (letter: string): string => {
      const { kind, for: author = "" } = speakers[letter];
      return kind === "document" && author in speakers && speakers[author].names ? author : letter;
    };
    const entityOf = (letter: string | undefined): number =>
      letter ? Object.keys(speakers).indexOf(resolve(letter)) + 1 : 0;
    const sortOf = (letter: string | undefined, phrase: Run): number => {
      if (!letter) return UNLABELLED;
      const { kind, names } = speakers[resolve(letter)];
      const isOwnName = kind === "org" && names?.some((name) => overlaps(this.run(name), phrase));
      return PHRASE_SORTS.indexOf(names && !isOwnName ? "reference" : kind);
    };
    for (const [letter, speaker] of Object.entries(speakers)) {
      this.addSpeaker(speaker, entityOf(letter));
      for (const run of (speaker.descriptions ?? []).map((pair) => this.run(pair))) {
        this.tag("frame", run, "description");
        this.link("frame", run, entityOf(letter), sortOf(letter, run));
      }
    }
    for (const quotation of this.page.paragraphs.flatMap(({ quotations }) => quotations))
      this.markSpeech(quotation, false);
    for (const statement of statements) {
      const [first, second] = statement.speakers;
      this.addStatement(statement, entityOf(first), entityOf(second));
      if (!statement.source) continue;
      const source = this.run(statement.source);
      this.link("frame", source, entityOf(first), sortOf(first, source));
      // A surname that two people share is known only where it is a source.
      const names = (first && speakers[first].names) || [];
      const written = phraseOf(this.page, source);
      if (names.some((name) => phraseOf(this.page, this.run(name)).endsWith(` ${written}`)))
        this.link("names", source, entityOf(first), 0);
    }
  }

  private addSpeaker({ kind, names = [], roles = [] }: LabelledSpeaker, entity: number): void {
    const mentions = names.map((pair) => this.run(pair)).filter(({ from, to }) => from < to);
    for (const mention of mentions) {
      this.link("names", mention, entity, 0);
      if (kind === "person") this.tagPerson(mention);
    }
    for (const [rank, [role, employer]] of [...roles.entries()].reverse()) {
      const addPart = (run: Run, part: TagClass<"post">): void => {
        this.tag("post", run, part);
        this.link("post", run, entity, rank ? MINOR : MAIN);
      };
      if (employer) addPart(this.run(employer), "employer");
      if (role) for (const run of this.withRepeats(this.run(role), mentions)) addPart(run, "role");
    }
  }

  /** A person's name is labelled whole, so a word that touches it is no part of a name. */
  private tagPerson(mention: Run): void {
    const { tokens } = this.page;
    const tags = this.columns["names.tag"];
    for (const at of [mention.from - 1, mention.to])
      if (tags[at] === UNLABELLED && isWord(tokens[at])) tags[at] = 0;
    this.tag("names", mention, "person");
  }

  /** A role is labelled once, though it may stand before its holder's name again. */
  private withRepeats(role: Run, mentions: readonly Run[]): Run[] {
    const wordsOf = (run: Run): string => phraseOf(this.page, run).toLowerCase();
    const before = mentions.map(({ from }) => ({ from: from - (role.to - role.from), to: from }));
    return [role, ...before.filter((run) => run.from >= 0 && wordsOf(run) === wordsOf(role))];
  }

  /** Content takes in the marks of its quotations, and the "that" before a paraphrase. */
  private contentRun(pair: Pair): Run {
    const { tokens, paragraphs } = this.page;
    const run = this.run(pair);
    let { from, to } = run;
    for (const { quotations } of paragraphs)
      for (const quotation of quotations.filter((one) => overlaps(one, run))) {
        const hasWord = (a: number, b: number): boolean => tokens.slice(a, b).some(isWord);
        if (!hasWord(quotation.from, run.from)) from = Math.min(from, quotation.from);
        if (!hasWord(run.to, quotation.to)) to = Math.max(to, quotation.to);
        const isWhole = !hasWord(run.from, quotation.from) && !hasWord(quotation.to, run.to);
        // Marks within a paraphrase may hold speech or a title, and these labels do not say.
        this.fill("marks.tag", quotation, isWhole ? 2 : UNLABELLED);
      }
    const follows = (text: string): boolean =>
      tokens[from - 1]?.text === text && tokens[from - 1].paragraph === tokens[from].paragraph;
    if (follows("“")) from--;
    else if (follows("that")) from--;
    return { from, to: to + Number(tokens[to]?.text === "”") };
  }

  private addStatement(statement: LabelledStatement, entity: number, partner: number): void {
    const frame = { cue: statement.cue, source: statement.source, relay: statement.via };
    const contents = statement.spans
      .filter((pair) => this.run(pair).from < this.run(pair).to)
      .map((pair) => this.contentRun(pair));
    for (const run of contents) {
      this.tag("words", run, "content");
      this.link("words", run, entity, statement.optional ? MINOR : MAIN);
      this.fill("words.partner", run, partner);
    }
    for (const part of ["relay", "cue", "source"] as const) {
      const run = frame[part] && this.run(frame[part]);
      if (!run) continue;
      this.tag("frame", run, part);
      for (const content of contents) this.fill(`words.${part}`, content, run.to);
    }
  }
}
