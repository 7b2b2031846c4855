import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { buildSync } from "esbuild";
import Ajv from "ajv";
import { SCHEMAS } from "../../scripts/schemas";
import { Pool } from "../../src/worker/pool";
import { AWKWARD, cli, folderWith, ROOT, SEEDS } from "../support";

const STORY = '"We are ready," José Muñoz said in Zürich.';
const pathsIn = ({ stdout }) => JSON.parse(stdout).articles.map((article) => article.path);

describe("newsmark annotate", () => {
  it("prints JSON that fits the schema, with code point offsets, and the same bytes on any number of threads", () => {
    const files = { ...SEEDS, "sub/awkward.news": AWKWARD, "empty.txt": "" };
    const folder = folderWith(files);
    const { status, stdout } = cli(folder, "annotate", ".");
    const annotations = JSON.parse(stdout);
    const validate = new Ajv().compile(SCHEMAS["schemas/export.schema.json"]);
    assert.deepEqual(
      [
        status,
        validate(annotations),
        validate({ ...annotations, articles: [{}] }),
        annotations.articles.length,
      ],
      [0, true, false, 5],
    );
    for (const { path, mentions, quotes } of annotations.articles) {
      for (const { start, end, text } of [...mentions, ...quotes.flatMap(({ spans }) => spans)])
        assert.equal([...files[path]].slice(start, end).join(""), text);
    }
    assert.doesNotMatch(stdout, /gender/);
    assert.equal(
      cli(folder, "annotate", "--jobs", "3", ...Object.keys(files).reverse()).stdout,
      stdout,
    );
  });

  it("ships the schemas that the code defines (npm run schemas rewrites them)", () => {
    for (const [file, schema] of Object.entries(SCHEMAS))
      assert.deepEqual(JSON.parse(fs.readFileSync(path.join(ROOT, file), "utf8")), schema);
  });

  it("leaves alone what is not an article", () => {
    const others = [
      "LICENSE.txt",
      "requirements-dev.txt",
      "CMakeLists.txt",
      "node_modules/a/b.txt",
      "drafts/a.txt",
      "sub/secret.txt",
      "notes.md",
    ];
    const folder = folderWith({
      ...Object.fromEntries(
        [...others, "a.TXT", "license-plates.txt", "sub/b.news"].map((name) => [name, STORY]),
      ),
      ".gitignore": "drafts/\n",
      "sub/.gitignore": "secret.txt\n",
    });
    assert.deepEqual(pathsIn(cli(folder, "annotate", ".")), [
      "a.TXT",
      "license-plates.txt",
      "sub/b.news",
    ]);
    assert.ok(pathsIn(cli(folder, "annotate", "--markdown", ".")).includes("notes.md"));
  });

  it("takes its root, and its ignore files, from the nearest folder with corrections", () => {
    const folder = folderWith({
      "desk/.newsmark/.keep": "",
      "desk/.gitignore": "sub/skip.txt\n",
      "desk/sub/a.txt": STORY,
      "desk/sub/skip.txt": STORY,
    });
    assert.deepEqual(pathsIn(cli(folder, "annotate", "desk/sub")), ["sub/a.txt"]);
    assert.match(cli(folder, "annotate", ".").stderr, /desk: its corrections are not applied/);
  });

  it("honours byte-order marks and --encoding", () => {
    const folder = folderWith({
      "a.txt": STORY,
      "b.txt": `\uFEFF${STORY}`,
      "c.txt": Buffer.from(`\uFEFF${STORY}`, "utf16le"),
      "d.txt": Buffer.from(`\uFEFF${STORY}`, "utf16le").swap16(),
      "e/e.txt": Buffer.from(STORY, "latin1"),
    });
    const mentions = (...args) =>
      JSON.parse(cli(folder, "annotate", ...args).stdout).articles.map((article) =>
        article.mentions.map(({ start, text }) => `${start} ${text}`),
      );
    assert.deepEqual(
      [
        ...mentions("a.txt", "b.txt", "c.txt", "d.txt"),
        ...mentions("e", "--encoding", "windows-1252"),
      ],
      Array(5).fill(["16 José Muñoz", "35 Zürich"]),
    );
  });

  it("names each file that it cannot read, with the cause, and does the rest", () => {
    const folder = folderWith({
      "good.txt": `${STORY} \uFFFD`,
      "latin.txt": Buffer.from(STORY, "latin1"),
      "binary.txt": Buffer.of(1, 0, 2),
      "huge.txt": "a ".repeat(1_100_000),
    });
    const result = cli(folder, "annotate", ".", "missing.txt");
    assert.deepEqual([result.status, pathsIn(result)], [1, ["good.txt"]]);
    for (const cause of [
      /latin\.txt: .*--encoding/,
      /binary\.txt: it is not text/,
      /huge\.txt: it is 2\.2 MB, and the limit is 2 MB/,
      /missing\.txt: no such file/,
    ])
      assert.match(result.stderr, cause);
  });

  it("names a folder of corrections that it cannot list", () => {
    const result = cli(
      folderWith({ "a.txt": STORY, ".newsmark/corrections": "" }),
      "annotate",
      ".",
    );
    assert.deepEqual([result.status, pathsIn(result)], [1, ["a.txt"]]);
    assert.match(result.stderr, /^newsmark: \.newsmark.corrections: not a directory/);
  });

  it("warns where the output is named for another format than it gets", () => {
    const folder = folderWith({ "a.txt": STORY });
    assert.match(
      cli(folder, "annotate", ".", "-o", "a.csv").stderr,
      /writing JSON to a\.csv.*--format csv/,
    );
    assert.equal(cli(folder, "annotate", ".", "-o", "a.csv", "-f", "csv").stderr, "");
  });

  it("never writes over an article, and leaves nothing when it fails", () => {
    const folder = folderWith({ "a.txt": STORY, "b.txt": STORY, "c.data": STORY });
    for (const args of [
      ["a.txt", "-o", "b.txt"],
      ["c.data", "-o", "c.data"],
      ["a.txt", "-o", "none/a.json"],
      ["a.txt", "-f", "brat", "-o", "."],
      ["missing.txt", "-o", "a.json"],
    ]) {
      assert.equal(cli(folder, "annotate", ...args).status, 1, args.join(" "));
    }
    assert.deepEqual(
      fs.readdirSync(folder).map((name) => fs.readFileSync(path.join(folder, name), "utf8")),
      [STORY, STORY, STORY],
    );
  });

  it("exits with 2 on wrong usage, and 0 for help", () => {
    const usages = [
      [],
      ["annotate"],
      ["annotate", ".", "-f", "pdf"],
      ["annotate", ".", "-f", "brat"],
      ["annotate", ".", "-j", "0"],
      ["annotate", ".", "--encoding", "x"],
      ["--help"],
    ];
    assert.deepEqual(
      usages.map((args) => cli(ROOT, ...args).status),
      [2, 2, 2, 2, 2, 2, 0],
    );
  });
});

