import { execFileSync, spawn } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { createInterface } from "node:readline";
import { codeServerPrefix } from "./programs";

export interface ServerOptions {
  /** Where settings, state and extensions are kept. */
  readonly home: string;
  readonly install?: string;
  /** Without one, anyone on this computer may connect. */
  readonly password?: string;
  /** Leaves workspace trust on, so a folder opens in Restricted Mode. */
  readonly restricted?: boolean;
}

export interface Server {
  readonly url: string;
  stop(): void;
}

/**
 * Starts code-server on a free loopback port, or on the one that this home had before: a
 * workspace's state is kept by its address.
 */
export async function startCodeServer({
  home,
  install,
  password,
  restricted,
}: ServerOptions): Promise<Server> {
  const prefix = codeServerPrefix();
  const portFile = path.join(home, "port");
  // Its own wrapper script would take whatever Node is on the PATH.
  const node = path.join(prefix, "bin/node");
  const args = [
    path.join(prefix, "share/code-server/out/node/entry.js"),
    "--user-data-dir",
    path.join(home, "data"),
    "--extensions-dir",
    path.join(home, "extensions"),
  ];
  const env = {
    ...process.env,
    NODE_OPTIONS: "",
    PORT: undefined,
    EXTENSIONS_GALLERY: "{}",
    XDG_CONFIG_HOME: home,
    XDG_DATA_HOME: home,
    PASSWORD: password,
    HASHED_PASSWORD: undefined,
    VSCODE_IPC_HOOK_CLI: undefined,
  };
  if (install)
    execFileSync(node, [...args, "--install-extension", install, "--force"], {
      env,
      stdio: ["ignore", "ignore", "inherit"],
    });
  const flags = [
    "telemetry",
    "update-check",
    "proxy",
    "getting-started-override",
    ...(restricted ? [] : ["workspace-trust"]),
  ].map((name) => `--disable-${name}`);
  const server = spawn(
    node,
    [
      ...args,
      "--bind-addr",
      `127.0.0.1:${fs.existsSync(portFile) ? fs.readFileSync(portFile, "utf8") : 0}`,
      "--auth",
      password ? "password" : "none",
      "--ignore-last-opened",
      ...flags,
    ],
    { env, detached: true, stdio: ["ignore", "pipe", "ignore"] },
  );
  const stop = (): void => {
    process.off("exit", stop);
    if (server.pid && server.exitCode === null) process.kill(-server.pid, "SIGKILL");
  };
  process.on("exit", stop);
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"])
    process.once(signal, () => process.exit(130));
  for await (const line of createInterface(server.stdout)) {
    const url = /HTTP server listening on (\S+)/.exec(line)?.[1];
    if (!url) continue;
    server.stdout.resume();
    fs.writeFileSync(portFile, new URL(url).port);
    return { url, stop };
  }
  fs.rmSync(portFile, { force: true });
  throw new Error(
    "code-server ended before it was listening. Its port may have been taken; try again.",
  );
}

/**
 * The address that opens a folder or a `.code-workspace` file. `paths` are workbench parameters
 * that name files.
 */
export function workbenchUrl(
  { url }: Server,
  workspace: string,
  paths: Record<string, string> = {},
): string {
  const remote = Object.entries(paths).map(([key, file]) => [
    key,
    `vscode-remote://${new URL(url).host}${file}`,
  ]);
  const query = {
    [workspace.endsWith(".code-workspace") ? "workspace" : "folder"]: workspace,
    payload: JSON.stringify([["skipWelcome", "true"], ...remote]),
  };
  return `${url}?${Object.entries(query)
    .map(([key, value]) => `${key}=${encodeURIComponent(value)}`)
    .join("&")}`;
}
