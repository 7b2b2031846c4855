/** The stuff of made-up readings, for tests of the index and its linker. */
export const entity = (type, name, more = {}) => ({ type, name, aliases: [], titles: [], ...more });
export const person = (name, ...titles) => entity("person", name, { titles });
export const naming = (name, type = "person") => ({ type, name });
export const MAYOR = entity("person", "Nora Quist", { aliases: ["Quist"], titles: ["Mayor"] });

export const SAYINGS = [
  "The harbour is closed until the fog has lifted from the sound and every boat comes home safe",
  "The harbour is closed until the fog has lifted from the sound",
  "the fog has lifted from the sound and every boat comes home",
  "every boat comes home",
  "Fares must fall",
];
export const story = (seed, length = 60) =>
  Array.from({ length }, (_, i) => `w${seed}x${i}`).join(" ");
