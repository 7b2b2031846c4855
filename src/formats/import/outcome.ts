import { count, figure } from "../plainText";

/** Something that was left out on purpose. */
export interface Skipped {
  readonly kind: "present" | "repeat" | "otherKind";
  /** It names the story or file, the reason and any twin. */
  readonly notice: string;
}

export interface Outcome {
  readonly created: string[];
  readonly skipped: Skipped[];
  /** What could not be imported, with the cause. */
  readonly problems: string[];
  /** How many of the created articles lack each of these. */
  readonly lacking: { title: number; date: number; outlet: number };
  /** How many have a date that could be two days, and how many one that is none. */
  readonly dates: { ambiguous: number; unreadable: number };
  /** How many have a text that their source had cut short. */
  cutShort: number;
  isCancelled: boolean;
}

export const emptyOutcome = (): Outcome => ({
  created: [],
  skipped: [],
  problems: [],
  lacking: { title: 0, date: 0, outlet: 0 },
  dates: { ambiguous: 0, unreadable: 0 },
  cutShort: 0,
  isCancelled: false,
});

/** As in "3 articles; 1 there already; 2 with no date". */
export function summarise(outcome: Outcome): string {
  const { created, skipped, lacking, dates, cutShort, isCancelled } = outcome;
  const [present, repeats, others] = (["present", "repeat", "otherKind"] as const).map(
    (wanted) => skipped.filter(({ kind }) => kind === wanted).length,
  );
  const gaps = Object.entries({
    headline: lacking.title,
    date: lacking.date,
    outlet: lacking.outlet,
  }).filter(([, number]) => number);
  return [
    count(created.length, "article"),
    present > 0 && `${figure(present)} there already`,
    repeats > 0 && `${count(repeats, "repeat")} left out`,
    others > 0 && `${count(others, "file")} of another kind left out`,
    isCancelled && "stopped before the end",
    gaps.length > 0 &&
      gaps.map(([field, number]) => `${figure(number)} with no ${field}`).join(", "),
    dates.ambiguous > 0 &&
      `${figure(dates.ambiguous)} with a date that could be day first or month first`,
    dates.unreadable > 0 && `${figure(dates.unreadable)} with a date that cannot be read`,
    cutShort > 0 && `${count(cutShort, "text")} cut short by the source`,
  ]
    .filter(Boolean)
    .join("; ");
}
