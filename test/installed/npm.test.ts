import assert from "node:assert/strict";
import { execSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { cli, folderWith, ROOT, SEEDS } from "../support";

describe("the npm tarball, installed elsewhere", function () {
  this.timeout(240_000);
  const PROGRAM = `import { annotate, annotateTexts, type Annotations } from "newsmark";
    const files: Annotations = await annotate("news");
    const { entities } = await annotateTexts({ a: '"We are full," Helen Strand said.' });
    console.log(JSON.stringify({ files, name: entities[0].name, failure: await annotate("missing").catch(String) }));`;
  let folder;
  const shell = (command) =>
    execSync(command, { cwd: folder, encoding: "utf8", stdio: ["ignore", "pipe", "pipe"] });

  before(() => {
    folder = folderWith({
      "package.json": "{}",
      "program.mts": PROGRAM,
      "news/a.txt": Object.values(SEEDS)[0],
      "talk.txt": '"The harbour is closed until the fog lifts," Nora Quist said.',
      "draft.txt": '"The harbour is not closed until the fog lifts," Nora Quist said.',
      "in.json": '{"text": "It rained."}',
    });
    shell(
      `npm install --offline ./${shell(`npm pack --silent --ignore-scripts "${ROOT}"`).trim().split("\n").at(-1)}`,
    );
  });

  it("has a working command", () => {
    assert.equal(
      shell("npx --offline newsmark annotate news"),
      cli(folder, "annotate", "news").stdout,
    );
    assert.match(shell("npx --offline newsmark import in.json --into out"), /\bin-\w{8}\.news/);
  });

  it("streams, checks and finds through the API", () => {
    const program = `const { annotateEach, check, find } = require("newsmark");
      (async () => {
        const paths = [];
        for await (const { path } of annotateEach("news")) paths.push(path);
        const [{ verdict }] = (await check("draft.txt", "talk.txt")).quotes;
        const [{ match }] = await find("the harbour shuts until the fog lifts", "talk.txt");
        console.log(paths.join(), verdict, match.speaker);
      })();`;
    fs.writeFileSync(path.join(folder, "more.cjs"), program);
    assert.equal(shell("node more.cjs"), "a.txt altered Nora Quist\n");
  });

  it("has a typed API that gives what the command prints", () => {
    shell(
      `node "${path.join(ROOT, "node_modules/typescript/bin/tsc")}" --strict --module nodenext --target es2022 program.mts`,
    );
    const { files, name, failure } = JSON.parse(shell("node program.mjs"));
    assert.deepEqual(
      [files, name],
      [JSON.parse(cli(folder, "annotate", "news").stdout), "Helen Strand"],
    );
    assert.match(failure, /missing: no such file/);
  });
});
