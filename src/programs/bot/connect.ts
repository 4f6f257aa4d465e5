import { Cache, Duration, Effect, Exit } from "effect"
import type { BotConfig } from "../../domain/bot/config.ts"
import { repositoryOf } from "../../domain/bot/origin.ts"
import { shellCommand } from "../../domain/shellWords.ts"
import { GitHub } from "../../services/GitHub.ts"
import { Project } from "../../services/Project.ts"
import { Sessions } from "../../services/Sessions.ts"
import { Store } from "../../services/Store.ts"
import { Bot, BotError } from "./Bot.ts"
import { requireFit } from "./fleet.ts"
import { withoutWaiting } from "./records.ts"

const REMEMBERED_ACCOUNTS = 1000

/** Settles everything that the config leaves open, or fails saying what is missing. */
export const connect = Effect.fn("connect")(function* (config: BotConfig, origin: string) {
  const { host, directory } = yield* Sessions
  const github = yield* GitHub
  const project = yield* Project
  const { tasks, fleet } = yield* Store
  const missing = (message: string): BotError => new BotError({ reason: "refused", message })

  const check = config.check ?? (yield* project.testCommand(directory))
  if (check === undefined) {
    return yield* missing('No test script was found. Set "check" to a command, or to false.')
  }
  const fullName = config.repository ?? repositoryOf(origin)
  if (fullName === undefined) {
    return yield* missing('The address of origin names no repository. Set "repository".')
  }
  const forge = yield* github.connect(fullName)
  const forgeKey = `${forge.host}/${(yield* forge.repository).id}`
  const access = yield* Cache.makeWith(forge.canWrite, {
    capacity: REMEMBERED_ACCOUNTS,
    timeToLive: (exit) => (Exit.isSuccess(exit) ? Duration.infinity : 0),
  })
  const bot = Bot.of({
    directory,
    seat: { machine: tasks.machine, host, directory, forgeKey },
    config,
    origin,
    forge,
    canWrite: (login, asOf) =>
      asOf === "now" ? Cache.refresh(access, login) : Cache.get(access, login),
    checks: check === false ? [] : [shellCommand(check)],
  })
  if (fleet !== undefined) {
    yield* withoutWaiting(Effect.provideService(requireFit(fleet), Bot, bot))
  }
  return bot
})
