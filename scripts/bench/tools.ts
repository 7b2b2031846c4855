/** The assistants' tools, from their arguments to their JSON, on the service alone. */
import fs from "node:fs";
import path from "node:path";
import { Facade } from "../../src/service/facade";
import { useTool } from "../../src/tools/tools";
import { ROOT } from "../editor/host";
import { fill } from "./coding";
import { spread } from "./linking";

const WORDS = "the president,tax,health care,police,vote,war,school,court,money,climate".split(",");
const SPEAKERS = 10;

/** The tools see files alone, so the varied copies are also written to a folder. */
async function filled(folder: string, scratch: string, size: number): Promise<Facade> {
  const root = fs.mkdtempSync(path.join(scratch, "tools-"));
  const service = new Facade({ scripts: path.join(ROOT, "dist") });
  await fill(service, folder, scratch, size);
  for (const own of await service.questions.paths()) {
    fs.mkdirSync(path.dirname(path.join(root, own)), { recursive: true });
    fs.writeFileSync(path.join(root, own), (await service.questions.text(own)) ?? "");
  }
  await service.open([{ id: root, prefix: "", diskPath: root, encoding: "utf8", remedy: "" }]);
  await service.settled();
  return service;
}

export async function toolFigures(
  folder: string,
  scratch: string,
  size = 0,
): Promise<Record<string, string>> {
  const service = await filled(folder, scratch, size);
  const timed = async (name: string, inputs: readonly object[]): Promise<string> => {
    const times: number[] = [];
    for (const input of inputs) {
      const began = process.cpuUsage();
      const result = JSON.stringify(await useTool(service, name, input));
      if (result.includes('"results":[]')) throw new Error(`${name} found nothing: ${result}`);
      const { user, system } = process.cpuUsage(began);
      times.push((user + system) / 1000);
    }
    return spread(times);
  };
  const { items } = await service.questions.speakers({}, ["named"], { limit: SPEAKERS });
  const bySpeaker = items.map(({ speaker }) => ({ speaker: speaker?.name }));
  const byWords = WORDS.map((search) => ({ search }));
  const figures = {
    [`Tools on ${service.status().articles} articles, in processor time`]: "median, 95th, longest",
    "The first call after a change": await timed("list_speakers", [{}]),
    "search_quotes, by common words": await timed("search_quotes", byWords),
    "search_quotes, by the most quoted speakers": await timed("search_quotes", bySpeaker),
    "search_quotes, with no filter": await timed("search_quotes", [{}, {}, {}]),
    "list_speakers, by common words": await timed("list_speakers", byWords),
  };
  await service.close();
  return figures;
}
