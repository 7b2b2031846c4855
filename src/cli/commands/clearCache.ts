import type { Command } from "commander";
import { causeOf } from "../../formats/plainText";
import { cacheFolder, clearCache } from "../cache";
import { fail, say } from "../terminal";

function run(): void {
  try {
    const { inUse } = clearCache();
    if (inUse) fail(`part of ${cacheFolder()} is in use by another run; try again when that ends`);
    else say(`cleared ${cacheFolder()}`);
  } catch (error) {
    fail(`cannot clear ${cacheFolder()}: ${causeOf(error)}`);
  }
}

export function clearing(program: Command): void {
  program
    .command("clear-cache")
    .description("delete the cache, which holds the text of the articles that were read")
    .action(run);
}
