import fs from "node:fs";
import { format } from "node:util";
import Mocha from "mocha";

const SUITES = {
  folder: () => [
    import("./reading.test"),
    import("./files.test"),
    import("./corrections.test"),
    import("./undo.test"),
    import("./storage.test"),
    import("./exchange.test"),
    import("./audit.test"),
    import("./check.test"),
    import("./tools.test"),
  ],
  roots: () => [import("./roots.test")],
  restart: () => [import("./restart.test")],
};

export async function run() {
  const runner = new Mocha({
    timeout: 90_000,
    color: false,
    forbidPending: true,
    grep: process.env.NEWSMARK_GREP,
  });
  runner.suite.emit("pre-require", globalThis, "", runner);
  // As warnings, since the launcher drops the workbench's own chatter, which is all at the level of
  // `console.log`.
  Mocha.reporters.Base.consoleLog = (...args) => console.warn(format(...args));
  await Promise.all(SUITES[process.env.NEWSMARK_SUITE]());
  await new Promise((resolve) => {
    const { stats } = runner.run(() =>
      resolve(
        fs.writeFileSync(
          process.env.NEWSMARK_RESULT,
          JSON.stringify({ passed: stats.passes, failed: stats.failures }),
        ),
      ),
    );
  });
}
