/** One correction as a file under `.newsmark/corrections/`. A file each lets git, and two windows, merge them without conflict. */
import * as z from "zod/mini";
import { compareText } from "../engine/collections";
import type { Correction } from "../library/corrections";

export const CORRECTIONS_FOLDER = ".newsmark/corrections";
const VERSION = 1;

const nameType = z.enum(["person", "place", "organization"]);
const naming = z.object({ type: z.enum([...nameType.options, "unnamed"]), name: z.string().check(z.minLength(1)) });
const anchor = z.object({ exact: z.string().check(z.minLength(1)), before: z.string(), after: z.string(), needs: z.int().check(z.gte(0)) });
const article = z.object({ path: z.string(), sketch: z.string().check(z.regex(/^([0-9a-z]+( |$))*$/)), lookalikes: z.array(z.string()) });
const common = { version: z.literal(VERSION), made: z.iso.datetime() };

export const correctionSchema = z.discriminatedUnion("kind", [
  z.object({ ...common, kind: z.literal("name"), article, anchor, type: z.nullable(nameType), scope: z.enum(["here", "article"]) }),
  z.object({
    ...common,
    kind: z.literal("quote"),
    article,
    anchors: z.array(anchor).check(z.minLength(1)),
    verdict: z.optional(z.enum(["confirmed", "corrected", "rejected"])),
    speaker: z.optional(z.nullable(naming)),
    note: z.optional(z.string()),
  }),
  z.object({ ...common, kind: z.literal("identity"), article: z.optional(article), from: naming, to: naming }),
]);

export const correctionFileName = (id: string): string => `${id}.json`;

export const isCorrectionFile = (name: string): boolean => /^[^.].*\.json$/.test(name);

function sortKeys(_: string, value: unknown): unknown {
  return value && typeof value === "object" && !Array.isArray(value)
    ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => compareText(a, b)))
    : value;
}

export function writeCorrection(correction: Correction): string {
  const home = correction.article && {
    ...correction.article,
    sketch: correction.article.sketch.map((value) => value.toString(36)).join(" "),
  };
  return `${JSON.stringify(correctionSchema.parse({ ...correction, version: VERSION, article: home }), sortKeys, 2)}\n`;
}

/** Throws the cause where a file cannot be used. */
export function readCorrection(fileName: string, text: string): Correction {
  if (/^(<{7}|>{7}) /m.test(text)) throw new Error("it holds merge conflict markers");
  const json = JSON.parse(text) as { version?: unknown } | null;
  if (typeof json?.version === "number" && json.version > VERSION)
    throw new Error(`it is from a newer Newsmark (format ${json.version}); update Newsmark`);
  const { data, error } = correctionSchema.safeParse(json);
  if (error) throw new Error(`it is not a correction: '${error.issues[0].path.join(".")}' is missing or wrong`);
  const home = data.article && {
    ...data.article,
    sketch: data.article.sketch
      .split(" ")
      .filter(Boolean)
      .map((value) => parseInt(value, 36)),
  };
  return { ...data, id: fileName.replace(/\.json$/, ""), article: home } as Correction;
}
