import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import fc from "fast-check";
import { AnchorText } from "../../src/engine/corrections/anchors";
import { anchorsOf } from "../../src/library/study/study";
import { serviceOn } from "../study";
import { folderWith } from "../support";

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
  const service = await serviceOn(root, { isLive: true });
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

/** Recording a move stirs the service again. */
async function settle(service) {
  for (let round = 0; round < 2; round++) {
    await service.settled();
    await service.applied();
  }
  await service.settled();
}

async function noted(service) {
  await settle(service);
  const { items } = await service.questions.quotes({});
  return items.filter(({ quote }) => quote.note).map(({ article }) => article.path);
}

/** After a turn, the service may be left to settle. */
async function notedAfter(renames, turns) {
  const root = folderWith({ "own.txt": STORY, "wire.txt": STORY });
  const service = await serviceWithNote(root);
  try {
    const parties = partiesTo(service, root);
    const done = { disk: 0, editor: 0, watcher: 0, tabs: 0 };
    const rest = [["disk", "editor"], ["watcher"], ["tabs"]]
      .flatMap((some) => renames.flatMap(() => some))
      .map((party) => [party, false]);
    for (const [party, settles] of [...turns, ...rest]) {
      // The editor tells of one rename before it makes the next. The others may lag further.
      const most = party === "disk" ? Math.min(done.editor + 1, renames.length) : done.disk;
      if (done[party] >= most) continue;
      await parties[party](...renames[done[party]++]);
      if (settles) await settle(service);
    }
    return await noted(service);
  } finally {
    await service.close();
  }
}

describe("an article and its reprint, quickly renamed in the editor", function () {
  this.timeout(180_000);
  const turn = fc.tuple(fc.constantFrom("disk", "editor", "watcher", "tabs"), fc.boolean());
  const inHaste = [];
  const unwatched = ["disk", "editor", "disk", "editor"].map((party) => [party, true]);
  for (const [title, renames] of Object.entries(STORIES))
    it(`keep the corrections apart, in whatever order the service hears of it: ${title}`, () =>
      fc.assert(
        fc.asyncProperty(fc.array(turn, { maxLength: 30, size: "max" }), async (turns) =>
          assert.deepEqual(await notedAfter(renames, turns), [renames.at(-1)[2]]),
        ),
        { seed: 1, numRuns: 7, examples: [[inHaste], [unwatched]] },
      ));
});

describe("an article that the editor renames", () => {
  const REWRITTEN = `Councillors met until midnight over a bridge that nobody can pay for, and voted to meet again in spring.\n\nA retired pilot told them of storms, wrecks and the years when whole islands went without post or bread.\n\nThe mayor left early. Outside, protesters sang beneath umbrellas while police looked on from their vans.\n\n"The harbour is closed," Nora Quist said.\n`;
  let root, service;
  const write = async (file, text) => {
    fs.writeFileSync(path.join(root, file), text);
    await service.revisit([file]);
    await settle(service);
  };
  const move = async (party, from, to) => {
    const parties = partiesTo(service, root);
    parties.disk(from, to);
    await parties[party](from, to);
    await settle(service);
  };
  beforeEach(async () => {
    root = folderWith({ "own.txt": STORY });
    service = await serviceWithNote(root);
    await service.setDocument("own.txt");
  });
  afterEach(() => service.close());

  it("is known by its new wording from then on", async () => {
    await write("own.txt", REWRITTEN);
    await move("editor", "own.txt", "x.txt");
    await write("wire.txt", STORY);
    assert.deepEqual(await noted(service), ["x.txt"]);
  });

  it("is told from a reprint that came after the correction", async () => {
    await write("wire.txt", STORY);
    await move("editor", "own.txt", "x.txt");
    await move("watcher", "x.txt", "y.txt");
    assert.deepEqual(await noted(service), ["y.txt"]);
  });
});
