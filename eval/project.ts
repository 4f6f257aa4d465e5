import { execFileSync } from "node:child_process"
import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs"
import { devNull } from "node:os"
import { dirname, join } from "node:path"
import type { Step } from "./cases.ts"

/** The cases' checks need the Node that runs this, which is newer than the system's may be. */
export const PATH = `${dirname(process.execPath)}:${process.env.PATH}`

const ENVIRONMENT = {
  PATH,
  GIT_CONFIG_GLOBAL: devNull,
  GIT_CONFIG_NOSYSTEM: "1",
  GIT_AUTHOR_NAME: "Worker",
  GIT_COMMITTER_NAME: "Worker",
  EMAIL: "worker@example.test",
}
const COMMIT = "git init -q -b main --template= && git add --all && git commit -qm Start"

/** Replaces what is in `directory` with a repository of one commit. */
export function createRepository(directory: string, steps: Step[]) {
  for (const entry of readdirSync(directory)) rmSync(join(directory, entry), { recursive: true })
  apply(directory, [...steps, { action: "shell", path: "", body: COMMIT }])
}

/** Takes every step but `finally`, which is left for the worker to call as a tool. */
export function apply(directory: string, steps: Step[]) {
  for (const { action, path, body } of steps) {
    const file = join(directory, path)
    if (action === "write") {
      mkdirSync(dirname(file), { recursive: true })
      writeFileSync(file, body)
    } else if (action === "edit") {
      writeFileSync(file, edited(readFileSync(file, "utf8"), body))
    } else if (action === "shell") {
      execFileSync("sh", ["-ec", body], { cwd: directory, env: ENVIRONMENT, stdio: "pipe" })
    }
  }
}

function edited(text: string, hunk: string): string {
  const side = (dropped: string) =>
    hunk
      .split(/(?<=\n)/)
      .filter((line) => !line.startsWith(dropped))
      .map((line) => line.slice(1))
      .join("")
  const around = text.split(side("+"))
  if (around.length !== 2) throw new Error(`This edit must match exactly once:\n${hunk}`)
  return around.join(side("-"))
}
