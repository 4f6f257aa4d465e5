import { Effect } from "effect"
import type { BotConfig } from "../../domain/bot/config.ts"
import { isApp, looksLikeBot, type Permission } from "../../domain/bot/forge.ts"
import { failed, type Finding, ok, warning } from "../../domain/Finding.ts"
import { type Connection, GitHub, type GitHubError } from "../../services/GitHub.ts"
import { whyUncallable } from "../bot/Bot.ts"

const NEEDED = "write access to contents, issues and pull requests"

const FIXES: Partial<Record<GitHubError["reason"], string>> = {
  "no-token":
    "The token or the App has to be in the service's environment: set it, then run `opencode service restart`.",
  passing: "Check the network and GITHUB_API_URL, and try again.",
  limited: "Try again after that time.",
  gone: `Correct "repository" or origin, or give the token ${NEEDED} there.`,
}

interface Lack {
  readonly access: "read" | "write"
  readonly isFatal: boolean
  readonly so: string
}

const WITHOUT: Readonly<Record<Permission, Lack>> = {
  Contents: { access: "write", isFatal: true, so: "it cannot push" },
  Issues: { access: "write", isFatal: true, so: "it cannot answer on an issue" },
  "Pull requests": { access: "write", isFatal: true, so: "it cannot open a pull request" },
  Workflows: { access: "write", isFatal: false, so: "it cannot push a change to a workflow file" },
  Checks: { access: "read", isFatal: false, so: "it sees no check runs but those of Actions" },
  "Commit statuses": { access: "read", isFatal: false, so: "it never knows that all is green" },
  Actions: { access: "read", isFatal: false, so: "a repair gets no log of the failed job" },
}

const describeMissing = (account: string, missing: ReadonlyArray<Permission>): Finding => {
  const lines = missing.map((name) => `Without ${name}, ${WITHOUT[name].so}.`)
  const wanted = missing.map((name) => `${name} (${WITHOUT[name].access})`).join(", ")
  return (missing.some((name) => WITHOUT[name].isFatal) ? failed : warning)(
    "token",
    [`${account}.`, ...lines].join("\n"),
    `Give the token or the App ${wanted}. A classic token needs the scopes repo and workflow.`,
  )
}

const examineAccess = Effect.fnUntraced(function* (
  forge: Connection,
  config?: Pick<BotConfig, "authors">,
) {
  const { fullName } = yield* forge.repository
  const account = `${forge.login} on ${forge.host}`
  const uncallable = config && whyUncallable(config, forge.login)
  if (uncallable !== undefined) {
    return failed("token", uncallable, 'For example, "authors": ["@writers"].')
  }
  const isAlone = config && (config.authors ?? []).every((login) => login === forge.login)
  if (isAlone && looksLikeBot(forge.login)) {
    const detail = `Only ${forge.login}, the bot's own account, may call the bot.`
    return failed("token", detail, 'Set "authors" to people\'s logins, or to ["@writers"].')
  }
  // An App is no collaborator, whatever it may do.
  if (!isApp(forge.login) && !(yield* forge.canWrite(forge.login))) {
    const fix = `Give ${forge.login} write access, or use another account's token.`
    return failed("token", `${account} may not write to ${fullName}.`, fix)
  }
  const missing = forge.missingPermissions ? yield* forge.missingPermissions : []
  return missing.length === 0
    ? ok("token", `${account}, with all that the bot needs in ${fullName}.`)
    : describeMissing(account, missing)
})

/** Whose token it is, and what it can really do in the repository. */
export const examineToken = (fullName: string, config?: Pick<BotConfig, "authors">) =>
  GitHub.use((github) => github.connect(fullName)).pipe(
    Effect.flatMap((forge) => examineAccess(forge, config)),
    Effect.catch(({ reason, message }) =>
      Effect.succeed(failed("token", message, FIXES[reason] ?? `Give the token ${NEEDED}.`)),
    ),
  )
