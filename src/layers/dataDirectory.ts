import { homedir } from "node:os"
import { isAbsolute, join, relative } from "node:path"

export const OWNER_ONLY_DIRECTORY = { recursive: true, mode: 0o700 } as const
export const OWNER_ONLY_FILE = { mode: 0o600 } as const

const XDG_DEFAULTS = { DATA: ".local/share", STATE: ".local/state", CONFIG: ".config" } as const

export const xdgHome = (kind: keyof typeof XDG_DEFAULTS): string => {
  const configured = process.env[`XDG_${kind}_HOME`] ?? ""
  // The XDG specification has a relative path ignored, which also keeps state out of checkouts.
  return isAbsolute(configured) ? configured : join(homedir(), XDG_DEFAULTS[kind])
}

export const dataDirectory = (): string => join(xdgHome("DATA"), "opencode-steward")

export const jobsFolder = (data: string): string => join(data, "jobs")

/** What a job's shells, setup and checks are told. */
export interface JobAddress {
  readonly id: string
  readonly port: number
}

/** Holds one job's worktree. Its name says all that a shell needs, so no hook has to ask the store. */
export const jobHome = (data: string, { id, port }: JobAddress): string =>
  join(jobsFolder(data), `${id}-${port}`)

/** The job whose worktree `directory` is in. */
export const jobAt = (data: string, directory: string): JobAddress | undefined => {
  const [, id, port] = /^([0-9a-f]+)-(\d+)[\\/]/.exec(relative(jobsFolder(data), directory)) ?? []
  return id === undefined ? undefined : { id, port: Number(port) }
}

const HOME = /^(?:~|\$HOME|\$\{HOME\})(?=[\\/]|$)/

/** A path that no shell has read, with the home folder put in as a shell would. */
export const withHome = (path: string): string => path.replace(HOME, homedir)
