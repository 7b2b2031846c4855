/** The editor's end of the service's thread. */
import fs from "node:fs";
import * as vscode from "vscode";
import type { Label } from "../../disk/cache";
import type { Host } from "../../service/editorThread";
import type { Facade } from "../../service/facade";
import { type Questions, questionsFor } from "../../service/questions";
import { type Remote, startThread, type Thread } from "../../worker/threads";
import { decode, filesUnder } from "./files";

export type ServiceMethods = Omit<Facade, "questions" | "withLibrary" | "each">;
export type RemoteService = Remote<ServiceMethods>;
export type RemoteLibrary = Questions;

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
  onNews: Host["onNews"],
): Thread<ServiceMethods> {
  const host: Host = {
    onFile: (folder, action, [file, content]) =>
      filesUnder(vscode.Uri.parse(folder))[action](file, content as Uint8Array),
    decode: (folder, file, bytes) =>
      decode(bytes, { uri: vscode.Uri.joinPath(vscode.Uri.parse(folder), file) }),
    onNews,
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
  const flag = new Int32Array(new SharedArrayBuffer(Int32Array.BYTES_PER_ELEMENT));
  token?.onCancellationRequested(() => Atomics.store(flag, 0, 1));
  return questionsFor(async (name, args) => {
    const answer = await service.ask(name, args, flag);
    if (token?.isCancellationRequested) throw new vscode.CancellationError();
    return answer;
  });
}
