/** What release 0.1 promised to programs. The files in `test/released` are never updated. */
import assert from "node:assert/strict";
import Ajv from "ajv";
import manifest from "../../package.json";
import schema from "../released/export.schema.json";
import released from "../released/surface.json";
import { cli, folderWith, SEEDS } from "../support";

describe("release 0.1", () => {
  const { commands, configuration, views, colors } = manifest.contributes;
  const missing = (promised, present) => promised.filter((name) => !present.includes(name));
  const folder = folderWith({ ...SEEDS, "in.json": '{"text": "It rained."}' });

  it("still has its commands, views, colours and settings", () => {
    assert.deepEqual(
      missing(
        released.commands,
        commands.map(({ command }) => command),
      ),
      [],
    );
    assert.deepEqual(
      missing(
        [...released.views, ...released.colors],
        [...views.newsmark, ...colors].map(({ id }) => id),
      ),
      [],
    );
    for (const [name, value] of Object.entries(released.settings))
      assert.equal(configuration.properties[name].default, value);
  });

  it("still has its flags", () => {
    const common = ["--encoding", "utf-8", "--markdown", "--jobs", "1"];
    const formats = ["json", "jsonl", "csv", "w3c", "label-studio", "brat"];
    const runs = [
      ...formats.map((format) => [
        "annotate",
        ".",
        "--format",
        format,
        "--output",
        `out-${format}`,
        ...common,
      ]),
      ["annotate", ".", "-f", "csv", "-o", "short.csv", "-j", "2"],
      ["quotes", ".", "--speaker", "pompeo", ...common],
      ["quotes", ".", "-s", "pompeo"],
      ["report", ".", "-o", "report.html", ...common],
      [
        "import",
        "in.json",
        "--into",
        "../" + folder.split(/[\\/]/).at(-1) + "/.in",
        "--encoding",
        "utf-8",
      ],
    ];
    for (const args of runs) assert.equal(cli(folder, ...args).status, 0, args.join(" "));
  });

  it("still finds its CSV columns in their places", () => {
    const [header] = cli(folder, "annotate", ".", "-f", "csv").stdout.slice(1).split("\r\n");
    assert.deepEqual(header.split(",").slice(0, released.csvColumns.length), released.csvColumns);
  });

  it("still reads the JSON with its schema", () => {
    const validate = new Ajv().compile(schema);
    assert.ok(
      validate(JSON.parse(cli(folder, "annotate", ".").stdout)),
      JSON.stringify(validate.errors),
    );
  });
});
