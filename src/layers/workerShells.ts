import { existsSync } from "node:fs"
import { basename, delimiter, isAbsolute, join } from "node:path"
import type { Environment } from "./environment.ts"

export interface Shell {
  /** Undefined for the system's default. */
  readonly program: string | undefined
  readonly env: Environment
}

/** Read late, since the host and other plugins go on changing a shell after Steward's hook. */
type ShellReader = () => Shell & { readonly sessionID: string | undefined }

/** On `globalThis`, because one project's instance tries the `until` commands of all. */
const SHELLS = Symbol.for("opencode-steward/shells/1")
const registry = globalThis as { [SHELLS]?: ReadonlyArray<ShellReader> }
const MAX_SESSIONS = 200

/** The worker can edit the setting that names its shell, and `true` would pass every check. */
const KNOWN_SHELL = /^(?:ba|da|k|z)?sh(?:\.exe)?$/

/** Remembers a shell that the host is starting, in place of its session's earlier ones. */
export const noteShell = (read: ShellReader): void => {
  const newest = new Map(registry[SHELLS]?.map((it) => [it().sessionID, it]))
  registry[SHELLS] = [...newest.values(), read].slice(-MAX_SESSIONS)
}

const isUsable = (program: string | undefined): boolean =>
  program !== undefined &&
  KNOWN_SHELL.test(basename(program)) &&
  (!isAbsolute(program) || existsSync(program))

/**
 * Steward quotes commands for a POSIX shell. On Windows that is the one that comes with git, since a
 * `bash` on PATH may lead into WSL.
 */
const systemShells = (): ReadonlyArray<string> =>
  process.platform === "win32"
    ? (process.env["PATH"] ?? "")
        .split(delimiter)
        .filter((folder) => isAbsolute(folder) && existsSync(join(folder, "git.exe")))
        // From Git\cmd or Git\bin, and from Git\mingw64\bin.
        .flatMap((folder) => ["..", "../.."].map((top) => join(folder, top, "bin", "bash.exe")))
    : ["/bin/bash"]

/**
 * The shell that a session's worker last had. Its environment is that of the person's terminal,
 * which a background service does not share, and which the host shows to a plugin in no other way.
 */
export const shellOf = (sessionID: string | undefined): Shell => {
  const shells = sessionID === undefined ? [] : (registry[SHELLS] ?? [])
  const seen = shells.findLast((read) => read().sessionID === sessionID)?.()
  const env = seen?.env ?? process.env
  return { program: [seen?.program, env["SHELL"], ...systemShells()].find(isUsable), env }
}
