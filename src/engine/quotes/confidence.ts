/** A line through the log odds, which `model/training/calibrate.ts` fits on articles held aside. */
export interface Calibration {
  readonly slope: number;
  readonly intercept: number;
}

/** No line is ever called certain, or impossible. */
const MARGIN = 0.005;

export function logOdds(chance: number): number {
  const bounded = Math.min(1 - MARGIN, Math.max(MARGIN, chance));
  return Math.log(bounded / (1 - bounded));
}

/** How often lines prove true to which the networks give this chance. */
export const calibrated = (chance: number, { slope, intercept }: Calibration): number =>
  1 / (1 + Math.exp(-slope * logOdds(chance) - intercept));
