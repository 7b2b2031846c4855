import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { openWorkbench } from "../../scripts/editor/workbench";
import { folderWith, ROOT } from "../support";

const FILES = {
  "Varn Post/fog.news": '---\noutlet: Courier\n---\n\n"The port is shut," Nora Quist said.\n',
  "Varn Post/pier.news": '"The pier is safe," Ana Dov said.\n',
  "rows.csv": "Head,Paper,Story\nIce,Harbour Times,No ferry.\nIce,Harbour Times,No ferry.\n",
};

describe("questions about imports, outlets and categories, on screen", function () {
  this.timeout(240_000);
  let workbench, page, folder;
  const asked = (title) => page.locator(".quick-input-title", { hasText: title }).waitFor();
  const pick = (label) =>
    page.locator(".quick-input-list .monaco-list-row", { hasText: label }).first().click();
  const told = (text) => page.locator(".notification-toast", { hasText: text }).waitFor();
  const type = async (text) => {
    await page.keyboard.type(text);
    await page.keyboard.press("Enter");
  };
  const shoot = (name) => page.screenshot({ path: path.join(ROOT, `out/screens/${name}.png`) });

  before(async () => {
    folder = folderWith(FILES);
    const file = path.join(folder, "Varn Post/fog.news");
    workbench = await openWorkbench({ home: folderWith(), folder, file });
    page = workbench.page;
    page.setDefaultTimeout(40_000);
    await page.locator('.activitybar [aria-label^="Newsmark"]').first().click();
    await page.locator(".sidebar .monaco-list-row", { hasText: "Ana Dov" }).first().waitFor();
  });
  after(() => workbench?.close());

  it("ask before folder names replace an outlet", async () => {
    await workbench.command("Set Outlet and Date");
    await pick("Everything in");
    await pick("Outlets from folder names");
    await asked("The names disagree with 1 article");
    await shoot("outlets-disagree");
    await page.keyboard.press("Enter");
    await told("Set details for 1 of 2 articles");
  });

  it("take a category's new value as it is typed, though a known one starts so", async () => {
    const set = async (name, category, value) => {
      const row = page.locator(".sidebar .monaco-list-row", { hasText: name }).first();
      const item = page.getByRole("menuitem", { name: /Categor/ });
      // The tree may still be redrawing after the change before, and then the click opens no menu.
      for (let tries = 0; tries < 5 && !(await item.isVisible()); tries++) {
        await page.keyboard.press("Escape");
        await row.click({ button: "right" });
        await page.waitForTimeout(1000);
      }
      await item.click({ delay: 300 });
      await asked("Which category");
      await type(category);
      await asked(`${name}: Party`);
      await type(value);
      await page.locator(".quick-input-widget").waitFor({ state: "hidden" });
    };
    await set("Nora Quist", "Party", "Greenish");
    await page.locator(".sidebar .pane-header", { hasText: "Corrections" }).click();
    await page.locator(".sidebar .monaco-list-row", { hasText: "In all articles" }).waitFor();
    await set("Ana Dov", "party", "Green");
    const store = path.join(folder, ".newsmark/corrections");
    const stored = () =>
      fs
        .readdirSync(store)
        .filter((name) => name.endsWith(".json"))
        .map((name) => fs.readFileSync(path.join(store, name), "utf8"));
    const hers = () => stored().find((text) => text.includes("Ana Dov")) ?? "";
    for (let tries = 0; tries < 200 && !hers(); tries++) await page.waitForTimeout(100);
    assert.match(hers(), /"category": "Party",[^]*"value": "Green"/);
  });

  it("ask for each unknown column, and show what was left out", async () => {
    await workbench.command("Import Articles");
    await pick("From files");
    await page.locator(".quick-input-list .monaco-list-row", { hasText: /^\.\./ }).waitFor();
    await page.locator(".quick-input-box input").fill(`${folder}/`);
    await pick("rows.csv");
    for (const [field, column] of Object.entries({
      text: "Story",
      headline: "Head",
      outlet: "Paper",
    })) {
      await asked(`holds the ${field}?`);
      await pick(column);
    }
    await told("Imported 1 article; 1 repeat left out; 1 with no date.");
    await page.getByRole("button", { name: "Show What Was Left Out" }).click();
    await page.locator(".view-line", { hasText: /row\s3:\sskipped/ }).waitFor();
    await shoot("import-left-out");
  });
});
