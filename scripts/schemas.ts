/** Writes `schemas/` from the definitions in `src/formats`. A test checks that they agree. */
import fs from "node:fs";
import { toJSONSchema } from "zod/mini";
import { codebookSchema } from "../src/formats/codebookFile";
import { correctionSchema } from "../src/formats/correctionFile";
import { exportSchema } from "../src/formats/export/jsonSchema";

/** As "input", objects may hold further fields, so a later release's additions stay valid. */
const options = { target: "draft-7", io: "input" } as const;

export const SCHEMAS = {
  "schemas/export.schema.json": {
    title: "Newsmark annotations",
    ...toJSONSchema(exportSchema, options),
  },
  "schemas/correction.schema.json": {
    title: "A Newsmark correction",
    ...toJSONSchema(correctionSchema, options),
  },
  "schemas/codebook.schema.json": {
    title: "A Newsmark codebook",
    ...toJSONSchema(codebookSchema, options),
  },
};

if (require.main === module)
  for (const [file, schema] of Object.entries(SCHEMAS))
    fs.writeFileSync(file, `${JSON.stringify(schema, null, 2)}\n`);
