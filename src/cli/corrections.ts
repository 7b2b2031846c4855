import { describeDisagreement, describeLoss } from "../formats/correctionText";
import { count } from "../formats/plainText";
import type { Library } from "../index/library";
import type { Assignment } from "../library/corrections/assignment";
import { disagreementsIn } from "../library/corrections/decisions";

/** Names every correction that does not apply, with the reason. */
export function correctionNotices(
  { byPath, studyByPath, lost, disagreements }: Assignment,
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
  const inStudy = [...studyByPath.keys()].flatMap((own) => {
    const gone = library.studyPlacements(own).filter(({ spans }) => !spans.length).length;
    return gone ? `${own}: ${count(gone, "code")} not counted, since the quote is gone` : [];
  });
  return [
    ...[...inArticles, ...inStudy].sort(),
    ...lost.map(describeLoss),
    ...disagreements.map(describeDisagreement),
  ];
}
