/**
 * Tokenises the corpus with the product's own code, so that training sees what the product will.
 *   prepare.ts count CORPUS WORK    word counts, for vocabulary.py
 *   prepare.ts encode CORPUS WORK   a column for each input and target, for batches.py
 */
import fs from "node:fs";
import path from "node:path";
import { buildGazetteer } from "../../scripts/gazetteer/build";
import { Gazetteer } from "../../src/engine/places/gazetteer";
import { FEATURES, Featurizer, passages } from "../../src/engine/tagger/features";
import { LAYERS } from "../../src/engine/tagger/tags";
import { type Page, readPage } from "../../src/engine/text/page";
import { fold, hash } from "../../src/engine/text/words";
import { type Article, readCorpus } from "./corpus";
import { dressedParagraphs } from "./dressing";
import { Targets } from "./targets";

const [step, corpus, work] = process.argv.slice(2);
const LONGEST_TEXT = 8000;
const RUN_TOGETHER_ONE_IN = 8;
/** The features that depend on the word alone come first. */
const WORD_FEATURES = FEATURES - 2;

function count(): void {
  const counts = new Map<string, number>();
  const options = { usualForm: (word: string) => word, rankOf: () => Infinity };
  for (const { text } of readCorpus(corpus).training)
    for (const token of readPage(text, options).tokens)
      counts.set(token.text, (counts.get(token.text) ?? 0) + 1);
  fs.writeFileSync(path.join(work, "counts.json"), JSON.stringify(Object.fromEntries(counts)));
}

/** Cut to length; and some lose their paragraphs, as text from an archive has. */
function varied(article: Article): Article {
  const { id, text, furniture } = article;
  const paragraphEnd = text.lastIndexOf("\n", LONGEST_TEXT);
  const end = paragraphEnd > LONGEST_TEXT / 2 ? paragraphEnd : LONGEST_TEXT;
  const cut = text.length > LONGEST_TEXT ? text.slice(0, end) : text;
  const runsTogether = hash(id) % RUN_TOGETHER_ONE_IN === 0 && !furniture?.length;
  return { ...article, text: runsTogether ? cut.replace(/(?<=[."”]\s*)\n/g, " ") : cut };
}

function awkwardTowns(places: Buffer): string[] {
  const rows = String(places)
    .split("\n")
    .map((row) => row.split("\t"));
  const large = rows.filter((row) => Number(row.at(-1)) > 80_000).map(([, name]) => name);
  return [...new Set(large)].filter((name) => /^\p{Lu}\p{L}+[ -]\p{Ll}/u.test(name));
}

/** Numbers the distinct words, so that each one's features are stored once. */
class Forms {
  readonly rows: { text: string; features: number[] }[] = [];
  private readonly ids = new Map<string, number>();

  idOf(text: string, features: Int32Array): number {
    if (!this.ids.has(text)) {
      this.ids.set(text, this.rows.length);
      this.rows.push({
        text,
        features: [...features.subarray(0, WORD_FEATURES), hash(fold(text))],
      });
    }
    return this.ids.get(text) ?? 0;
  }
}

function inputsOf(page: Page, featurizer: Featurizer, forms: Forms): Record<string, Int32Array> {
  const { tokens } = page;
  const [form, position, place, passage] = [0, 0, 0, 0].map(() => new Int32Array(tokens.length));
  for (const [index, { from, to }] of passages(page).entries()) {
    const features = featurizer.encode(tokens.slice(from, to));
    for (let i = from; i < to; i++) {
      const own = features.subarray((i - from) * FEATURES);
      form[i] = forms.idOf(tokens[i].text, own);
      [position[i], place[i]] = own.subarray(WORD_FEATURES, FEATURES);
      passage[i] = index;
    }
  }
  return {
    form,
    position,
    place,
    passage,
    sentence: Int32Array.from(tokens, ({ sentence }) => sentence),
    paragraph: Int32Array.from(tokens, ({ paragraph }) => paragraph),
    spaced: Int32Array.from(tokens, ({ start }, i) => Number(tokens[i - 1]?.end !== start)),
  };
}

/** What kind of labels an article has at best, which sets how often it is trained on. */
function setOf({ id, statements, mentions, said }: Article): string {
  if (statements) return id.startsWith("invented") ? "invented" : "statements";
  if (mentions) return "names";
  return said ? "marks" : "unlabelled";
}

function encode(): void {
  const places = buildGazetteer();
  const vocabulary = fs.readFileSync(path.join(work, "words.tsv"));
  const featurizer = new Featurizer(vocabulary, new Gazetteer(places));
  const { training, aside } = readCorpus(corpus);
  const sets = [
    ...training.map((article) => ({ article: varied(article), set: setOf(article) })),
    ...dressedParagraphs(training, awkwardTowns(places)).map((article) => ({
      article,
      set: "dressed",
    })),
    ...aside.map((article) => ({ article, set: "aside" })),
  ];
  const folder = path.join(work, "tokens");
  fs.rmSync(folder, { recursive: true, force: true });
  fs.mkdirSync(folder);
  const forms = new Forms();
  const articles = sets.flatMap(({ article, set }) => {
    const page = readPage(article.text, featurizer);
    const columns = { ...inputsOf(page, featurizer, forms), ...new Targets(page, article).columns };
    for (const [name, column] of Object.entries(columns))
      fs.appendFileSync(
        path.join(folder, `${name}.int32`),
        Buffer.from(Int32Array.from(column).buffer),
      );
    return page.tokens.length ? { set, tokens: page.tokens.length } : [];
  });
  const index = { layers: LAYERS, articles, forms: forms.rows };
  fs.writeFileSync(path.join(folder, "index.json"), JSON.stringify(index));
}

if (step === "count") count();
else encode();
