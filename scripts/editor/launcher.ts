/**
 * Stands in for desktop VS Code's executable: it takes the same arguments, and runs an extension's
 * tests in code-server.
 */
import path from "node:path";
import { launchBrowser } from "./browser";
import { startCodeServer, workbenchUrl } from "./codeServer";

const TIME_LIMIT_MS = 30 * 60_000;

const args = process.argv.slice(2);
const option = (name: string): string =>
  args.find((arg) => arg.startsWith(`--${name}=`))?.slice(name.length + 3) ?? "";

async function main(): Promise<number> {
  const server = await startCodeServer({ home: path.dirname(option("user-data-dir")) });
  const browser = await launchBrowser();
  const page = await browser.newPage({ permissions: ["clipboard-read", "clipboard-write"] });
  const exited = new Promise<number>((resolve, reject) => {
    page.exposeFunction("codeAutomationExit", resolve).catch(reject);
    page.on("crash", () => resolve(1));
    setTimeout(() => resolve(124), TIME_LIMIT_MS);
  });
  await page.exposeFunction(
    "codeAutomationLog",
    (level: string, values: unknown[]) => level !== "info" && console.log(...values),
  );
  page.setDefaultNavigationTimeout(120_000);
  await page.goto(
    workbenchUrl(server, args[0], {
      extensionDevelopmentPath: option("extensionDevelopmentPath"),
      extensionTestsPath: option("extensionTestsPath"),
    }),
  );
  const code = await exited;
  await browser.close();
  return code;
}

main().then(
  (code) => process.exit(code),
  (error: unknown) => {
    console.error(String(error));
    process.exit(1);
  },
);
