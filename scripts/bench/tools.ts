/** The assistants' tools, from their arguments to their JSON, on the service alone. */
import { useTool } from "../../src/tools/tools";
import { type Filled, serviceOn } from "./library";
import { spread, stopwatch } from "./timing";

const WORDS = "the president,tax,health care,police,vote,war,school,court,money,climate".split(",");
const SPEAKERS = 10;

export async function toolFigures(filled: Filled): Promise<Record<string, string>> {
  const service = await serviceOn(filled);
  const timed = async (name: string, inputs: readonly object[]): Promise<string> => {
    const times: number[] = [];
    for (const input of inputs) {
      const used = stopwatch();
      const result = JSON.stringify(await useTool(service, name, input));
      if (result.includes('"results":[]')) throw new Error(`${name} found nothing: ${result}`);
      times.push(used());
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
