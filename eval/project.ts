import { execFileSync, spawnSync } from "node:child_process"
import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs"
import { devNull } from "node:os"
import { dirname, join } from "node:path"
import type { Case, Step } from "./cases.ts"
import { unpack } from "./packages.ts"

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
export function createRepository(directory: string, { repository, pair }: Case) {
  for (const entry of readdirSync(directory)) rmSync(join(directory, entry), { recursive: true })
  if (pair !== undefined) unpack(pair.source, directory)
  apply(directory, [...repository, { action: "shell", path: "", body: COMMIT }])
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
    } else if (action === "replace") {
      for (const each of path.split(" ")) replace(directory, each, body)
    } else if (action === "shell") {
      execFileSync("sh", ["-ec", body], { cwd: directory, env: ENVIRONMENT, stdio: "pipe" })
    }
  }
}

export const passes = (directory: string, command: string): boolean =>
  spawnSync("sh", ["-c", command], { cwd: directory, env: ENVIRONMENT }).status === 0

/** The first line is a pattern, and the rest takes the place of each match. */
function replace(directory: string, path: string, body: string) {
  const [source, ...lines] = body.slice(0, -1).split("\n")
  const text = readFileSync(join(directory, path), "utf8")
  const replaced = text.replace(new RegExp(source, "gm"), lines.join("\n"))
  if (replaced === text) throw new Error(`This pattern changes nothing in ${path}: ${source}`)
  writeFileSync(join(directory, path), replaced)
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
