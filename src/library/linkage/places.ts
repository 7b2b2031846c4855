/**
 * Decides which articles' places are one. A name that its own article leaves in doubt may be
 * settled by the others.
 */
import type { Entity } from "../../engine/analysis";
import { type Place, placeKey } from "../../engine/places/gazetteer";
import type { Circle } from "./company";
import type { Member } from "./member";

/** The log odds, that the articles keep the same company, at which a name is located. */
const TO_LOCATE = 0;

const labelAt = ({ name, kind, region, countryCode, latitude }: Place): string =>
  `at ${name} ${kind} ${region} ${countryCode} ${latitude}`;

/** Equal for one place, as far as one article can tell. */
export const placeLabel = ({ name, place }: Entity): string =>
  place ? labelAt(place) : `place ${placeKey(name)}`;

/** The place that a label stands for, if the entity may be there. */
export const placeWith = (label: string, entity: Entity): Place | undefined =>
  [entity.place, ...(entity.possiblePlaces ?? [])].find(
    (place) => place && labelAt(place) === label,
  );

/**
 * The label of the one possible place whose other articles keep this article's company, or else the
 * entity's own. `circleAt` is of the articles that are sure of a place.
 */
export function locate(member: Member, circleAt: (label: string) => Circle): string {
  const { possiblePlaces = [] } = member.entity;
  const fitting = possiblePlaces.map(labelAt).flatMap((label) => {
    const circle = circleAt(label);
    if (!circle.articles || circle.affinity(member) < TO_LOCATE) return [];
    const shared = circle.sharedWith(member);
    return shared.length ? [{ label, shared }] : [];
  });
  if (fitting.length !== 1) return placeLabel(member.entity);
  const [{ label, shared }] = fitting;
  member.reason = `located by other articles that also name ${shared.slice(0, 2).join(" and ")}`;
  return label;
}
