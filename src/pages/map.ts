import type { Mentioned } from "../index/identityQueries";
import { count, describePlace } from "../formats/plainText";
import { type Html, html, type Links } from "./html";

const MARGIN = 12;
const ASPECT = 2.3;

/**
 * `outlines` is an SVG path in degrees: x is longitude, and y is latitude negated. The view fits
 * the places.
 */
export function placeMap(places: readonly Mentioned[], outlines: string, links: Links): Html {
  const dots = places.flatMap(({ identity: { id, name, place }, mentions }) =>
    place ? { id, name, mentions, place, x: place.longitude, y: -place.latitude } : [],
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
  const circles = dots.map(({ id, name, mentions, place, ...at }) => {
    const label = `${name}: ${count(mentions, "mention")}. ${describePlace(place)}`;
    const radius = (width / 400) * (1 + 5 * Math.sqrt(mentions / dots[0].mentions));
    const circle = html`<circle cx="${at.x}" cy="${at.y}" r="${radius.toFixed(2)}">
      <title>${label}</title>
    </circle>`;
    return links.to({ mentionsOf: id }, circle, label);
  });
  const view = [left, y - height / 2, width, height].map((value) => value.toFixed(1)).join(" ");
  return html`<svg class="map" viewBox="${view}" role="group" aria-label="The places mentioned">
    <path d="${outlines}"/>
    ${circles}
  </svg>`;
}
