import { Effect, Redacted } from "effect"
import { ChildProcess, ChildProcessSpawner } from "effect/process"
import { GitHubError } from "../../services/GitHub.ts"

export interface Address {
  /** With no slash at the end. */
  readonly api: string
  /** Where the forge's web pages are, which is also how `gh` names it. */
  readonly host: string
}

const setting = (name: string): string => process.env[name]?.trim() ?? ""

export const findAddress: Effect.Effect<Address, GitHubError> = Effect.suspend(() => {
  const text = setting("GITHUB_API_URL") || "https://api.github.com"
  const url = URL.canParse(text) ? new URL(text) : undefined
  if (url === undefined || !/^https?:$/.test(url.protocol)) {
    const message = "GITHUB_API_URL must be an address such as https://HOST/api/v3."
    return Effect.fail(new GitHubError({ reason: "refused", message }))
  }
  return Effect.succeed({
    api: url.origin + url.pathname.replace(/\/+$/, ""),
    host: url.hostname.replace(/^api\.(?=github\.com$|.+\.ghe\.com$)/, ""),
  })
})

export const howToLogIn = (host: string): string =>
  `Set GITHUB_TOKEN or GH_TOKEN, or run \`gh auth login --hostname ${host}\`.`

const storedToken = (host: string) =>
  ChildProcessSpawner.ChildProcessSpawner.use((spawner) =>
    spawner.string(ChildProcess.make("gh", ["auth", "token", "--hostname", host], QUIET)),
  ).pipe(
    Effect.timeout("15 seconds"),
    Effect.map((output) => output.trim()),
    Effect.orElseSucceed(() => ""),
  )

const QUIET = { stdin: "ignore", stderr: "ignore" } as const

export const findToken = Effect.fnUntraced(function* (host: string) {
  const token = setting("GITHUB_TOKEN") || setting("GH_TOKEN") || (yield* storedToken(host))
  if (/^[!-~]+$/.test(token)) return Redacted.make(token)
  const fault =
    token === ""
      ? `There is no token for ${host}.`
      : `The token for ${host} has a space or another character that no token has.`
  return yield* new GitHubError({ reason: "no-token", message: `${fault} ${howToLogIn(host)}` })
})
