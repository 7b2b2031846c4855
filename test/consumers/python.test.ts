import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { exportAwkward, ROOT } from "../support";

const ENVIRONMENT = path.join(ROOT, ".cache/consumers");
const PYTHON = path.join(
  ENVIRONMENT,
  process.platform === "win32" ? "Scripts/python" : "bin/python",
);

const readBy = (format, name) =>
  JSON.parse(
    execFileSync(
      PYTHON,
      [path.join(__dirname, "read_exports.py"), format, exportAwkward(format, name)],
      { encoding: "utf8" },
    ),
  );

describe("exports, read by their own tools", () => {
  before(function () {
    this.timeout(900_000);
    if (!fs.existsSync(ENVIRONMENT)) execFileSync("python3", ["-m", "venv", ENVIRONMENT]);
    execFileSync(
      PYTHON,
      ["-m", "pip", "install", "--quiet", "-r", path.join(__dirname, "requirements.txt")],
      { stdio: "inherit" },
    );
  });

  it("CSV, by Python's csv", () => {
    assert.deepEqual(
      readBy("csv", "out.csv").map(({ speaker, title, quote, status, headline }) => [
        speaker,
        title,
        quote,
        status,
        headline,
      ]),
      [
        [
          "Nora Quist",
          "harbour master",
          "We cannot sail in this fog, and we will not put anyone at risk, … Nobody is hurt.",
          "automatic",
          "'=1+1 <b>Ferry</b> stops",
        ],
        [
          "Nora Quist",
          "harbour master",
          "'=SUM(A1) is what the ticket machine printed,",
          "confirmed",
          "'=1+1 <b>Ferry</b> stops",
        ],
      ],
    );
  });

  it("Label Studio, by its SDK", () => {
    const { valid, said, notes } = readBy("label-studio", "out.json");
    assert.deepEqual(valid, [true, true, false]);
    assert.deepEqual(said, [
      ["We cannot sail in this fog, and we will not put anyone at\r\nrisk,", "Nora Quist"],
      ["=SUM(A1) is what the ticket machine printed,", "she"],
    ]);
    assert.match(notes.at(-1), /^Speaker: Nora Quist .*\[confirmed\]$/);
  });

  it("brat, by pybrat", () => {
    assert.deepEqual(readBy("brat", "out"), {
      misplaced: [],
      said: [
        [
          "We cannot sail in this fog, and we will not put anyone at risk, Nobody is hurt.",
          "Nora Quist",
        ],
        ["=SUM(A1) is what the ticket machine printed,", "she"],
      ],
    });
  });
});
