import { isAbsolute, join, relative, sep } from "node:path"
import { jobAt } from "./dataDirectory.ts"

export type Environment = Readonly<Record<string, string | undefined>>

/** With these a command could write to the host as if it were the person. */
const HOST_SECRETS = ["OPENCODE_PASSWORD", "OPENCODE_SERVER_PASSWORD"]
/** With these a worker could write its own task, or answer its own questions. */
const OWN_SECRETS = ["STEWARD_DATABASE_URL", "STEWARD_NTFY_URL", "STEWARD_NTFY_TOKEN"]
const APP_KEY = "GITHUB_APP_PRIVATE_KEY"
const APP = ["GITHUB_APP_ID", APP_KEY]
/** What a command writes in these files goes to the later steps of a job of Actions, or on its page. */
const JOB_FILES = ["GITHUB_ENV", "GITHUB_PATH", "GITHUB_OUTPUT", "GITHUB_STEP_SUMMARY"]
const TOKENS = ["GITHUB_TOKEN", "GH_TOKEN", "GH_ENTERPRISE_TOKEN", "GITHUB_ENTERPRISE_TOKEN"]
const OTHER_CREDENTIALS = ["SSH_AUTH_SOCK", "GIT_ASKPASS", "SSH_ASKPASS"]

const SECRET_NAME = /TOKEN|SECRET|PASSW|CREDENTIAL|_KEY$|APIKEY|DATABASE_URL/i

/** The values of the variables that are named as secrets are, such as a provider's key. */
export const secretsIn = (env: Environment, shortest: number): ReadonlyArray<string> =>
  Object.entries(env).flatMap(([name, value = ""]) =>
    SECRET_NAME.test(name) && value.trim().length >= shortest ? [value.trim()] : [],
  )

const unset = (names: ReadonlyArray<string>): Environment =>
  Object.fromEntries(names.map((name) => [name, undefined]))

/** False for the folder itself. Compares paths and not text, since Windows spells one folder in many ways. */
export const isBelow = (folder: string, path: string): boolean => {
  const way = relative(folder, path)
  return way !== "" && way.split(sep)[0] !== ".." && !isAbsolute(way)
}

export const isBotWorktree = (dataDirectory: string, directory: string): boolean =>
  isBelow(join(dataDirectory, "worktrees"), directory)

/** So that jobs which run side by side can each have a server or a database of their own. */
const ofJob = (dataDirectory: string, directory: string): Environment => {
  const job = jobAt(dataDirectory, directory)
  return job === undefined ? {} : { STEWARD_JOB: job.id, STEWARD_PORT: String(job.port) }
}

/** What to change in `inherited` so that no token or password is left, under any name. */
export const withoutTokens = (inherited: Environment): Environment => {
  const names = [...TOKENS, APP_KEY, ...HOST_SECRETS, ...OWN_SECRETS]
  const secrets = new Set(names.map((name) => inherited[name]).filter(Boolean))
  return unset([...names, ...Object.keys(inherited).filter((name) => secrets.has(inherited[name]))])
}

/** What to change in `inherited` for a command that runs a worker's code in `directory`. */
export const withoutSecrets = (
  dataDirectory: string,
  directory: string,
  inherited: Environment,
): Environment => {
  if (!isBotWorktree(dataDirectory, directory))
    return {
      ...unset([...HOST_SECRETS, ...OWN_SECRETS, ...APP]),
      ...ofJob(dataDirectory, directory),
    }
  return {
    ...withoutTokens(inherited),
    ...unset([...OTHER_CREDENTIALS, ...APP, ...JOB_FILES, "GIT_CONFIG_PARAMETERS"]),
    GH_CONFIG_DIR: join(dataDirectory, "no-gh-login"),
    GIT_TERMINAL_PROMPT: "0",
    // An empty helper empties git's list of them.
    GIT_CONFIG_COUNT: "1",
    GIT_CONFIG_KEY_0: "credential.helper",
    GIT_CONFIG_VALUE_0: "",
  }
}

/** What to change in `inherited` for the host's own shell tool, in any session. */
export const forAgentShell = (
  dataDirectory: string,
  directory: string,
  inherited: Environment,
): Environment =>
  isBotWorktree(dataDirectory, directory)
    ? withoutSecrets(dataDirectory, directory, inherited)
    : { ...unset([...OWN_SECRETS, ...APP]), ...ofJob(dataDirectory, directory) }
