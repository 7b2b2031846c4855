/** The formatting that decides what a run of a Word file says, set directly or by a style. */
import type { Look } from "./flow";
import { walkWord, type WordElement } from "./wordElements";

/** By a style's id. */
export type Styles = ReadonlyMap<string | undefined, Look>;

/** What one of a run's properties sets. */
export function lookOf(property: WordElement): Look {
  const value = property.attribute("val") ?? "";
  const isOn = !["0", "false", "off"].includes(value);
  if (property.name === "vanish") return { isHidden: isOn };
  if (property.name === "strike") return { isStruck: isOn };
  // Writers that spell out every property turn this one off just after they turn "strike" on.
  if (property.name === "dstrike" && isOn) return { isStruck: true };
  return property.name === "vertAlign" ? { isRaised: value === "superscript" } : {};
}

export function wordStyles(xml: string): Styles {
  const own = new Map<string | undefined, Look>();
  const bases = new Map<string | undefined, string | undefined>();
  let id: string | undefined;
  walkWord(xml, {
    open(element) {
      const { name, parent } = element;
      if (name === "style") id = element.attribute("styleId");
      else if (name === "basedOn") bases.set(id, element.attribute("val"));
      else if (parent?.name === "rPr" && parent.parent?.name === "style")
        own.set(id, { ...own.get(id), ...lookOf(element) });
    },
  });
  // Styles may be based on each other in a circle.
  const inherited = (style: string | undefined, steps = 20): Look =>
    style && steps ? { ...inherited(bases.get(style), steps - 1), ...own.get(style) } : {};
  return new Map([...own.keys(), ...bases.keys()].map((style) => [style, inherited(style)]));
}
