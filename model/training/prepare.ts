/**
 * Tokenises the corpus with the product's own code, so that training sees what the product will.
 *   prepare.ts count CORPUS WORK    word counts, for vocabulary.py
 *   prepare.ts encode CORPUS WORK   tokens and features, for label.py and the students
 *   prepare.ts refine CORPUS WORK   the same with the shipped vocabulary, for name_teacher.py and refine.py
 */
import fs from "node:fs";
import path from "node:path";
import { buildGazetteer } from "../../scripts/gazetteer/build";
import { bare, HONORIFICS } from "../../src/engine/names/lexicon";
import { Gazetteer } from "../../src/engine/places/gazetteer";
import { Featurizer, passages } from "../../src/engine/tagger/features";
import { readPage, spanOf } from "../../src/engine/text/page";
import { type CorpusArticle, namedArticles, readSet, withOffsets } from "./corpus";
import { dressedParagraphs } from "./dressing";

const [step, corpus, work] = process.argv.slice(2);
const DEV_SETS = ["names.dev", "quotes.dev", "speakers.dev", "events.dev", "places.dev"];
const HELD_OUT = 100;
const TIMES_NEW = 2;
const LONGEST_UNLABELLED = 9000;

function sets(): Record<string, CorpusArticle[]> {
  const longParagraphs = (article: CorpusArticle): string[] =>
    article.text.split("\n").filter((line) => line.length > 150);
  const dev = new Set(DEV_SETS.flatMap((name) => readSet(corpus, name)).flatMap(longParagraphs));
  const unseen = (name: string): CorpusArticle[] =>
    readSet(corpus, name).filter(
      (article) =>
        article.text.length < LONGEST_UNLABELLED &&
        !longParagraphs(article).some((line) => dev.has(line)),
    );
  const labelled = ["names.train", "quotes.train", "names.dev", "quotes.dev"].map(
    (name) => [name, readSet(corpus, name)] as const,
  );
  return {
    ...Object.fromEntries(labelled),
    wikinews: unseen("unlabelled.wikinews"),
    us: unseen("unlabelled.us"),
  };
}

function count(): void {
  const counts = new Map<string, number>();
  for (const [name, articles] of Object.entries(sets())) {
    if (name.endsWith(".dev")) continue;
    for (const { text } of articles) {
      for (const token of readPage(text, { usualForm: (word) => word, rankOf: () => Infinity })
        .tokens)
        counts.set(token.text, (counts.get(token.text) ?? 0) + 1);
    }
  }
  fs.writeFileSync(path.join(work, "counts.json"), JSON.stringify(Object.fromEntries(counts)));
}

/**
 * Keeps the paragraphs that have a capitalised word seldom seen so far, so that the teacher's time
 * goes to new names.
 */
function withNewNames(articles: readonly CorpusArticle[]): CorpusArticle[] {
  const seen = new Map<string, number>();
  const isNew = (paragraph: string): boolean => {
    const names = paragraph.match(/(?<=[\p{Ll},] )\p{Lu}\p{L}+|^\p{Lu}{3,}/gu) ?? [];
    const wanted = names.some((name) => (seen.get(name) ?? 0) < TIMES_NEW);
    if (wanted) for (const name of names) seen.set(name, (seen.get(name) ?? 0) + 1);
    return wanted;
  };
  return articles
    .map(({ id, text }) => withOffsets({ id, text: text.split(/\n+/).filter(isNew).join("\n\n") }))
    .filter(({ text }) => text);
}

/** Some of the people who labelled names took an honorific for part of one. */
function withoutHonorifics(article: CorpusArticle): CorpusArticle {
  const mentions = article.mentions?.map((mention) => {
    const [first, ...rest] = article.text
      .slice(article.unit(mention.start), article.unit(mention.end))
      .split(" ");
    const isDressed = mention.type === "person" && rest.length > 0 && HONORIFICS.has(bare(first));
    return isDressed ? { ...mention, start: mention.start + first.length + 1 } : mention;
  });
  return { ...article, mentions };
}

function refiningSets(towns: readonly string[]): Record<string, CorpusArticle[]> {
  const all = sets();
  const world = all["names.train"].map(withoutHonorifics);
  const named = namedArticles(corpus);
  const us = named.slice(0, -HELD_OUT);
  const isNamed = new Set(named.map(({ id }) => id));
  const unnamed = [...all.wikinews, ...all["quotes.train"], ...all.us].filter(
    ({ id }) => !isNamed.has(id),
  );
  const withSmallWords = towns.filter((name) => /^\p{Lu}\p{L}+[ -]\p{Ll}/u.test(name));
  return {
    ...Object.fromEntries(
      ["quotes.train", "names.dev", "quotes.dev"].map((name) => [name, all[name]]),
    ),
    "names.train": world,
    "names.us": us,
    unnamed: withNewNames(unnamed),
    dressed: dressedParagraphs([...world, ...us], withSmallWords),
  };
}

function distillingSets(): Record<string, CorpusArticle[]> {
  const all = sets();
  return { ...all, us: withNewNames(all.us) };
}

function encode(
  vocabulary: string,
  setsFor: (towns: readonly string[]) => Record<string, CorpusArticle[]>,
): void {
  const places = buildGazetteer();
  const featurizer = new Featurizer(fs.readFileSync(vocabulary), new Gazetteer(places));
  const line = (article: CorpusArticle): string => {
    const page = readPage(article.text, featurizer);
    const runs = passages(page);
    const features = Buffer.concat(
      runs.map(
        ({ from, to }) => new Uint8Array(featurizer.encode(page.tokens.slice(from, to)).buffer),
      ),
    );
    const tokens = page.tokens
      .map((_, from) => spanOf(page, { from, to: from + 1 }))
      .map(({ start, end }) => [article.codePoint(start), article.codePoint(end)]);
    return `${JSON.stringify({ ...article, tokens, passages: runs.map(({ from, to }) => [from, to]), features: features.toString("base64") })}\n`;
  };
  const large = String(places)
    .split("\n")
    .map((row) => row.split("\t"))
    .filter((row) => Number(row.at(-1)) > 80_000);
  const towns = [...new Set(large.map((row) => row[1]))];
  const all = {
    ...setsFor(towns),
    towns: [withOffsets({ id: "towns", text: towns.join("\n\n") })],
  };
  fs.mkdirSync(work, { recursive: true });
  for (const [name, articles] of Object.entries(all)) {
    fs.writeFileSync(
      path.join(work, `${name}.jsonl`),
      Buffer.concat(articles.map((article) => Buffer.from(line(article)))),
    );
  }
}

if (step === "count") count();
else if (step === "refine") encode(path.join(__dirname, "../words.tsv"), refiningSets);
else encode(path.join(work, "words.tsv"), distillingSets);
