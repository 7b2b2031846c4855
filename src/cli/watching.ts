import fs from "node:fs";
import path from "node:path";
import { setImmediate } from "node:timers/promises";
import { isArticleFolder } from "../formats/articlePath";
import { CORRECTIONS_FOLDER } from "../formats/correctionFile";
import { isMissing } from "../service/files";
import type { Session } from "./reading";

const QUIET_MS = 300;
/** A network drive may report no changes. */
const TRUSTED_MS = 60_000;

/** Refreshes a session when its folders change. It watches those alone, since files may be very many. */
export class Watcher {
  private watchers: fs.FSWatcher[] = [];
  private trustedUntil = 0;
  private refreshing: Promise<void> = Promise.resolve();
  private quiet?: NodeJS.Timeout;

  constructor(private readonly session: Session) {}

  /** Resolves once the service has been told of every change so far. */
  async catchUp(): Promise<void> {
    // The news of a change may be in the same turn of the event loop.
    await setImmediate();
    if (Date.now() >= this.trustedUntil) {
      this.watchAfresh();
      this.refreshing = this.session.service.refresh();
    }
    await this.refreshing;
  }

  close(): void {
    clearTimeout(this.quiet);
    for (const watcher of this.watchers.splice(0)) watcher.close();
  }

  private watchAfresh(): void {
    const { root, paths } = this.session;
    this.close();
    this.trustedUntil = Date.now() + TRUSTED_MS;
    for (const folder of [".newsmark", CORRECTIONS_FOLDER]) this.watch(path.join(root, folder));
    const folders = paths.map((inner) => path.join(root, inner));
    for (const folder of folders)
      for (const entry of this.watch(folder))
        if (entry.isDirectory() && isArticleFolder(`${entry.name}/`))
          folders.push(path.join(folder, entry.name));
  }

  /** Gives what the folder holds. Where it cannot be watched, every call looks at the files again. */
  private watch(folder: string): fs.Dirent[] {
    const onChange = (): void => this.noteChange();
    try {
      this.watchers.push(fs.watch(folder, onChange).on("error", onChange));
      return fs.readdirSync(folder, { withFileTypes: true });
    } catch (error) {
      if (!isMissing(error)) this.trustedUntil = 0;
      return [];
    }
  }

  private noteChange(): void {
    this.trustedUntil = 0;
    clearTimeout(this.quiet);
    // A failure reaches the next call, which waits for the same refresh.
    this.quiet = setTimeout(() => {
      this.catchUp().catch(() => undefined);
    }, QUIET_MS);
  }
}
