import { join } from "node:path"
import { StringDecoder } from "node:string_decoder"
import { Effect, Schema, Stream } from "effect"
import { ChildProcess, type ChildProcessSpawner } from "effect/process"
import { WorkspaceError } from "../../services/Workspace.ts"

export type Spawner = ChildProcessSpawner.ChildProcessSpawner

export type Environment = Readonly<Record<string, string | undefined>>

export interface GitOptions {
  readonly input?: string
  /** Of the input and the output. `latin1` keeps every byte, as names and blobs need. */
  readonly encoding?: "utf8" | "latin1"
  readonly env?: Environment
  /** Exit codes other than 0 that are answers rather than failures. */
  readonly allow?: ReadonlyArray<number>
  /** Stops reading once the output is longer than this. */
  readonly maxLength?: number
  /** Takes the output piece by piece, and none of it is kept. */
  readonly onOutput?: (text: string) => void
}

export type Git = (
  args: ReadonlyArray<string>,
  options?: GitOptions,
) => Effect.Effect<string, WorkspaceError, Spawner>

/** Settings that would run programs of the worker's choosing. A file has no hooks inside it. */
const INERT = ["-c", `core.hooksPath=${process.execPath}`, "-c", "core.fsmonitor=false"]

const BASE_ENVIRONMENT = {
  GIT_DIR: undefined,
  GIT_WORK_TREE: undefined,
  GIT_INDEX_FILE: undefined,
  GIT_COMMON_DIR: undefined,
  GIT_OBJECT_DIRECTORY: undefined,
  GIT_ALTERNATE_OBJECT_DIRECTORIES: undefined,
  GIT_OPTIONAL_LOCKS: "0",
  GIT_TERMINAL_PROMPT: "0",
  LC_ALL: "C",
}

/** Such as `git diff-tree`, whatever options come before that. */
export const commandName = (args: ReadonlyArray<string>): string =>
  `git ${args.find((arg, at) => !arg.startsWith("-") && !/^-[cC]$/.test(args[at - 1] ?? ""))}`

/** Git's exit codes do not tell failures apart, so its words are read. */
const reasonIn = (complaint: string): WorkspaceError["reason"] => {
  if (/not a git repository|must be run in a work tree/.test(complaint)) return "no-repository"
  return complaint.includes("USE_LIBPCRE") ? "no-perl-syntax" : undefined
}

export const gitIn = (cwd: string, environment: Environment = {}): Git =>
  Effect.fnUntraced(
    function* (args, options = {}) {
      const { input, encoding = "utf8", env, allow = [], maxLength = Infinity, onOutput } = options
      const child = yield* ChildProcess.make("git", [...INERT, ...args], {
        cwd,
        env: { ...BASE_ENVIRONMENT, ...environment, ...env },
        extendEnv: true,
        stdin: input === undefined ? "ignore" : Stream.succeed(Buffer.from(input, encoding)),
      })
      let length = 0
      const decoder = new StringDecoder(encoding)
      const stdout = child.stdout.pipe(
        Stream.map((bytes) => decoder.write(bytes)),
        Stream.takeUntil((text) => (length += text.length) > maxLength),
        Stream.tap((text) => Effect.sync(() => onOutput?.(text))),
        Stream.filter(() => onOutput === undefined),
        Stream.mkString,
        Effect.map((text) => text + decoder.end()),
        Effect.tap(() => (length > maxLength ? Effect.ignore(child.kill()) : Effect.void)),
      )
      const stderr = Stream.mkString(Stream.decodeText(child.stderr))
      const [output, complaint] = yield* Effect.all([stdout, stderr], { concurrency: 2 })
      if (length > maxLength) return output
      const code = yield* child.exitCode
      if (code === 0 || allow.includes(code)) return output
      const message = `${commandName(args)} failed: ${complaint.trim() || `exit ${code}`}`
      return yield* new WorkspaceError({ reason: reasonIn(complaint), message })
    },
    Effect.scoped,
    Effect.catchTag("PlatformError", (error) => Effect.fail(workspaceError(error))),
  )

const LOCAL_ONLY: Environment = {
  GIT_ALLOW_PROTOCOL: "none",
  GIT_NO_REPLACE_OBJECTS: "1",
  // No file can be made under a file.
  GIT_GRAFT_FILE: join(process.execPath, "none"),
}

/** Git in a repository that a worker can edit: no network, and no rewritten history. */
export const localGit = (directory: string, env: Environment = {}): Git =>
  gitIn(directory, { ...LOCAL_ONLY, ...env })

/** The same git, with more in its environment. */
export const withEnvironment =
  (git: Git, env: Environment): Git =>
  (args, options) =>
    git(args, { ...options, env: { ...env, ...options?.env } })

export const workspaceError = (cause: { readonly message: string }): WorkspaceError =>
  Schema.is(WorkspaceError)(cause) ? cause : new WorkspaceError({ message: cause.message, cause })

/** The attributes by which git changes more of a file than its line ends. */
export const CONVERTING = ["filter", "ident", "working-tree-encoding"]

export const lines = (output: string): ReadonlyArray<string> => output.split("\n").filter(Boolean)

/** Reads the output of a command run with `-z`. */
export const splitZ = (output: string): ReadonlyArray<string> => output.split("\0").slice(0, -1)

export const joinZ = (entries: ReadonlyArray<string>): string =>
  entries.length === 0 ? "" : `${entries.join("\0")}\0`
