import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { contributes } from "../../package.json";
import { wordKeys } from "../../src/engine/text/words";
import { ROOT } from "../support";

const whenOf = ({ command }) =>
  contributes.menus.commandPalette.find((entry) => entry.command === command)?.when;
const inPalette = contributes.commands.filter((command) => whenOf(command) !== "false");

/** As the palette matches: each typed word starts a later word of the title. */
function finds(typed, title) {
  const left = wordKeys(typed);
  for (const word of wordKeys(title)) if (left.length && word.startsWith(left[0])) left.shift();
  return !left.length;
}

describe("the palette", () => {
  it("always has only the commands that need no article", () =>
    assert.deepEqual(
      inPalette.filter((command) => !whenOf(command)).map(({ title }) => title),
      ["Import Articles", "Open Sample Articles", "Open a Sample Draft", "Clear Cache"],
    ));

  it("finds one command for a title that is typed in full", () => {
    for (const { title } of inPalette)
      assert.deepEqual(
        inPalette.map((other) => other.title).filter((other) => finds(title, other)),
        [title],
      );
  });
});

describe("the package's notices", () => {
  it("credit the works that other packages carry within them", () => {
    const notices = fs.readFileSync(path.join(ROOT, "dist/third-party-notices.txt"), "utf8");
    assert.match(notices, /pdf\.js.*Mozilla Foundation.*Apache/);
    assert.match(notices, /GeoNames.*\n.*Attribution 4\.0/);
  });
});
