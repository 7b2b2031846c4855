import { Console } from "node:console";
import fs from "node:fs";
import { finished } from "node:stream/promises";
import type { Command } from "commander";
import { causeOf } from "../../formats/plainText";
import type { Status } from "../../service/facade";
import { type ReadingFlags, withReadingOptions } from "../options";
import { open } from "../reading";
import { fail, reportProblem, say } from "../terminal";
import { Watcher } from "../watching";

async function run(folder: string, flags: ReadingFlags): Promise<void> {
  if (!fs.statSync(folder, { throwIfNoEntry: false })?.isDirectory())
    return fail(`${folder}: there is no such folder`);
  // Standard output is the protocol's alone, whatever a library may log.
  globalThis.console = new Console(process.stderr);
  const named = new Set<string>();
  const nameProblems = ({ isSettled }: Status): void => {
    // Closing stops the files that are being read, which is no fault of theirs.
    const problems = isSettled && !process.stdin.readableEnded ? session.service.problems() : [];
    for (const line of problems.map(([file, cause]) => `${file}: ${cause}`)) {
      if (!named.has(line)) say(line);
      named.add(line);
    }
  };
  const options = { ...flags, documents: true, isServing: true };
  const session = await open([folder], {
    ...options,
    report: reportProblem,
    onStatus: nameProblems,
  });
  const watcher = new Watcher(session);
  try {
    const { serve } = await import("../mcpServer");
    await watcher.catchUp();
    serve({
      root: session.root,
      current: () => watcher.catchUp().then(() => session.service),
      onError: (error) => say(causeOf(error)),
    });
    await finished(process.stdin);
  } finally {
    watcher.close();
    await session.service.close();
  }
}

export function mcp(program: Command): void {
  const command = program
    .command("mcp")
    .description("let an assistant look quotes up, as an MCP server on standard input and output")
    .argument("<folder>", "articles, and files that can be imported");
  withReadingOptions(command).action(run);
}
