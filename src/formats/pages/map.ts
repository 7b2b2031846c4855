import type { Mentioned } from "../../library/statistics";
import { count, describePlace } from "../plainText";
import { type Html, html, type Links } from "./html";

const MARGIN = 12;
const ASPECT = 2.3;

/** `outlines` is an SVG path in degrees: x is longitude, and y is latitude negated. The view fits the places. */
export function placeMap(places: readonly Mentioned[], outlines: string, links: Links): Html {
  const dots = places.flatMap(({ identity, mentions }) =>
    identity.place
      ? [
          {
            identity,
            mentions,
            place: identity.place,
            x: identity.place.longitude,
            y: -identity.place.latitude,
          },
        ]
      : [],
  );
  const extent = (values: number[]): [middle: number, size: number] => [
    (Math.max(...values) + Math.min(...values)) / 2,
    Math.max(...values) - Math.min(...values) + 2 * MARGIN,
  ];
  const [[x, across], [y, down]] = [
    extent(dots.map((dot) => dot.x)),
    extent(dots.map((dot) => dot.y)),
  ];
  const width = Math.min(380, Math.max(across, down * ASPECT));
  const height = width / ASPECT;
  const left = Math.max(-190, Math.min(190 - width, x - width / 2));
  const circles = dots.map(({ identity, mentions, place, ...at }) => {
    const label = `${identity.name}: ${count(mentions, "mention")}. ${describePlace(place)}`;
    const radius = (width / 400) * (1 + 5 * Math.sqrt(mentions / dots[0].mentions));
    return links.to(
      { mentionsOf: identity },
      html`<circle cx="${at.x}" cy="${at.y}" r="${radius.toFixed(2)}"><title>${label}</title></circle>`,
      label,
    );
  });
  const view = [left, y - height / 2, width, height].map((value) => value.toFixed(1)).join(" ");
  return html`<svg class="map" viewBox="${view}" role="group" aria-label="Map of the places mentioned"><path d="${outlines}"/>${circles}</svg>`;
}
