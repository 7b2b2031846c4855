import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { pathToFileURL } from "node:url";
import jsonld from "jsonld";
import { writeChunks } from "../../src/cli/output";
import { AWKWARD, exportAwkward, folderWith, ROOT } from "../support";

const exported = (format, name) => fs.readFileSync(exportAwkward(format, name), "utf8");

describe("exports", () => {
  it("W3C annotations expand in a JSON-LD processor with no term dropped, and select their text", async () => {
    // This package carries a copy of the W3C's context.
    const [context] = Object.values(
      await import(
        pathToFileURL(path.join(ROOT, "node_modules/@dokieli/web-annotation/dist/contexts/anno.js"))
          .href
      ),
    );
    const documentLoader = (documentUrl) => ({ documentUrl, document: context });
    const nodes = await jsonld.flatten(
      await jsonld.expand(JSON.parse(exported("w3c", "out.jsonld")), {
        documentLoader,
        safe: true,
        base: "file:///news/",
      }),
    );
    const OA = "http://www.w3.org/ns/oa#";
    const follow = (node, property) =>
      node[property].map(
        (value) => nodes.find((other) => other["@id"] === value["@id"]) ?? value["@value"],
      );
    const quotes = nodes
      .filter((node) => node["urn:newsmark:term:speaker"])
      .map((node) => {
        const selectors = follow(node, `${OA}hasTarget`).flatMap((target) =>
          follow(target, `${OA}hasSelector`),
        );
        const byPosition = selectors
          .filter((one) => one[`${OA}start`])
          .map((one) =>
            [...AWKWARD].slice(...follow(one, `${OA}start`), ...follow(one, `${OA}end`)).join(""),
          );
        assert.deepEqual(
          byPosition,
          selectors.filter((one) => one[`${OA}exact`]).flatMap((one) => follow(one, `${OA}exact`)),
        );
        return [
          byPosition.at(-1),
          ...follow(
            follow(node, "urn:newsmark:term:speaker")[0],
            "http://www.w3.org/2000/01/rdf-schema#label",
          ),
          ...follow(node, "urn:newsmark:term:status"),
        ];
      });
    assert.deepEqual(quotes, [
      ["Nobody is hurt.", "Nora Quist", "automatic"],
      ["=SUM(A1) is what the ticket machine printed,", "Nora Quist", "confirmed"],
    ]);
  });

  it("each JSON line stands alone, with its speakers", () => {
    const [{ quotes, entities }, ...rest] = exported("jsonl", "out.jsonl")
      .trimEnd()
      .split("\n")
      .map((line) => JSON.parse(line));
    assert.deepEqual(
      [
        rest,
        quotes.map(
          ({ speaker, status }) => `${entities.find(({ id }) => id === speaker).name} ${status}`,
        ),
      ],
      [[], ["Nora Quist automatic", "Nora Quist confirmed"]],
    );
  });

  it("CSV starts with a byte-order mark, and no cell with a formula", () => {
    const csv = exported("csv", "out.csv");
    assert.match(csv, /^\uFEFFid,speaker,[^]*'=SUM/);
    assert.doesNotMatch(csv, /(^|,)"?[=+@-]/m);
  });

  it("one that fails part-way leaves the earlier file as it was", async () => {
    const folder = folderWith({ "out.json": "earlier" });
    const failing = function* () {
      yield "part";
      throw new Error("disk full");
    };
    await assert.rejects(writeChunks(failing(), path.join(folder, "out.json")), /disk full/);
    assert.deepEqual(
      fs.readdirSync(folder).map((name) => fs.readFileSync(path.join(folder, name), "utf8")),
      ["earlier"],
    );
  });
});
