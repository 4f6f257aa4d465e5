import { execFileSync } from "node:child_process"
import { chmodSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs"
import { tmpdir } from "node:os"
import { dirname, join } from "node:path"
import { Effect, Redacted } from "effect"
import { onTestFinished, vi } from "vitest"
import * as GitWorktrees from "../../src/layers/GitWorktrees.ts"
import { Worktrees } from "../../src/services/Worktrees.ts"
import { Repository } from "./repository.ts"

export const run = Effect.runPromise
export const failure = <A, E>(effect: Effect.Effect<A, E>) => run(Effect.flip(effect))
export const TOKEN = "s3cret-token"

/** A folder that lasts for one test, in which the developer's own git config does not apply. */
export const scratch = (): string => {
  const root = mkdtempSync(join(tmpdir(), "steward-test-"))
  vi.stubEnv("GIT_CONFIG_GLOBAL", join(root, "gitconfig"))
  onTestFinished(() => {
    vi.unstubAllEnvs()
    rmSync(root, { recursive: true, force: true })
  })
  return root
}

export const gitAt =
  (cwd: string) =>
  (...args: string[]) =>
    execFileSync("git", ["-c", "user.name=Test", "-c", "user.email=test@example.test", ...args], {
      cwd,
      encoding: "utf8",
      stdio: "pipe",
    }).trim()

export const writeScript = (path: string, body: string) => {
  mkdirSync(dirname(path), { recursive: true })
  writeFileSync(path, `#!/bin/sh\n${body}\n`)
  chmodSync(path, 0o755)
}

/** A bare origin, a person who pushes to it, and the project's clone with a place for a worktree. */
export const cloned = async (...cloneOptions: string[]) => {
  const root = scratch()
  const person = new Repository(root, { "a.txt": "a\n", "b.txt": "b\n", ".gitignore": "*.log\n" })
  const origin = join(root, "origin.git")
  const directory = join(root, "my project")
  person.git("clone", "--quiet", "--bare", ".", origin)
  gitAt(origin)("config", "uploadpack.allowFilter", "true")
  gitAt(root)("clone", ...cloneOptions, `file://${origin}`, directory)
  const worktrees = await run(
    Effect.provide(Effect.service(Worktrees), GitWorktrees.layer(join(root, "data"))),
  )
  const path = join(worktrees.homeOf(directory), "issue-1")
  const project = gitAt(directory)
  const remote = { directory, url: origin, forgeHost: "github.test", token: Redacted.make(TOKEN) }
  const base = project("rev-parse", "HEAD")
  const publish = (files: Record<string, string>, branch = "main") => {
    person.write(files)
    person.commit("Change")
    person.git("push", "--quiet", "--force", origin, `HEAD:refs/heads/${branch}`)
    return person.git("rev-parse", "HEAD").trim()
  }
  return {
    root,
    person,
    origin,
    directory,
    worktrees,
    path,
    project,
    remote,
    base,
    publish,
    worktree: { directory, path, branch: "automation/issue-1" },
    worker: gitAt(path),
    read: (file: string) => readFileSync(join(path, file), "utf8"),
    write: (file: string, text: string) => writeFileSync(join(path, file), text),
    fetched: async (files: Record<string, string>) => {
      publish(files)
      return (await run(worktrees.fetch(remote, "main")))!
    },
    commitOn: (parent: string, message = "Work") =>
      run(
        worktrees.commit(directory, {
          tree: project("rev-parse", `${parent}^{tree}`),
          parents: [parent],
          message,
          author: { name: "Bot", email: "bot@example.test" },
          at: 1_700_000_000_000,
        }),
      ),
  }
}
