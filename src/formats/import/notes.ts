/** Footnotes, for every kind of document: their marks leave the text, and their words follow it. */

const [PLAIN, RAISED] = ["0123456789-−", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁻"];
const NUMBER = "[⁰¹²³⁴-⁹]{1,3}";
/** After a figure or a unit such as "km", a raised number may be a power. */
const MARK = new RegExp(
  String.raw`(?<=[.,;:!?%”’"')\]]|\p{L}{3}|\b(?:a[mnst]|[bhmw]e|by|[dgnst]o|i[fst]|o[fnr]|u[ps]))` +
    String.raw`${NUMBER}(?:[,–⁻]${NUMBER})*`,
  "gu",
);
/** It ends the last turn of a transcript, whose speaker did not say the notes. */
const END_OF_TEXT = "[End of text]";

/** Raised figures as characters of their own, so that "12" and a raised "3" never make 123. */
export const raised = (text: string): string =>
  /^[\d\s,–−-]+$/.test(text)
    ? text.replace(/[\d−-]/g, (sign) => RAISED[PLAIN.indexOf(sign)])
    : text;

export const withoutNoteMarks = (text: string): string => text.replace(MARK, "");

export const withNotes = (paragraphs: readonly string[], notes: readonly string[]): string[] =>
  notes.length ? [...paragraphs, END_OF_TEXT, ...notes] : [...paragraphs];
