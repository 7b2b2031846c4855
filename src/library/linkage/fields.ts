/**
 * Walks of life, by which namesakes are told apart. Roles that many of them have, such as
 * "president" and "director", are in none.
 */
import { unique } from "../../engine/collections";
import type { Naming } from "../aliases";

const ROLES = {
  politics:
    "minister chancellor governor senator representative mayor " +
    "speaker whip ambassador legislator lawmaker mp councillor nominee",
  law: "judge justice magistrate prosecutor lawyer solicitor barrister",
  science: "professor doctor researcher lecturer scientist economist historian surgeon",
  press: "reporter correspondent anchor editor columnist journalist",
  uniform:
    "captain lieutenant sergeant colonel trooper detective sheriff constable inspector admiral",
  sport: "coach player striker goalkeeper athlete champion quarterback midfielder",
  faith: "pope bishop archbishop cardinal priest pastor rabbi imam reverend",
  stage: "actor actress singer musician guitarist",
  trade: "farmer fisherman driver chef nurse teacher student shopkeeper",
};
/** Careers lead from any of these to any other. */
const PUBLIC_LIFE = new Set(["politics", "law", "science", "press"]);

const FIELD_OF = new Map(
  Object.entries(ROLES).flatMap(([field, roles]) =>
    roles.split(" ").map((role) => [role, field] as const),
  ),
);

export const isField = (word: string): boolean => Object.hasOwn(ROLES, word);

export const fieldsOf = (roles: Iterable<string>): string[] =>
  unique([...roles].flatMap((role) => FIELD_OF.get(role) ?? []));

/** Whoever bears a name in a field. Corrections store the career, so its wording must not change. */
export const bearerIn = (field: string, { type, name }: Naming): Naming => ({
  type,
  name,
  career: PUBLIC_LIFE.has(field) ? "public life" : field,
});

/** Whether one person could have both lists of fields. An empty list says nothing. */
export const fieldsAgree = (as: readonly string[], bs: readonly string[]): boolean =>
  !as.length ||
  !bs.length ||
  as.some((a) => bs.some((b) => a === b || (PUBLIC_LIFE.has(a) && PUBLIC_LIFE.has(b))));
