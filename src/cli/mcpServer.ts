/** The tools over the Model Context Protocol. It is a bundle of its own, so no other command loads it. */
import { McpServer } from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";
import { version } from "../../package.json";
import { TOOLS, type ToolService } from "../tools/tools";

export interface Served {
  /** The folder that the results' paths are from. */
  readonly root: string;
  /** The service, once it has been told of every change so far. */
  readonly current: () => Promise<ToolService>;
  readonly onError: (error: Error) => void;
}

function serverFor({ root, current }: Served): McpServer {
  const instructions = `Look quotes up here, and check them, before using them. Paths are from ${root}`;
  const server = new McpServer({ name: "newsmark", version }, { instructions });
  const annotations = { readOnlyHint: true, openWorldHint: false };
  for (const tool of TOOLS) {
    const { name, title, description, input: inputSchema, output: outputSchema } = tool;
    server.registerTool(
      name,
      { title, description, inputSchema, outputSchema, annotations },
      async (input) => {
        const result = await tool.run(await current(), input);
        return {
          content: [{ type: "text", text: JSON.stringify(result) }],
          structuredContent: result,
        };
      },
    );
  }
  return server;
}

export function serve(served: Served): void {
  serveStdio(() => serverFor(served), { onerror: served.onError });
}
