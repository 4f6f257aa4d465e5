import { join } from "node:path"
import { expect, it } from "@effect/vitest"
import { Effect } from "effect"
import { moveTo, post } from "../../../src/domain/bot/moves.ts"
import { runEngine } from "../../../src/programs/bot/engine.ts"
import { scan } from "../../../src/programs/bot/scan.ts"
import { updateBot } from "../../../src/programs/bot/state.ts"
import { botInProcess } from "../../support/botInProcess.ts"
import { acceptedTask } from "../../support/tasks.ts"
import { useScratch } from "../../support/workspace.ts"
import { useGitHub } from "../github/useGitHub.ts"

const scratch = useScratch()
const world = useGitHub()
const botOn = (host: string) =>
  botInProcess({
    data: join(scratch, world.github.directory),
    repository: world.repo.fullName,
    host,
  })

it.live(
  "a token that is turned down in a step ends the engine, and costs the task no attempt",
  () =>
    Effect.gen(function* () {
      const { run, holder, tasks } = yield* botOn("opencode2")
      const issue = world.repo.openIssue("Hello")
      const task = post(moveTo(acceptedTask(issue, holder), "idle"), "status", "Hello.")
      yield* tasks.insert(task)
      yield* run(updateBot(holder.directory, (row) => ({ ...row, paused: true })))
      world.repo.failNext("POST /comments", { status: 401, times: Infinity })

      expect(yield* Effect.flip(run(Effect.scoped(runEngine)))).toMatchObject({
        reason: "no-token",
      })
      expect(yield* tasks.get(task.id)).toMatchObject({ attempts: 0, outbox: task.outbox })
    }),
)

it.live("a token that is turned down halfway through a scan ends the engine", () =>
  Effect.gen(function* () {
    const { run } = yield* botOn("opencode2")
    const issue = world.repo.openIssue("@opencodebot go")
    world.repo.failNext(`GET /issues/${issue}`, { status: 401, times: Infinity })
    expect(yield* Effect.flip(run(Effect.scoped(runEngine)))).toMatchObject({ reason: "no-token" })
  }),
)

it.live("the other OpenCode's scans lose no comment, and say that tasks wait", () =>
  Effect.gen(function* () {
    const [one, two] = [yield* botOn("opencode1"), yield* botOn("opencode2")]
    const issue = world.repo.openIssue("@opencodebot go")
    expect(yield* one.run(scan(undefined))).toBeUndefined()

    const comment = world.repo.comment(issue, "In blue, please.")
    world.github.advance(60)
    world.repo.comment(world.repo.openIssue("Another matter"), "Which moves the cursor on.")
    for (const _ of [1, 2]) {
      expect(yield* two.run(scan(undefined))).toMatch(/^1 task waits for OpenCode 1\./)
    }

    expect(yield* one.run(scan(undefined))).toBeUndefined()
    expect((yield* one.tasks.about(one.holder.forgeKey, issue))?.lastCommentID).toBe(comment.id)
    expect((yield* one.store.bots.get(one.holder.directory))?.unread).toEqual([])
  }),
)
