import { homedir } from "node:os"
import { isAbsolute, join } from "node:path"

export const OWNER_ONLY_DIRECTORY = { recursive: true, mode: 0o700 } as const
export const OWNER_ONLY_FILE = { mode: 0o600 } as const

const XDG_DEFAULTS = { DATA: ".local/share", STATE: ".local/state", CONFIG: ".config" } as const

export const xdgHome = (kind: keyof typeof XDG_DEFAULTS): string => {
  const configured = process.env[`XDG_${kind}_HOME`] ?? ""
  // The XDG specification has a relative path ignored, which also keeps state out of checkouts.
  return isAbsolute(configured) ? configured : join(homedir(), XDG_DEFAULTS[kind])
}

export const dataDirectory = (): string => join(xdgHome("DATA"), "opencode-steward")
