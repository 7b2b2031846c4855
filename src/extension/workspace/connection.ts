/** The editor's end of the service's thread. */
import fs from "node:fs";
import * as vscode from "vscode";
import type { Label } from "../../disk/cache";
import type { Host, Questions, ServiceFunctions } from "../../service/editorThread";
import { type Remote, startThread, type Thread } from "../../worker/threads";
import { decode, filesUnder } from "./files";

export type RemoteService = Remote<ServiceFunctions>;

export type RemoteLibrary = {
  readonly [Name in keyof Questions]: (
    ...args: Parameters<Questions[Name]>
  ) => Promise<ReturnType<Questions[Name]>>;
};

/** A window without a folder stores nothing. */
function cacheLabel(): Label | undefined {
  const { workspaceFile, workspaceFolders } = vscode.workspace;
  const place = workspaceFile ?? workspaceFolders?.[0]?.uri;
  if (!place) return undefined;
  if (place.scheme !== "file") return { user: "editor", selection: place.toString() };
  return { user: "editor", root: place.fsPath, selection: "" };
}

export function startService(
  context: vscode.ExtensionContext,
  receive: Host["receive"],
): Thread<ServiceFunctions> {
  const files = (root: string): ReturnType<typeof filesUnder> => filesUnder(vscode.Uri.parse(root));
  const host: Host = {
    list: (root, folder) => files(root).list(folder),
    stat: (root, file) => files(root).stat(file),
    read: (root, file) => files(root).read(file),
    decode: (root, file, bytes) =>
      decode(bytes, { uri: vscode.Uri.joinPath(vscode.Uri.parse(root), file) }),
    receive,
  };
  // Earlier releases kept the articles' text here, where Clear Cache no longer looks.
  for (const old of context.storageUri ? ["index", "analyses"] : [])
    fs.rm(`${context.storageUri?.fsPath}/${old}`, { recursive: true }, () => undefined);
  const resourceLimits = { maxYoungGenerationSizeMb: 16 };
  return startThread(context.asAbsolutePath("dist/service.js"), host, {
    workerData: cacheLabel(),
    resourceLimits,
  });
}

/** Once the token is cancelled, questions that are still waiting are dropped, and reject. */
export function libraryOn(service: RemoteService, token?: vscode.CancellationToken): RemoteLibrary {
  const flag = token && new Int32Array(new SharedArrayBuffer(Int32Array.BYTES_PER_ELEMENT));
  token?.onCancellationRequested(() => flag && Atomics.store(flag, 0, 1));
  const ask = async (name: keyof Questions, args: unknown[]): Promise<unknown> => {
    const answer = await service.ask(name, args, flag);
    if (token?.isCancellationRequested) throw new vscode.CancellationError();
    return answer;
  };
  return new Proxy({} as RemoteLibrary, {
    // It must not pass for a promise.
    get: (_, name) =>
      name === "then" ? undefined : (...args: unknown[]) => ask(name as keyof Questions, args),
  });
}
