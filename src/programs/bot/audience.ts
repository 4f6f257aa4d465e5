import { Effect } from "effect"
import type { Account } from "../../domain/bot/forge.ts"
import type { Audience } from "../../domain/bot/inbox.ts"
import { type AsOf, Bot } from "./Bot.ts"

const WRITERS = "@writers"

/** Which of these people have write access. */
export const writersAmong = Effect.fnUntraced(function* (
  accounts: ReadonlyArray<Account>,
  asOf: AsOf,
) {
  const { canWrite } = yield* Bot
  const people = accounts.filter(({ login, isBot }) => login !== "" && !isBot)
  const logins = new Set(people.map(({ login }) => login))
  return new Set(yield* Effect.filter(logins, (login) => canWrite(login, asOf)))
})

/** Who counts as an author among these accounts. The forge is asked only for `@writers`. */
export const audienceOf = Effect.fnUntraced(function* (
  accounts: ReadonlyArray<Account>,
  asOf: AsOf = "now",
) {
  const { config, forge } = yield* Bot
  const listed = config.authors ?? [forge.login]
  const others = accounts.filter(({ login }) => !listed.includes(login))
  const writers = yield* writersAmong(listed.includes(WRITERS) ? others : [], asOf)
  return {
    config,
    self: forge.login,
    isAuthor: (login) => listed.includes(login) || writers.has(login),
  } satisfies Audience
})
