/**
 * Writes `schemas/` from the definitions in `src/formats`, and the manifest's tools from those in
 * `src/tools`. Tests check that they agree.
 */
import fs from "node:fs";
import { toJSONSchema } from "zod/mini";
import manifest from "../package.json";
import { codebookSchema } from "../src/formats/codebookFile";
import { correctionSchema } from "../src/formats/correctionFile";
import { exportSchema } from "../src/formats/export/jsonSchema";
import { TOOLS } from "../src/tools/tools";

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

export const languageModelTools = TOOLS.map(({ name, title, description, input }) => ({
  name: `newsmark_${name}`,
  toolReferenceName: name,
  displayName: title,
  userDescription: `${title}, in your articles`,
  modelDescription: description,
  canBeReferencedInPrompt: true,
  icon: "$(quote)",
  when: "config.newsmark.assistant.tools",
  inputSchema: toJSONSchema(input, options),
}));

const FILES = {
  ...SCHEMAS,
  "package.json": { ...manifest, contributes: { ...manifest.contributes, languageModelTools } },
};

if (require.main === module)
  for (const [file, content] of Object.entries(FILES))
    fs.writeFileSync(file, `${JSON.stringify(content, null, 2)}\n`);
