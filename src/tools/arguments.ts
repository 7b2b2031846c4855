/** What the tools take. A wrong argument gets an error that says how to mend it. */
import * as z from "zod";
import { FILTER_OPTIONS, type FilterFlags, type FilterOption } from "../formats/filterOptions";
import { causeOf } from "../formats/plainText";

const LONGEST_VALUE = 1000;
const MOST_RESULTS = 50;

/** For a transform: what `parse` throws becomes the argument's error. */
export const readBy =
  <T>(parse: (typed: string) => T) =>
  (typed: string, context: z.RefinementCtx): T => {
    try {
      return parse(typed);
    } catch (error) {
      context.addIssue(causeOf(error));
      return z.NEVER;
    }
  };

const argumentName = ({ name, isNegated }: FilterOption): string =>
  isNegated ? `no_${name}` : name;

function argumentFor({ about, value, parse = String, isNegated }: FilterOption): z.ZodType {
  if (!value) {
    const flagOf = (isSet: boolean): boolean | undefined => (isSet ? !isNegated : undefined);
    return z.boolean().describe(about).transform(flagOf).optional();
  }
  const typed = z.string().trim().min(1, "Give a value, or leave it out.").max(LONGEST_VALUE);
  // A model may well give a year or a size as a number.
  return z
    .preprocess((given) => (typeof given === "number" ? String(given) : given), typed)
    .transform(readBy(parse))
    .optional()
    .describe(`${value}: ${about}`);
}

export const FILTERS = Object.fromEntries(
  FILTER_OPTIONS.map((option) => [argumentName(option), argumentFor(option)]),
);

/** From arguments that have passed `FILTERS`. */
export const flagsIn = (input: Record<string, unknown>): FilterFlags =>
  Object.fromEntries(FILTER_OPTIONS.map((option) => [option.name, input[argumentName(option)]]));

export const PAGING = {
  limit: z.int().min(1).max(MOST_RESULTS).default(10).describe("the most results to give"),
  offset: z
    .int()
    .min(0)
    .default(0)
    .describe("the next_offset of the page before; if revision then differs, start again from 0"),
};

/** An unknown argument is refused, since a misspelt filter would otherwise filter nothing. */
export const argumentsOf = <Shape extends z.ZodRawShape>(shape: Shape): z.ZodObject<Shape> =>
  z.strictObject(shape, {
    error: (issue) =>
      issue.code === "unrecognized_keys"
        ? `There is no argument '${issue.keys[0]}'. Choose from ${Object.keys(shape).join(", ")}.`
        : undefined,
  });
