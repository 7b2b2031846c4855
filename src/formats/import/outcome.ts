import { count, figure } from "../plainText";

export interface Outcome {
  readonly created: string[];
  duplicates: number;
  /** What was not imported, with the cause. */
  readonly problems: string[];
  /** How many of the created articles lack each of these. */
  readonly lacking: { title: number; date: number; outlet: number };
  /** How many have a text that their source had cut short. */
  cutShort: number;
  isCancelled: boolean;
}

/** As in "3 articles; 1 there already; 2 with no date". */
export function summarise({
  created,
  duplicates,
  lacking,
  cutShort,
  isCancelled,
}: Outcome): string {
  const gaps = Object.entries({
    headline: lacking.title,
    date: lacking.date,
    outlet: lacking.outlet,
  }).filter(([, number]) => number);
  return [
    count(created.length, "article"),
    duplicates > 0 && `${figure(duplicates)} there already`,
    isCancelled && "stopped before the end",
    gaps.length > 0 &&
      gaps.map(([field, number]) => `${figure(number)} with no ${field}`).join(", "),
    cutShort > 0 && `${count(cutShort, "text")} cut short by the source`,
  ]
    .filter(Boolean)
    .join("; ");
}
