import { geoEquirectangular, geoPath } from "d3-geo";
import { feature } from "topojson-client";
import world from "world-atlas/countries-110m.json";

/** Natural Earth's countries as one SVG path in degrees. */
export function buildOutlines(): string {
  const topology = world as unknown as Parameters<typeof feature>[0];
  const inDegrees = geoEquirectangular()
    .scale(180 / Math.PI)
    .translate([0, 0]);
  return geoPath(inDegrees).digits(1)(feature(topology, topology.objects.countries)) ?? "";
}
