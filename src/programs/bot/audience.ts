import { Effect } from "effect"
import type { Account } from "../../domain/bot/forge.ts"
import type { Audience } from "../../domain/bot/inbox.ts"
import { Bot } from "./Bot.ts"

const WRITERS = "@writers"

/** Which of these people have write access. */
export const writersAmong = Effect.fnUntraced(function* (logins: ReadonlyArray<string>) {
  const { canWrite } = yield* Bot
  const named = [...new Set(logins)].filter((login) => login !== "")
  return new Set(yield* Effect.filter(named, canWrite))
})

/** Who counts as an author among these accounts. The forge is asked only for `@writers`. */
export const audienceOf = Effect.fnUntraced(function* (accounts: ReadonlyArray<Account>) {
  const { config, forge } = yield* Bot
  const listed = config.authors ?? [forge.login]
  const others = accounts.filter((it) => !it.isBot && !listed.includes(it.login))
  const writers = listed.includes(WRITERS)
    ? yield* writersAmong(others.map(({ login }) => login))
    : new Set<string>()
  return {
    config,
    self: forge.login,
    isAuthor: (login) => listed.includes(login) || writers.has(login),
  } satisfies Audience
})
