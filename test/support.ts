import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { AnchorText } from "../src/engine/corrections/anchors";
import { Engine } from "../src/engine/engine";
import { digest, layoutOf } from "../src/engine/text/offsets";
import { sketchOf } from "../src/engine/text/sketch";
import { writeCorrection } from "../src/formats/correctionFile";
import { Index } from "../src/index/index";
import { articlesIn } from "../src/index/library";
import { NO_DECISIONS } from "../src/library/links";
import { loadResources } from "../src/worker/resources";

export const ROOT = path.join(__dirname, "..");
export const SEEDS = Object.fromEntries(
  fs
    .readdirSync(path.join(ROOT, "seeds"))
    .filter((name) => name.endsWith(".txt"))
    .map((name) => [name, fs.readFileSync(path.join(ROOT, "seeds", name), "utf8")]),
);

let loaded;
export const resources = () => (loaded ??= loadResources(ROOT));

let engine;
export const analyse = (text, options = {}) =>
  (engine ??= new Engine(resources())).analyse({ text, ...options });

/** Texts by path; in a list, their paths are "0.txt" and so on. */
export function libraryOf(texts, decisions = {}) {
  const readings = Object.entries(texts).map(([name, text]) => ({
    path: Array.isArray(texts) ? `${name}.txt` : name,
    text,
    analysis: analyse(text),
  }));
  return Index.of(readings, { ...NO_DECISIONS, ...decisions }).library;
}

/**
 * An article as the engine might have read it, for tests that must not depend on the tagger. A quote
 * is its speaker's index and its words; by default the first entity says something.
 */
export function readingOf(path, story, entities, said = [[0, "No."]], metadata = {}) {
  let text = story;
  const quotes = said.map(([speaker, words]) => {
    const span = { start: text.length + 3, end: text.length + 3 + words.length, text: words };
    text += `\n\n“${words}”`;
    const wording = { kind: "direct", statement: `“${words}”`, spans: [span], marked: [span] };
    const belief = { speaker, confidence: 1, candidates: [], evidence: "", status: "automatic" };
    const sentence = { text: wording.statement, reported: [], predicate: 0 };
    return { ...wording, sentence, cue: null, source: null, ...belief };
  });
  const findings = { metadata, entities, quotes, mentions: [], furniture: [], placements: [] };
  const analysis = {
    version: digest(text),
    sketch: sketchOf(text),
    ...findings,
    ...layoutOf(text),
  };
  return { path, text, analysis, stamp: "", recipe: "" };
}

export const citationWith = (library, words) =>
  [...articlesIn(library)]
    .flatMap(({ citations }) => citations)
    .find(({ quote }) => quote.spans.some(({ text }) => text.includes(words)));

/**
 * Checks a marked-up text. `{person Una Pell}`, `{place …}` and `{organization …}` must be
 * mentions, and `{plain …}` must not. `{@Una Pell: words}` must be in a quote of hers; `@unnamed`,
 * `@unknown` and `@nobody` (no one's direct words) say what they say.
 */
export function check(marked, options = {}) {
  const expectations = [];
  let removed = 0;
  const text = marked.replace(
    /\{(?:@([^:]+): |(\w+) )([^}]+)\}/g,
    (whole, speaker, type, words, at) => {
      expectations.push({
        speaker,
        type,
        words,
        start: at - removed,
        end: at - removed + words.length,
      });
      removed += whole.length - words.length;
      return words;
    },
  );
  assert.ok(expectations.length, "the text has no markup");
  const analysis = analyse(text, options);
  const { entities, mentions, quotes } = analysis;
  for (const { speaker, type, words, start, end } of expectations) {
    if (type) {
      const found = mentions
        .filter((mention) => mention.start < end && start < mention.end)
        .map((mention) => `${entities[mention.entity].type} ${mention.text}`);
      assert.deepEqual(found, type === "plain" ? [] : [`${type} ${words}`]);
      continue;
    }
    const quote = quotes.find(({ spans }) =>
      spans.some((span) => span.start <= start && end <= span.end),
    );
    const entity = entities[quote?.speaker];
    const found =
      !quote ||
      (speaker === "nobody" && quote.kind === "indirect" && /["“‘']/.test(text[start - 1]))
        ? "nobody"
        : entity?.type === "unnamed"
          ? "unnamed"
          : (entity?.name ?? "unknown");
    assert.equal(`${found}: ${words}`, `${speaker}: ${words}`);
  }
  return analysis;
}

/** Turns a table of titles and marked-up texts into tests. */
export const checks = (table) =>
  Object.entries(table).forEach(([title, marked]) => it(title, () => check(marked)));

const folders = [];
process.on("exit", () =>
  folders.forEach((folder) => fs.rmSync(folder, { recursive: true, force: true })),
);

/** A temporary folder with these files. */
export function folderWith(files = {}) {
  const folder = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), "newsmark-")));
  folders.push(folder);
  for (const [name, content] of Object.entries(files)) {
    fs.mkdirSync(path.dirname(path.join(folder, name)), { recursive: true });
    fs.writeFileSync(path.join(folder, name), content);
  }
  return folder;
}

// No test may touch the cache of whoever runs it.
process.env.XDG_CACHE_HOME = folderWith();

export const cli = (cwd, ...args) =>
  spawnSync(process.execPath, [path.join(ROOT, "dist/cli.js"), ...args], {
    cwd,
    encoding: "utf8",
    maxBuffer: 2 ** 28,
  });

/**
 * An article with all that trips offsets up: an emoji, Windows line ends, a hard wrap, a split
 * quote and a formula.
 */
export const AWKWARD = [
  "---",
  "title: =1+1 <b>Ferry</b> stops",
  "outlet: Harbour Times",
  "---",
  "",
  "🚢 The ferry stopped in Zürich on Monday.",
  "",
  '"We cannot sail in this fog, and we will not put anyone at',
  'risk," said harbour master Nora Quist. "Nobody is hurt."',
  "",
  '"=SUM(A1) is what the ticket machine printed," she added.',
  "",
].join("\r\n");

/** Exports that article, its last quote confirmed, and gives the export's path. */
export function exportAwkward(format, name) {
  const start = AWKWARD.indexOf("=SUM");
  const anchors = [new AnchorText(AWKWARD).anchor({ start, end: AWKWARD.indexOf('" she') })];
  const article = { path: "ferry.news", sketch: sketchOf(AWKWARD), lookalikes: [] };
  const correction = writeCorrection({
    made: "2026-01-01T00:00:00Z",
    kind: "quote",
    article,
    anchors,
    verdict: "confirmed",
    speaker: { type: "person", name: "Nora Quist" },
  });
  const folder = folderWith({ "ferry.news": AWKWARD, ".newsmark/corrections/a.json": correction });
  assert.equal(cli(folder, "annotate", ".", "--format", format, "--output", name).stderr, "");
  return path.join(folder, name);
}
