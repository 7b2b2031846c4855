/** How far coders agree on a variable. Its values are nominal: any two differ as much as any others. */
import { compareText, groupBy, sum, unique } from "../../engine/collections";
import { caseless, spellingOf } from "../categories";
import type { Answer } from "./codes";

/** One quote's values, by coder. A coder who has not coded it is absent. */
export type Unit = ReadonlyMap<string, string>;

/** A figure is null where it is not defined. */
export interface Reliability {
  readonly coders: readonly string[];
  /** Those that two or more have coded. No other counts. */
  readonly quotes: number;
  /** Of the quotes, those on which all agree, from 0 to 100. */
  readonly percent: number | null;
  /** Cohen's, for exactly two coders. */
  readonly kappa: number | null;
  /** Krippendorff's. */
  readonly alpha: number | null;
}

const timesIn = (values: readonly string[], value: string): number =>
  values.filter((one) => one === value).length;

/** The ordered pairs of unlike values. */
function unlikePairs(values: readonly string[]): number {
  const groups = [...groupBy(values, (value) => value).values()];
  return values.length ** 2 - sum(groups.map(({ length }) => length ** 2));
}

function kappaOf(units: readonly Unit[], coders: readonly string[]): number | null {
  if (coders.length !== 2) return null;
  const [first, second] = coders.map((coder) => units.map((unit) => unit.get(coder) ?? ""));
  const observed = first.filter((value, i) => value === second[i]).length / units.length;
  const matches = unique(first).map((value) => timesIn(first, value) * timesIn(second, value));
  const expected = sum(matches) / units.length ** 2;
  return expected === 1 ? null : (observed - expected) / (1 - expected);
}

function alphaOf(units: readonly (readonly string[])[]): number | null {
  const all = units.flat();
  const observed = sum(units.map((values) => unlikePairs(values) / (values.length - 1)));
  const expected = unlikePairs(all) / (all.length - 1);
  return expected ? 1 - observed / expected : null;
}

export const isUnanimous = (unit: Unit): boolean => unique(unit.values()).length < 2;

export function reliabilityOf(all: readonly Unit[]): Reliability {
  const units = all.filter(({ size }) => size > 1);
  const coders = unique(units.flatMap((unit) => [...unit.keys()])).sort(compareText);
  return {
    coders,
    quotes: units.length,
    percent: units.length ? (100 * units.filter(isUnanimous).length) / units.length : null,
    kappa: kappaOf(units, coders),
    alpha: alphaOf(units.map((unit) => [...unit.values()])),
  };
}

/** From each quote's answers. A settlement is left out, so settling changes no figure. */
export function unitsOf(quotes: readonly (readonly Answer[])[], variable: string): Unit[] {
  const names = unique(quotes.flat().map(({ coder }) => coder)).sort(compareText);
  return quotes.map((answers) => {
    const own = answers.filter((answer) => answer.variable === variable && !answer.settles);
    own.sort((a, b) => compareText(caseless(a.coder), caseless(b.coder)));
    return new Map(own.map(({ coder, value }) => [spellingOf(coder, names), value]));
  });
}
