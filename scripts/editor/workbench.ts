import { execFileSync } from "node:child_process";
import path from "node:path";
import { resolveCliArgsFromVSCodeExecutablePath } from "@vscode/test-electron";
import { _electron, type FrameLocator, type Page } from "playwright-core";
import { name, version } from "../../package.json";
import { launchBrowser } from "./browser";
import { startCodeServer, workbenchUrl } from "./codeServer";
import { ROOT, writeSettings } from "./host";
import { downloadDesktop } from "./programs";

export const PACKAGE = path.join(ROOT, `${name}-${version}.vsix`);

const MOST_TRIES = 10;

export interface Workbench {
  readonly page: Page;
  /** Runs a command from the palette, as a user would. */
  command(title: string): Promise<void>;
  /** The Quotes pane, or the page in an editor tab. */
  webview(which: "pane" | "page"): FrameLocator;
  close(): Promise<void>;
}

interface Options {
  readonly home: string;
  readonly folder: string;
  readonly file?: string;
  readonly restricted?: boolean;
  readonly settings?: object;
}

async function open({
  home,
  folder,
  file,
  restricted,
}: Options): Promise<Omit<Workbench, "command" | "webview">> {
  const desktop = await downloadDesktop();
  if (desktop) {
    const folders = [
      `--user-data-dir=${path.join(home, "data")}`,
      `--extensions-dir=${path.join(home, "extensions")}`,
    ];
    const [cli] = resolveCliArgsFromVSCodeExecutablePath(desktop);
    execFileSync(cli, [...folders, "--install-extension", PACKAGE], {
      shell: process.platform === "win32",
    });
    const application = await _electron.launch({
      executablePath: desktop,
      args: [
        ...folders,
        ...(restricted ? [] : ["--disable-workspace-trust"]),
        "--skip-welcome",
        folder,
        ...(file ? [file] : []),
      ],
    });
    return { page: await application.firstWindow(), close: () => application.close() };
  }
  const server = await startCodeServer({ home, install: PACKAGE, restricted });
  const browser = await launchBrowser();
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
  await page.goto(workbenchUrl(server, folder, file ? { openFile: file } : {}), {
    timeout: 90_000,
  });
  return { page, close: () => browser.close().finally(() => server.stop()) };
}

/** The editor as a user has it: the built package installed, on screen. */
export async function openWorkbench(options: Options): Promise<Workbench> {
  writeSettings(options.home, {
    "security.workspace.trust.startupPrompt": "never",
    ...options.settings,
  });
  const { page, close } = await open(options);
  await page.locator(".monaco-workbench .activitybar").waitFor({ timeout: 90_000 });
  const command = async (title: string): Promise<void> => {
    const row = page.locator(".quick-input-list .monaco-list-row", { hasText: title }).first();
    // A command is listed only once the extension has seen that it can act.
    for (let tries = 1; ; tries++) {
      await page.keyboard.press("F1");
      await page.locator(".quick-input-box input").fill(`>${title}`);
      const isListed = await row.waitFor({ timeout: 3000 }).then(
        () => true,
        () => false,
      );
      if (isListed || tries === MOST_TRIES) return row.click();
      await page.keyboard.press("Escape");
    }
  };
  const webview = (which: "pane" | "page"): FrameLocator => {
    const isView = '[src*="purpose=webviewView"]';
    const frame = `iframe.webview${which === "pane" ? isView : `:not(${isView})`}:visible`;
    return page.frameLocator(frame).frameLocator("#active-frame");
  };
  return { page, command, webview, close };
}