describe("newsmark quotes", () => {
  it("lists one speaker's quotes with their sources", () => {
    const { status, stdout } = cli(ROOT, "quotes", "seeds", "--speaker", "kwon");
    assert.equal(status, 0);
    assert.match(
      stdout,
      /^Kwon Jong Gun .*quotes in 2 articles\n.*talking nonsense.*\n.*Associated Press/,
    );
    assert.doesNotMatch(stdout, /real opportunity/);
  });
  it("shows which words of a sentence are the speaker's", () => {
    const folder = folderWith({ "a.txt": "Una Pell said the dam was sound, but gave no figures." });
    assert.match(
      cli(folder, "quotes", ".").stdout,
      /^ {2}Una Pell said \*the dam was sound\*, but gave no figures\.$/m,
    );
  });
  it("finds a name as an English keyboard types it", () => {
    const folder = folderWith({ "a.txt": '"The harbour is closed," Søren Møller said.' });
    assert.match(
      cli(folder, "quotes", ".", "--speaker", "soren moller").stdout,
      /^Søren Møller: 1 quote/,
    );
  });
  it("fails for a speaker who is not there", () =>
    assert.equal(cli(ROOT, "quotes", "seeds", "--speaker", "nobody").status, 1));
});

it("a thread that dies fails its own article, and another takes the rest", async () => {
  const script = path.join(folderWith(), "thread.js");
  const contents = `import { serve } from "./src/worker/threads";
    serve({ analyse: ({ text }) => (text === "fatal" ? process.exit(1) : text) });`;
  buildSync({
    stdin: { contents, resolveDir: ROOT },
    bundle: true,
    platform: "node",
    outfile: script,
  });
  const pool = new Pool(script);
  const results = await Promise.allSettled(
    ["before", "fatal", "after"].map((text) => pool.analyse({ text })),
  );
  pool.dispose();
  assert.deepEqual(
    results.map(({ value, reason }) => value ?? reason.message),
    ["before", "the analysis failed (its thread ended)", "after"],
  );
});
