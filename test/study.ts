/** A small study, for the tests of codes, samples and `apply`. */
import path from "node:path";
import { Facade } from "../src/service/facade";
import { ROOT } from "./support";

export const CODEBOOK = `variables:
  stance:
    question: Where does the speaker stand on the ferry?
    values:
      for: Wants it to sail.
      against: Wants it stopped.
      neither:
  tone:
    values:
      -1: Hostile.
      1: Warm.
`;

export const STUDY = {
  "ferry.txt": `The harbour ferry stayed in port on Monday, and the island's shops ran short of bread.

"We cannot sail in this fog, and we will not put anyone at risk," said harbour master Nora Quist.

"The island needs that boat every single day of the year," said grocer Tomas Berg.

"Our shelves will be empty by the end of the week," he added.
`,
  "bridge.txt": `The council met on Tuesday to discuss a bridge across the sound.

"A bridge would end all of these troubles for good," said councillor Ida Moen.

"Nobody has told us who is going to pay for it," said Piet Haas, a retired pilot.
`,
  ".newsmark/codebook.yaml": CODEBOOK,
};

/** The service on a folder, with everything read. Close it when done. */
export async function serviceOn(root, options = {}) {
  const service = new Facade({
    scripts: path.join(ROOT, "dist"),
    jobs: 1,
    cache: { user: "test", root, selection: "" },
    ...options,
  });
  await service.open([{ id: root, prefix: "", diskPath: root, encoding: "utf8", remedy: "" }]);
  await service.settled();
  return service;
}

/** The quote with some words, as the service is told of one. */
export async function orderFor(service, words) {
  await service.settled();
  const { items } = await service.questions.quotes({ words: `"${words}"` });
  const [{ id, article }] = items;
  return { path: article.path, version: article.version, number: Number(id.split("#")[1]) - 1 };
}

export const code = async (service, words, coder, value, rest = {}) =>
  service.code({ ...(await orderFor(service, words)), coder, variable: "stance", value, ...rest });
