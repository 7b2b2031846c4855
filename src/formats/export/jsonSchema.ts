/** The JSON export as a schema, from which `schemas/export.schema.json` is written. */
import * as z from "zod/mini";
import type { Annotations } from "../annotations";

const offset = z.int().check(z.gte(0));
const spanFields = { start: offset, end: offset, text: z.string() };
const span = z.object(spanFields);
const text = z.optional(z.string());
const furniture = z.enum(["byline", "caption", "credit", "teaser", "footer"]);
const status = z.enum(["automatic", "confirmed", "corrected"]);

const entity = z.object({
  id: z.string(),
  type: z.enum(["person", "place", "organization", "unnamed"]),
  name: z.string(),
  aliases: z.array(z.string()),
  titles: z.array(z.string()),
  status,
  unnamedKind: z.optional(z.enum(["withheld", "group", "document", "unresolved"])),
  anonymous: z.optional(z.literal(true)),
  categories: z.optional(z.record(z.string(), z.string())),
  placeKind: z.optional(
    z.enum(["continent", "area", "sea", "country", "region", "county", "capital", "town"]),
  ),
  region: text,
  country: text,
  latitude: z.optional(z.number()),
  longitude: z.optional(z.number()),
});

const mention = z.object({
  ...spanFields,
  type: z.enum(["person", "place", "organization"]),
  entity: z.string(),
  status,
  furniture: z.optional(furniture),
});

const quote = z.object({
  id: z.string(),
  kind: z.enum(["direct", "mixed", "indirect"]),
  statement: text,
  sentence: text,
  spans: z.array(span).check(z.minLength(1)),
  cue: z.nullable(span),
  source: z.nullable(span),
  speaker: z.nullable(z.string()),
  coSpeakers: z.optional(z.array(z.string())),
  time: text,
  confidence: z.number().check(z.gte(0), z.lte(1)),
  evidence: z.string(),
  status,
  role: text,
  affiliation: text,
  hedge: z.optional(span),
  relay: z.optional(span),
  furniture: z.optional(furniture),
  note: text,
  codes: z.optional(z.record(z.string(), z.string())),
});

const article = z.object({
  path: z.string(),
  title: text,
  outlet: text,
  publisher: text,
  date: text,
  published: text,
  author: text,
  url: text,
  reprintOf: text,
  mentions: z.array(mention),
  quotes: z.array(quote),
  furniture: z.array(z.object({ ...spanFields, kind: furniture })),
});

const echo = z.object({
  id: text,
  size: z.optional(z.int().check(z.gte(2))),
  quotes: z.array(z.string()).check(z.minLength(2)),
  sources: z.int().check(z.gte(1)),
  disputed: z.boolean(),
});

export const exportSchema = z.object({
  version: z.literal(1),
  offsets: z.literal("codePoints"),
  entities: z.array(entity),
  articles: z.array(article),
  echoes: z.array(echo),
}) satisfies z.ZodMiniType<Annotations>;
