import assert from "node:assert/strict";
import path from "node:path";
import { Document, Packer, Paragraph } from "docx";
import { openWorkbench } from "../../scripts/editor/workbench";
import { folderWith, ROOT } from "../support";

const TALK = `[00:01:00] Tomas Reed: Is the lock safe?

[00:01:05] Marit Olden: I would never say that the lock is unsafe. We have, you know, inspected every gate this year. The repairs will cost about three million pounds.

[00:02:00] Speaker 2: Nobody asked the fishermen what they wanted.
`;
const DRAFT = [
  "Lock to be mended",
  "“The lock is unsafe,” Marit Olden said.",
  "“We have inspected every gate this year,” she added.",
  "Olden said the repairs would cost £4m.",
  "“Nobody asked the fishermen what they wanted,” Una Pell said.",
];

describe("checking a Word draft, on screen", function () {
  this.timeout(240_000);
  let workbench, page;
  const results = () => workbench.webview("page");
  const shoot = (name) => page.screenshot({ path: path.join(ROOT, "out/screens", `${name}.png`) });
  const toggleSources = async (...names) => {
    for (const name of names)
      await page.locator(".quick-input-list .monaco-list-row", { hasText: name }).click();
    await page.locator(".quick-input-widget .monaco-button", { hasText: "OK" }).click();
  };

  before(async () => {
    const children = DRAFT.map((line) => new Paragraph(line));
    const folder = folderWith({
      "lock.docx": await Packer.toBuffer(new Document({ sections: [{ children }] })),
      "lock v1.txt": DRAFT.slice(1).join("\n\n"),
      "talk.txt": TALK,
    });
    const file = path.join(folder, "talk.txt");
    workbench = await openWorkbench({ home: folderWith(), folder, file });
    page = workbench.page;
    page.setDefaultTimeout(60_000);
  });
  after(() => workbench?.close());

  it("leaves its earlier version out, and takes other sources from the page", async () => {
    await page.locator('.view-line [class*="TextEditorDecorationType"]').first().waitFor();
    await page
      .locator(".sidebar .monaco-list-row", { hasText: "lock.docx" })
      .click({ button: "right" });
    await page.locator(".action-label", { hasText: "Check Quotes" }).click({ delay: 200 });
    await toggleSources("lock v1.txt");
    await results().getByText("lock v1.txt was left out").waitFor();
    await results().getByText("3 not found").waitFor();

    await results().getByText("Choose its sources").click();
    await toggleSources("talk.txt");
    await results().getByText("1 confirmed (1 tidied)").waitFor();
    assert.deepEqual(
      (await results().locator(".finding h3").allInnerTexts()).map((one) => one.split(" line")[0]),
      ["Altered", "Verbatim, speaker not checked", "Verbatim, tidied", "Paraphrase"],
    );
    await shoot("check-light");
    await workbench.command("Toggle between Light/Dark Themes");
    await page.locator(".monaco-workbench.vs-dark").waitFor();
    await shoot("check-dark");
  });
});
