/**
 * One entry of the store, as a file under `.newsmark/corrections/`. Files are only ever added, so
 * git has nothing to resolve.
 */
import * as z from "zod/mini";
import { VERDICTS } from "../library/check/verdict";
import { type Entry, isStudyEntry, sortKeys } from "../library/corrections/entries";
import { NOTE_PART, upgraded } from "./firstCorrections";

export const CORRECTIONS_FOLDER = ".newsmark/corrections";
/** For the kinds "code" and "sampled". A release that knows neither never looks here. */
export const STUDY_FOLDER = ".newsmark/study";
/**
 * Version 1 has the kinds "name", "quote" and "identity" alone, and lacks `supersedes` and a
 * speaker's `written` and `title`.
 */
const VERSION = 2;
/**
 * It adds a study's kinds, and a `serial` or a `career`, which a release that did not know them would
 * take for the bare name. All else is still written as version 2, for colleagues with that release.
 */
const LATEST_VERSION = 3;

const text = z.string().check(z.minLength(1));
const nameType = z.enum(["person", "place", "organization"]);
const naming = z.object({ type: z.enum([...nameType.options, "unnamed"]), name: text });
const speaker = z.extend(naming, { written: z.optional(text), title: z.optional(text) });
const bearer = z.extend(naming, { serial: z.optional(z.int().check(z.gte(1))) });
const anchor = z.object({
  exact: text,
  before: z.string(),
  after: z.string(),
  needs: z.int().check(z.gte(0)),
});
const article = z.object({
  path: z.string(),
  sketch: z.string().check(z.regex(/^([0-9a-z]+( |$))*$/)),
  lookalikes: z.array(z.string()),
});
const common = {
  version: z.literal([1, VERSION]),
  made: z.iso.datetime(),
  supersedes: z.optional(z.array(text)),
};
const inStudy = {
  ...common,
  version: z.literal(LATEST_VERSION),
  article,
  anchors: z.array(anchor).check(z.minLength(1)),
};

export const correctionSchema = z.discriminatedUnion("kind", [
  z.object({
    ...common,
    kind: z.literal("name"),
    article,
    anchor,
    type: z.nullable(nameType),
    scope: z.enum(["here", "article"]),
  }),
  z.object({
    ...common,
    kind: z.literal("quote"),
    article,
    anchors: z.array(anchor).check(z.minLength(1)),
    verdict: z.optional(z.enum(["confirmed", "corrected", "rejected"])),
    speaker: z.optional(z.nullable(speaker)),
    note: z.optional(z.string()),
    notesSeen: z.optional(z.array(text)),
  }),
  z.object({
    ...common,
    version: z.literal([1, VERSION, LATEST_VERSION]),
    kind: z.literal("identity"),
    article: z.optional(article),
    from: z.extend(bearer, { career: z.optional(text) }),
    to: bearer,
  }),
  z.object({
    ...common,
    kind: z.literal("details"),
    rows: z.array(
      z.object({ path: z.string(), outlet: z.optional(z.string()), date: z.optional(z.string()) }),
    ),
  }),
  z.object({
    ...common,
    version: z.literal([1, VERSION, LATEST_VERSION]),
    kind: z.literal("categories"),
    rows: z.array(
      z.object({
        speaker: z.extend(bearer, { id: text, field: z.optional(text) }),
        category: text,
        value: z.string(),
      }),
    ),
  }),
  z.object({ ...common, kind: z.literal("outlet"), from: text, to: text }),
  z.object({ ...common, kind: z.literal("sources"), draft: text, sources: z.array(z.string()) }),
  z.object({
    ...common,
    kind: z.literal("acceptance"),
    draft: text,
    words: text,
    speaker: z.optional(text),
    verdict: z.enum(VERDICTS),
    note: z.string(),
  }),
  z.object({
    ...inStudy,
    kind: z.literal("code"),
    coder: text,
    variable: text,
    value: text,
    settles: z.optional(z.literal(true)),
  }),
  z.object({
    ...inStudy,
    kind: z.literal("sampled"),
    draw: z.object({ size: z.int().check(z.gte(1)), seed: text, filters: z.string() }),
    found: z.optional(z.nullable(naming)),
    release: text,
  }),
  z.object({ ...common, kind: z.literal("removal") }),
  z.object({
    ...common,
    kind: z.literal("move"),
    corrections: z.array(text),
    from: z.string(),
    article,
  }),
]);

/** From the root, that of the file which holds an entry. */
export const correctionPath = (id: string): string =>
  `${/^(code|sampled)-/.test(id) ? STUDY_FOLDER : CORRECTIONS_FOLDER}/${id.replace(NOTE_PART, "")}.json`;

export const isCorrectionFile = (name: string): boolean => /^[^.].*\.json$/.test(name);

const tellsBearers = (entry: Entry): boolean =>
  entry.kind === "categories"
    ? entry.rows.some(({ speaker }) => speaker.serial)
    : entry.kind === "identity" && !!(entry.from.career ?? entry.from.serial ?? entry.to.serial);

/** An alias of version 1 that Undo brings back stays one, since its names are an earlier model's. */
function versionFor(entry: Entry): number {
  if (entry.kind === "identity" && entry.forms) return 1;
  return isStudyEntry(entry) || tellsBearers(entry) ? LATEST_VERSION : VERSION;
}

export function writeCorrection(entry: Entry): string {
  const ref = entry.kind === "removal" ? undefined : entry.article;
  const fields = {
    ...entry,
    version: versionFor(entry),
    supersedes: entry.supersedes?.length ? entry.supersedes : undefined,
    article: ref && { ...ref, sketch: ref.sketch.map((value) => value.toString(36)).join(" ") },
  };
  return `${JSON.stringify(correctionSchema.parse(fields), sortKeys, 2)}\n`;
}

function parseJson(content: string): unknown {
  if (!content.trim()) throw new Error("it is empty");
  if (/^(<{7}|>{7}) /m.test(content)) throw new Error("it holds merge conflict markers");
  try {
    return JSON.parse(content);
  } catch (error) {
    throw new Error("it is cut short or garbled, and is no longer JSON", { cause: error });
  }
}

/** Throws the cause, in plain words, where a file cannot be used. */
export function readCorrection(fileName: string, content: string): Entry {
  const json = parseJson(content) as { version?: unknown } | null;
  if (typeof json?.version === "number" && json.version > LATEST_VERSION)
    throw new Error(`it is from a newer Newsmark (format ${json.version}); update Newsmark`);
  const { data, error } = correctionSchema.safeParse(json);
  if (error) {
    const field = error.issues[0].path.join(".");
    throw new Error(`it is not a correction${field && `: '${field}' is missing or wrong`}`);
  }
  const { version, ...fields } = data;
  const ref = "article" in data ? data.article : undefined;
  const sketch = ref?.sketch.match(/\S+/g)?.map((value) => parseInt(value, 36)) ?? [];
  const id = fileName.replace(/\.json$/, "");
  return upgraded({ ...fields, id, article: ref && { ...ref, sketch } } as Entry, version);
}
