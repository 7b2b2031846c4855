import { brat } from "./brat";
import { csv } from "./csv";
import type { Format } from "./format";
import { json, jsonLines } from "./json";
import { labelStudio } from "./labelStudio";
import { speakers } from "./speakers";
import { w3c } from "./w3c";

/** To add a format, give it a file in this folder and a name here. */
export const FORMATS: ReadonlyMap<string, Format> = new Map(
  Object.entries({ json, jsonl: jsonLines, csv, speakers, w3c, "label-studio": labelStudio, brat }),
);

/**
 * Refuses a name that an article could have, so that an export never replaces one, or becomes one.
 */
export function checkExportName(name: string): void {
  if (/\.(txt|news|md|markdown)$/i.test(name))
    throw new Error("an export cannot take the name of an article; choose another file extension");
}

export const companionName = (name: string, ending: string): string =>
  name.replace(/\.[^./\\]*$/, "") + ending;
