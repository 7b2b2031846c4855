/** The command line reads a root's corrections, and never adds to them. */
import fs from "node:fs";
import path from "node:path";
import { legacyHookDecode } from "@exodus/bytes/encoding.js";
import { CORRECTIONS_FOLDER, isCorrectionFile, readCorrection } from "../formats/correctionFile";
import { describeDisagreement, describeLoss } from "../formats/correctionText";
import { causeOf, count } from "../formats/plainText";
import type { Library } from "../index/library";
import type { Assignment } from "../library/corrections/assignment";
import { disagreementsIn } from "../library/corrections/decisions";
import type { Entry } from "../library/corrections/entries";
import type { Report } from "./targets";

export function readStore(root: string, report: Report): Entry[] {
  const folder = path.join(root, CORRECTIONS_FOLDER);
  const reporting = <T>(file: string, read: () => T[]): T[] => {
    try {
      return read();
    } catch (error) {
      report(file, causeOf(error));
      return [];
    }
  };
  const names = fs.existsSync(folder) ? reporting(folder, () => fs.readdirSync(folder)) : [];
  return names.filter(isCorrectionFile).flatMap((name) => {
    const file = path.join(folder, name);
    return reporting(file, () => [readCorrection(name, legacyHookDecode(fs.readFileSync(file)))]);
  });
}

/** Names every correction that does not apply, with the reason. */
export function correctionNotices(
  { byPath, lost, disagreements }: Assignment,
  library: Library,
): string[] {
  const inArticles = [...byPath].flatMap(([own, corrections]) => {
    const placements = library.withoutQuotes(own)?.placements ?? [];
    const unmatched = placements.filter(({ spans }) => !spans.length).length;
    const notices = disagreementsIn(corrections, placements).map(describeDisagreement);
    if (unmatched)
      notices.push(`${count(unmatched, "correction")} not applied, since the words are gone`);
    return notices.map((notice) => `${own}: ${notice}`);
  });
  return [
    ...inArticles.sort(),
    ...lost.map(describeLoss),
    ...disagreements.map(describeDisagreement),
  ];
}
