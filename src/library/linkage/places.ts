/**
 * Decides which articles' places are one. A name that its own article leaves in doubt may be
 * settled by the others.
 */
import { append, groupBy } from "../../engine/collections";
import { type Place, placeKey } from "../../engine/places/gazetteer";
import { type Circle, circleOf, type Company } from "./company";
import { type Cluster, entityOf, type Member } from "./member";

/**
 * As log odds that the articles keep the same company: what locates a name, and what moves it from
 * its likeliest place.
 */
const [TO_LOCATE, TO_MOVE] = [0, 0.3];

const keyOf = ({ name, kind, region, countryCode, latitude }: Place): string =>
  `${name} ${kind} ${region} ${countryCode} ${latitude}`;

export function linkPlaces(members: readonly Member[], company: Company): Cluster[] {
  const witnesses = groupBy(members, (member) => {
    const { place, possiblePlaces } = entityOf(member);
    return place && !possiblePlaces ? keyOf(place) : "";
  });
  const circles = new Map<string, Circle>();

  /** The one possible place whose other articles keep this article's company. */
  const settle = (member: Member): { place: Place; shared: readonly string[] } | undefined => {
    const { place: likeliest, possiblePlaces = [] } = entityOf(member);
    const fitting = possiblePlaces.flatMap((place) => {
      const others = witnesses.get(keyOf(place));
      if (!others) return [];
      const circle = circles.get(keyOf(place)) ?? circleOf(others);
      circles.set(keyOf(place), circle);
      const { score, shared } = company.affinity(member, circle);
      return shared.length && score >= (likeliest ? TO_MOVE : TO_LOCATE) ? [{ place, shared }] : [];
    });
    return fitting.length === 1 ? fitting[0] : undefined;
  };

  const clusters = new Map<string, Member[]>();
  const places = new Map<string, Place | undefined>();
  for (const member of members) {
    const settled = settle(member);
    const place = settled?.place ?? entityOf(member).place;
    const key = place ? keyOf(place) : placeKey(entityOf(member).name);
    const reason =
      settled &&
      `located by other articles that also name ${settled.shared.slice(0, 2).join(" and ")}`;
    places.set(key, place);
    append(clusters, key, reason ? { ...member, reason } : member);
  }
  return [...clusters].map(([key, own]) => ({ members: own, place: places.get(key) }));
}
