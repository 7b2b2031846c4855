#!/usr/bin/env node
import v8 from "node:v8";
import { Command } from "commander";
import { version } from "../../package.json";
import { causeOf } from "../formats/plainText";
import { agreement } from "./commands/agreement";
import { annotate } from "./commands/annotate";
import { apply } from "./commands/apply";
import { check } from "./commands/check";
import { clearing } from "./commands/clearCache";
import { find } from "./commands/find";
import { importing } from "./commands/import";
import { mcp } from "./commands/mcp";
import { quotes } from "./commands/quotes";
import { report } from "./commands/report";
import { EXIT, fail } from "./terminal";

// Each thread compiles the engine for itself, and inlining costs that compiler more than it saves.
v8.setFlagsFromString("--no-turbo-inlining");

const EXIT_CODES = `
Exit codes: 0 done, 1 something could not be read or written, 2 wrong usage,
3 check found a fault, or find found nothing.`;

const program = new Command("newsmark")
  .description("Finds people, places and quotations in English news articles, and who said what.")
  .version(version)
  .showHelpAfterError("Add --help for usage.")
  .addHelpText("after", EXIT_CODES)
  .exitOverride(({ exitCode }) => process.exit(exitCode && EXIT.misused));

const commands = [
  annotate,
  quotes,
  report,
  agreement,
  apply,
  check,
  find,
  importing,
  mcp,
  clearing,
];
for (const add of commands) add(program);

program.parseAsync().catch((error: unknown) => fail(causeOf(error)));
