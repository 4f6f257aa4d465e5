import { execFileSync } from "node:child_process"
import { type Browser, chromium } from "playwright-core"

/** The system's own, since Playwright downloads none here. */
export function launchChromium(): Promise<Browser> {
  const executablePath = execFileSync("which", ["chromium"], { encoding: "utf8" }).trim()
  return chromium.launch({ executablePath })
}
