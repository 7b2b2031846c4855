import { type Name, namesByToken, namesIn } from "../names/mentions";
import { DATELINE } from "../text/datelines";
import { openingOf, type Page, phraseOf } from "../text/page";
import type { Run } from "../text/span";
import { isCapitalised } from "../text/tokens";
import { type Gazetteer, placeKey } from "./gazetteer";

const LONGEST = 3;

/**
 * Adds the places that their form gives away, where the tagger saw no name: "Bethel, Vt.", "Knox
 * County", and a dateline.
 */
export function withAddresses(page: Page, names: readonly Name[], gazetteer: Gazetteer): Name[] {
  const { tokens } = page;
  const nameAt = namesByToken(page, names);
  const placesAt = (run: Run): ReturnType<Gazetteer["find"]> =>
    gazetteer.find(placeKey(phraseOf(page, run)));
  const isFree = ({ from, to }: Run): boolean =>
    from >= 0 &&
    to <= tokens.length &&
    tokens.slice(from, to).every((token, i) => isCapitalised(token) && !nameAt[from + i]);
  const add = (run: Run | undefined): unknown =>
    run && nameAt.fill({ ...run, type: "place" }, run.from, run.to);
  const lengths = Array.from({ length: LONGEST }, (_, i) => LONGEST - i);
  const endingAt = (to: number): Run[] =>
    lengths.map((length) => ({ from: to - length, to })).filter(isFree);
  const startingAt = (from: number): Run[] =>
    lengths.map((length) => ({ from, to: from + length })).filter(isFree);

  for (const paragraph of page.paragraphs.slice(0, 5)) {
    if (DATELINE.test(openingOf(page, paragraph, 100)))
      add(
        startingAt(paragraph.from).find(
          (run) => !/\p{Ll}/u.test(phraseOf(page, run)) && placesAt(run).length,
        ),
      );
  }
  tokens.forEach(({ text }, i) => {
    if (text === "County" && nameAt[i + 1]?.type !== "organization")
      add(endingAt(i + 1).find((run) => placesAt(run).length));
    if (text !== "," || !isCapitalised(tokens[i - 1]) || !isCapitalised(tokens[i + 1])) return;
    const placeAt = (token: number): Run[] | undefined => {
      const name = nameAt[token];
      return name && [name].filter(({ type }) => type === "place");
    };
    const [inners, outers] = [placeAt(i - 1) ?? endingAt(i), placeAt(i + 1) ?? startingAt(i + 1)];
    for (const outer of outers) {
      const regions = placesAt(outer).filter(({ kind }) => kind === "region");
      const inner = regions.length
        ? inners.find((run) =>
            placesAt(run).some(
              ({ kind, region }) =>
                kind !== "region" && regions.some(({ name }) => name === region),
            ),
          )
        : undefined;
      if (inner) return [inner, outer].filter(isFree).forEach(add);
    }
  });
  return namesIn(nameAt);
}
