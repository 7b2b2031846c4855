import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import fc from "fast-check";
import { reliabilityOf } from "../../src/library/study/agreement";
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

before(function () {
  this.timeout(900_000);
  if (!fs.existsSync(ENVIRONMENT)) execFileSync("python3", ["-m", "venv", ENVIRONMENT]);
  execFileSync(
    PYTHON,
    ["-m", "pip", "install", "--quiet", "-r", path.join(__dirname, "requirements.txt")],
    { stdio: "inherit" },
  );
});

describe("exports, read by their own tools", () => {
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

describe("agreement, beside scikit-learn and krippendorff", () => {
  const value = fc.option(fc.nat(3), { freq: 4 });
  const coder = fc.tuple(fc.nat(3), ...Array(24).fill(value));
  const cases = [
    ...fc.sample(fc.array(coder, { minLength: 2, maxLength: 4 }), { numRuns: 300, seed: 24 }),
    // A single value, from everyone, from one coder, and among the quotes that both have coded.
    [
      [1, 1, 1],
      [1, 1, 1],
    ],
    [
      [1, 1, 1],
      [1, 2, 1],
    ],
    [
      [1, 1, 2],
      [1, 1, null],
    ],
    // A single quote, and full agreement and disagreement.
    [[1], [2]],
    [
      [1, 2, 3],
      [1, 2, 3],
    ],
    [
      [1, 2, 1, 2],
      [2, 1, 2, 1],
    ],
  ];
  const unitsIn = (coders) =>
    coders[0].map((_, quote) => {
      const given = coders
        .map((own, i) => [String(i), own[quote]])
        .filter(([, one]) => one !== null);
      return new Map(given.map(([name, one]) => [name, String(one)]));
    });

  it("has their kappa and alpha, and none where they have none", () => {
    const input = JSON.stringify(cases);
    const theirs = JSON.parse(
      execFileSync(PYTHON, [path.join(__dirname, "agreement.py")], { input }),
    );
    cases.forEach((coders, i) => {
      const { kappa, alpha } = reliabilityOf(unitsIn(coders));
      [kappa, alpha].forEach((ours, j) => {
        const other = theirs[i][j];
        const isSame =
          ours === null || other === null ? ours === other : Math.abs(ours - other) < 1e-9;
        assert.ok(isSame, `${ours} against ${other} for ${JSON.stringify(coders)}`);
      });
    });
  });
});
