import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import fc from "fast-check";
import { AnchorText } from "../../src/engine/corrections/anchors";
import { anchorsOf } from "../../src/library/study/study";
import { Facade } from "../../src/service/facade";
import { folderWith, ROOT } from "../support";

const STORY =
  'Fog shut the port of Bergen on Monday, and the ferries stayed at their berths all day.\n\n"The harbour is closed," Nora Quist said.\n';

/** Each rename has where the corrected article is afterwards. */
const STORIES = {
  "into a folder, which is renamed": [
    ["wire.txt", "in/a.txt", "own.txt"],
    ["own.txt", "in/b.txt", "in/b.txt"],
    ["in", "out", "out/b.txt"],
  ],
  "twice, and back once": [
    ["own.txt", "x.txt", "x.txt"],
    ["x.txt", "y.txt", "y.txt"],
    ["y.txt", "x.txt", "x.txt"],
  ],
  "so that the two swap names": [
    ["own.txt", "x.txt", "x.txt"],
    ["wire.txt", "own.txt", "x.txt"],
    ["x.txt", "wire.txt", "wire.txt"],
  ],
};

/** The service, with a note on an open article that has a reprint. */
async function serviceWithNote(root) {
  const cache = { user: "test", root, selection: "" };
  const service = new Facade({ scripts: path.join(ROOT, "dist"), jobs: 1, isLive: true, cache });
  await service.open([{ id: root, prefix: "", diskPath: root, encoding: "utf8", remedy: "" }]);
  await service.setDocument("own.txt", { text: STORY });
  await service.settled();
  const [{ quote }] = await service.withLibrary((library) => library.article("own.txt").citations);
  const article = service.referTo(["own.txt"]).get("own.txt");
  const anchors = anchorsOf(quote, new AnchorText(STORY));
  await service.correct([
    { folder: root, entry: { kind: "quote", article, anchors, note: "Ours" } },
  ]);
  return service;
}

/** A rename happens on the disk. The editor, its watcher and its tabs then each tell of it. */
function partiesTo(service, root) {
  let open = "own.txt";
  return {
    disk(from, to) {
      fs.mkdirSync(path.dirname(path.join(root, to)), { recursive: true });
      fs.renameSync(path.join(root, from), path.join(root, to));
    },
    editor: (from, to) => service.followRename(from, to),
    watcher: (from, to) => service.revisit([from, to]),
    async tabs(_from, _to, now) {
      if (open !== now) await service.setDocument(open);
      await service.setDocument((open = now), { text: STORY });
    },
  };
}

/** After a turn, the service may be left to settle. */
async function notedAfter(renames, turns) {
  const root = folderWith({ "own.txt": STORY, "wire.txt": STORY });
  const service = await serviceWithNote(root);
  const settle = async () => {
    await service.settled();
    await service.applied();
    await service.settled();
  };
  try {
    const parties = partiesTo(service, root);
    const done = { disk: 0, editor: 0, watcher: 0, tabs: 0 };
    const rest = Object.keys(done).flatMap((party) => renames.map(() => [party, false]));
    for (const [party, settles] of [...turns, ...rest]) {
      if (done[party] === (party === "disk" ? renames.length : done.disk)) continue;
      await parties[party](...renames[done[party]++]);
      if (settles) await settle();
    }
    await settle();
    const { items } = await service.questions.quotes({});
    return items.filter(({ quote }) => quote.note).map(({ article }) => article.path);
  } finally {
    await service.close();
  }
}

describe("an article and its reprint, quickly renamed in the editor", function () {
  this.timeout(180_000);
  const turn = fc.tuple(fc.constantFrom("disk", "editor", "watcher", "tabs"), fc.boolean());
  const examples = [
    "disk disk disk",
    "disk!",
    "disk! tabs! watcher editor! disk disk editor editor! tabs watcher!",
  ].map((turns) => [turns.split(" ").map((one) => [one.replace("!", ""), one.endsWith("!")])]);
  for (const [title, renames] of Object.entries(STORIES))
    it(`keep the corrections apart, in whatever order the service hears of it: ${title}`, () =>
      fc.assert(
        fc.asyncProperty(fc.array(turn, { maxLength: 30, size: "max" }), async (turns) =>
          assert.deepEqual(await notedAfter(renames, turns), [renames.at(-1)[2]]),
        ),
        { seed: 1, numRuns: 7, examples },
      ));
});
