import { type Browser, chromium } from "playwright-core";
import { chromiumPath } from "./programs";

export const launchBrowser = (): Promise<Browser> =>
  chromium.launch({ executablePath: chromiumPath(), args: ["--disable-gpu", "--disable-quic"] });
