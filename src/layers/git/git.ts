import { devNull } from "node:os"
import { Effect, Stream } from "effect"
import { ChildProcess, type ChildProcessSpawner } from "effect/process"
import { WorkspaceError } from "../../services/Workspace.ts"

export type Spawner = ChildProcessSpawner.ChildProcessSpawner

export interface GitOptions {
  readonly input?: string
  /** Exit codes other than 0 that are answers rather than failures. */
  readonly allow?: ReadonlyArray<number>
  /** Stops reading once the output is longer than this. */
  readonly maxLength?: number
}

export type Git = (
  args: ReadonlyArray<string>,
  options?: GitOptions,
) => Effect.Effect<string, WorkspaceError, Spawner>

/** Settings that would run programs of the worker's choosing. */
const INERT = ["-c", `core.hooksPath=${devNull}`, "-c", "core.fsmonitor=false"]

const BASE_ENVIRONMENT = {
  GIT_DIR: undefined,
  GIT_WORK_TREE: undefined,
  GIT_INDEX_FILE: undefined,
  GIT_OPTIONAL_LOCKS: "0",
  GIT_TERMINAL_PROMPT: "0",
  LC_ALL: "C",
}

/** Such as `git diff-tree`, whatever options come before that. */
export const commandName = (args: ReadonlyArray<string>): string =>
  `git ${args.find((arg, at) => !arg.startsWith("-") && !/^-[cC]$/.test(args[at - 1] ?? ""))}`

export const gitIn = (cwd: string, env: Readonly<Record<string, string>> = {}): Git =>
  Effect.fnUntraced(
    function* (args, { input, allow = [], maxLength = Infinity } = {}) {
      const child = yield* ChildProcess.make("git", [...INERT, ...args], {
        cwd,
        env: { ...BASE_ENVIRONMENT, ...env },
        extendEnv: true,
        stdin: input === undefined ? "ignore" : Stream.encodeText(Stream.succeed(input)),
      })
      let length = 0
      const stdout = Stream.decodeText(child.stdout).pipe(
        Stream.takeUntil((text) => (length += text.length) > maxLength),
        Stream.mkString,
        Effect.tap(() => (length > maxLength ? Effect.ignore(child.kill()) : Effect.void)),
      )
      const stderr = Stream.mkString(Stream.decodeText(child.stderr))
      const [output, complaint] = yield* Effect.all([stdout, stderr], { concurrency: 2 })
      if (length > maxLength) return output
      const code = yield* child.exitCode
      if (code === 0 || allow.includes(code)) return output
      const message = `${commandName(args)} failed: ${complaint.trim() || `exit ${code}`}`
      return yield* new WorkspaceError({ message })
    },
    Effect.scoped,
    Effect.catchTag("PlatformError", (error) => Effect.fail(workspaceError(error))),
  )

export const workspaceError = ({ message }: { readonly message: string }): WorkspaceError =>
  new WorkspaceError({ message })

/** Reads the output of a command run with `-z`. */
export const splitZ = (output: string): ReadonlyArray<string> => output.split("\0").slice(0, -1)

export const joinZ = (entries: ReadonlyArray<string>): string =>
  entries.map((entry) => `${entry}\0`).join("")
