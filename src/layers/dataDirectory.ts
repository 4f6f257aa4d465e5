import { homedir } from "node:os"
import { isAbsolute, join } from "node:path"

export const OWNER_ONLY_DIRECTORY = { recursive: true, mode: 0o700 } as const
export const OWNER_ONLY_FILE = { mode: 0o600 } as const

export const dataDirectory = (): string => {
  const configured = process.env["XDG_DATA_HOME"] ?? ""
  // The XDG specification has a relative path ignored, which also keeps state out of checkouts.
  const base = isAbsolute(configured) ? configured : join(homedir(), ".local", "share")
  return join(base, "opencode-steward")
}
