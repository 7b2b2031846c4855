import type { Command } from "commander";
import { cacheFolder, clearCache } from "../../disk/cache";
import { causeOf } from "../../formats/plainText";
import { fail, say } from "../terminal";

function run(): void {
  try {
    const users = clearCache();
    if (users.includes("command"))
      fail(`part of ${cacheFolder()} is in use by another run; try again when that ends`);
    else say(`cleared ${cacheFolder()}${users.length ? ", but for what an editor has open" : ""}`);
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
